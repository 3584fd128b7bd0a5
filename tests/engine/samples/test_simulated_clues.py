import random
from datetime import date

from engine.play import remarks
from engine.record import best_clues
from engine.record.tracked_results import history_rows
from engine.samples import simulation
from engine.samples.simulation import with_clues
from engine.sheets.dates import day_of


def test_clues_change_no_simulated_result(monkeypatch):
    with_some_clues = list(simulation.journals(40))
    monkeypatch.setattr(simulation, "with_clues", lambda journal, chance: journal)
    plain = list(simulation.journals(40))
    assert list(map(history_rows, with_some_clues)) == list(map(history_rows, plain))
    for journal in plain:
        clued = with_clues(journal, random.Random(1))
        assert history_rows(clued) == history_rows(journal)
        assert remarks.clues(clued) and not remarks.clues(journal)


def test_a_simulation_ends_on_the_evening_that_is_asked_for():
    *_earlier, last = simulation.journals(12, last_evening=date(2031, 3, 4))
    assert day_of(last.started_at) == date(2031, 3, 4)


def test_the_samples_have_stars_and_notes():
    record = simulation.record_with_remarks(simulation.samples().values())
    rows = [row for game in record.rows(record.games).values() for row in game]
    assert best_clues.of_rows(rows) and any(row["note"] for row in rows)
