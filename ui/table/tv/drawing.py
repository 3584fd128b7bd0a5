"""The TV's screen, as HTML."""

from pathlib import Path
from typing import Protocol

from engine import evenings
from engine.evenings import Evening, milestones, reading
from engine.play import remarks
from engine.play.games import GAMES, kind_of
from engine.play.journal import Journal
from engine.players import names
from engine.storage import store

from .. import game_screens
from ..games import part
from ..templates import render
from . import fitting, standings
from .shown_ruling import ShownRuling

# Longer names and sentences would be small print.
_LONGEST_NAME = 20
_LONGEST_MILESTONE = 80


class Tv(Protocol):
    """A game's tv.py. Its tv.html extends tv/game.html."""

    STYLES: tuple[str, ...]

    def values(self, journal: Journal) -> dict[str, object]:
        """What its template needs beside the game."""


def tv_of(game: str) -> Tv:
    tv: Tv = part(game, "tv")
    return tv


def _evening_after(journal: Journal, home: Path) -> Evening | None:
    """The evening of a game that has ended. None while it runs, or if the evening has no result."""
    if journal.running:
        return None
    if journal.abandoned:  # It is not in the history, but the evening's other games are.
        return reading.of_day(store.read_or_empty(home), evenings.day_of(journal.started_at))
    return evenings.of_game(home, journal.id)


def _milestone(journal: Journal, home: Path) -> str:
    """What makes a finished game special, such as a first win, if that is quickly said."""
    if not journal.game.over:
        return ""
    milestone = milestones.of_game(store.read_or_empty(home), journal.id)
    return milestone if len(milestone) <= _LONGEST_MILESTONE else ""


def draw(journal: Journal | None, home: Path, shown_ruling: ShownRuling | None = None) -> str:
    """Draw a game, or with no journal the wait for one. A `shown_ruling` covers either."""
    always = {"shown_ruling": shown_ruling, "font_size": fitting.font_size}
    if journal is None:
        return render("tv/waiting.html", games=GAMES, **always).strip()

    game = journal.game
    kind = kind_of(game)
    evening = _evening_after(journal, home)
    short = game_screens.short_names(game, evening, _LONGEST_NAME)
    return render(
        f"games/{kind.name}/tv.html",
        journal=journal,
        game=game,
        colour=game_screens.player_colours(game, evening, home),
        short=short,
        list_names=lambda players: names.listed(short[player] for player in players),
        evening=evening,
        standings=standings.of_evening(evening, short) if evening else None,
        is_corrected=game_screens.is_corrected(journal, evening),
        milestone=_milestone(journal, home),
        best_clue=remarks.best_clue(journal) if game.over else None,
        **always,
        **tv_of(kind.name).values(journal),
    ).strip()
