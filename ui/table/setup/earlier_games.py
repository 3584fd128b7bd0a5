"""What the set-up takes from earlier games: the last tables, and games to resume."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from engine.play.games import kind_of
from engine.play.journal import Journal, now
from engine.sheets.dates import day_of
from engine.storage.journals import Journals
from engine.text.catalogue import _, spell_date
from engine.who_plays import last_game, players

from .games import set_up_of
from .table import Table

_LETTERS_IN_A_NARROW_BUTTON = 44


@dataclass(frozen=True)
class Resumable:
    id: str
    kind: str
    title: str
    progress: str
    when: str
    colours: dict[str, str]

    @property
    def crowded(self) -> bool:
        return sum(map(len, self.colours)) > _LETTERS_IN_A_NARROW_BUTTON


def last_tables(journals: Journals, running: list[Journal]) -> dict[str, Table]:
    """By game, the table as its last play left it. The game that was played last is first."""
    found = last_game.of_each_kind(journals, running)
    return {game: Table.after(last.id, _sides_at_the_end(last)) for game, last in found.items()}


def _sides_at_the_end(last: last_game.LastGame) -> list[list[str]]:
    if not last.game:
        return last.recorded_sides
    present = set_up_of(kind_of(last.game).name).present(last.game)
    gone = set(last.game.players).difference(*present)
    return [[p for p in side if p not in gone] for side in last.recorded_sides or present]


def resumable(home: Path, running: list[Journal]) -> list[Resumable]:
    """A set-up that was never played gives way to the same players' later game."""
    teams = [set(journal.game.players) for journal in running]
    return [
        _described(home, journal)
        for place, journal in enumerate(running)
        if journal.entries or teams[place] not in teams[:place]
    ]


def _described(home: Path, journal: Journal) -> Resumable:
    kind, moment = kind_of(journal.game), journal.last_active
    colours = players.colours_of(home, journal.game.players)
    present = set_up_of(kind.name).present(journal.game)
    return Resumable(
        journal.id,
        kind.name,
        _(journal.mission) or kind.title,
        kind.narration.progress(journal.game),
        _when(moment),
        {name: colours[name] for side in present for name in side},
    )


def _when(moment: datetime) -> str:
    """Only the time for this evening. Another has the date that History gives it."""
    day = day_of(moment)
    if day == day_of(now()):
        return f"{moment:%H:%M}"
    return f"{spell_date(day, 'd MMM')} {moment:%H:%M}"
