"""Accuracy, speed and memory of the clue check: `python -m benchmarks.clues [pairs.csv]`.

pairs.csv has `lang` (en, ru), `a`, `b`, `label` (same, different) and `kind` (lookalike, random).
These are optional, in the same folder. `expect` is legal, illegal, flagged or not-illegal.

    titles.csv                   quest, clue, others, cheat_code (yes, no), expect
    arguments.csv, disputes.csv  game (duet, two_words, cheat_code), clue, against, others, expect
    real_clues.csv               clue, table_words joined by bars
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
from engine.clues import roots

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
    ("same", FLAGGED, 97, 96),
    ("same", ("illegal",), 92, 82),
    ("lookalike", ("illegal",), 2, 3),
    ("lookalike", FLAGGED, 6, 20),
    ("random", FLAGGED, 0.25, 0.25),
)
MOST_WRONG_ARGUMENTS = 2
MOST_WRONG_DISPUTES = 1
MOST_FLAGGED_REAL_CLUES = 2.5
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

Case = dict[str, str]


def read(path: Path) -> list[Case]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def is_held_out(row: Case) -> bool:
    """The half of the pairs whose errors are never read while working on the rules."""
    return zlib.crc32(f"{row['a']},{row['b']}".encode()) % 2 == 1


def ours(row: Case) -> str:
    return clues.compare(row["a"], row["b"]).ruling


def substring(row: Case) -> str:
    return "illegal" if row["a"] in row["b"] or row["b"] in row["a"] else "legal"


def snowball(row: Case) -> str:
    stem = STEMMERS[row["lang"]].stemWord
    return "illegal" if stem(row["a"]) == stem(row["b"]) else "legal"


def share(rows: list[Case], judge: Callable[[Case], str], rulings: tuple[str, ...]) -> float:
    return 100 * sum(judge(row) in rulings for row in rows) / len(rows) if rows else float("nan")


def accuracy(pairs: list[Case]) -> None:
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


def on_title(row: Case) -> str:
    cheat_code = row["cheat_code"] == "yes"
    return clues.check_two_words(row["clue"], row["quest"], row["others"], cheat_code).ruling


def on_argument(row: Case) -> str:
    if row["game"] == "duet":
        return clues.check_duet(row["clue"], row["against"]).ruling
    cheat_code = row["game"] == "cheat_code"
    return clues.check_two_words(row["clue"], row["against"], row["others"], cheat_code).ruling


def on_real_clue(row: Case) -> str:
    return clues.check_duet(row["clue"], row["table_words"].split("|")).ruling


def misjudged(rows: list[Case], judge: Callable[[Case], str]) -> list[Case]:
    return [row for row in rows if judge(row) not in ACCEPTED[row["expect"]]]


def whole_clues(folder: Path) -> None:
    print()
    for name, judge, allowed in (
        ("titles.csv", on_title, 0),
        ("arguments.csv", on_argument, MOST_WRONG_ARGUMENTS),
        ("disputes.csv", on_argument, MOST_WRONG_DISPUTES),
    ):
        if (folder / name).is_file():
            rows = read(folder / name)
            wrong = misjudged(rows, judge)
            for row in wrong:
                print(f"{row['clue']!r} is {judge(row)}, not {row['expect']}")
            print(f"{name}: {len(wrong)} of {len(rows)} misjudged (target {allowed})")
    if (folder / "real_clues.csv").is_file():
        rows = read(folder / "real_clues.csv")
        print(
            f"real_clues.csv: {share(rows, on_real_clue, FLAGGED):.2f}% of {len(rows)} flagged"
            f" (target {MOST_FLAGGED_REAL_CLUES}%)"
        )


def boards(pairs: list[Case], code: str) -> list[list[str]]:
    """A clue and 25 words each, with no word used twice."""
    words = list(dict.fromkeys(row[side] for side in "ba" for row in pairs if row["lang"] == code))
    return [words[start : start + 26] for start in range(0, len(words) - 25, 26)]


def warm_speed(pairs: list[Case]) -> None:
    roots.warm_up()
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


def first_answer(pairs: list[Case]) -> None:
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
    whole_clues(path.parent)


if __name__ == "__main__":
    main()
