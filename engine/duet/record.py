"""Duet in its journal, and in the history."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ..rules.events import Event, GivenClue, Line, first
from . import clue_sheet, moves
from .fixes import FixTurn
from .game import Ending, Game
from .key import Key
from .narration import clue_text
from .sheet_edits import CoverCards, EditClue
from .turn_edits import EditTurn

TWO_CLUES = "two_clues"
EVENTS: Sequence[Event] = (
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
    Event("credit", moves.Credit, {"word": "text", "card": "number"}, since=3),
    Event("giving", moves.Giving, {"giver": "player"}, since=2),
    Event("board", moves.LastingWords, {"words": "text"}, since=2, is_list=True),
    Event("fix_turn", FixTurn, {"turn": "number", "change": "text"}, since=2),
    Event("edit_turn", EditTurn, {"turn": "number", "changes": "text"}, since=3),
    Event("turned_board", moves.TurnedWords, {"words": "text", "quarters": "number"}, 3, True),
    Event("moved_board", moves.MovedWords, {"cells": "text"}, since=4, is_list=True),
    Event("edit_clue", EditClue, {"turn": "number", "said": "text"}, since=4),
    Event("still_open", moves.StillOpen, {"clue": "text", "count": "number"}, since=4),
    Event("cover_cards", CoverCards, {"cards": "text"}, since=4),
)


def variant(game: Game) -> str:
    return TWO_CLUES if game.two_clues else ""


def set_up_lines(game: Game) -> list[Line]:
    return [
        *(Line("player", player, number=game.side_of(player) + 1) for player in game.players),
        Line("turns", number=game.turns),
        Line("mistakes", number=game.mistakes),
        *([Line("key", text=game.key.code)] if game.key else []),
    ]


def set_up(lines: list[Line]) -> Game:
    seats = [line for line in lines if line.event == "player"]
    code = first(lines, "key").text
    return Game.new(
        [[seat.player for seat in seats if seat.number == side] for side in (1, 2)],
        first(lines, "turns").number or 0,
        first(lines, "mistakes").number,
        two_clues=first(lines, "variant").text.lower() == TWO_CLUES,
        key=Key.deal(code) if code else None,
    )


def renamed(start: Game, named: Callable[[str], str]) -> Game:
    return replace(start, sides=tuple(tuple(map(named, side)) for side in start.sides))


def result(game: Game, player: str) -> dict[str, Any]:
    assert game.outcome
    late_agents = game.agents_found - sum(turn.agents for turn in game.log)
    return {
        "side": game.side_of(player) + 1,
        "score": game.score,
        "won": game.outcome.won,
        "turns": game.turns,
        "mistakes": game.mistakes,
        "turns_played": sum(bool(t.agents) or t.ending is not Ending.CUT_SHORT for t in game.log),
        "tokens_left": game.tokens,
        "agents": game.agents_found,
        "sudden_death_agents": late_agents if game.sudden_death else None,
        "ending": str(game.outcome.reason),
    }


def clues(steps: Sequence[Any]) -> list[GivenClue]:
    return [
        GivenClue(
            number,
            steps[-1].after.sides[entry.giver],
            clue_text(entry.clue),
            ", ".join(clue_sheet.words_on(steps[-1].after, entry.found)),
        )
        for number, entry in enumerate(clue_sheet.entries(steps))
    ]
