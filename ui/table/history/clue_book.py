"""The clue book: the table's own old clues, with their answers hidden until they are tapped."""

import random
from datetime import date
from functools import partial
from typing import NamedTuple

from engine.finding import clue_book
from engine.finding.clue_book import ClueBook, Entry
from engine.play.games import GAMES, Kind
from engine.rules.events import BookClue
from engine.sheets.dates import day_of

from ..asking import Answer, Host, Request
from ..templates import render
from . import sections
from .finding import look_at, page_in
from .view import View

# An address holds a number of six digits at most.
_SEEDS = range(1, 1_000_000)


class Card(NamedTuple):
    game_id: str
    kind: Kind
    day: date
    clue: BookClue
    is_starred: bool


def answer(request: Request, host: Host) -> Answer:
    view = View(request, host)
    newest_first = view.games()[::-1]
    look = look_at(newest_first, view, host)
    book = ClueBook(view.record, look)
    # Cards would move under the finger if they were shown while more arrive.
    entries = [] if look.unread else book.entries(newest_first, view.filter.player or "")
    kinds = {game_id: book.kind_of(game_id).name for game_id in {e.game_id for e in entries}}
    chosen_kind = view.query.get("of", "")
    if chosen_kind in kinds.values():
        entries = [entry for entry in entries if kinds[entry.game_id] == chosen_kind]
    else:
        chosen_kind = ""
    seed = request.number("shuffle", 0)
    deck = clue_book.shuffled(entries, seed) if seed else []
    page = page_in(request, deck or entries)
    cards = [_card(book, entry) for entry in page.items]
    html = render(
        "history/clue_book.html",
        view=view,
        look=look,
        count=len(deck or entries),
        kinds=GAMES.values(),
        chosen_kind=chosen_kind,
        has_several_kinds=len(set(kinds.values())) > 1,
        is_shuffled=bool(deck),
        leaves_some_out=0 < len(deck) < len(entries),
        can_shuffle=len(entries) > 1 and any(entry.clue.answers for entry in entries),
        next_seed=random.choice(_SEEDS),
        page=page,
        cards=cards,
        colours=view.colours(name for card in cards for name in card.clue.givers),
        address=partial(view.address, section=sections.CLUES, of=chosen_kind, shuffle=seed),
    )
    return request.shown(html)


def _card(book: ClueBook, entry: Entry) -> Card:
    game_id, clue, is_starred = book.with_todays_names(entry)
    day = day_of(book.record.clocks[game_id])
    return Card(game_id, book.kind_of(game_id), day, clue, is_starred)
