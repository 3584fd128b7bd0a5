"""A star follows a clue of Duet through a correction, and passes to no other."""

import pytest
from playing import PAIR, stored

from engine import duet
from engine.duet.fixes import EditClue
from engine.play import starred_clue
from engine.play.journal import Star


@pytest.mark.parametrize(("said", "starred"), [("0|weather|3", "weather 3"), ("0||", None)])
def test_a_starred_clue_is_corrected_or_erased(games, said, starred):
    ann, bo = PAIR
    moves = [duet.Clue(ann, "wether", 2), duet.Bystander(bo), duet.Clue(bo, "sea", 1)]
    moves += [duet.Assassin(ann), Star(0, "wether 2"), EditClue(0, said)]
    best = starred_clue.best_clue(games.open(stored(games, duet.Game.new(PAIR), *moves)))
    assert (best and best.text) == starred
