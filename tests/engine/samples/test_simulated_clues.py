import random
from datetime import date

from engine.play import starred_clue
from engine.record import best_clues
from engine.record.result_rows import rows_from_journal
from engine.samples import simulation
from engine.samples.simulation import with_clues
from engine.sheets.dates import evening_date


def test_clues_change_no_simulated_result(monkeypatch):
    with_some_clues = list(simulation.simulate_games(40))
    monkeypatch.setattr(simulation, "with_clues", lambda journal, chance: journal)
    plain = list(simulation.simulate_games(40))
    assert list(map(rows_from_journal, with_some_clues)) == list(map(rows_from_journal, plain))
    for journal in plain:
        clued = with_clues(journal, random.Random(1))
        assert rows_from_journal(clued) == rows_from_journal(journal)
        assert starred_clue.given_clues(clued) and not starred_clue.given_clues(journal)


def test_a_simulation_ends_on_the_evening_that_is_asked_for():
    *_earlier, last = simulation.simulate_games(12, last_evening=date(2031, 3, 4))
    assert evening_date(last.started_at) == date(2031, 3, 4)


def test_the_samples_have_stars_and_notes():
    record = simulation.build_record_with_remarks(simulation.sample_journals().values())
    rows = [row for game in record.rows(record.games).values() for row in game]
    assert best_clues.find_best_clues(rows) and any(row["note"] for row in rows)
