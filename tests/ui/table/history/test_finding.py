"""The one search and the clue book on the screen, in both editions."""

import re
from datetime import datetime
from html import unescape
from urllib.parse import urlencode

import pytest
from at_the_table import Device, text_of
from playing import ODD_ROWS, stored, won_duet

from engine import duet, two_words
from engine.editing import edits
from engine.finding import clue_index
from engine.play.journal import Note, Star
from engine.record.result_rows import Seat, UntrackedGame
from engine.text.catalogue import using_language
from engine.two_words import Guessed, Missed
from engine.two_words.moves import Finished, GaveClue
from scripts import scenes
from ui.table.protocol import Host

BOOK = "history?section=clues"


@pytest.fixture(params=[True, False], ids=["computer", "pocket"])
def host(home, request, monkeypatch):
    monkeypatch.setattr(clue_index, "REPLAY_SECONDS_PER_REQUEST", 3600)
    return Host(home, has_computer=request.param)


def searched(host, words, **more):
    return Device("history?" + urlencode({"search": words, **more}), host)


def stories(device):
    return re.findall(r'href="story\?game=([^"]*)"', device.html)


def marks(device):
    return [unescape(text) for text in re.findall(r"<mark>(.*?)</mark>", device.html)]


def cards(device):
    return [text_of(card) for card in re.findall(r"(?s)<article.*?</article>", device.html)]


def follow(device, label):
    links = re.findall(r'(?s)<a [^>]*?href="([^"]*)"[^>]*>(.*?)</a>', device.html)
    device.open(unescape(next(href for href, text in links if label in text_of(text))))


def one_level(games, first, second="", players=("Ann", "Bo", "Cy"), then=()):
    a, b, c = players
    goes = [
        Guessed(a, b, clue_and_quest=first),
        Missed(b, clue_and_quest=second),
        Missed(c),
        *then,
        Finished(),
    ]
    return stored(games, two_words.Game.new(players), *goes)


def enter(home, moment):
    play = UntrackedGame("", "entered", moment, "duet", [Seat("Ann"), Seat("Bo")])
    return edits.enter(home, play)


def test_a_game_is_found_by_each_thing_that_it_holds_and_says_why(games, host):
    party = one_level(games, "минное поле|Сапёр", "wooden sheep|Catan", ["Фёдор", "Bo", "Cy"])
    mission = won_duet(games, mission="Prague")
    games.play(mission, Note("On the night train"))
    for words, game_id, marked in [
        ("CATAN", party, ["Catan"]),
        ("“wooden sheep”", party, ["wooden sheep"]),
        ("catan?", party, ["Catan"]),
        ("сапер", party, ["Сапёр"]),
        ("МИННОЕ", party, ["минное"]),
        ("федор", party, ["Фёдор"]),
        ("two words", party, ["Two Words"]),
        ("prague", mission, ["Prague"]),
        ("bo, TRAIN", mission, ["Bo", "train"]),
    ]:
        device = searched(host, words)
        assert (stories(device), marks(device)) == ([game_id], marked), words
    assert "wooden sheep → Catan — Bo" in searched(host, "catan").text
    assert "Сапёр" not in searched(host, "catan").text
    assert "No game matches “catan train”" in searched(host, "catan train").text


def test_a_city_and_a_title_are_found_in_the_shown_language_and_in_english(games, host):
    mission = won_duet(games, mission="Prague")
    with using_language("ru"):
        for words, marked in [("ПРАГА", "Прага"), ("prague", "Прага"), ("дуэт", "Дуэт")]:
            device = searched(host, words)
            assert (stories(device), marks(device)) == ([mission], [marked])


def test_the_standard_game_is_found_as_prague(games, host):
    standard = won_duet(games)
    device = searched(host, "prague")
    assert (stories(device), marks(device)) == ([standard], ["Prague"])


def test_a_phrase_is_explained_by_the_clue_that_holds_all_of_it(games, host):
    one_level(games, "plastic trains|Ticket to Ride", "wobbly tower|Jenga")
    device = searched(host, "ticket to ride")
    assert marks(device) == ["Ticket to Ride"] and "Jenga" not in device.text


