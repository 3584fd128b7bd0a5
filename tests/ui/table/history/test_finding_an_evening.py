"""History's bar, its periods, the steps between evenings and the calendar, in both editions."""

import re
from datetime import date, datetime
from html import unescape

import pytest
from at_the_table import Device, text_of
from playing import ODD_ROWS

from engine import history, stats
from engine.editing import edits
from engine.evenings import filters, from_record
from engine.evenings.filters import Filter
from engine.evenings.standings import fill_in_mode
from engine.players.colours import PALETTE
from engine.record.result_rows import Seat, UntrackedGame
from engine.storage import store
from scripts.scenes import fill_history
from ui.desk.review import shown_games
from ui.table.history import view
from ui.table.protocol import Host


@pytest.fixture(params=[True, False], ids=["computer", "pocket"])
def host(home, request):
    return Host(home, has_computer=request.param)


@pytest.fixture
def set_clock(monkeypatch):
    return lambda moment: monkeypatch.setattr(view, "now", lambda: datetime.fromisoformat(moment))


def enter(home, moment, winner, losers=("Di", "Ed")):
    seats = [Seat(winner, won=True), *(Seat(name, won=False) for name in losers)]
    game = UntrackedGame(moment, "entered", datetime.fromisoformat(moment), "two_words", seats)
    edits.enter(home, game)


@pytest.fixture
def played(home, set_clock):
    """Ann won 2024, Bo leads 2025, and Cy leads this month, February."""
    set_clock("2025-02-20 20:00")
    for day in ("2024-03-09", "2024-03-16", "2024-11-02"):
        enter(home, f"{day} 20:00", "Ann")
    enter(home, "2025-01-11 20:00", "Bo")
    enter(home, "2025-02-01 02:00", "Bo")  # Still the last evening of January.
    enter(home, "2025-02-08 20:00", "Cy")


def links(device):
    """Each link's address, by what a screen reader would call it."""
    found = {}
    for attributes, inside in re.findall(r"<a ([^>]*)>(.*?)</a>", device.html, re.DOTALL):
        values = dict(re.findall(r'([\w-]+)="([^"]*)"', attributes))
        name = unescape(values.get("aria-label", "")) or text_of(inside)
        found[name] = unescape(values["href"])
    return found


def follow(device, *names):
    for name in names:
        device.open(links(device)[name])
    return device


def banner(device):
    return text_of(re.search(r'<header class="hero.*?</h2>', device.html, re.DOTALL)[0])


def test_each_edition_has_its_sections_and_the_way_to_edit(played, host):
    names = set(links(Device("history", host)))
    assert {"Evenings", "Players", "Clues", "Edit", "Recent changes"} <= names
    of_a_computer = {"Two Words", "Duet", "Trends", "Import and export"}
    assert names & of_a_computer == (of_a_computer if host.has_computer else set())


@pytest.mark.parametrize(
    ("period", "headline", "first_line"),
    [
        ("This month", "February 2025 ★ Cy is in the lead", "1 Cy 1 1 1"),
        ("This year", "2025 ★ Bo is in the lead", "1 Bo 2 2 2"),
        ("Last year", "2024 ★ Ann came first", "1 Ann 3 3 3"),
    ],
)
def test_one_tap_gives_a_periods_leader_and_standings(played, host, period, headline, first_line):
    device = follow(Device("history", host), period)
    assert banner(device) == headline
    assert f"Games played {first_line}" in device.text


def test_a_bookmark_of_this_month_moves_on_at_six_in_the_morning(played, host, set_clock):
    bookmark = links(Device("history", host))["This month"]
    set_clock("2025-03-01 05:59")
    assert "Cy is in the lead" in Device(bookmark, host).text
    set_clock("2025-03-01 06:00")
    device = Device(bookmark, host)
    assert "March 2025 No games yet this month" in device.text
    assert "Cy won the evening" in banner(follow(device, "Show all games"))


@pytest.mark.parametrize("last_day", ["2024-01-31", "2024-02-29", "2025-02-28", "2025-12-31"])
def test_this_month_runs_from_its_first_day_to_its_last(last_day):
    last = date.fromisoformat(last_day)
    first = last.replace(day=1)
    for tonight in (first, last):
        assert filters.named_periods(tonight)[filters.THIS_MONTH] == (first, last)


def test_a_period_lasts_between_sections_and_a_player_between_periods(played, host):
    device = follow(Device("history", host), "Last year", "Players", "Ann")
    assert "Won 3 of 3 games." in device.text
    follow(device, "This year")
    assert "No games with Ann on these dates" in device.text
    assert "No finished games yet" not in device.text
    assert "Won 3 of 3 games." in follow(device, "Show all games").text


