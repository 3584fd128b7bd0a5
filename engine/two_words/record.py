"""Two Words in its journal, and in the history."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from ..rules.events import Event, GivenClue, Line, first
from .fixes import FixClue, FixGo, FixSetter, Settle
from .game import Game
from .moves import Finished, Gave, Guessed, Joined, Left, Missed, Setting, Skipped, WrongGuess
from .pieces import LEVELS

CHEAT_CODE = "cheat_code"
GUESSERS = ("guesser_1", "guesser_2", "guesser_3")
EVENTS: Sequence[Event] = (
    Event("guessed", Guessed, {"setter": "player", "guesser": "guesser", "said": "text"}),
    Event("missed", Missed, {"setter": "player", "said": "text"}),
    Event("skipped", Skipped, {"setter": "player", "said": "text"}),
    Event("wrong_guess", WrongGuess, {"setter": "player", "said": "text"}),
    Event("setting", Setting, {"setter": "player"}, since=2),
    Event("joined", Joined, {"player": "player"}, since=2),
    Event("left", Left, {"player": "player"}, since=2),
    Event("fix_go", FixGo, {"go": "number", "outcome": "text", "guesser": "guesser"}, since=2),
    Event("fix_setter", FixSetter, {"go": "number", "setter": "player"}, since=3),
    Event("fix_clue", FixClue, {"go": "number", "said": "text"}, since=3),
    Event("gave", Gave, {"setter": "player", "said": "text"}, since=4),
    Event("finished", Finished, {}, since=4),
    Event("settle", Settle, {"go": "number", "decision": "text"}, since=5),
)
_ALL_LEVELS = tuple(range(1, len(LEVELS) + 1))


def variant(game: Game) -> str:
    return CHEAT_CODE if game.cheat_code else ""


def set_up_lines(game: Game) -> list[Line]:
    return [Line("player", player) for player in game.players]


def set_up(lines: list[Line]) -> Game:
    players = [line.player for line in lines if line.event == "player"]
    return Game.new(players, first(lines, "variant").text.lower() == CHEAT_CODE)


def renamed(start: Game, named: Callable[[str], str]) -> Game:
    return Game.new(map(named, start.players), start.cheat_code)


def result(game: Game, player: str) -> dict[str, Any]:
    guessers = {go.level: go.guesser for go in game.goes if go.setter == player}
    levels = tuple(sorted({go.level for go in game.goes if player in go.present}))
    tier = game.tier
    return {
        "score": game.shared_pile if game.cooperative else game.piles[player],
        "won": None if game.cooperative and not tier else player in game.winners,
        "tier": tier.title if tier else "",
        "set_points": sum(guesser is not None for guesser in guessers.values()),
        "guess_points": sum(go.guesser == player for go in game.goes),
        **{column: guessers.get(level) for level, column in enumerate(GUESSERS, 1)},
        "levels": "" if levels == _ALL_LEVELS else "+".join(map(str, levels)) or "none",
    }


def clues(steps: Sequence[Any]) -> list[GivenClue]:
    goes = enumerate(steps[-1].after.goes if steps else ())
    return [GivenClue(number, (go.setter,), go.clue, go.quest) for number, go in goes if go.clue]


def levels_in(cell: str) -> tuple[int, ...]:
    """The history's `levels`: those on which a player was at the table for at least one go."""
    named = set(map(int, re.findall(r"[0-9]", cell))) if cell.strip() else _ALL_LEVELS
    return tuple(level for level in _ALL_LEVELS if level in named)
