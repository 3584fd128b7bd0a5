import pytest

from benchmarks import clues as benchmark
from benchmarks.clues import (
    FLAGGED,
    LANGUAGES,
    MEASURES,
    PAIRS,
    find_misjudged,
    judge_pair,
    percent_ruled,
    read_cases,
)

pytestmark = pytest.mark.skipif(not PAIRS.is_file(), reason="the measuring cases are not shipped")


def test_every_title_gets_its_ruling():
    assert (
        find_misjudged(read_cases(PAIRS.with_name("titles.csv")), benchmark.judge_title_case) == []
    )


def test_the_arguments_are_settled():
    wrong = find_misjudged(
        read_cases(PAIRS.with_name("arguments.csv")), benchmark.judge_argument_case
    )
    assert len(wrong) <= benchmark.MOST_WRONG_ARGUMENTS, wrong


def test_the_disputes_are_settled():
    wrong = find_misjudged(
        read_cases(PAIRS.with_name("disputes.csv")), benchmark.judge_argument_case
    )
    assert len(wrong) <= benchmark.MOST_WRONG_DISPUTES, wrong


def test_every_hand_gets_its_ruling():
    assert (
        find_misjudged(read_cases(PAIRS.with_name("hands.csv")), benchmark.judge_argument_case)
        == []
    )


def test_clues_from_real_games_are_seldom_flagged():
    rows = read_cases(PAIRS.with_name("real_clues.csv"))
    assert (
        percent_ruled(rows, benchmark.judge_real_clue, FLAGGED) <= benchmark.MOST_FLAGGED_REAL_CLUES
    )


@pytest.mark.parametrize("measure", MEASURES, ids=lambda measure: f"{measure[0]}-{measure[1][-1]}")
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_pairs_meet_their_targets(language, measure):
    group, rulings, *targets = measure
    target = dict(zip(LANGUAGES, targets, strict=True))[language]
    rows = [
        row
        for row in read_cases(PAIRS)
        if row["lang"] == language and group in (row["label"], row["kind"])
    ]
    figure = percent_ruled(rows, judge_pair, rulings)
    assert figure >= target if group == "same" else figure <= target
