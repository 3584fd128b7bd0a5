"""Games as scorecards under their dates, as Import previews them."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.players import colours
from engine.record.columns import HistoryRow
from engine.sheets.dates import evening_date
from engine.storage import disk
from engine.text.catalogue import format_date
from engine.who_plays import players
from ui.server.component import show_html
from ui.table.history.scorecard import REVIEW_STYLES, render_scorecard
from ui.table.templates import render


@dataclass(frozen=True)
class GamePreview:
    """A game to preview. It need not be in the history yet."""

    rows: Sequence[HistoryRow]
    # A few words that stand beside the date.
    remark: str = ""


def show_template(template: str, key: str, **values: object) -> None:
    """Render a template onto the page, in History's styles and those of Import's previews."""
    show_html(render(template, **values), key, (*REVIEW_STYLES, "desk/previews.css"))


def show_previews(games: Sequence[GamePreview], key: str) -> None:
    """Show games that are about to be imported as a grid of scorecards, each under its date.

    New players get the colours that they will have once these games are in the history.
    """
    known_players = players.list_players(disk.home_folder())
    previewed_players = [row["player"] for game in games for row in game.rows]
    player_order = list(dict.fromkeys([*known_players, *previewed_players]))
    previews = []
    for game in games:
        day = format_date(evening_date(game.rows[0]["played_at"]), "EEE d MMM y")
        game_colours = colours.assign_colours((row["player"] for row in game.rows), player_order)
        # A log's rows may lack the length, which a scorecard reads.
        rows = [{"minutes": None, **row} for row in game.rows]
        previews.append((day, game.remark, render_scorecard(rows, game_colours)))
    show_template("desk/previews.html", key, previews=previews)
