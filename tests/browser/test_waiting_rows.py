"""Edits in history.csv that wait are answered on a tablet, in both languages."""

import pytest
from copies import Copy
from playwright.sync_api import expect

from .fingers import press, settle

WORDS = {
    "en": (
        "2 games in history.csv need",
        "Use the file’s version",
        "Keep my version",
        "Leave it out",
    ),
    "ru": (
        "2 партии в history.csv ждут",
        "Взять вариант из файла",
        "Оставить мой вариант",
        "Не добавлять",
    ),
}


@pytest.mark.parametrize("language", WORDS)
def test_waiting_edits_are_taken_kept_and_left_out(device, server, home, language):
    two_wait, take, keep, leave_out = WORDS[language]
    desk = Copy(home)
    taken, kept = desk.whole(), desk.whole(("Di", "Ed", "Flo"))
    rows = desk.sheet()
    desk.correct(taken, [2, 3, 5]), desk.correct(kept, [2, 3, 5])
    typed = {"game_id": "1", "played_at": "2025-01-02", "game": "duet"}
    impossible = [typed | {"player": "Ann", "won": "yes"}, typed | {"player": "Bo", "won": "no"}]
    desk.save([row | {"minutes": "45"} for row in rows] + impossible)

    tablet = device(locale=language, is_mobile=True)
    tablet.goto(f"{server.url}/history")
    expect(tablet.get_by_role("button", name=keep)).to_have_count(2)
    settle(tablet)
    press(tablet, tablet.get_by_role("button", name=take).first)
    expect(tablet.get_by_text(two_wait)).to_be_visible()
    tablet.reload()
    expect(tablet.get_by_text(two_wait)).to_be_visible()
    press(tablet, tablet.get_by_role("button", name=keep))
    expect(tablet.get_by_role("button", name=keep)).to_have_count(0)
    settle(tablet)
    press(tablet, tablet.get_by_role("button", name=leave_out))
    expect(tablet.get_by_role("button", name=leave_out)).to_have_count(0)

    assert list(desk.rows()) == [taken, kept] and not desk.warnings()
    assert (desk.column(taken), desk.column(taken, "minutes")) == ([9, 6, 3], [45] * 3)
    assert desk.column(kept) == [2, 3, 5]
