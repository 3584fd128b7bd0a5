"""Sample files against their right results. A file of other people's is used only if it is here."""

import csv
from pathlib import Path

import pytest

from engine import history

OURS = Path(__file__).resolve().parents[1] / "fixtures" / "imports"
OUTSIDE = Path(__file__).resolve().parents[3] / "shared" / "imports"


def cases(folder, prefix=""):
    if not folder.is_dir():
        return []
    listed = csv.DictReader((folder / "expected.csv").read_text(encoding="utf-8").splitlines())
    return [
        pytest.param(folder / case["file"], case, id=case["file"])
        for case in listed
        if case["file"].startswith(prefix)
    ]


@pytest.mark.parametrize(("path", "right"), cases(OURS) + cases(OUTSIDE, "real/"))
def test_a_sample_imported_twice(home, path, right):
    if right["games"] == "refused":
        with pytest.raises(ValueError, match="BoardGameGeek"):
            history.import_file(path, home)
        return
    first, again = (history.import_file(path, home, game=right["game"] or None) for _ in "12")
    assert (again.added, again.known, again.differing) == ((), first.added, ())
    loaded = history.load(home)
    games = [rows for _, rows in loaded.groupby("game_id")]
    winners = ["+".join(sorted(rows["player"][rows["won"].fillna(False)])) for rows in games]
    found = {
        "games": len(games),
        "won": sum(bool(rows["won"].any()) for rows in games),
        "lost": sum(bool((~rows["won"]).fillna(False).all()) for rows in games),
        "players": "|".join(sorted(set(loaded["player"]) - {""})),
        "winners": ";".join(sorted(winners)),
    }
    right = right | {"winners": ";".join(sorted(right["winners"].split(";")))}
    checked = [name for name in found if right[name]]
    assert {name: str(found[name]) for name in checked} == {name: right[name] for name in checked}