def test_dates_in_the_address_count_before_a_period_and_a_tap_drops_them(played, host):
    device = Device("history?period=this-year&since=2024-03-10&until=2024-12-01", host)
    assert banner(device) == "From 10 Mar 2024 to 1 Dec 2024 ★ Ann came first"
    assert "2 evenings" in device.text
    assert "Bo is in the lead" in banner(follow(device, "This year"))


def test_previous_and_next_step_through_the_evenings_that_the_filter_keeps(played, host):
    device = Device("history", host)
    assert "Next evening" not in links(device)
    assert "Friday 31 January 2025" in banner(follow(device, "Previous evening"))
    assert "Saturday 8 February 2025" in banner(follow(device, "Next evening"))
    device.open("history?with=bo")
    assert "With Bo" in device.text
    assert "11 January 2025" in banner(follow(device, "Previous evening"))
    assert "Previous evening" not in links(device)


def test_any_evening_is_two_taps_away_and_bears_its_winners_name_and_colour(played, host):
    device = follow(Device("history", host), "Calendar")
    assert len(re.findall(r"history\?evening=", device.html)) == 6
    assert f'background: {PALETTE[0]}"><b>9</b><bdi>Ann</bdi>' in device.html
    # The first of March 2024 was a Friday, so four days of its week are February's.
    assert re.search(r"March 2024</h2>\s*(<small>\w+</small>){7}\s*<i [^>]*span 4", device.html)
    follow(device, "9 March 2024: Ann won the evening")
    assert banner(device) == "Saturday 9 March 2024 ★ Ann won the evening"


def test_the_calendar_narrows_to_a_year_and_an_old_page_number_lists_all(played, host):
    device = Device("history?list=1", host)
    assert "February 2025" in device.text and "March 2024" in device.text
    assert "February 2025" not in follow(device, "2024").text


def test_earlier_evenings_come_before_the_standings(played, host):
    text = Device("history", host).text
    titles = ["Earlier evenings", "Standings for 2025", "All-time standings"]
    assert sorted(titles, key=text.index) == titles


def test_all_time_is_not_shown_while_it_equals_the_year(home, host):
    enter(home, "2024-12-31 20:00", "Ann")
    enter(home, "2025-01-01 01:00", "Bo")
    assert "All-time standings" not in Device("history", host).text
    enter(home, "2025-01-01 20:00", "Bo")
    assert "All-time standings" in Device("history", host).text


def test_an_address_that_finds_nothing_says_so(played, host):
    assert "No games with Zed yet" in Device("history?with=Zed", host).text
    assert "No games with Zed yet" in Device("history?section=players&player=Zed", host).text
    assert "No games on these dates" in Device("history?section=duet&until=2020-01-01", host).text
    assert "No games to show for 2 March 2024." in Device("history?evening=2024-03-02", host).text


def test_names_stay_text_and_odd_addresses_break_nothing(home, host):
    for day, name in enumerate(["<b>Cy", "=1+1", "constructor"], 1):
        enter(home, f"2024-01-0{day} 20:00", name)
    queries = ["list=all", "since=2024-01-01", "with=<b>Cy", "with=<b>No", 'player="><b>Cy']
    queries += ["since=0001-01-01&until=9999-12-31", "since=2025-01-01&until=2024-01-01"]
    queries += ["period=<b>Cy", "list=999999", "evening=9999-12-31", "evening=0001-01-01"]
    for query in queries:
        for section in ("evenings", "players", "trends"):
            html = Device(f"history?section={section}&{query}", host).html
            assert not re.search("<b>(Cy|No )|dead-end", html), query


def test_the_table_the_charts_and_the_library_keep_the_same_games(home):
    fill_history(home, 40)
    enter(home, "2026-06-21 03:00", "Wren")
    record = store.read(home)
    for player in (None, "Wren"):
        for dates in [(None, None), (date(2026, 6, 21), None), (None, date(2026, 6, 20))]:
            chosen = Filter(player, *dates)
            kept = set(chosen.game_ids(record))
            assert kept
            assert set(shown_games.for_record(record, home).rows(chosen)["game_id"]) == kept
            assert set(stats.select(history.load(home), **vars(chosen))["game_id"]) == kept


def test_the_quick_results_say_what_the_whole_rows_say(home):
    home.mkdir()
    (home / "history.csv").write_text(ODD_ROWS)
    enter(home, "2024-02-01 20:00", "=1+1")
    record = store.read(home)
    whole = record.rows(record.games, ("game", "mode", "player", "won", "score"))
    assert from_record.result_rows_by_game(record) == {
        game: fill_in_mode(rows) for game, rows in whole.items()
    }
    for day, outcome in from_record.results_by_evening(record).items():
        assert vars(outcome).items() <= vars(from_record.find_evening(record, day)).items()
