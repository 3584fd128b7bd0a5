"""How changes are timed and ordered, whatever the devices' clocks say."""

from datetime import UTC, datetime

import pytest

from engine.record import changes
from engine.record.changes import NOTE, NOTED, TICK, Change, fields_from_texts, format_time
from engine.record.record import Record

GAME = "2025-01-02-bcdfghjkmn"
TEN = datetime(2025, 1, 2, 10, tzinfo=UTC)
ELEVEN = datetime(2025, 1, 2, 11, tzinfo=UTC)
NOON = datetime(2025, 1, 2, 12, tzinfo=UTC)


def note(text, at=None):
    return Change(
        NOTED, sets={GAME: fields_from_texts({NOTE: text})}, at=format_time(at) if at else ""
    )


@pytest.fixture
def set_clock(monkeypatch):
    return lambda moment: monkeypatch.setattr(changes, "read_clock", lambda: moment)


def test_a_change_is_timed_by_the_clock(set_clock):
    set_clock(NOON)
    (change,) = changes.assign_times([note("new")], latest=format_time(ELEVEN))
    assert (change.at, change.clock) == (format_time(NOON + TICK), "")


def test_a_clock_that_equals_the_latest_time_is_not_behind(set_clock):
    set_clock(ELEVEN)
    (change,) = changes.assign_times([note("new")], latest=format_time(ELEVEN))
    assert (change.at, change.clock) == (format_time(ELEVEN + TICK), "")


def test_a_change_made_on_a_slow_clock_still_follows_the_latest_known_one(set_clock):
    set_clock(TEN)
    record = Record([note("old", at=ELEVEN)]).plus([note("newer"), note("newest")])
    _old, newer, newest = record.changes.values()
    assert newer.at == format_time(ELEVEN + TICK)
    assert newest.at == format_time(ELEVEN + 2 * TICK)
    assert newest.made_at == TEN
    assert record.game(GAME).value(NOTE) == "newest"


def test_a_new_change_follows_the_timed_ones_that_are_added_with_it(set_clock):
    set_clock(TEN)
    record = Record().plus([note("typed here"), note("from another copy", at=NOON)])
    assert record.game(GAME).value(NOTE) == "typed here"


def test_a_change_timed_before_the_latest_known_one_is_sorted_in_before_it():
    late = note("late", at=NOON)
    early = note("early", at=TEN)
    record = Record([late]).plus([early])
    assert list(record.changes) == [early.id, late.id]
    assert record.latest_time == late.at
    assert record.game(GAME).value(NOTE) == "late"


def test_changes_of_one_moment_are_ordered_alike_whichever_arrives_first():
    one = note("one", at=NOON)
    other = note("other", at=NOON)
    here = Record([one]).plus([other])
    there = Record([other]).plus([one])
    assert list(here.changes) == list(there.changes)
    assert here.game(GAME).value(NOTE) == there.game(GAME).value(NOTE)
