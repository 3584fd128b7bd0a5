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
ANY_FILE = (5, 1500)
TARGETS = {
    "log, 20,000 games": (4, 200),
    "log, 20,000 unlike games": (4, 200),
}
REFUSAL_SECONDS = 2
LOG = "Date,Game,Players,Winner\n"
OURS = "game_id,played_at,game,player\n"
ITEM = '<item name="Duet"/>'


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def record(rows: str) -> bytes:
    return zipped({"history.csv": OURS, "record.csv": f"fact,id,part\n{rows}"})


def workbook(part: str, after: str, filling: str) -> bytes:
    import openpyxl

    book, out = openpyxl.Workbook(), io.BytesIO()
    book.worksheets[0].append(["Date", "Game"])
    book.save(out)
    with zipfile.ZipFile(out) as archive:
        parts: dict[str, str | bytes] = {name: archive.read(name) for name in archive.namelist()}
        parts[part] = archive.read(part).decode().replace(after, after + filling, 1)
    return zipped(parts)


def sheet(filling: str) -> bytes:
    return workbook("xl/worksheets/sheet1.xml", "</row>", filling)


def days(count: int) -> Iterable[date]:
    return (date(1975, 1, 1) + timedelta(n % 18_000) for n in range(count))


def names(count: int, pattern: str = "Guest{}x", between: str = ",") -> str:
    return between.join(pattern.format(n) for n in range(count))


def bgg(plays: int, players: int, quantity: int = 1) -> str:
    seats = names(players, '<player name="P{}" win="1"/>', "")
    play = f'<play id="{{}}" date="2024-01-13" quantity="{quantity}">{ITEM}{seats}</play>'
    return f"<plays>{names(plays, play, '')}</plays>"


def bgstats(plays: int, players: int) -> str:
    scores = [{"playerRefId": n, "winner": True} for n in range(players)]
    play = {"gameRefId": 1, "playDate": "2024-01-13", "playerScores": scores}
    return json.dumps(
        {
            "games": [{"id": 1, "name": "Duet"}],
            "players": [{"id": n, "name": f"P{n}"} for n in range(players)],
            "plays": [play | {"uuid": n} for n in range(plays)],
        }
    )


def unlike_games(count: int) -> str:
    """Games of three, out of a club of twelve, with piles that add up."""
    rng = random.Random(0)
    club = names(12).split(",")
    lines = ["Date,Game,Players,Score"]
    for day in days(count):
        piles = "-".join(str(rng.choice((4, 6))) for _seat in range(3))
        lines.append(f"{day},Two Words,{'+'.join(rng.sample(club, 3))},{piles}")
    return "\n".join(lines)


