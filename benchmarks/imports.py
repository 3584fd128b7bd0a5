"""CPU time and peak memory of importing files that are small, odd or huge.

python -m benchmarks.imports [part of a case's name ...]
"""

import io
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterable, Mapping
from datetime import date, timedelta
from pathlib import Path

# Seconds and megabytes: for any file, and for those with a target of their own.
DEFAULT_TARGET = (5, 1500)
TARGETS = {
    "log, 20,000 games": (4, 200),
    "log, 20,000 unlike games": (4, 200),
}
REFUSAL_SECONDS = 2
LOG_HEADER = "Date,Game,Players,Winner\n"
HISTORY_HEADER = "game_id,played_at,game,player\n"
BGG_ITEM = '<item name="Duet"/>'


def make_zip(files: Mapping[str, str | bytes]) -> bytes:
    """Return a compressed zip archive that holds these files, given by name."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def make_backup(record_rows: str) -> bytes:
    """Return a backup with an empty history.csv, and these rows in its record.csv.

    The benchmark passes huge runs of junk, to see what refusing such a file costs.
    """
    return make_zip({"history.csv": HISTORY_HEADER, "record.csv": f"fact,id,part\n{record_rows}"})


def make_workbook(part: str, after: str, filling: str) -> bytes:
    """Return a tiny Excel log with raw XML inserted, to time the import of a huge or odd one.

    A workbook is a zip of XML files. In the one named `part`, the XML `filling` is inserted just
    behind the first occurrence of the text `after`.
    """
    import openpyxl

    book = openpyxl.Workbook()
    out = io.BytesIO()
    book.worksheets[0].append(["Date", "Game"])
    book.save(out)
    with zipfile.ZipFile(out) as archive:
        parts: dict[str, str | bytes] = {name: archive.read(name) for name in archive.namelist()}
        parts[part] = archive.read(part).decode().replace(after, after + filling, 1)
    return make_zip(parts)


def make_workbook_with_rows(filling: str) -> bytes:
    """Return an Excel log with this raw XML after its row of headings.

    The benchmark passes huge or odd rows, to see what importing such a file costs.
    """
    return make_workbook("xl/worksheets/sheet1.xml", "</row>", filling)


def make_dates(count: int) -> Iterable[date]:
    """Yield `count` consecutive days from 1975, starting again before they reach the future.

    They date the games of a huge made-up log, whose import is timed.
    """
    return (date(1975, 1, 1) + timedelta(n % 18_000) for n in range(count))


def join_numbered(count: int, pattern: str = "Guest{}x", between: str = ",") -> str:
    """Fill a pattern with 0, 1, 2 and so on, and join the results: “Guest0x,Guest1x”.

    That makes the long lists of players or plays in the files whose import is timed.
    """
    return between.join(pattern.format(n) for n in range(count))


def make_bgg_xml(plays: int, players: int, quantity: int = 1) -> str:
    """Return a BoardGameGeek export of Duet plays, each logged as played `quantity` times.

    The benchmark times the import of a huge one.
    """
    seats = join_numbered(players, '<player name="P{}" win="1"/>', "")
    # The doubled braces leave a {} for each play's number.
    play = f'<play id="{{}}" date="2024-01-13" quantity="{quantity}">{BGG_ITEM}{seats}</play>'
    return f"<plays>{join_numbered(plays, play, '')}</plays>"


def make_bgstats_json(plays: int, players: int) -> str:
    """Return a BG Stats export of Duet plays, each with all of the players.

    The benchmark times the import of a huge one.
    """
    scores = [{"playerRefId": n, "winner": True} for n in range(players)]
    play = {"gameRefId": 1, "playDate": "2024-01-13", "playerScores": scores}
    return json.dumps(
        {
            "games": [{"id": 1, "name": "Duet"}],
            "players": [{"id": n, "name": f"P{n}"} for n in range(players)],
            "plays": [play | {"uuid": n} for n in range(plays)],
        }
    )


def make_varied_log(count: int) -> str:
    """Return a CSV log of Two Words games that differ: three of twelve players, random scores.

    The benchmark times its import.
    """
    rng = random.Random(0)
    club = join_numbered(12).split(",")
    lines = ["Date,Game,Players,Score"]
    for day in make_dates(count):
        piles = "-".join(str(rng.choice((4, 6))) for _seat in range(3))
        lines.append(f"{day},Two Words,{'+'.join(rng.sample(club, 3))},{piles}")
    return "\n".join(lines)


# For each case, the function that makes its file.
CASES: dict[str, Callable[[], str | bytes]] = {
    "zip of 3 million blank lines": lambda: make_zip(
        {"history.csv": HISTORY_HEADER + "\n" * 3_000_000}
    ),
    "zip of 490,000 blank lines": lambda: make_zip(
        {"history.csv": HISTORY_HEADER + "\n" * 490_000}
    ),
    "zip of 390,000 bad rows": lambda: make_zip({"history.csv": HISTORY_HEADER + "x\n" * 390_000}),
    "zip of 45 million commas": lambda: make_zip(
        {"history.csv": HISTORY_HEADER + "," * 45_000_000}
    ),
    "zip, record of 150 MB of commas": lambda: make_backup("," * 150_000_000),
    "zip, record of wide blank rows": lambda: make_backup(("," * 999 + "\n") * 150_000),
    "zip, record within the limits": lambda: make_backup(("," * 999 + "\n") * 23_000),
    "zip, 150 MB of semicolons": lambda: make_zip(
        {"history.csv": HISTORY_HEADER + ";" * 150_000_000}
    ),
    "zip with a blank journal": lambda: make_zip(
        {"history.csv": HISTORY_HEADER, "games/playing/a.csv": "\n" * 3_000_000}
    ),
    "zip of 50,000 empty journals": lambda: make_zip(
        {"history.csv": HISTORY_HEADER, **{f"games/playing/a{n}.csv": "" for n in range(50_000)}}
    ),
    "json, 49 MB of {}": lambda: '{"games":[],"plays":[' + "{}," * 17_000_000 + "{}]}",
    "json, 49 MB of 0": lambda: "[" + "0," * 25_000_000 + "0]",
    "json, 99,000 empty plays": lambda: '{"games":[],"plays":[' + "{}," * 99_000 + "{}]}",
    "json, 400 players": lambda: make_bgstats_json(1000, 400),
    "json, 20 players": lambda: make_bgstats_json(5000, 20),
    "json, 20,000 plays": lambda: make_bgstats_json(20_000, 3),
    "xml, 5 million elements": lambda: f"<plays>{'<a/>' * 5_000_000}</plays>",
    "xml, 390,000 empty plays": lambda: f"<plays>{'<play/>' * 390_000}</plays>",
    "xml, 990,000 attributes": lambda: "<plays " + join_numbered(990_000, 'a{}=""', " ") + "/>",
    "xml, 400 players, 100 times": lambda: make_bgg_xml(900, 400, 100),
    "xml, 20 players, 100 times": lambda: make_bgg_xml(30, 20, 100),
    "xml, 99,000 repeats": lambda: make_bgg_xml(990, 2, 100),
    "xml, 20,000 repeats": lambda: make_bgg_xml(200, 3, 100),
    "xml, 20,000 plays": lambda: make_bgg_xml(20_000, 3),
    "log, 6,000 columns": lambda: (
        f"Date,Game,{join_numbered(6000)}\n2024-01-13,Duet{',1' * 6000}\n"
    ),
    "log, 190 columns": lambda: (
        f"Date,Game,{join_numbered(190)}\n" + f"2024-01-13,Duet{',1' * 190}\n" * 5000
    ),
    "log, 20 players a row": lambda: (
        f"Date,Game,{join_numbered(20)}\n" + f"2024-01-13,Two Words{',7' * 20}\n" * 5000
    ),
    "log, 400 players": lambda: (
        LOG_HEADER + f"2024-01-13,Duet,{join_numbered(400, between='+')},\n" * 20_000
    ),
    "log, 49 MB of blank lines": lambda: LOG_HEADER + "\r" * 49_000_000,
    "log, 49 MB of accents": lambda: LOG_HEADER.encode() + b"\xe9\r" * 24_000_000,
    "log, one cell of 49 MB": lambda: LOG_HEADER + "2024-01-13,Duet,Ann+Bo," + "a " * 24_000_000,
    "log, long cells": lambda: LOG_HEADER + f"2024-01-13,Duet,Ann+Bo,{'a ' * 16_000}\n" * 1500,
    "log, open quotes": lambda: LOG_HEADER + 'a","\n' * 400_000,
    "log, 99,000 bad dates": lambda: LOG_HEADER + join_numbered(99_000, "1 may {}x,Duet,,", "\n"),
    "log, 99,000 other games": lambda: (
        LOG_HEADER + join_numbered(99_000, "2024-01-13,G{},Ann+Bo,Bo", "\n")
    ),
    "log, 20,000 games": lambda: (
        LOG_HEADER + "".join(f"{d:%d %b %Y},Duet,Ann+Bo,Bo\n" for d in make_dates(20_000))
    ),
    "log, 20,000 unlike games": lambda: make_varied_log(20_000),
    "log, 101,000 rows": lambda: LOG_HEADER + "2024-01-13,Duet,Ann+Bo,Bo\n" * 101_000,
    "ours, 6,000 columns": lambda: (
        f"{HISTORY_HEADER[:-1]},{join_numbered(6000)}\n1,2024-01-13,duet,Ann\n"
    ),
    "ours, 400 players": lambda: HISTORY_HEADER + join_numbered(400, "1,2024-01-13,duet,P{}", "\n"),
    "ours, 50,000 games": lambda: (
        HISTORY_HEADER + join_numbered(50_000, "{},2024-01-13,duet,Ann", "\n")
    ),
    "xlsx, 5 million cells": lambda: make_workbook_with_rows(f"<row>{'<c/>' * 5_000_000}</row>"),
    "xlsx, 650,000 cells": lambda: make_workbook_with_rows(f"<row>{'<c/>' * 100}</row>" * 6500),
    "xlsx, a far row": lambda: make_workbook_with_rows('<row r="900000000"><c><v>1</v></c></row>'),
    "xlsx, far columns": lambda: make_workbook_with_rows(
        join_numbered(9000, '<row><c r="XFD9{}"/></row>', "")
    ),
    "xlsx, 30,000 styles": lambda: make_workbook(
        "xl/styles.xml", '<cellXfs count="1">', "<xf/>" * 30_000
    ),
}


def import_one(path: str, name: str) -> None:
    """Import a case's file, and print this process's CPU time and peak memory, and the outcome."""
    from engine import history

    most_seconds, most_megabytes = TARGETS.get(name, DEFAULT_TARGET)
    try:
        outcome = history.import_file(path, f"{path}.home").summary
    except ValueError as refusal:
        outcome = f"Refused. {refusal}"
        most_seconds = REFUSAL_SECONDS
    # Linux counts kilobytes, and macOS bytes.
    unit = 2**20 if sys.platform == "darwin" else 2**10
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit
    seconds = time.process_time()
    over = "OVER" if seconds > most_seconds or peak > most_megabytes else ""
    print(f"{seconds:5.1f} s {peak:5.0f} MB {over:4} {outcome[:90]}")


def run_case(name: str) -> None:
    """Write one case's file in a new process, and import it in another.

    A child inherits its parent's peak memory, so this process must never hold a huge file.
    """
    this_program = [sys.executable, "-m", "benchmarks.imports"]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*this_program, "--write", f"{folder}/file", name], check=True)
        print(f"{name:32}", end="", flush=True)
        subprocess.run([*this_program, "--import", f"{folder}/file", name], check=True)


def main() -> None:
    """Run the cases named on the command line, or all. `run_case` uses --write and --import."""
    match sys.argv[1:]:
        case ["--import", path, name]:
            import_one(path, name)
        case ["--write", path, name]:
            content = CASES[name]()
            Path(path).write_bytes(content.encode() if isinstance(content, str) else content)
        case name_parts:
            for name in CASES:
                if not name_parts or any(part in name for part in name_parts):
                    run_case(name)


if __name__ == "__main__":
    main()
