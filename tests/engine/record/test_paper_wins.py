import pytest
from playing import AWKWARD, PAIR

from engine.duet import missions
from engine.errors import IllegalMove
from engine.record import paper_wins
from engine.storage import store
from engine.who_plays import duet_campaign


def cities(home, players=PAIR):
    return missions.progress(
        duet_campaign.find_by_founders(players, duet_campaign.load_campaigns(home)).attempts
    )


def test_a_paper_win_opens_routes_for_its_team_alone_and_can_be_taken_back(home):
    for _ in range(2):
        duet_campaign.set_paper_win(home, ["bo", "Ann"], "Prague")
    prague = cities(home)["Prague"]
    assert (prague.status, prague.on_paper, prague.attempts) == ("won", True, 0)
    assert cities(home)["Berlin"].status == "open"
    assert cities(home, ["Ann", "Cy"])["Berlin"].status == "locked"
    assert [own.founders for own in duet_campaign.load_campaigns(home)] == [("bo", "Ann")]
    duet_campaign.set_paper_win(home, PAIR, "Prague", won=False)
    assert cities(home)["Prague"].status == "open"


def test_any_name_comes_back_as_it_went_in(home):
    duet_campaign.set_paper_win(home, AWKWARD, "Cairo")
    assert list(paper_wins.list_paper_wins(store.read(home))[0].players) == AWKWARD
    with pytest.raises(IllegalMove, match="two players"):
        duet_campaign.set_paper_win(home, ["Ann"], "Cairo")