def test_a_game_is_found_by_its_date_in_any_usual_spelling(home, host):
    night = enter(home, datetime(2024, 1, 14, 0, 30))
    new_year = enter(home, datetime(2024, 1, 1, 20))
    enter(home, datetime(2013, 3, 14, 20))
    spellings = ["13 Jan 2024,", "january 13", "13.01.2024", "13/1/24", "1/13/2024", "2024-01-13"]
    for words in [*spellings, "ann duet 13", "00:30", "0:30"]:
        assert stories(searched(host, words)) == [night], words
    assert stories(searched(host, "1 Jan")) == [new_year]
    assert stories(searched(host, "14 Jan")) == []
    assert stories(searched(host, "2024-01")) == [night, new_year]
    with using_language("ru"):
        assert stories(searched(host, "13 января")) == [night]


def test_a_clues_number_is_not_taken_for_a_day(desk, host):
    game_id = desk.duet()  # Its clue is "harbour 2".
    desk.correct(game_id, played_at=datetime(2024, 1, 13, 20))
    assert stories(searched(host, "2 Jan")) == []
    assert marks(searched(host, "harbour 2")) == ["harbour 2"]


def test_results_are_paged_from_the_newest(home, host):
    ids = [enter(home, datetime(2024, 1, day, 20)) for day in range(1, 15)][::-1]
    device = searched(host, "ann")
    assert "14 games found" in device.text and stories(device) == ids[:12]
    follow(device, "Earlier games")
    assert stories(device) == ids[12:]
    for page, expected in [("0", ids[:12]), ("99", ids[12:]), ("x", ids[:12])]:
        assert stories(searched(host, "ann", page=page)) == expected


def test_a_search_says_what_the_filter_hides(home, host):
    ids = [enter(home, datetime(year, 5, 5, 20)) for year in (2024, 2023, 2022)]
    assert "2 games on other dates match." in searched(host, "ann", since="2024-01-01").text
    assert "The filter hides 3 games that match." in searched(host, "ann", **{"with": "Cy"}).text
    device = searched(host, "ann", since="2025-01-01")
    assert "3 games on other dates match." in device.text
    follow(device, "Search all games")
    assert stories(device) == ids


def test_edit_leads_to_the_one_search(games, host):
    game_id = one_level(games, "wooden sheep|Catan")
    won_duet(games)
    assert re.search(r'(?s)<form[^>]*action="history".*name="search"', Device("edit", host).html)
    assert stories(Device("edit?task=game&find=catan", host)) == [game_id]


def test_the_book_opens_with_the_starred_clue_and_filters_by_giver_and_game(desk, host):
    party = one_level(desk.games, "hidden bombs|Minesweeper", "falling bricks|Tetris")
    desk.tap(party, Star(1, "falling bricks"))
    desk.duet("Bo", "Ann")
    device = Device(BOOK, host)
    assert "3 clues of ours" in device.text
    assert cards(device)[0].startswith(
        "Video Games ★ Best clue falling bricks Tap to see the quest Tetris Nobody guessed Bo"
    )
    device.open(f"{BOOK}&of=duet")
    assert len(cards(device)) == 1 and "We found no agent on that turn." in cards(device)[0]
    device.open(f"{BOOK}&with=ann")
    assert "1 clue by Ann" in device.text and "Guessed by Bo" in cards(device)[0]
    device.open(f"{BOOK}&with=Cy")
    assert "No clues by Cy yet" in device.text
    follow(device, "Show all clues")
    assert len(cards(device)) == 3


def test_a_duet_card_owns_up_to_agents_whose_words_are_unknown(games, host):
    turns = [
        *(duet.Clue("Ann", "sea", 2), duet.Agent("Bo", 1), duet.Agent("Bo"), duet.Stop("Bo")),
        *(duet.Clue("Bo", "cold", 3), duet.Agent("Ann"), duet.Assassin("Ann")),
    ]
    stored(games, duet.Game.new(["Ann", "Bo"]), duet.Words(scenes.WORDS), *turns)
    sea, cold = cards(Device(BOOK, host))
    assert "Found on that turn harbour and 1 more agent" in sea
    assert "We found 1 agent on that turn, but nobody wrote down its word." in cold


