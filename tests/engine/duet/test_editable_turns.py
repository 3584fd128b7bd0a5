from engine.duet import Agent, Game, SideDone, Stop
from engine.duet.editable_turns import sides_that_could_finish
from engine.play.journal import Entry, Journal, now

# Bo finds six of Ann's agents, and Ann three of Bo's, which could be the three that they share.
SIX_AND_THREE = [*[Agent("Bo")] * 6, Stop("Bo"), *[Agent("Ann")] * 3]


def steps_after(*moves):
    journal = Journal.begin(Game.new(["Ann", "Bo"]))
    for move in moves:
        journal = journal.add(Entry(move, now()))
    return journal.steps


def test_an_edit_can_finish_only_a_side_with_enough_agents_found():
    steps = steps_after(*SIX_AND_THREE)
    assert sides_that_could_finish(steps, turn_index=0) == []
    assert sides_that_could_finish(steps, turn_index=1) == [0]


def test_an_edit_cannot_finish_a_side_that_is_finished_already():
    assert sides_that_could_finish(steps_after(*SIX_AND_THREE, SideDone("Ann")), turn_index=1) == []
