"""How a tracked game of Duet is stored: its journal's events and set-up, and its history rows."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..rules.events import Event, Line, first_line
from ..rules.kind import Tracking
from . import moves
from .fixes import CoverCards, EditClue
from .game import Game
from .key import Key
from .turn_edits import EditTurn

# The stored name of the variant in which a side may give two clues in a row.
TWO_CLUES = "two_clues"
_EVENTS = (
    Event("agent", moves.Agent, {"guesser": "player", "card": "number"}),
    Event("bystander", moves.Bystander, {"guesser": "player", "card": "number"}),
    Event("assassin", moves.Assassin, {"guesser": "player", "card": "number"}),
    Event("guess", moves.Guess, {"guesser": "player", "card": "number"}),
    Event("stop", moves.Stop, {"guesser": "player"}),
    Event("side_done", moves.SideDone, {"giver": "player"}),
    Event("invalid_clue", moves.InvalidClue, {"giver": "player"}),
    Event("clue", moves.Clue, {"giver": "player", "word": "text", "number": "number"}),
    Event("words", moves.Words, {"words": "text"}, is_list=True),
    Event("cover", moves.Cover, {"card": "number"}),
    Event("giving", moves.Giving, {"giver": "player"}, since=2),
    Event("board", moves.LastingWords, {"words": "text"}, since=2, is_list=True),
    Event("edit_turn", EditTurn, {"turn": "number", "changes": "text"}, since=3),
    Event("moved_board", moves.MovedWords, {"cells": "text"}, since=4, is_list=True),
    Event("edit_clue", EditClue, {"turn": "number", "new_clue": "text"}, since=4),
    Event("still_open", moves.StillOpen, {"clue": "text", "count": "number"}, since=4),
    Event("cover_cards", CoverCards, {"cards": "text"}, since=4),
)


def variant(game: Game) -> str:
    """Return the stored name of the game's variant, or "" for the plain game."""
    return TWO_CLUES if game.two_clues else ""


def set_up_lines(game: Game) -> list[Line]:
    """Return the journal's lines for a new game. Files number the sides 1 and 2."""
    lines = [Line("player", player, number=game.side_of(player) + 1) for player in game.players]
    lines.append(Line("turns", number=game.turns))
    lines.append(Line("mistakes", number=game.mistakes))
    if game.key:
        lines.append(Line("key", text=game.key.code))
    return lines


def parse_set_up(lines: list[Line]) -> Game:
    """Return the new game that the lines before a journal's start describe."""
    seats = [line for line in lines if line.event == "player"]
    sides = [[seat.player for seat in seats if seat.number == side] for side in (1, 2)]
    key_code = first_line(lines, "key").text
    return Game.new(
        sides,
        turns=first_line(lines, "turns").number or 0,
        mistakes=first_line(lines, "mistakes").number,
        two_clues=first_line(lines, "variant").text.lower() == TWO_CLUES,
        key=Key.deal(key_code) if key_code else None,
    )


def rename_players(start: Game, new_name: Callable[[str], str]) -> Game:
    """Return a game that has no moves yet, with each player's name passed through `new_name`."""
    return replace(start, sides=tuple(tuple(map(new_name, side)) for side in start.sides))


def result(game: Game, player: str) -> dict[str, Any]:
    """Return a player's history columns for a finished game. Only `side` differs by player."""
    assert game.outcome
    agents_outside_turns = game.agents_found - sum(turn.agents for turn in game.ended_turns)
    return {
        "side": game.side_of(player) + 1,
        "score": game.score,
        "won": game.outcome.won,
        "turns": game.turns,
        "mistakes": game.mistakes,
        "turns_played": sum(turn.was_played for turn in game.ended_turns),
        "tokens_left": game.tokens,
        "agents": game.agents_found,
        "sudden_death_agents": agents_outside_turns if game.sudden_death else None,
        "ending": str(game.outcome.reason),
    }


TRACKING = Tracking(
    events=_EVENTS,
    set_up_lines=set_up_lines,
    set_up_events=("turns", "mistakes", "key"),
    parse_set_up=parse_set_up,
    rename_players=rename_players,
    result=result,
    variant=variant,
)
