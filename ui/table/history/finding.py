"""What the search and the clue book share: reading the games' clues, and paging the results."""

from collections.abc import Sequence
from math import ceil
from typing import Generic, NamedTuple, TypeVar

from engine.finding import clue_index
from engine.finding.clue_index import IndexedClues

from ..protocol import Host, Request
from .view import View

_Item = TypeVar("_Item")
# Twelve fill whole rows of one, two, three or four.
_ITEMS_A_PAGE = 12


class Page(NamedTuple, Generic[_Item]):
    """One page of a long list of results."""

    items: Sequence[_Item]
    # Counted from 1.
    number: int
    page_count: int


def requested_page(request: Request, items: Sequence[_Item]) -> Page[_Item]:
    """Return the page of `items` that the address asks for, or the nearest page that there is."""
    page_count = max(ceil(len(items) / _ITEMS_A_PAGE), 1)
    number = max(request.query_number("page", 1), 1)
    number = min(number, page_count)
    start = (number - 1) * _ITEMS_A_PAGE
    return Page(items[start : start + _ITEMS_A_PAGE], number, page_count)


def read_clues(game_ids: Sequence[str], view: View, host: Host) -> IndexedClues:
    """Return the clues in these games' journals, as far as they can be read in a moment.

    A long history takes several requests: the result counts the journals that are still unread, and
    the screen then asks again.
    """
    if view.is_sample:
        from engine.samples import simulation  # Only those who look at the samples wait for this.

        return clue_index.index_in_memory(simulation.sample_journals().values())
    return clue_index.get_index(host.home).fetch(game_ids)
