"""What the search and the clue book share: the clues of a view's games, and paging."""

from collections.abc import Sequence
from math import ceil
from typing import Generic, NamedTuple, TypeVar

from engine.finding import clue_index
from engine.finding.clue_index import Look

from ..asking import Host, Request
from .view import View

_Item = TypeVar("_Item")
# It fills rows of one, two, three or four.
_ITEMS_A_PAGE = 12


class Page(NamedTuple, Generic[_Item]):
    items: Sequence[_Item]
    # Counted from 1.
    number: int
    last: int


def page_in(request: Request, items: Sequence[_Item]) -> Page[_Item]:
    """The page that the address asks for, or the nearest that there is."""
    last = max(ceil(len(items) / _ITEMS_A_PAGE), 1)
    number = min(max(request.number("page", 1), 1), last)
    start = (number - 1) * _ITEMS_A_PAGE
    return Page(items[start : start + _ITEMS_A_PAGE], number, last)


def look_at(game_ids: Sequence[str], view: View, host: Host) -> Look:
    """The clues in these games' journals, as far as they can be read in a moment."""
    if view.is_sample:
        from engine.samples import simulation

        return clue_index.look_at_journals(simulation.samples().values())
    return clue_index.index_of(host.home).look(game_ids)
