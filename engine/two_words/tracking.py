"""How a tracked game of Two Words is stored and tabulated.

That is its journal's events and set-up, its rows in the history, and its rows in `history.moves`.
"""

import re
from collections.abc import Callable
from typing import Any

from ..rules.events import Event, Line, first_line
from ..rules.kind import Tracking
from ..rules.states import GameMove
from .clue_text import split_clue_and_quest
from .fixes import FixClue, FixGo, FixSetter, Settle
from .game import Game
from .moves import (
    DISCARDED,
    Finished,
    GaveClue,
    Guessed,
    Joined,
    Left,
    Missed,
    Setting,
    Skipped,
    WrongGuess,
)
from .pieces import LEVELS

# The stored name of the variant in which each player draws one card, not two.
CHEAT_CODE = "cheat_code"
# The history's columns for who guessed a player's quest on each level.
GUESSERS = ("guesser_1", "guesser_2", "guesser_3")
_EVENTS = (
    Event("guessed", Guessed, {"setter": "player", "guesser": "guesser", "clue_and_quest": "text"}),
    Event("missed", Missed, {"setter": "player", "clue_and_quest": "text"}),
    Event("skipped", Skipped, {"setter": "player", "clue_and_quest": "text"}),
    Event("wrong_guess", WrongGuess, {"setter": "player", "clue_and_quest": "text"}),
    Event("setting", Setting, {"setter": "player"}, since=2),
    Event("joined", Joined, {"player": "player"}, since=2),
    Event("left", Left, {"player": "player"}, since=2),
    Event("fix_go", FixGo, {"go": "number", "outcome": "text", "guesser": "guesser"}, since=2),
    Event("fix_setter", FixSetter, {"go": "number", "setter": "player"}, since=3),
    Event("fix_clue", FixClue, {"go": "number", "clue_and_quest": "text"}, since=3),
    Event("gave", GaveClue, {"setter": "player", "clue_and_quest": "text"}, since=4),
    Event("finished", Finished, {}, since=4),
    Event("settle", Settle, {"go": "number", "decision": "text"}, since=5),
)
_ALL_LEVELS = tuple(range(1, len(LEVELS) + 1))


def variant(game: Game) -> str:
    """Return the stored name of the game's variant, or "" for the plain game."""
    return CHEAT_CODE if game.cheat_code else ""


def set_up_lines(game: Game) -> list[Line]:
    """Return the journal's lines for a new game: one for each player."""
    return [Line("player", player) for player in game.players]


def parse_set_up(lines: list[Line]) -> Game:
    """Return the new game that the lines before a journal's start describe."""
    players = [line.player for line in lines if line.event == "player"]
    variant_name = first_line(lines, "variant").text.lower()
    return Game.new(players, cheat_code=variant_name == CHEAT_CODE)


def rename_players(start: Game, new_name: Callable[[str], str]) -> Game:
    """Return a game that has no moves yet, with each player's name passed through `new_name`."""
    return Game.new(map(new_name, start.players), start.cheat_code)


def result(game: Game, player: str) -> dict[str, Any]:
    """Return a player's history columns for a finished game."""
    guesser_by_level = {go.level: go.guesser for go in game.goes if go.setter == player}
    levels = {go.level for go in game.goes if player in go.present}
    tier = game.tier
    # A pair that finished early has no tier, and has neither won nor lost.
    has_result = tier is not None or not game.cooperative
    return {
        "score": game.shared_pile if game.cooperative else game.piles[player],
        "won": player in game.winners if has_result else None,
        "tier": tier.title if tier else "",
        "set_points": sum(guesser is not None for guesser in guesser_by_level.values()),
        "guess_points": sum(go.guesser == player for go in game.goes),
        **{column: guesser_by_level.get(level) for level, column in enumerate(GUESSERS, 1)},
        "levels": _format_levels(levels),
    }


def _format_levels(levels: set[int]) -> str:
    """Write the levels that a player was present for, as the history's `levels` cell.

    That is "" for all three, "none", or a list such as "1+2".
    """
    if levels == set(_ALL_LEVELS):
        return ""
    if not levels:
        return "none"
    return "+".join(map(str, sorted(levels)))


def parse_levels(cell: str) -> tuple[int, ...]:
    """Parse a history row's `levels` cell into the levels that its player was at the table for.

    "1+2" gives (1, 2), and "none" gives (). An empty cell is the usual case, and means all three.
    """
    if not cell.strip():
        return _ALL_LEVELS
    digits = set(map(int, re.findall(r"[0-9]", cell)))
    return tuple(level for level in _ALL_LEVELS if level in digits)


def as_played(before: Game, move: GameMove) -> GameMove:
    """Return a move as `history.moves` lists it.

    A guess at a clue that was then ruled illegal won no cards, so it is listed as not guessed.
    """
    if isinstance(move, Guessed) and move.decision == DISCARDED:
        return Missed(move.setter, clue_and_quest=move.clue_and_quest)
    return move


def move_columns(before: Game, move: GameMove) -> dict[str, Any]:
    """Return a move's columns in `history.moves`. Only the move that ends a go has its clue."""
    # A pair has two attempts at a quest, so its first wrong guess does not end the go.
    is_first_attempt = isinstance(move, WrongGuess) and not before.setter_awaiting_retry
    clue_and_quest = ""
    if isinstance(move, Guessed | Missed | WrongGuess) and not is_first_attempt:
        clue_and_quest = move.clue_and_quest or before.clue_and_quest
    clue, quest = split_clue_and_quest(clue_and_quest)
    return {"level": before.level, "clue": clue, "quest": quest}


TRACKING = Tracking(
    events=_EVENTS,
    set_up_lines=set_up_lines,
    parse_set_up=parse_set_up,
    rename_players=rename_players,
    result=result,
    variant=variant,
)