CASES: dict[str, Callable[[], str | bytes]] = {
    "zip of 3 million blank lines": lambda: zipped({"history.csv": OURS + "\n" * 3_000_000}),
    "zip of 490,000 blank lines": lambda: zipped({"history.csv": OURS + "\n" * 490_000}),
    "zip of 390,000 bad rows": lambda: zipped({"history.csv": OURS + "x\n" * 390_000}),
    "zip of 45 million commas": lambda: zipped({"history.csv": OURS + "," * 45_000_000}),
    "zip, record of 150 MB of commas": lambda: record("," * 150_000_000),
    "zip, record of wide blank rows": lambda: record(("," * 999 + "\n") * 150_000),
    "zip, record within the limits": lambda: record(("," * 999 + "\n") * 23_000),
    "zip, 150 MB of semicolons": lambda: zipped({"history.csv": OURS + ";" * 150_000_000}),
    "zip with a blank journal": lambda: zipped(
        {"history.csv": OURS, "games/playing/a.csv": "\n" * 3_000_000}
    ),
    "zip of 50,000 empty journals": lambda: zipped(
        {"history.csv": OURS, **{f"games/playing/a{n}.csv": "" for n in range(50_000)}}
    ),
    "json, 49 MB of {}": lambda: '{"games":[],"plays":[' + "{}," * 17_000_000 + "{}]}",
    "json, 49 MB of 0": lambda: "[" + "0," * 25_000_000 + "0]",
    "json, 99,000 empty plays": lambda: '{"games":[],"plays":[' + "{}," * 99_000 + "{}]}",
    "json, 400 players": lambda: bgstats(1000, 400),
    "json, 20 players": lambda: bgstats(5000, 20),
    "json, 20,000 plays": lambda: bgstats(20_000, 3),
    "xml, 5 million elements": lambda: f"<plays>{'<a/>' * 5_000_000}</plays>",
    "xml, 390,000 empty plays": lambda: f"<plays>{'<play/>' * 390_000}</plays>",
    "xml, 990,000 attributes": lambda: "<plays " + names(990_000, 'a{}=""', " ") + "/>",
    "xml, 400 players, 100 times": lambda: bgg(900, 400, 100),
    "xml, 20 players, 100 times": lambda: bgg(30, 20, 100),
    "xml, 99,000 repeats": lambda: bgg(990, 2, 100),
    "xml, 20,000 repeats": lambda: bgg(200, 3, 100),
    "xml, 20,000 plays": lambda: bgg(20_000, 3),
    "log, 6,000 columns": lambda: f"Date,Game,{names(6000)}\n2024-01-13,Duet{',1' * 6000}\n",
    "log, 190 columns": lambda: (
        f"Date,Game,{names(190)}\n" + f"2024-01-13,Duet{',1' * 190}\n" * 5000
    ),
    "log, 20 players a row": lambda: (
        f"Date,Game,{names(20)}\n" + f"2024-01-13,Two Words{',7' * 20}\n" * 5000
    ),
    "log, 400 players": lambda: LOG + f"2024-01-13,Duet,{names(400, between='+')},\n" * 20_000,
    "log, 49 MB of blank lines": lambda: LOG + "\r" * 49_000_000,
    "log, 49 MB of accents": lambda: LOG.encode() + b"\xe9\r" * 24_000_000,
    "log, one cell of 49 MB": lambda: LOG + "2024-01-13,Duet,Ann+Bo," + "a " * 24_000_000,
    "log, long cells": lambda: LOG + f"2024-01-13,Duet,Ann+Bo,{'a ' * 16_000}\n" * 1500,
    "log, open quotes": lambda: LOG + 'a","\n' * 400_000,
    "log, 99,000 bad dates": lambda: LOG + names(99_000, "1 may {}x,Duet,,", "\n"),
    "log, 99,000 other games": lambda: LOG + names(99_000, "2024-01-13,G{},Ann+Bo,Bo", "\n"),
    "log, 20,000 games": lambda: (
        LOG + "".join(f"{d:%d %b %Y},Duet,Ann+Bo,Bo\n" for d in days(20_000))
    ),
    "log, 20,000 unlike games": lambda: unlike_games(20_000),
    "log, 101,000 rows": lambda: LOG + "2024-01-13,Duet,Ann+Bo,Bo\n" * 101_000,
    "ours, 6,000 columns": lambda: f"{OURS[:-1]},{names(6000)}\n1,2024-01-13,duet,Ann\n",
    "ours, 400 players": lambda: OURS + names(400, "1,2024-01-13,duet,P{}", "\n"),
    "ours, 50,000 games": lambda: OURS + names(50_000, "{},2024-01-13,duet,Ann", "\n"),
    "xlsx, 5 million cells": lambda: sheet(f"<row>{'<c/>' * 5_000_000}</row>"),
    "xlsx, 650,000 cells": lambda: sheet(f"<row>{'<c/>' * 100}</row>" * 6500),
    "xlsx, a far row": lambda: sheet('<row r="900000000"><c><v>1</v></c></row>'),
    "xlsx, far columns": lambda: sheet(names(9000, '<row><c r="XFD9{}"/></row>', "")),
    "xlsx, 30,000 styles": lambda: workbook(
        "xl/styles.xml", '<cellXfs count="1">', "<xf/>" * 30_000
    ),
}


def import_one(path: str, name: str) -> None:
    from engine import history

    most_seconds, most_megabytes = TARGETS.get(name, ANY_FILE)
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


def main() -> None:
    match sys.argv[1:]:
        case ["--import", path, name]:
            import_one(path, name)
        case ["--write", path, name]:  # in a process of its own, since a child inherits a peak
            content = CASES[name]()
            Path(path).write_bytes(content.encode() if isinstance(content, str) else content)
        case wanted:
            again = [sys.executable, "-m", "benchmarks.imports"]
            for name in CASES:
                if any(part in name for part in wanted or [""]):
                    with tempfile.TemporaryDirectory() as folder:
                        subprocess.run([*again, "--write", f"{folder}/file", name], check=True)
                        print(f"{name:32}", end="", flush=True)
                        subprocess.run([*again, "--import", f"{folder}/file", name], check=True)


if __name__ == "__main__":
    main()
