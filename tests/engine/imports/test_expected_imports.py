"""Sample files against their right results. A file of other people's is used only if it is here."""

import csv

import folders
import pytest

from engine import history

OURS = folders.FIXTURES / "imports"
OUTSIDE = folders.SHARED / "imports"
ASKED = {
    "places_and_a_guest.csv": ("places or scores", {"numbers": "places"}),
    "snacks_column.csv": ('columns=.*"Pretzels"', {"columns": {"left_out": "Pretzels"}}),
    "tally_columns.csv": ('columns=.*"Cdiff"', {"columns": {"left_out": "Cdiff"}}),
    "match_counter.csv": ('columns=.*"Partida"', {"columns": {"play_id": "Partida"}}),
    "newcomer_listed_first.csv": ("parted_by", {"answers": {"parted_by": "piles"}}),
    "results_on_second_sheet.xlsx": (
        "sheet:Nights",
        {"answers": {"sheet:Nights": "skip"}, "columns": {"score": "Cards collected"}},
    ),
    "seat_order_as_place.csv": (
        'smaller pile.*columns=.*"Position"',
        {"columns": {"left_out": "Position"}},
    ),
    "unknown_name_column.csv": ('columns=.*"nickname"', {"columns": {"players": "nickname"}}),
    "table_column_and_a_stray_row.csv": ('columns=.*"Heat"', {"columns": {"play_id": "Heat"}}),
    "winner_by_seat.csv": (
        'columns=.*"Left" or "Middle" or "Right"',
        {"columns": {"players": ["Left", "Middle", "Right"]}},
    ),
}


def cases(folder):
    if not folder.is_dir():
        return []
    listed = csv.DictReader((folder / "expected.csv").read_text(encoding="utf-8").splitlines())
    return [pytest.param(folder / case["file"], case, id=case["file"]) for case in listed]


@pytest.mark.parametrize(
    ("path", "right"),
    [
        *cases(OURS),
        *cases(OURS / "kinds"),
        *cases(OURS / "outcomes"),
        *cases(OUTSIDE),
        *cases(OUTSIDE / "misread"),
    ],
)
def test_a_sample_imported_twice(home, path, right):
    if right["games"] == "refused":
        with pytest.raises(
            ValueError, match="log_keeper" if right.get("asks") else "BoardGameGeek"
        ):
            history.import_file(path, home)
        return
    choices = {"game": right["game"] or None}
    if path.name in ASKED:
        question, answer = ASKED[path.name]
        with pytest.raises(ValueError, match=question):
            history.import_file(path, home, **choices)
        choices |= answer
    first, again = history.import_file(path, home, **choices), history.import_file(path, home)
    assert (again.added, again.known, again.differing) == ((), first.added, [])
    loaded = history.load(home)
    games = [rows for _, rows in loaded.groupby("game_id")]
    winners = ["+".join(sorted(rows["player"][rows["won"].fillna(False)])) for rows in games]
    found = {
        "games": len(games),
        "won": sum(bool(rows["won"].any()) for rows in games),
        "lost": sum(bool((~rows["won"]).fillna(False).all()) for rows in games),
        "players": "|".join(sorted(set(loaded["player"]) - {""})),
        "winners": ";".join(sorted(filter(None, winners))),
    }
    right = right | {"winners": ";".join(sorted(right["winners"].split(";")))}
    checked = [name for name in found if right[name]]
    assert {name: str(found[name]) for name in checked} == {name: right[name] for name in checked}
