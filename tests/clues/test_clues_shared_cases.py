import pytest

from benchmarks.clues import ACCEPTED, LANGUAGES, MEASURES, PAIRS, ours, read, share
from engine import clues

pytestmark = pytest.mark.skipif(not PAIRS.is_file(), reason="the measuring cases are not shipped")


def test_every_title_gets_its_ruling():
    for row in read(PAIRS.with_name("titles.csv")):
        cheat_code = row["cheat_code"] == "yes"
        verdict = clues.check_two_words(row["clue"], row["quest"], row["others"], cheat_code)
        assert verdict.ruling in ACCEPTED[row["expect"]], row


@pytest.mark.parametrize("measure", MEASURES, ids=lambda measure: f"{measure[0]}-{measure[1][-1]}")
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_pairs_meet_their_targets(language, measure):
    group, rulings, *targets = measure
    target = dict(zip(LANGUAGES, targets, strict=True))[language]
    rows = [r for r in read(PAIRS) if r["lang"] == language and group in (r["label"], r["kind"])]
    figure = share(rows, ours, rulings)
    assert figure >= target if group == "same" else figure <= target
