"""A game as it was entered: its set-up, then every move, fix, undo and redo."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, Self, cast

from ..errors import IllegalMove, StaleTap
from ..players import names
from ..rules.events import Choice, Fix, Lasting
from ..rules.states import replace
from ..text.catalogue import _
from .games import Game, GameMove, kind_of

FORMAT = 5


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True)
class Redo:
    pass


@dataclass(frozen=True)
class Abandon:
    pass


@dataclass(frozen=True)
class Rename:
    """Another name for a player, from the start of this game."""

    old: str
    new: str


@dataclass(frozen=True)
class Note:
    text: str


@dataclass(frozen=True)
class Star:
    """The game's best clue, by its place and its text. With no text, there is none."""

    number: int | None = None
    text: str = ""


NO_STAR = Star()
# Said of a game that is over. Like a rename, it goes into the record, and Undo passes over it.
# Only journals of earlier releases hold any of the three.
Remark = Note | Star
Move = GameMove | Abandon
# What Undo takes back.
Deed = Move | Fix | Rename
Action = Deed | Undo | Redo | Remark


def now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


@dataclass(frozen=True, slots=True)
class Entry:
    action: Action
    at: datetime
    device: str = ""
    tap: str = ""
    # The name and the id of each player whom it brings to the table.
    new_players: tuple[tuple[str, str], ...] = ()


class Step(NamedTuple):
    move: Move
    before: Game
    after: Game
    at: datetime


class Course(NamedTuple):
    """The game as it stands, with every fix and new name worked in."""

    start: Game
    steps: tuple[Step, ...] = ()

    @property
    def game(self) -> Game:
        return self.steps[-1].after if self.steps else self.start

    @property
    def abandoned(self) -> bool:
        return bool(self.steps) and isinstance(self.steps[-1].move, Abandon)

    def after(self, deed: Deed, at: datetime) -> "Course":
        if self.abandoned:
            raise IllegalMove(_("This game was abandoned. Undo that to play on."))
        if isinstance(deed, Fix):
            return _replayed(self.start, deed.rewrite(self.steps))
        if isinstance(deed, Rename):
            return self._renamed(deed)
        before = after = self.game
        if not isinstance(deed, Abandon):
            after = before.play(deed)  # type: ignore[arg-type]  # each game refuses the other's
        elif before.over:
            raise IllegalMove(_("The game is over."))
        return Course(self.start, (*self.steps, Step(deed, before, after, at)))

    def _renamed(self, rename: Rename) -> "Course":
        players, kind = self.game.players, kind_of(self.start)
        old = names.find(rename.old, players)
        new = names.clean_all([*(player for player in players if player != old), rename.new])[-1]

        def named(name: str) -> str:
            return new if names.key(name) == names.key(old) else name

        moves = [(kind.renamed_move(step.move, named), step.at) for step in self.steps]
        return _replayed(kind.record.renamed(self.start, named), moves)


def _replayed(start: Game, moves: Iterable[tuple[Move, datetime]]) -> Course:
    course = Course(start)
    for move, at in moves:
        try:
            course = course.after(move, at)
        except IllegalMove as cause:
            if isinstance(move, Choice):  # It scored nothing, so nothing is lost with it.
                continue
            told = kind_of(start).narration.describe(course.game, move)
            refusal = _("That would make the move “{move}” illegal. {cause}")
            raise IllegalMove(refusal.format(move=told, cause=cause)) from None
    return course


