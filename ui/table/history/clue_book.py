"""The clue book: the table's own old clues as cards, whose answers are hidden until tapped."""

import random
from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from engine.finding import clue_book
from engine.finding.clue_book import BookEntry, ClueBook
from engine.play.games import GAMES, AnyGameKind
from engine.rules.clue_lists import BookClue
from engine.sheets.dates import evening_date

from ..games import GAME_SCREENS
from ..protocol import Answer, Host, Request
from ..templates import render
from . import sections
from .finding import read_clues, requested_page
from .view import View

# A shuffled order follows from a seed in the address, which holds a number of six digits at most.
_SEEDS = range(1, 1_000_000)
# The games that can draw a clue as a card.
_KINDS_WITH_CLUE_CARDS = [
    kind for game_name, kind in GAMES.items() if GAME_SCREENS[game_name].has_clue_card
]


class ClueCard(NamedTuple):
    """One clue as the clue book shows it, with the game that it was given in."""

    game_id: str
    kind: AnyGameKind
    day: date
    clue: BookClue
    is_starred: bool


def answer(request: Request, host: Host) -> Answer:
    """Draw a page of the clue book, which shows past games' clues as cards to guess again.

    The newest come first, unless the address has a seed to `shuffle` by. `of=duet` narrows it to
    one kind of game.
    """
    view = View(request, host)
    newest_first = view.game_ids()[::-1]
    clues_read = read_clues(newest_first, view, host)
    book = ClueBook(view.record, clues_read)
    # A long history's journals take several requests to read. No card is shown until all are
    # read, or the cards would move under the finger as more arrive.
    entries = [] if clues_read.unread else book.entries(newest_first, view.filter.player or "")

    game_name_by_id = _game_name_by_id(book, entries)
    kinds_with_clues = set(game_name_by_id.values())
    chosen_game = view.query.get("of", "")
    if chosen_game not in kinds_with_clues:
        chosen_game = ""
    shown_kinds = {chosen_game} if chosen_game else kinds_with_clues
    entries = [entry for entry in entries if game_name_by_id.get(entry.game_id) in shown_kinds]

    seed = request.query_number("shuffle", 0)
    # Shuffling keeps only the clues with a known answer. If that leaves none, all stay in order.
    shuffled = clue_book.shuffled(entries, seed) if seed else []
    shown = shuffled or entries
    page = requested_page(request, shown)
    cards = [_build_card(book, entry) for entry in page.items]
    html = render(
        "history/clue_book.html",
        view=view,
        clues_read=clues_read,
        count=len(shown),
        kinds=_KINDS_WITH_CLUE_CARDS,
        chosen_game=chosen_game,
        has_several_games=len(kinds_with_clues) > 1,
        is_shuffled=bool(shuffled),
        leaves_some_out=len(shown) < len(entries),
        can_shuffle=len(entries) > 1 and any(entry.clue.answers for entry in entries),
        next_seed=random.choice(_SEEDS),
        page=page,
        cards=cards,
        colours=view.colours(name for card in cards for name in card.clue.givers),
        address=partial(view.address, section=sections.CLUES, of=chosen_game, shuffle=seed),
    )
    return request.answer_with_html(html)


def _game_name_by_id(book: ClueBook, entries: Sequence[BookEntry]) -> dict[str, str]:
    """Return the kind of each game that these clues come from, by its id: {id: "duet"}.

    The clue book uses it to show one kind's clues alone. A kind that has no template for a clue's
    card is left out, so the book shows none of its clues.
    """
    game_ids = {entry.game_id for entry in entries}
    game_names = {game_id: book.game_kind(game_id).name for game_id in game_ids}
    return {
        game_id: game_name
        for game_id, game_name in game_names.items()
        if GAME_SCREENS[game_name].has_clue_card
    }


def _build_card(book: ClueBook, entry: BookEntry) -> ClueCard:
    """Return the card of one clue, with its givers under the names that they have today."""
    game_id, clue, is_starred = book.with_todays_names(entry)
    day = evening_date(book.record.start_times[game_id])
    return ClueCard(game_id, book.game_kind(game_id), day, clue, is_starred)
