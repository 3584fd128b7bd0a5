"""Spreadsheets' errors, bare formulas, and the empty space that a spreadsheet saves."""

import io
import zipfile

import openpyxl
import pytest
import python_calamine
from playing import won_duet
from test_log_shapes import BO_WON, games, read

from engine import history
from engine.imports import formats
from engine.imports.options import ImportOptions

HEADER = ["Date", "Game", "Ann", "Bo", "Cy"]
SOUND = ["2024-01-12", "Two Words", 4, 7, 3]


def workbook(*rows, old=b"", new=b""):
    """With `old` replaced by `new` in the sheet's XML."""
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as archive, zipfile.ZipFile(out := io.BytesIO(), "w") as copy:
        for name in archive.namelist():
            part = archive.read(name)
            copy.writestr(name, part.replace(old, new) if "worksheets/" in name else part)
    return out.getvalue()


def piles_in(parsed):
    return [[row["score"] for row in game.rows] for game in parsed.games]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("#REF!", "the error #REF!"),
        ("#DIV/0!", "the error #DIV/0!"),
        ("#N/A", "the error #N/A"),
        ("#ЗНАЧ!", "the error #ЗНАЧ!"),
        ("=SUM(H2:J2)", "a formula without its value"),
        ("=4+5", "a formula without its value"),
    ],
)
def test_a_broken_score_skips_its_game(kind, cell, cause):
    rows = [HEADER, ["2024-01-11", "Two Words", cell, 5, 4], SOUND]
    text = "\n".join(",".join(map(str, row)) for row in rows)
    parsed = formats.parse_file(
        workbook(*rows) if kind == "xlsx" else text.encode(), ImportOptions()
    )
    assert piles_in(parsed) == [[4, 7, 3]]
    [skipped] = parsed.skipped
    assert f"2: “Ann” holds {cause}" in str(skipped)
    assert not any(setting.is_unresolved for setting in parsed.log_mappings[0].settings.values())


@pytest.mark.parametrize(
    ("stored", "piles"),
    [
        (b'<c r="C2"><f>2+2</f><v>4</v></c>', [4, 7, 7]),
        (b'<c r="C2" t="str"><f>""</f><v></v></c>', [7, 7]),
    ],
)
def test_a_formula_with_its_value_is_that_value(stored, piles):
    row = ["2024-01-11", "Two Words", 99, 7, 7]
    data = workbook(HEADER, row, SOUND, old=b'<c r="C2" t="n"><v>99</v></c>', new=stored)
    assert piles_in(formats.parse_file(data, ImportOptions()))[0] == piles


def test_a_broken_row_takes_its_whole_game_with_it():
    seats = ["Ann,#REF!", "Bo,5", "Cy,4"]
    parsed = read(" // ".join(["Date,Game,Player,Score", *(f"D1,Two Words,{s}" for s in seats)]))
    assert (parsed.games, [one.where for one in parsed.skipped]) == (
        [],
        ["Row 2", "Row 3", "Row 4"],
    )


@pytest.mark.parametrize("heading", ["Average", "Total", "#", "Minutes"])
def test_an_error_in_a_column_that_decides_nothing_is_harmless(heading):
    assert games(f"Date,Game,Ann,Bo,Cy,{heading} // D1,Two Words,4,7,3,#DIV/0!") == [BO_WON]


def test_a_name_that_only_looks_like_a_formula_is_a_name():
    log = "Date,Game,Player 1,Player 2 // D1,Duet,'=SUM(A1),=Di"
    assert games(log) == ["=SUM(A1), =Di: Result unknown"]


def test_a_workbook_that_cannot_be_read_is_refused(monkeypatch):
    class Unreadable:
        @staticmethod
        def from_filelike(_file):
            raise OSError("failed to fill whole buffer")

    monkeypatch.setattr(python_calamine, "CalamineWorkbook", Unreadable)
    with pytest.raises(ValueError, match="The workbook is damaged"):
        formats.parse_file(workbook(HEADER, SOUND), ImportOptions())


def test_a_chart_sheet_is_passed_over():
    book = openpyxl.Workbook()
    book.active.append(HEADER)
    book.active.append(SOUND)
    book.create_chartsheet().add_chart(openpyxl.chart.BarChart())
    book.save(saved := io.BytesIO())
    assert piles_in(formats.parse_file(saved.getvalue(), ImportOptions())) == [[4, 7, 3]]


@pytest.mark.parametrize(
    "far", [b'<row r="1048576"></row>', b'<row r="1048576"><c r="XFD1048576" s="0"></c></row>']
)
def test_a_far_empty_row_counts_for_no_limit(far):
    data = workbook(HEADER, SOUND, old=b"</sheetData>", new=far + b"</sheetData>")
    assert piles_in(formats.parse_file(data, ImportOptions())) == [[4, 7, 3]]


@pytest.mark.parametrize(("columns", "rows"), [(1000, 0), (0, 1_048_574)])
def test_empty_columns_and_rows_of_a_csv_count_for_no_limit(columns, rows):
    lines = [",".join(map(str, row)) + "," * columns + "\n" for row in (HEADER, SOUND)]
    text = "".join(lines) + ",,,,\n" * rows
    assert piles_in(formats.parse_file(text.encode(), ImportOptions())) == [[4, 7, 3]]


def test_a_log_of_mostly_bad_dates_is_refused():
    log = "Date,Game\n" + "".join(f"day {n},Duet\n" for n in range(30_000))
    with pytest.raises(ValueError, match=r"More than 20,000.*not a whole date"):
        formats.parse_file(log.encode(), ImportOptions())


def test_an_export_with_a_macintosh_s_line_ends_is_imported(tmp_path, home, request):
    for _game in range(8):
        won_duet(request.getfixturevalue("games"))
    history.export_csv(path := tmp_path / "export.csv", home)
    path.write_bytes(path.read_bytes().replace(b"\r\n", b"\r"))
    assert len(history.import_file(path, tmp_path / "new").added) == 8


def test_a_log_with_a_macintosh_s_line_ends_is_read():
    assert games("Date,Game,Ann,Bo,Cy" + "\rD1,Two Words,4,7,3" * 60) == [BO_WON] * 60
