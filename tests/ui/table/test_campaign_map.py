"""The campaign's map, and the card that is open on it."""

from at_the_table import Device
from playing import PAIR, stored, won_duet

from engine import duet
from engine.duet.missions import MISSIONS
from engine.who_plays import duet_campaign


def lost(games, city):
    return stored(games, duet.Game.new(PAIR), duet.Assassin("Bo"), mission=city)


def offered():
    html = Device("campaign").html
    return next(city for city in MISSIONS if f'"do": "start", "name": "{city}"' in html)


def test_the_card_of_the_likeliest_city_is_open(games, home):
    lost(games, "")
    assert offered() == "Prague"
    duet_campaign.set_paper_win(home, PAIR, "Prague")
    assert offered() == "Berlin"
    won_duet(games, mission="Moscow")
    assert offered() == "Yakutsk"
    lost(games, "Cairo")
    assert offered() == "Cairo"
    stored(games, duet.Game.new(PAIR), mission="Tokyo")
    assert offered() == "Tokyo"


def test_a_card_tells_the_terms_the_way_there_and_the_attempts(games):
    attempts = [lost(games, "Paris"), won_duet(games, mission="Paris")]
    device = Device("campaign")
    device.tap("one-off", name="city", value="Paris")
    assert "11 turns, 0 mistakes. A turn costs one token, but every bystander" in device.text
    assert "Won, score 23" in device.text and "Lost" in device.text
    assert all(f"story?game={game_id}" in device.html for game_id in attempts)
    device.tap("one-off", name="city", value="Sydney")
    assert "Cape Town opens it, but you may play it now. A win opens Tokyo." in device.text


def test_a_win_that_opens_nothing_offers_an_open_city_until_all_are_won(games, home):
    for city in MISSIONS.keys() - {"Tokyo", "Mumbai"}:
        duet_campaign.set_paper_win(home, PAIR, city)
    result = Device(f"play?game={won_duet(games, mission='Tokyo')}").text
    assert "Next: Mumbai 6 turns, 5 mistakes Map 25 of 26" in result
    assert (
        "Play again Map 26 of 26" in Device(f"play?game={won_duet(games, mission='Mumbai')}").text
    )
    assert "Campaign complete" in Device("campaign").text
    assert "go-on" not in Device().html
