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
ACCEPTED_RULINGS = {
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
# Prints the seconds to import the check and to get its first answer, and the bytes that this took.
FIRST_ANSWER_PROGRAM = """
import json, sys, time, psutil
process = psutil.Process()
memory, start = process.memory_info().rss, time.perf_counter()
from engine import clues
imported = time.perf_counter()
clues.check_duet(sys.argv[1], sys.argv[2:])
end = time.perf_counter()
print(json.dumps([imported - start, end - start, process.memory_info().rss - memory]))
"""

# One row of any of the CSV files.
ClueCase = dict[str, str]


def read_cases(path: Path) -> list[ClueCase]:
    """Return the rows of a CSV file of cases, each as a dict by heading."""
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def is_held_out(row: ClueCase) -> bool:
    """Return whether a pair is in the half whose errors are never read while tuning the rules.

    A checksum of the words decides, so a pair stays in its half when others are added.
    """
    return zlib.crc32(f"{row['a']},{row['b']}".encode()) % 2 == 1


def judge_pair(row: ClueCase) -> str:
    """Return the clue check's ruling on a test pair of words, one as a clue for the other."""
    return clues.compare(row["a"], row["b"]).ruling


def judge_pair_by_substring(row: ClueCase) -> str:
    """Rule on a pair as a naive baseline would: illegal if one word is inside the other."""
    return "illegal" if row["a"] in row["b"] or row["b"] in row["a"] else "legal"


def judge_pair_by_stemmer(row: ClueCase) -> str:
    """Rule on a pair as a second baseline would: illegal if their Snowball stems are equal."""
    stem = STEMMERS[row["lang"]].stemWord
    return "illegal" if stem(row["a"]) == stem(row["b"]) else "legal"


def percent_ruled(
    rows: list[ClueCase], judge: Callable[[ClueCase], str], rulings: tuple[str, ...]
) -> float:
    """Return the percentage of cases to which `judge` gives one of these rulings."""
    if not rows:
        return float("nan")
    return 100 * sum(judge(row) in rulings for row in rows) / len(rows)


def report_pair_accuracy(pairs: list[ClueCase]) -> None:
    """Print a table for each language: how each group of pairs is ruled, beside two baselines."""
    headings = ("pairs", "target", "all", "read", "held out", "substring", "Snowball")
    for language_index, (code, name) in enumerate(LANGUAGES.items()):
        print(f"\n{name.title():32}" + "".join(f"{heading:>10}" for heading in headings))
        language_pairs = [row for row in pairs if row["lang"] == code]
        for group, rulings, *targets in MEASURES:
            # A group is "same" (one root), "lookalike" or "random", and either column may name it.
            rows = [row for row in language_pairs if group in (row["label"], row["kind"])]
            tuned_on = [row for row in rows if not is_held_out(row)]
            held_out = [row for row in rows if is_held_out(row)]
            figures = (
                percent_ruled(rows, judge_pair, rulings),
                percent_ruled(tuned_on, judge_pair, rulings),
                percent_ruled(held_out, judge_pair, rulings),
                percent_ruled(rows, judge_pair_by_substring, rulings),
                percent_ruled(rows, judge_pair_by_stemmer, rulings),
            )
            target = f"{'>=' if group == 'same' else '<='} {targets[language_index]}%"
            label = f"{group}: {' or '.join(rulings)}"
            cells = "".join(f"{figure:9.2f}%" for figure in figures)
            print(f"{label:32}{len(rows):10}{target:>10}{cells}")


def judge_title_case(row: ClueCase) -> str:
    """Return the ruling on a Two Words clue from titles.csv, to compare with the expected one."""
    cheat_code = row["cheat_code"] == "yes"
    return clues.check_two_words(row["clue"], row["quest"], row["others"], cheat_code).ruling


def judge_argument_case(row: ClueCase) -> str:
    """Return the ruling on a clue of either game, from arguments.csv or disputes.csv.

    The row's `against` is Duet's visible words, or the quest in Two Words. The benchmark compares
    the ruling with the one that the row expects.
    """
    if row["game"] == "duet":
        return clues.check_duet(row["clue"], row["against"]).ruling
    cheat_code = row["game"] == "cheat_code"
    return clues.check_two_words(row["clue"], row["against"], row["others"], cheat_code).ruling


def judge_real_clue(row: ClueCase) -> str:
    """Return the ruling on a clue that was given in a real game of Duet."""
    return clues.check_duet(row["clue"], row["table_words"].split("|")).ruling


def find_misjudged(rows: list[ClueCase], judge: Callable[[ClueCase], str]) -> list[ClueCase]:
    """Return the cases whose ruling is not one that their `expect` column accepts."""
    return [row for row in rows if judge(row) not in ACCEPTED_RULINGS[row["expect"]]]


def report_clue_accuracy(folder: Path) -> None:
    """Print how whole clues are ruled, for each of the optional files that the folder has."""
    print()
    for name, judge, allowed in (
        ("titles.csv", judge_title_case, 0),
        ("arguments.csv", judge_argument_case, MOST_WRONG_ARGUMENTS),
        ("disputes.csv", judge_argument_case, MOST_WRONG_DISPUTES),
    ):
        if (folder / name).is_file():
            rows = read_cases(folder / name)
            wrong = find_misjudged(rows, judge)
            for row in wrong:
                print(f"{row['clue']!r} is {judge(row)}, not {row['expect']}")
            print(f"{name}: {len(wrong)} of {len(rows)} misjudged (target {allowed})")
    if (folder / "real_clues.csv").is_file():
        rows = read_cases(folder / "real_clues.csv")
        flagged = percent_ruled(rows, judge_real_clue, FLAGGED)
        print(
            f"real_clues.csv: {flagged:.2f}% of {len(rows)} flagged"
            f" (target {MOST_FLAGGED_REAL_CLUES}%)"
        )


def make_boards(pairs: list[ClueCase], code: str) -> list[list[str]]:
    """Deal one language's words into lists of a clue and 25 cards, using no word twice.

    `code` is "en" or "ru". A repeated word would be cached, and would flatter the timings.
    """
    rows = [row for row in pairs if row["lang"] == code]
    second_words = [row["b"] for row in rows]
    first_words = [row["a"] for row in rows]
    words = list(dict.fromkeys(second_words + first_words))
    return [words[start : start + 26] for start in range(0, len(words) - 25, 26)]


def report_warm_speed(pairs: list[ClueCase]) -> None:
    """Print how long a clue takes against a board of new words, with the word data loaded."""
    roots.warm_up()
    for code, name in LANGUAGES.items():
        times = []
        for clue, *words in make_boards(pairs, code):
            start = time.perf_counter()
            clues.check_duet(clue, words)
            times.append(1000 * (time.perf_counter() - start))
        print(
            f"A clue against 25 new {name.title()} words: median {statistics.median(times):.1f} ms,"
            f" slowest {max(times):.1f} ms of {len(times)} (target 20)"
        )


def report_first_answer(pairs: list[ClueCase]) -> None:
    """Print the time and memory that the first check takes in a new process, by language."""
    english = make_boards(pairs, "en")[0]
    russian = make_boards(pairs, "ru")[0]
    # A clue with a half in each language, and 25 cards of both, load both dictionaries.
    both = [f"{english[0]}-{russian[0]}", *english[1:13], *russian[1:14]]
    for name, board in {"English": english, "Russian": russian, "both languages": both}.items():
        command = [sys.executable, "-c", FIRST_ANSWER_PROGRAM, *board]
        runs = [json.loads(subprocess.check_output(command, cwd=ROOT)) for _ in range(5)]
        imported, answered, memory = map(statistics.median, zip(*runs, strict=True))
        print(
            f"New process, {name}: import {1000 * imported:.0f} ms, first answer"
            f" {1000 * answered:.0f} ms (target 300), {memory / 1e6:.0f} MB added (target 100)"
        )


def main() -> None:
    """Measure speed and accuracy on the pairs named on the command line, or the shared ones."""
    path = Path(sys.argv[1]) if len(sys.argv) > 1 else PAIRS
    if not path.is_file():
        sys.exit(f"No pairs at {path}. Pass a CSV file with the columns lang, a, b, label, kind.")
    pairs = read_cases(path)
    print(f"Python {platform.python_version()} on {platform.platform()}\n")
    # Speed comes first, while no word is cached.
    report_warm_speed(pairs)
    report_first_answer(pairs)
    report_pair_accuracy(pairs)
    report_clue_accuracy(path.parent)


if __name__ == "__main__":
    main()
