from engine.photo.scan_result import Scan, ScannedCard
from ui.table.games.duet.sketch import Sketch

BLANK = [""] * 25
WORDS = [f"w{place}" for place in range(25)]


def test_a_turn_takes_a_doubt_along_and_four_change_nothing():
    sketch = Sketch(WORDS, {0})
    assert (sketch.rotated().words[:5], sketch.rotated().unsure) == (WORDS[20::-5], {4})
    assert sketch.rotated().rotated().rotated().rotated() == sketch


def test_words_slide_only_where_none_falls_off():
    sketch = Sketch.from_scan(
        Scan(tuple(ScannedCard(word) for word in [*WORDS[:20], *BLANK[:5]]), True)
    )
    assert sketch.slid(0, 1).words == [*BLANK[:5], *WORDS[:20]]
    assert sketch.slid(0, -1) is sketch.slid(1, 0) is None


def test_what_was_written_on_a_card_outranks_the_text_and_ends_its_doubt():
    stored = {"words": WORDS, "unsure": [1, 2], "typed": "w2 w1 c", "written": {"1": " b "}}
    sketch = Sketch.restore(stored, BLANK)
    assert (sketch.words[:4], sketch.unsure, sketch.text) == (
        ["w2", "b", "c", ""],
        {0},
        "w2, b, c, ",
    )


def test_nothing_is_kept_of_an_unchanged_board_or_taken_from_nonsense():
    assert Sketch.restore({"written": {"0": "w0"}}, WORDS).to_json(WORDS) == {}
    assert (
        Sketch.restore({"words": ["one"]}, WORDS)
        == Sketch.restore({"typed": 3}, WORDS)
        == Sketch(WORDS)
    )
