"""Renaming a player, or merging two. A rename lists the games and paper wins that it reaches."""

from collections import Counter
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ..errors import IllegalMove
from ..play.journal import Journal
from ..players import names
from ..record.changes import DATE, MERGED, NAME, PAPER_WIN, RENAMED, Change, Parts, digest, setting
from ..record.record import Record
from ..record.recorded_game import PLAYER, RecordedGame, name_in
from ..storage import disk, store
from ..storage.journal_folders import ABANDONED, PLAYING, JournalFile, JournalFolders
from ..text.catalogue import _

# Two swapped letters in a name of five are this near.
_NEAR, _MOST_COMPARED = 0.8, 300


class NewName(NamedTuple):
    """What a name that arrives may stand for."""

    old: str
    new: str
    # Whether the games go to the new name.
    is_taken: bool
    # No rename leads from one to the other: it only looks like a slip of the pen.
    is_alike: bool = False

    @property
    def is_mended(self) -> bool:
        return self.is_alike and self.is_taken


class Names:
    """Who is called what in one copy, in its record and in its unfinished games."""

    def __init__(self, record: Record, unfinished: Iterable[JournalFile]) -> None:
        self.record = record
        self._journals: list[Journal] = list(filter(None, (f.replayed() for f in unfinished)))

    @classmethod
    def at(cls, home: Path) -> "Names":
        return cls(store.read(home), JournalFolders(home).files(PLAYING, ABANDONED))

    def _game(self, subject: str) -> RecordedGame:
        return self.record.subjects.get(subject) or RecordedGame(subject, subject)

    @cached_property
    def running(self) -> dict[str, list[str]]:
        games = ((self._game(j.id), j.game.players) for j in self._journals if j.running)
        return {g.id: list(g.shown(players).values()) for g, players in games if not g.is_deleted}

    @cached_property
    def in_use(self) -> dict[str, str]:
        """The players of finished and running games, by the key of their name."""
        playing = {names.key(name): name for players in self.running.values() for name in players}
        return playing | self.record.spellings

    @cached_property
    def seated(self) -> dict[str, dict[str, str]]:
        """By subject, today's name for each that is stored, also in results that do not count."""
        stored = {journal.id: list(journal.game.players) for journal in self._journals}
        for subject, said in self.record.ever_said.items():
            for _change, parts in said:
                found = [name_in(seat[PLAYER]) for seat in parts.seats]
                stored.setdefault(subject, []).extend(found or parts.values.get(PAPER_WIN, ())[2:])
        seated, campaigns = {}, {journal.id: journal.campaign for journal in self._journals}
        for subject, players in stored.items():
            game = self._game(subject)
            seated[subject] = {p: game.shown_as(p) for p in players} | game.today
            seated[subject] |= game.founders(campaigns.get(subject, ()))
        return seated

    def reached(self, name: str) -> dict[str, list[str]]:
        """By subject, the stored names that are shown as this one."""
        key = names.key(name)
        return {
            subject: stored
            for subject, shown in self.seated.items()
            if (stored := [old for old, new in shown.items() if names.key(new) == key])
        }

    @cached_property
    def renames(self) -> list[tuple[Change, str, str]]:
        """Each change that gave a player another name, with the old and the new."""
        said = (
            (change, change.details("renamed")) for change in self.record.in_force if change.about
        )
        return [(change, pair[0], pair[-1]) for change, pairs in said for pair in pairs if pair]

    def name_today(self, name: str) -> str:
        """An old name takes its new one, if it is no longer used."""
        for _change, old, new in () if names.key(name) in self.in_use else self.renames:
            name = new if names.key(old) == names.key(name) else name
        return self.in_use.get(names.key(name), name)

    def arriving(self, tables: list[list[str]], answers: Mapping[str, bool]) -> list[NewName]:
        """An old name takes its new one, and a near one stays, unless the user says otherwise."""
        games, found = Counter(name for table in tables for name in table if name), []
        usual = dict(self.in_use)
        for name, _games in games.most_common():
            key, today = names.key(name), self.name_today(name)
            if names.key(today) != key:
                found.append(NewName(name, today, answers.get(name, True)))
            elif key not in usual and len(usual) < _MOST_COMPARED:
                near = get_close_matches(key, usual, cutoff=_NEAR)
                met = {names.key(n) for table in tables if near and name in table for n in table}
                if like := next((usual[other] for other in near if other not in met), None):
                    found.append(NewName(name, like, answers.get(name, False), is_alike=True))
                usual[key] = name
        return found


def giving(new: str, reached: dict[str, list[str]]) -> dict[str, Parts]:
    return {
        subject: setting({(NAME, names.key(name)): new for name in stored})
        for subject, stored in reached.items()
    }


def rename(home: Path, old: str, new: str) -> int:
    """Give a player another name, or that of another player. Returns how many games changed."""
    new = names.typed(new)
    with disk.locked(home):
        known = Names.at(home)
        record, reached = known.record, known.reached(old)
        old = known.in_use.get(names.key(old), old)
        if new == old:
            raise IllegalMove(_("{name} has that name already.", name=old))
        finished = [g for s in reached if (g := record.subjects.get(s)) and g.counts]
        tables = [list(game.today.values()) for game in finished]
        tables += known.running.values()
        games = sum(names.key(old) in map(names.key, table) for table in tables)
        if not old or not (games or any(PAPER_WIN in record.game(s).values for s in reached)):
            raise IllegalMove(_("No game has a player called {name}.", name=old))
        is_merge = names.key(new) != names.key(old) and names.key(new) in known.in_use
        for place, table in enumerate(tables if is_merge else ()):
            if {names.key(old), names.key(new)} <= set(map(names.key, table)):
                raise _sat_together(old, new, finished[place] if place < len(finished) else None)
        new = known.in_use[names.key(new)] if is_merge else new
        about = [("renamed", old, new), ("games", str(games))]
        action = MERGED if is_merge else RENAMED
        store.write(home, [Change(action, sets=giving(new, reached), about=about)])
    return games


def _sat_together(old: str, new: str, game: RecordedGame | None) -> IllegalMove:
    if not game:
        refusal = _("{old} and {new} are both in an unfinished game. Finish or abandon it first.")
        return IllegalMove(refusal.format(old=old, new=new))
    refusal = _("{old} and {new} sat in the same game on {date}, so they cannot be one player.")
    return IllegalMove(refusal.format(old=old, new=new, date=game.value(DATE)[:10]))


def following(renamer: Names, other: Names, both: Names) -> dict[tuple[str, str], Change]:
    """One more rename for each of `renamer` that the other copy has played on without.

    That copy must have had one of the renamed games, so a friend's rename never takes our Sam.
    """
    found = {}
    for change, old, _new in renamer.renames:
        new = renamer.name_today(old)
        if change.id in both.record.undone or names.key(new) == names.key(old):
            continue
        theirs = other.reached(old)
        if not theirs.keys() & {*change.sets, *change.adds}:
            continue
        left = {
            subject: stored
            for subject, stored in theirs.items()
            if names.key(both.seated.get(subject, {}).get(stored[0], new)) not in renamer.in_use
        }
        if sets := giving(new, left):
            about = [("renamed", old, new), ("games", str(len(sets)))]
            found[old, new] = Change(RENAMED, sets=sets, about=about, id=digest(new, sorted(left)))
    return found
