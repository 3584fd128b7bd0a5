"""A game as it was entered: its set-up, then every move, undo and redo."""

import secrets
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self

from . import duet
from .errors import IllegalMove, StaleTap
from .games import Game, GameMove


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True)
class Redo:
    pass


@dataclass(frozen=True)
class Abandon:
    pass


Move = GameMove | Abandon
Action = Move | Undo | Redo


def now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


@dataclass(frozen=True, slots=True)
class Entry:
    action: Action
    at: datetime
    device: str = ""
    tap: str = ""


@dataclass(frozen=True, slots=True)
class Step:
    move: Move
    before: Game
    after: Game
    at: datetime


@dataclass(frozen=True)
class Journal:
    id: str
    start: Game
    started_at: datetime
    mission: str = ""
    entries: tuple[Entry, ...] = ()
    # The moves that stand, and those taken back, the next to redo last.
    steps: tuple[Step, ...] = ()
    undone: tuple[Step, ...] = ()
    # The position at which the present turn or level came on screen.
    stage_began: int = 0
    ever_over: bool = False

    @classmethod
    def begin(cls, game: Game, mission: str = "") -> Self:
        started = now()
        letters = "".join(secrets.choice("bcdfghjkmnpqrstvwxz") for _ in range(10))
        return cls(f"{started:%Y-%m-%d}-{letters}", game, started, mission)

    @property
    def game(self) -> Game:
        return self.steps[-1].after if self.steps else self.start

    @property
    def position(self) -> int:
        return len(self.entries)

    @property
    def abandoned(self) -> bool:
        return bool(self.steps) and isinstance(self.steps[-1].move, Abandon)

    @property
    def running(self) -> bool:
        return not (self.game.over or self.abandoned)

    def add(self, entry: Entry) -> Self:
        action, steps, undone = entry.action, self.steps, self.undone
        if isinstance(action, Undo):
            if not steps:
                raise IllegalMove("There is nothing to undo.")
            steps, undone = steps[:-1], (*undone, steps[-1])
        elif isinstance(action, Redo):
            if not undone:
                raise IllegalMove("There is nothing to redo.")
            steps, undone = (*steps, undone[-1]), undone[:-1]
        else:
            steps, undone = (*steps, Step(action, self.game, self._after(action), entry.at)), ()
        game = steps[-1].after if steps else self.start
        return replace(
            self,
            entries=(*self.entries, entry),
            steps=steps,
            undone=undone,
            stage_began=self.stage_began if game.stage == self.game.stage else self.position + 1,
            ever_over=self.ever_over or game.over,
        )

    def _after(self, move: Move) -> Game:
        if self.abandoned:
            raise IllegalMove("This game was abandoned. Undo that to play on.")
        if not isinstance(move, Abandon):
            return self.game.play(move)  # type: ignore[arg-type]  # each game refuses the other's
        if self.game.over:
            raise IllegalMove("The game is over.")
        return self.game

    def at_last_end(self) -> Self:
        """The journal as it stood when its game was last over."""
        ended = replayed = type(self)(self.id, self.start, self.started_at, self.mission)
        for entry in self.entries:
            replayed = replayed.add(entry)
            if replayed.game.over:
                ended = replayed
        return ended

    def has(self, tap: str) -> bool:
        return bool(tap) and any(entry.tap == tap for entry in reversed(self.entries))

    def require_fresh(self, entry: Entry, seen: int) -> None:
        """Refuse a tap that was made on position `seen`, if the game has left it behind."""
        since = self.entries[seen:]
        if not 0 <= seen <= self.position or any(e.device != entry.device for e in since):
            raise StaleTap("Another screen moved first, so that tap was not counted.")
        if isinstance(entry.action, Undo | Redo):
            return
        if not isinstance(entry.action, duet.Agent) and entry.action in [e.action for e in since]:
            raise StaleTap("That was a double tap, so it counted once.")
        if seen < self.stage_began:
            raise StaleTap("Play had already moved on, so that tap was not counted.")
