from engine.photo.scan_result import Scan, ScannedCard
from ui.table.games.duet.edited_board import EditedBoard

BLANK = [""] * 25
WORDS = [f"w{place}" for place in range(25)]


def test_a_turn_takes_a_doubt_along_and_four_change_nothing():
    edited_board = EditedBoard(WORDS, {0})
    assert (edited_board.rotated().words[:5], edited_board.rotated().unsure) == (WORDS[20::-5], {4})
    assert edited_board.rotated().rotated().rotated().rotated() == edited_board


def test_words_slide_only_where_none_falls_off():
    edited_board = EditedBoard.from_scan(
        Scan(tuple(ScannedCard(word) for word in [*WORDS[:20], *BLANK[:5]]), True)
    )
    assert edited_board.shifted(0, 1).words == [*BLANK[:5], *WORDS[:20]]
    assert edited_board.shifted(0, -1) is edited_board.shifted(1, 0) is None


def test_what_was_written_on_a_card_outranks_the_text_and_ends_its_doubt():
    stored = {"words": WORDS, "unsure": [1, 2], "typed": "w2 w1 c", "written": {"1": " b "}}
    edited_board = EditedBoard.restore(stored, BLANK)
    assert (edited_board.words[:4], edited_board.unsure, edited_board.text) == (
        ["w2", "b", "c", ""],
        {0},
        "w2, b, c, ",
    )


def test_nothing_is_kept_of_an_unchanged_board_or_taken_from_nonsense():
    assert EditedBoard.restore({"written": {"0": "w0"}}, WORDS).to_json(WORDS) == {}
    assert (
        EditedBoard.restore({"words": ["one"]}, WORDS)
        == EditedBoard.restore({"typed": 3}, WORDS)
        == EditedBoard(WORDS)
    )