def test_a_shuffle_lasts_through_pages_and_reloads_and_repeats_nothing(home, host):
    scenes.fill_history(home, 30)
    device = Device(f"{BOOK}&shuffle=7", host)
    first = cards(device)
    assert first == cards(Device(device.address, host))
    assert first not in (cards(Device(BOOK, host)), cards(Device(f"{BOOK}&shuffle=8", host)))
    follow(device, "More clues")
    assert "shuffle=7" in device.address and len({*first, *cards(device)}) == 24
    assert "Repeats and clues with no answer are left out." in device.text
    assert "left out" not in Device(BOOK, host).text


def test_an_empty_book_says_how_to_record_a_clue(games, host):
    assert "Type the clue in the setter's banner" in Device(BOOK, host).text
    won_duet(games)
    assert "Tap Clue check and type the clue" in Device(BOOK, host).text


def test_the_quest_of_a_go_that_is_not_over_is_in_no_html(games, host):
    secret = GaveClue("Ann", "jumping plumber|Mario")
    one_level(games, "wooden sheep|Catan", then=[secret])
    stored(games, two_words.Game.new(["Ann", "Bo", "Cy"]), secret)
    for device in (Device(BOOK, host), searched(host, "a"), searched(host, "ari")):
        assert "Mario" not in device.html.replace("<mark>", "").replace("</mark>", "")
    assert stories(searched(host, "ari")) == []


def test_what_players_typed_stays_text(games, host):
    game_id = one_level(games, "<b> =1+1|<i>constructor", players=["<b>", "=1+1", "constructor"])
    games.play(game_id, Note("<u>note"))
    for device in (Device(BOOK, host), searched(host, "<b> <i>con <u>"), searched(host, "<s>")):
        assert not re.search("<i>con|<u>|<s>|<b> |<b></", device.html)
    assert (
        "<b> =1+1 Tap to see the quest <i>constructor Guessed by =1+1 <b>"
        in Device(BOOK, host).text
    )
    for name in ("<b>", "=1+1", "constructor"):
        assert name in marks(searched(host, name))


def test_odd_games_and_odd_addresses_get_an_answer(desk, host):
    desk.imports(ODD_ROWS)
    assert stories(searched(host, "duet")) and stories(searched(host, " , "))
    for words in ("\\", "(?", "\x00", "²", ":", "9" * 5000, "\u0301"):
        assert "No game matches" in searched(host, words).text
    assert "No clues yet" in Device(f"{BOOK}&shuffle=-1&page=9&of=chess", host).text


def test_a_screen_asks_for_more_until_every_journal_is_read(games, host, monkeypatch):
    monkeypatch.setattr(clue_index, "REPLAY_SECONDS_PER_REQUEST", 0)
    for _game in range(3):
        one_level(games, "wooden sheep|Catan")
    device = searched(host, "tetris")
    assert "data-growing" in device.html and "2 games to go" in device.text
    assert "No game matches" not in device.text
    device.open(BOOK)
    assert "data-growing" in device.html and not cards(device)
    device.look()
    assert "data-growing" not in device.html and len(cards(device)) == 3


def test_a_damaged_journal_is_owned_up_to_and_its_star_stays(games, host):
    game_id = one_level(games, "wooden sheep|Catan", "falling bricks|Tetris")
    games.play(game_id, Star(0, "wooden sheep"))
    games.path("played", game_id).write_bytes(b"nonsense")
    device = Device(BOOK, host)
    assert "The file of 1 game cannot be read" in device.text
    assert len(cards(device)) == 1 and "Catan" in cards(device)[0]


def test_the_samples_can_be_searched_and_played(home):
    assert len(cards(Device(f"{BOOK}&samples=true"))) == 12
    assert stories(searched(None, "catan", samples="true"))[0].startswith("sample-")
