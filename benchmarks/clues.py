"""Accuracy, speed and memory of the clue check: `python -m benchmarks.clues [pairs.csv]`.

`titles.csv` is read from the same folder as the pairs.
"""

import csv
import json
import platform
import statistics
import subprocess
import sys
import time
import zlib
from collections.abc import Callable
from pathlib import Path

import snowballstemmer

from engine import clues

ROOT = Path(__file__).resolve().parents[1]
PAIRS = ROOT.parent / "shared" / "clues" / "pairs.csv"
LANGUAGES = {"en": "english", "ru": "russian"}
STEMMERS = {code: snowballstemmer.stemmer(name) for code, name in LANGUAGES.items()}
FLAGGED = ("illegal", "doubtful")
ACCEPTED = {
    "legal": ("legal",),
    "illegal": ("illegal",),
    "flagged": FLAGGED,
    "not-illegal": ("legal", "doubtful"),
}
# The group of pairs, the rulings that count, and the English and Russian targets in per cent.
MEASURES = (
    ("same", FLAGGED, 97, 95),
    ("same", ("illegal",), 92, 82),
    ("lookalike", ("illegal",), 2, 3),
    ("lookalike", FLAGGED, 6, 20),
    ("random", FLAGGED, 0.25, 0.25),
)
FIRST_ANSWER = """
import json, sys, time, psutil
process = psutil.Process()
memory, start = process.memory_info().rss, time.perf_counter()
from engine import clues
imported = time.perf_counter()
clues.check_duet(sys.argv[1], sys.argv[2:])
end = time.perf_counter()
print(json.dumps([imported - start, end - start, process.memory_info().rss - memory]))
"""

Row = dict[str, str]


def read(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def is_held_out(row: Row) -> bool:
    """The half of the pairs whose errors are never read while working on the rules."""
    return zlib.crc32(f"{row['a']},{row['b']}".encode()) % 2 == 1


def ours(row: Row) -> str:
    return clues.compare(row["a"], row["b"]).ruling


def substring(row: Row) -> str:
    return "illegal" if row["a"] in row["b"] or row["b"] in row["a"] else "legal"


def snowball(row: Row) -> str:
    stem = STEMMERS[row["lang"]].stemWord
    return "illegal" if stem(row["a"]) == stem(row["b"]) else "legal"


def share(rows: list[Row], judge: Callable[[Row], str], rulings: tuple[str, ...]) -> float:
    return 100 * sum(judge(row) in rulings for row in rows) / len(rows) if rows else float("nan")


def accuracy(pairs: list[Row]) -> None:
    headings = ("pairs", "target", "all", "read", "held out", "substring", "Snowball")
    for column, (code, name) in enumerate(LANGUAGES.items()):
        print(f"\n{name.title():32}" + "".join(f"{heading:>10}" for heading in headings))
        for group, rulings, *targets in MEASURES:
            rows = [r for r in pairs if r["lang"] == code and group in (r["label"], r["kind"])]
            figures = (
                share(rows, ours, rulings),
                share([row for row in rows if not is_held_out(row)], ours, rulings),
                share([row for row in rows if is_held_out(row)], ours, rulings),
                share(rows, substring, rulings),
                share(rows, snowball, rulings),
            )
            target = f"{'>=' if group == 'same' else '<='} {targets[column]}%"
            label = f"{group}: {' or '.join(rulings)}"
            cells = "".join(f"{figure:9.2f}%" for figure in figures)
            print(f"{label:32}{len(rows):10}{target:>10}{cells}")


def titles(rows: list[Row]) -> None:
    right = 0
    print()
    for row in rows:
        cheat_code = row["cheat_code"] == "yes"
        verdict = clues.check_two_words(row["clue"], row["quest"], row["others"], cheat_code)
        if verdict.ruling in ACCEPTED[row["expect"]]:
            right += 1
        else:
            print(f"{row['clue']!r} for {row['quest']!r}: {verdict.ruling}, not {row['expect']}")
    print(f"Titles: {right} of {len(rows)} as expected")


def boards(pairs: list[Row], code: str) -> list[list[str]]:
    """A clue and 25 words each, with no word used twice."""
    words = list(dict.fromkeys(row[side] for side in "ba" for row in pairs if row["lang"] == code))
    return [words[start : start + 26] for start in range(0, len(words) - 25, 26)]


def warm_speed(pairs: list[Row]) -> None:
    clues.warm_up()
    for code, name in LANGUAGES.items():
        times = []
        for clue, *words in boards(pairs, code):
            start = time.perf_counter()
            clues.check_duet(clue, words)
            times.append(1000 * (time.perf_counter() - start))
        print(
            f"A clue against 25 new {name.title()} words: median {statistics.median(times):.1f} ms,"
            f" slowest {max(times):.1f} ms of {len(times)} (target 20)"
        )


def first_answer(pairs: list[Row]) -> None:
    english, russian = boards(pairs, "en")[0], boards(pairs, "ru")[0]
    both = [f"{english[0]}-{russian[0]}", *english[1:13], *russian[1:14]]
    for name, board in {"English": english, "Russian": russian, "both languages": both}.items():
        command = [sys.executable, "-c", FIRST_ANSWER, *board]
        runs = [json.loads(subprocess.check_output(command, cwd=ROOT)) for _ in range(5)]
        imported, answered, memory = map(statistics.median, zip(*runs, strict=True))
        print(
            f"New process, {name}: import {1000 * imported:.0f} ms, first answer"
            f" {1000 * answered:.0f} ms (target 300), {memory / 1e6:.0f} MB added (target 100)"
        )


def main() -> None:
    path = Path(sys.argv[1]) if len(sys.argv) > 1 else PAIRS
    if not path.is_file():
        sys.exit(f"No pairs at {path}. Pass a CSV file with the columns lang, a, b, label, kind.")
    pairs = read(path)
    print(f"Python {platform.python_version()} on {platform.platform()}\n")
    # Speed comes first, while no word is cached.
    warm_speed(pairs)
    first_answer(pairs)
    accuracy(pairs)
    if path.with_name("titles.csv").is_file():
        titles(read(path.with_name("titles.csv")))


if __name__ == "__main__":
    main()
