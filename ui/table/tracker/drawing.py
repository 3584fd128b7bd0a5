"""A game's screen, as HTML."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

from engine import evenings
from engine.evenings import milestones
from engine.exports import bgstats
from engine.play import narration, remarks
from engine.play.games import Game, kind_of
from engine.play.journal import Journal, Undo
from engine.players import names
from engine.record.changes import NOTE
from engine.record.record import Record
from engine.record.untracked_games import LONGEST_NOTE
from engine.rules.results import COOPERATIVE
from engine.storage import store
from engine.who_plays import players

from .. import game_screens
from ..asking import Host
from ..games import part
from ..templates import render

_MOST_REGULARS = 6


class Tracker(Protocol):
    """A game's tracker.py. Its tracker.html extends tracker/screen.html."""

    STYLES: tuple[str, ...]
    # Beside the clue check, which every game has: what draws each at first, by its screen's name.
    PANELS: Mapping[str, Callable[[Journal, Host], str]]

    def choice(self, game: Any) -> int | None:
        """The seat or side that the next tap is about."""

    def values(self, journal: Journal, home: Path) -> dict[str, object]: ...


def tracker_of(game: str) -> Tracker:
    tracker: Tracker = part(game, "tracker")
    return tracker


def _regulars(home: Path, game: Game) -> list[str]:
    seated = set(map(names.key, game.players))
    others = (name for name in players.regulars(home) if names.key(name) not in seated)
    return list(others)[:_MOST_REGULARS]


def _remarks(journal: Journal, record: Record) -> dict[str, object]:
    game = record.game_by_key(journal.id)
    note = game.value(NOTE)
    notes = [fact.fields.value(NOTE) for fact in game.facts]
    earlier = (old for old in reversed(notes) if old and old != note)
    return {
        "milestone": milestones.of_game(record, journal.id),
        "note": note,
        "earlier_note": next(earlier, ""),
        "longest_note": LONGEST_NOTE,
        "clues": remarks.clues(journal),
        "best": remarks.best_clue(journal),
    }


def _beside_the_result(journal: Journal, evening: evenings.Evening) -> evenings.Evening:
    """A team's result shows the evening's teams: who leads in other games is beside the point."""
    modes = (rows[0]["mode"] for rows in evening.games if rows[0]["game_id"] == journal.id)
    return replace(evening, standings=()) if COOPERATIVE in modes else evening


def draw(journal: Journal, host: Host, dialog: str, trouble: str) -> str:
    game, kind, home = journal.game, kind_of(journal.game), host.home
    tracker = tracker_of(kind.name)
    evening = evenings.of_game(home, journal.id) if game.over else None
    is_corrected = not trouble and game_screens.is_corrected(journal, evening)
    day = evening and evening.day
    remarked = _remarks(journal, store.read_or_empty(home)) if game.over else {}
    evening = _beside_the_result(journal, evening) if evening and len(evening.games) > 1 else None
    known = players.in_order(home)
    just_undone = journal.entries and isinstance(journal.entries[-1].action, Undo)

    def choice(of: Game) -> str:
        return "" if (chosen := tracker.choice(of)) is None else str(chosen)

    name, _slash, number = dialog.partition("/")
    return render(
        f"games/{kind.name}/tracker.html",
        journal=journal,
        game=game,
        has_computer=host.has_computer,
        is_on_the_network=host.is_on_the_network,
        trouble=trouble,
        is_corrected=is_corrected,
        has_regulars=name == "players" and not set(known).isdisjoint(game.players),
        asked=dialog,
        dialog=name,
        number=int(number or 0),
        regulars=_regulars(home, game) if name == "players" else [],
        colour=game_screens.player_colours(game, evening, home),
        short=game_screens.short_names(game, evening),
        choice=choice(game),
        choice_after_undo=choice(journal.game_after_undo),
        undone=journal.undone[-1][0] if just_undone and journal.undone else None,
        to_undo=narration.to_undo(journal),
        to_redo=narration.to_redo(journal),
        to_bgstats=bgstats.link(home, journal.id) if game.over else "",
        day=day,
        evening=evening,
        headline=evening and evenings.headline(evening, so_far=True),
        **remarked,
        **tracker.values(journal, home),
    ).strip()