@dataclass(frozen=True)
class Journal:
    id: str
    # The game as its file sets it up. `start` is the same with today's names and words.
    set_up: Game
    started_at: datetime
    mission: str = ""
    # The format in which the file was begun.
    format: int = FORMAT
    # Those who began the campaign that the mission was chosen from. Empty if it is the players'.
    campaign: tuple[str, ...] = ()
    # The name and the id of each player of the set-up. Before format 5 there are none.
    first_players: tuple[tuple[str, str], ...] = ()
    entries: tuple[Entry, ...] = ()
    # What stands, and what was taken back, the next to undo or redo last.
    done: tuple[tuple[Deed, datetime], ...] = ()
    undone: tuple[tuple[Deed, datetime], ...] = ()
    lasting: GameMove | None = None
    # The game's stage just before each entry.
    stages: tuple[object, ...] = ()
    ever_over: bool = False
    star: Star = NO_STAR
    _course: Course | None = None

    @classmethod
    def begin(cls, game: Game, mission: str = "", seed: str | None = None) -> Self:
        """Games that are begun on one day with one `seed` get the same id."""
        started = now()
        letters = "".join(random.Random(seed).choices("bcdfghjkmnpqrstvwxz", k=10))
        return cls(f"{started:%Y-%m-%d}-{letters}", game, started, mission)

    @property
    def course(self) -> Course:
        return self._course or Course(self.set_up)

    @property
    def start(self) -> Game:
        return self.course.start

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.course.steps

    @property
    def moves(self) -> tuple[Step, ...]:
        """The steps without the choices, which score nothing."""
        return tuple(step for step in self.steps if not isinstance(step.move, Choice))

    @property
    def game(self) -> Game:
        return self.course.game

    @property
    def founders(self) -> tuple[str, ...]:
        """Those whose campaign it counts for."""
        return self.campaign or self.game.players

    @property
    def seat_ids(self) -> tuple[str, ...]:
        """The id that each of the game's players sat down with. With none, it is their name."""
        later_players = (player for entry in self.entries for player in entry.new_players)
        ids = {names.key(name): id for name, id in (*self.first_players, *later_players)}
        return tuple(ids.get(names.key(name), name) for name in self.game.players)

    @property
    def position(self) -> int:
        return len(self.entries)

    @property
    def abandoned(self) -> bool:
        return self.course.abandoned

    @property
    def running(self) -> bool:
        return not (self.game.over or self.abandoned)

    def add(self, entry: Entry) -> Self:
        action, done, undone, lasting = entry.action, self.done, self.undone, self.lasting
        before = self.game
        if isinstance(action, Undo):
            if not done:
                raise IllegalMove(_("There is nothing to undo."))
            done, undone = done[:-1], (*undone, done[-1])
            reworked = isinstance(undone[-1][0], Fix | Rename)
            course = (
                self._rebuilt(done, lasting) if reworked else Course(self.start, self.steps[:-1])
            )
        elif isinstance(action, Redo):
            if not undone:
                raise IllegalMove(_("There is nothing to redo."))
            done, undone, course = (*done, undone[-1]), undone[:-1], self.course.after(*undone[-1])
        elif isinstance(action, Remark):
            if not before.over:
                raise IllegalMove(_("A note or a star must wait until the game is over."))
            course = self.course
        elif isinstance(action, Lasting):
            lasting = cast(GameMove, action.upon(lasting))
            done, undone = (
                tuple((action.carried(old), at) for old, at in deeds if not action.replaces(old))
                for deeds in (done, undone)
            )
            course = self._rebuilt(done, lasting)
        else:
            course = self.course.after(action, entry.at)
            if isinstance(action, Choice) and course.game == before:
                course = self.course  # Chosen already, so there is nothing to undo.
            else:
                done, undone = (*done, (action, entry.at)), ()
        return replace(
            self,
            entries=(*self.entries, entry),
            done=done,
            undone=undone,
            lasting=lasting,
            stages=(*self.stages, before.stage),
            star=action if isinstance(action, Star) else self.star,
            ever_over=self.ever_over or course.game.over,
            _course=course,
        )

    def _rebuilt(self, done: Iterable[tuple[Deed, datetime]], lasting: GameMove | None) -> Course:
        course = Course(self.set_up)
        if lasting:
            course = Course(course.after(lasting, self.started_at).game)
        for deed, at in done:
            course = course.after(deed, at)
        return course

    @property
    def game_after_undo(self) -> Game:
        return self.add(Entry(Undo(), self.started_at)).game if self.done else self.game

    @property
    def last_active(self) -> datetime:
        return self.entries[-1].at if self.entries else self.started_at

    def has(self, tap: str) -> bool:
        return bool(tap) and any(entry.tap == tap for entry in reversed(self.entries))

    def require_fresh(self, entry: Entry, seen: int) -> None:
        """Refuse a tap that was made on position `seen`, if the game has left it behind."""
        if isinstance(entry.action, Lasting | Remark):
            return
        since = [old for old in self.entries[seen:] if not isinstance(old.action, Lasting | Remark)]
        if not 0 <= seen <= self.position or any(old.device != entry.device for old in since):
            raise StaleTap(_("Another screen moved first, so that tap was not counted."))
        means_the_same_anywhere = isinstance(entry.action, Undo | Redo | Abandon | Rename)
        has_moved_on = (since and self.stages[seen] != self.game.stage) or any(
            isinstance(old.action, Lasting) and old.action.renumbers for old in self.entries[seen:]
        )
        if has_moved_on and not means_the_same_anywhere:
            raise StaleTap(_("Play had already moved on, so that tap was not counted."))
