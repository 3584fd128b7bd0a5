"""A journal: one game as it was entered, with its set-up and every move, fix, undo and redo.

Entries are only ever added, and the state of the game comes from replaying them. For example:

    entry                  done                    undone   steps of the replay
    Agent                  Agent                            Agent
    Stop                   Agent, Stop                      Agent, Stop
    Undo                   Agent                   Stop     Agent
    Redo                   Agent, Stop                      Agent, Stop
    a fix: one more agent  Agent, Stop, the fix             Agent, Agent, Stop

A journal is an immutable value. storage/journal_file.py writes it as CSV.
"""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple, Self

from ..errors import IllegalMove, StaleTap
from ..players import names
from ..rules import moves
from ..rules.moves import AnyStep, Choice, Fix, Lasting, TimedMove
from ..rules.states import GameMove, GameState, replace
from ..text.catalogue import _
from .games import kind_of

# The journal format that this release writes.
FORMAT = 5
# Consonants only, so that a game's id spells no word.
_ID_LETTERS = "bcdfghjkmnpqrstvwxz"


@dataclass(frozen=True)
class Undo:
    """Takes back the latest move, fix or rename that still stands."""


@dataclass(frozen=True)
class Redo:
    """Does again what the latest Undo took back."""


@dataclass(frozen=True)
class Abandon(GameMove):
    """Stops any game without a result. It is a step that leaves the state as it was."""


@dataclass(frozen=True)
class Rename:
    """Gives a player another name, from the start of this game."""

    old: str
    new: str


@dataclass(frozen=True)
class Note:
    """The table's note about a finished game."""

    text: str


@dataclass(frozen=True)
class Star:
    """Marks a finished game's best clue, by its place and its text. With no text, none is."""

    number: int | None = None
    text: str = ""


NO_STAR = Star()
# A comment on a game that is over. Undo passes over it.
# A tap that makes a remark or a rename is checked by `Journal.add`, but is stored in the record.
# Only the journal files of earlier releases hold any.
Remark = Note | Star
# What Undo takes back.
UndoableAction = GameMove | Fix[Any] | Rename
# Anything that a tap can do to a journal.
Action = UndoableAction | Undo | Redo | Remark
# Actions with their times, the latest last.
ActionStack = tuple[tuple[UndoableAction, datetime], ...]


def now() -> datetime:
    """Return the local time with its offset, in whole seconds, as files store it."""
    return datetime.now().astimezone().replace(microsecond=0)


@dataclass(frozen=True, slots=True)
class Entry:
    """One action in a journal, with when and where it was entered."""

    action: Action
    at: datetime
    # The ids of the device and of the tap. The tap's id shows when it has arrived twice.
    device: str = ""
    tap: str = ""
    # The name and the id of each player whom it brings to the table.
    new_players: tuple[tuple[str, str], ...] = ()


class Replay(NamedTuple):
    """A game played through from its start, with every fix and new name worked in."""

    start: GameState
    steps: tuple[AnyStep, ...] = ()

    @property
    def game(self) -> GameState:
        """The state after the last step."""
        return self.steps[-1].after if self.steps else self.start

    @property
    def abandoned(self) -> bool:
        """Whether the table gave the game up. No move can follow that one."""
        return bool(self.steps) and isinstance(self.steps[-1].move, Abandon)

    def apply(self, action: UndoableAction, at: datetime) -> "Replay":
        """Return the replay after one more action, or raise IllegalMove.

        A move adds a step. A fix or a rename changes earlier moves, so all are played again.
        """
        if self.abandoned:
            raise IllegalMove(_("This game was abandoned. Undo that to play on."))
        if isinstance(action, Fix):
            return _replay_moves(self.start, action.rewrite(self.steps))
        if isinstance(action, Rename):
            return self._rename_player(action)
        before = self.game
        if not isinstance(action, Abandon):
            after = before.play(action)
        elif before.over:
            raise IllegalMove(_("The game is over."))
        else:
            after = before
        return Replay(self.start, (*self.steps, moves.Step(action, before, after, at)))

    def _rename_player(self, rename: Rename) -> "Replay":
        """Play the game again with one player's name replaced in the set-up and in every move."""
        players = self.game.players
        old = names.find(rename.old, players)
        others = [player for player in players if player != old]
        # Cleaning the names together refuses one that another player has.
        *_others, new = names.clean_all([*others, rename.new])

        def new_name(name: str) -> str:
            return new if names.key(name) == names.key(old) else name

        kind = kind_of(self.start)
        renamed_moves = [(kind.rename_in_move(step.move, new_name), step.at) for step in self.steps]
        renamed_start = kind.tracking.rename_players(self.start, new_name)
        return _replay_moves(renamed_start, renamed_moves)


