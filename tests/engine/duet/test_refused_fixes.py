"""A refused fix says what to do first, and doing that lets it through."""

import pytest

from engine.duet import Agent, Bystander, InvalidClue, SideDone, Stop
from engine.duet.turn_edits import EditTurn
from engine.play.journal import Undo

BO, ANN = Agent("Bo"), Agent("Ann")
CASES = {
    "an assassin before later turns": (
        [Bystander("Bo"), ANN],
        (0, "assassin"),
        "First undo turn 2 and all that follows it.",
        [Undo()],
    ),
    "an assassin before sudden death": (
        [Bystander("Bo"), Bystander("Ann")] * 2 + [BO],
        (3, "assassin"),
        "First undo the moves of sudden death.",
        [Undo()],
    ),
    "a word that a later turn has": (
        [Agent("Bo", 1), Stop("Bo"), Agent("Ann", 2)],
        (0, "word 1 2"),
        "First open turn 2 and choose another word for C1.",
        [EditTurn(1, "word 2 3")],
    ),
    "a word that an earlier turn has": (
        [Agent("Bo", 1), Stop("Bo"), Agent("Ann", 2)],
        (1, "word 2 1"),
        "First open turn 1 and choose another word for B1.",
        [EditTurn(0, "word 1 3")],
    ),
    "a token too many": (
        [InvalidClue("Ann"), Bystander("Bo"), Bystander("Ann"), BO, Stop("Bo")],
        (1, "add_penalty"),
        "First get a token back: remove a penalty, join two turns, or undo turn 3.",
        [EditTurn(0, "remove_penalty")],
    ),
    "an agent too many": (
        [*[BO] * 7, Stop("Bo"), *[ANN] * 7, Stop("Ann"), Bystander("Bo")],
        (0, "add_agent"),
        "First take off the agent that was counted by mistake, in its own turn.",
        [EditTurn(1, "remove_agent")],
    ),
    "too few agents for a finished side": (
        [*[BO] * 6, Stop("Bo"), *[ANN] * 3, Stop("Ann"), SideDone("Ann")],
        (0, "remove_agent"),
        "First open turn 2 and tap “Ann still had agents left”.",
        [EditTurn(1, "finished")],
    ),
    "a ninth agent, with later clues from its side": (
        [ANN, Stop("Ann"), *[BO] * 8, Stop("Bo"), Bystander("Ann"), Bystander("Bo")],
        (1, "add_agent"),
        "First open turn 2 and tap “Ann had no agents left”.",
        [EditTurn(1, "finished 0")],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_advice_lets_the_fix_through(table, games, case):
    moves, (turn, change), advice, first_steps = CASES[case]
    device, journal = table(*moves, turns=4)
    device.send(do="fix", turn=turn, change=change)
    assert device.notice.startswith(f"{advice} Otherwise the move “")

    for step in first_steps:
        games.play(journal().id, step)
    device.look()
    device.send(do="fix", turn=turn, change=change)
    assert not device.notice
