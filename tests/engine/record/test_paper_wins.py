import pytest
from playing import AWKWARD, PAIR

from engine.duet import missions
from engine.errors import IllegalMove
from engine.record import paper_wins
from engine.storage import store
from engine.who_plays import campaign


def cities(home, players=PAIR):
    return missions.progress(campaign.begun_by(players, campaign.every(home)).attempts)


def test_a_paper_win_opens_routes_for_its_team_alone_and_can_be_taken_back(home):
    for _ in range(2):
        campaign.mark(home, ["bo", "Ann"], "Prague")
    prague = cities(home)["Prague"]
    assert (prague.status, prague.on_paper, prague.attempts) == ("won", True, 0)
    assert cities(home)["Berlin"].status == "open"
    assert cities(home, ["Ann", "Cy"])["Berlin"].status == "locked"
    assert [own.founders for own in campaign.every(home)] == [("bo", "Ann")]
    campaign.mark(home, PAIR, "Prague", won=False)
    assert cities(home)["Prague"].status == "open"


def test_any_name_comes_back_as_it_went_in(home):
    campaign.mark(home, AWKWARD, "Cairo")
    assert list(paper_wins.of(store.read(home))[0].players) == AWKWARD
    with pytest.raises(IllegalMove, match="two players"):
        campaign.mark(home, ["Ann"], "Cairo")