def _replay_moves(start: GameState, edited_moves: Iterable[TimedMove]) -> Replay:
    """Play a game's edited moves from its start. If the edit made one illegal, say which."""
    replay = Replay(start)
    for move, at in edited_moves:
        try:
            replay = replay.apply(move, at)
        except IllegalMove as cause:
            # A choice only says who plays next, and scores nothing, so it can be dropped.
            if isinstance(move, Choice):
                continue
            description = kind_of(start).narration.describe_move(replay.game, move)
            refusal = _("That would make the move “{move}” illegal. {cause}")
            raise IllegalMove(refusal.format(move=description, cause=cause)) from None
    return replay


# What one action leaves behind: the replay, the actions that stand, and those taken back.
_Effect = tuple[Replay, ActionStack, ActionStack]


@dataclass(frozen=True)
class Journal:
    """One game's set-up and entries, together with what replaying them has given."""

    id: str
    # The game as its file sets it up. `start` is the same with any renames and lasting move.
    set_up: GameState
    started_at: datetime
    mission: str = ""
    # The format in which the file was begun.
    format: int = FORMAT
    # Who began the campaign that the mission was chosen from. Empty if the players did.
    campaign: tuple[str, ...] = ()
    # The name and the id of each player of the set-up. Before format 5 there are none.
    first_players: tuple[tuple[str, str], ...] = ()
    entries: tuple[Entry, ...] = ()

    # `add` works out the remaining fields from the entries.
    # The actions that stand, and those that were taken back. The next to undo or redo is last.
    done: ActionStack = ()
    undone: ActionStack = ()
    # All the lasting moves so far, combined into one.
    lasting: Lasting | None = None
    # The game's stage just before each entry.
    stages: tuple[object, ...] = ()
    # Whether the game has reached a result, even one that was then undone.
    ever_over: bool = False
    star: Star = NO_STAR
    _replay: Replay | None = None

    @classmethod
    def begin(cls, game: GameState, mission: str = "", seed: str | None = None) -> Self:
        """Start a new game's journal, with an id made of today's date and random letters.

        Games that are begun on one day with one `seed` get the same id. That lets a Start tap which
        arrives twice find the game that it began the first time.
        """
        started_at = now()
        letters = "".join(random.Random(seed).choices(_ID_LETTERS, k=10))
        return cls(f"{started_at:%Y-%m-%d}-{letters}", game, started_at, mission)

    @property
    def replay(self) -> Replay:
        """The game played through as it now stands. With no entries, that is its set-up."""
        return self._replay or Replay(self.set_up)

    @property
    def start(self) -> GameState:
        """The state before the first move: the set-up, with any renames and typed board applied."""
        return self.replay.start

    @property
    def steps(self) -> tuple[AnyStep, ...]:
        """The moves that stand, with fixes worked in, each with the states around it."""
        return self.replay.steps

    @property
    def moves(self) -> tuple[AnyStep, ...]:
        """The steps in which something happened, without those that only say who plays next.

        These are what a game's story shows, and what counts as its moves in the history.
        """
        return tuple(step for step in self.steps if not isinstance(step.move, Choice))

    @property
    def game(self) -> GameState:
        """The game's present state."""
        return self.replay.game

    @property
    def game_after_undo(self) -> GameState:
        """The state that Undo would lead to, or the present one if there is nothing to undo.

        The tracker sends the client who gives the clue in that state. A tap that follows an Undo at
        once, before the new screen arrives, can then name the right player.
        """
        if not self.done:
            return self.game
        return self.add(Entry(Undo(), self.started_at)).game

    @property
    def founders(self) -> tuple[str, ...]:
        """The players who began the Duet campaign that this game counts for.

        They identify the campaign. They are the game's own players, unless it was started from
        another team's campaign, whose founders are then in `campaign`.
        """
        return self.campaign or self.game.players

    @property
    def seat_ids(self) -> tuple[str, ...]:
        """The id that each player sat down with, in the order of the seats.

        The record finds by these ids who has each seat now, and what they are called today. Old
        journals store no ids, and there a player's name stands in for one.
        """
        newcomers = (player for entry in self.entries for player in entry.new_players)
        names_and_ids = (*self.first_players, *newcomers)
        id_by_name = {names.key(name): player_id for name, player_id in names_and_ids}
        return tuple(id_by_name.get(names.key(name), name) for name in self.game.players)

    @property
    def position(self) -> int:
        """The number of entries. A tap carries the position of the screen that it was made on."""
        return len(self.entries)

    @property
    def abandoned(self) -> bool:
        return self.replay.abandoned

    @property
    def running(self) -> bool:
        """Whether the game is still being played: it is neither over nor abandoned."""
        return not (self.game.over or self.abandoned)

    @property
    def last_active(self) -> datetime:
        """The time of the latest entry, or else of the start. Running games are sorted by it."""
        return self.entries[-1].at if self.entries else self.started_at

    def add(self, entry: Entry) -> Self:
        """Return the journal with one more entry, or raise IllegalMove if it cannot be made.

        Each branch below works out the game as it then stands (`replay`), the actions that Undo can
        take back (`done`), and those that Redo can do again (`undone`).
        """
        action = entry.action
        lasting = self.lasting
        if isinstance(action, Undo):
            replay, done, undone = self._undo()
        elif isinstance(action, Redo):
            replay, done, undone = self._redo()
        elif isinstance(action, Remark):
            replay, done, undone = self._check_remark()
        elif isinstance(action, Lasting):
            # A move such as typing in the board holds from the start, and is never undone.
            lasting = action.combined_with(lasting)
            done = _adapt_to_lasting_move(action, self.done)
            undone = _adapt_to_lasting_move(action, self.undone)
            replay = self._replay_from_set_up(done, lasting)
        else:
            replay, done, undone = self._play(action, entry.at)
        return replace(
            self,
            entries=(*self.entries, entry),
            done=done,
            undone=undone,
            lasting=lasting,
            stages=(*self.stages, self.game.stage),
            star=action if isinstance(action, Star) else self.star,
            ever_over=self.ever_over or replay.game.over,
            _replay=replay,
        )

    def _play(self, action: UndoableAction, at: datetime) -> _Effect:
        """Return the replay, and the `done` and `undone` stacks, after a new move, fix or rename.

        A new action empties `undone`, so nothing can be redone after it.
        """
        replay = self.replay.apply(action, at)
        if isinstance(action, Choice) and replay.game == self.game:
            # It named the player whose move it was anyway, so it leaves nothing to undo.
            return self.replay, self.done, self.undone
        return replay, (*self.done, (action, at)), ()

    def _undo(self) -> _Effect:
        """Return the replay, and the `done` and `undone` stacks, after an Undo."""
        if not self.done:
            raise IllegalMove(_("There is nothing to undo."))
        action, at = self.done[-1]
        done = self.done[:-1]
        if isinstance(action, Fix | Rename):  # It may have changed any step.
            replay = self._replay_from_set_up(done, self.lasting)
        else:
            replay = Replay(self.start, self.steps[:-1])
        return replay, done, (*self.undone, (action, at))

    def _redo(self) -> _Effect:
        """Return the replay, and the `done` and `undone` stacks, after a Redo.

        The action is done again with its original time.
        """
        if not self.undone:
            raise IllegalMove(_("There is nothing to redo."))
        action, at = self.undone[-1]
        replay = self.replay.apply(action, at)
        done = (*self.done, (action, at))
        return replay, done, self.undone[:-1]

    def _check_remark(self) -> _Effect:
        """Refuse a note or a star (for the best clue) unless the game is over.

        Neither affects play, so the replay and the stacks behind Undo and Redo are returned
        unchanged.
        """
        if not self.game.over:
            raise IllegalMove(_("A note or a star must wait until the game is over."))
        return self.replay, self.done, self.undone

    def _replay_from_set_up(self, done: ActionStack, lasting: Lasting | None) -> Replay:
        """Replay the game from its set-up through the actions in `done`.

        `lasting` is a move that no Undo takes back, such as typing in Duet's board. It is played
        first, and is not one of the steps.
        """
        start = self.set_up.play(lasting) if lasting else self.set_up
        replay = Replay(start)
        for action, at in done:
            replay = replay.apply(action, at)
        return replay

    def has_tap(self, tap: str) -> bool:
        """Whether the tap with this id is entered already. A device resends unanswered taps."""
        return bool(tap) and any(entry.tap == tap for entry in reversed(self.entries))

    def require_fresh(self, entry: Entry, seen: int) -> None:
        """Refuse a tap that was made on an out-of-date screen, by raising StaleTap.

        `seen` is how many entries the journal had when that screen was drawn. Any play since then
        from another device makes the tap stale. But one device may send several quick taps from one
        screen, so its own entries do so only if they have changed what the tap means.
        """
        if isinstance(entry.action, Lasting | Remark):
            return  # A typed board, a note or a star does not depend on where play stands.
        unseen = self.entries[seen:]
        unseen_play = [other for other in unseen if not isinstance(other.action, Lasting | Remark)]
        is_known_position = 0 <= seen <= self.position
        has_other_device_played = any(other.device != entry.device for other in unseen_play)
        if not is_known_position or has_other_device_played:
            raise StaleTap(_("Another screen moved first, so that tap was not counted."))
        if isinstance(entry.action, Undo | Redo | Abandon | Rename):
            return  # These mean the same at any point in the game.
        # A stage is a stretch of play in which a tap keeps its meaning, such as a turn of Duet.
        has_stage_changed = bool(unseen_play) and self.stages[seen] != self.game.stage
        were_pieces_moved = any(
            isinstance(other.action, Lasting) and other.action.renumbers for other in unseen
        )
        if has_stage_changed or were_pieces_moved:
            raise StaleTap(_("Play had already moved on, so that tap was not counted."))


def _adapt_to_lasting_move(lasting: Lasting, actions: ActionStack) -> ActionStack:
    """Adapt the Undo or Redo stack to a move that holds from the start of the game.

    When Duet's board is typed in again, for example, its earlier words are dropped, and each guess
    follows its card to that card's new place.
    """
    return tuple(
        (lasting.renumber(action), at) for action, at in actions if not lasting.replaces(action)
    )
