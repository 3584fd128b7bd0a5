"""The TV's screen, as HTML."""

from pathlib import Path
from typing import Protocol

from engine import evenings
from engine.evenings import milestones
from engine.play import remarks
from engine.play.games import kind_of
from engine.play.journal import Journal
from engine.storage import store

from .. import game_screens
from ..games import part
from ..templates import render
from . import fitting, standings
from .shown_ruling import ShownRuling


class Tv(Protocol):
    """A game's tv.py. Its tv.html extends tv/game.html."""

    STYLES: tuple[str, ...]

    def values(self, journal: Journal) -> dict[str, object]:
        """What its template needs beside the game."""


def tv_of(game: str) -> Tv:
    tv: Tv = part(game, "tv")
    return tv


def draw(journal: Journal | None, home: Path, shown_ruling: ShownRuling | None = None) -> str:
    """Draw a game, or with no journal the wait for one. A `shown_ruling` covers either."""
    always = {"shown_ruling": shown_ruling, "font_size": fitting.font_size}
    if journal is None:
        return render("tv/waiting.html", **always).strip()

    game = journal.game
    kind = kind_of(game)
    evening = evenings.of_game(home, journal.id) if game.over else None
    return render(
        f"games/{kind.name}/tv.html",
        journal=journal,
        game=game,
        colour=game_screens.player_colours(game, evening, home),
        short=game_screens.short_names(game, evening),
        evening=evening,
        standings=standings.of_evening(evening) if evening else None,
        is_corrected=game_screens.is_corrected(journal, evening),
        milestone=milestones.of_game(store.read_or_empty(home), journal.id) if game.over else "",
        best_clue=remarks.best_clue(journal) if game.over else None,
        **always,
        **tv_of(kind.name).values(journal),
    ).strip()
