"""Games as scorecards under their dates, as Import shows them."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.players import colours
from engine.record.columns import HistoryRow
from engine.sheets.dates import day_of
from engine.text.catalogue import spell_date
from engine.who_plays import players
from ui.server.component import show_html
from ui.table.history.scorecard import STYLES, render_scorecard
from ui.table.templates import render

from . import games_here


@dataclass(frozen=True)
class Card:
    rows: Sequence[HistoryRow]
    # Stands beside the date.
    remark: str = ""


def show(template: str, key: str, **values: object) -> None:
    show_html(render(template, **values), key, (*STYLES, "desk/cards.css"))


def show_cards(cards: Sequence[Card], key: str) -> None:
    # Newcomers get the colours that they will have once these games are in the history.
    newcomers = (row["player"] for card in cards for row in card.rows)
    order = list(dict.fromkeys([*players.in_order(games_here.home()), *newcomers]))

    def scorecard(card: Card) -> str:
        own = colours.of_players((row["player"] for row in card.rows), order)
        return render_scorecard([{"minutes": None, **row} for row in card.rows], own)

    def day(card: Card) -> str:
        return spell_date(day_of(card.rows[0]["played_at"]), "EEE d MMM y")

    show("desk/cards.html", key, cards=cards, scorecard=scorecard, day=day)
