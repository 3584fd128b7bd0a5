import pytest

from benchmarks import clues as benchmark
from benchmarks.clues import FLAGGED, LANGUAGES, MEASURES, PAIRS, misjudged, ours, read, share

pytestmark = pytest.mark.skipif(not PAIRS.is_file(), reason="the measuring cases are not shipped")


def test_every_title_gets_its_ruling():
    assert misjudged(read(PAIRS.with_name("titles.csv")), benchmark.on_title) == []


def test_the_arguments_are_settled():
    wrong = misjudged(read(PAIRS.with_name("arguments.csv")), benchmark.on_argument)
    assert len(wrong) <= benchmark.MOST_WRONG_ARGUMENTS, wrong


def test_the_disputes_are_settled():
    wrong = misjudged(read(PAIRS.with_name("disputes.csv")), benchmark.on_argument)
    assert len(wrong) <= benchmark.MOST_WRONG_DISPUTES, wrong


def test_every_hand_gets_its_ruling():
    assert misjudged(read(PAIRS.with_name("hands.csv")), benchmark.on_argument) == []


def test_clues_from_real_games_are_seldom_flagged():
    rows = read(PAIRS.with_name("real_clues.csv"))
    assert share(rows, benchmark.on_real_clue, FLAGGED) <= benchmark.MOST_FLAGGED_REAL_CLUES


@pytest.mark.parametrize("measure", MEASURES, ids=lambda measure: f"{measure[0]}-{measure[1][-1]}")
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_pairs_meet_their_targets(language, measure):
    group, rulings, *targets = measure
    target = dict(zip(LANGUAGES, targets, strict=True))[language]
    rows = [r for r in read(PAIRS) if r["lang"] == language and group in (r["label"], r["kind"])]
    figure = share(rows, ours, rulings)
    assert figure >= target if group == "same" else figure <= target
