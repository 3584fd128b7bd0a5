"""How well and how fast a board is read from a photo. docs/photo.md explains the figures.

    python -m benchmarks.photo [FOLDER]

FOLDER holds photos and a boards.csv of `file,words`, with the words parted by "|".
"""

import csv
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from PIL import Image

from engine.photo.limits import PhotoRefused, has_extra, how_to_get_extra
from scripts.drawn_boards import WORDS, as_jpeg, draw_board, from_a_chair, turned

REAL_PHOTOS = Path(__file__).resolve().parents[2] / "shared" / "photos"
TABLET_PIXELS = 4032 * 3024
TIMED_PHOTOS = 3
LEAST_RIGHT = 0.985
MOST_SECONDS = 2
LEAST_SPEED_UP = 2

Case = tuple[Image.Image, list[str]]


def real_cases(folder: Path) -> list[Case]:
    if not (folder / "boards.csv").exists():
        return []
    with (folder / "boards.csv").open(encoding="utf-8") as file:
        return [
            (Image.open(folder / board["file"]), board["words"].split("|"))
            for board in csv.DictReader(file)
        ]


def drawn_cases(language: str) -> list[Case]:
    words = WORDS[language]
    late = ["" if place % 2 else word for place, word in enumerate(words)]
    return [
        (draw_board(words, upside_down=range(0, 25, 4)), words),
        (from_a_chair(draw_board(late, seed=1).rotate(90, expand=True)), turned(late, 1)),
    ]


def from_other_sides(cases: list[Case]) -> list[Case]:
    return [
        (photo.rotate(90 * (1 + index % 3), expand=True), turned(words, 1 + index % 3))
        for index, (photo, words) in enumerate(cases)
    ]


def as_a_tablet_takes_it(photo: Image.Image) -> bytes:
    scale = (TABLET_PIXELS / (photo.width * photo.height)) ** 0.5
    large = photo.resize((round(photo.width * scale), round(photo.height * scale)))
    return as_jpeg(large, is_stored_sideways=True)


def report_accuracy(title: str, cases: list[Case], language: str) -> None:
    from engine.photo.scanning import scan_photo

    count = Counter[str]()
    for photo, words in cases:
        try:
            cards = scan_photo(as_a_tablet_takes_it(photo), language).cards
        except PhotoRefused as refusal:
            print(f"  refused: {refusal}")
            continue
        for card, word in zip(cards, words, strict=True):
            count["right"] += card.word == word
            count["blank"] += bool(word) and not card.word
            count["unsure"] += bool(card.word) and not card.is_sure
            count["unmarked"] += card.is_sure and card.word != word
    total = 25 * len(cases)
    print(
        f"{title}: {count['right']} of {total} read and placed ({count['right'] / total:.1%}, "
        f"target {LEAST_RIGHT:.1%}); {count['blank']} left blank, {count['unsure']} marked "
        f"unsure, {count['unmarked']} wrong and unmarked (target 0)"
    )


def timed(read: Callable[[bytes], object], photos: Iterable[bytes]) -> tuple[float, float]:
    """The median seconds on the clock and on the processors, after a reading to warm up."""
    clock, processors = [], []
    for photo in photos:
        started = time.perf_counter(), time.process_time()
        read(photo)
        clock.append(time.perf_counter() - started[0])
        processors.append(time.process_time() - started[1])
    return statistics.median(clock[1:]), statistics.median(processors[1:])


def report_speed(cases: list[Case]) -> None:
    from rapidocr import RapidOCR

    from engine.photo.scanning import scan_photo

    photos = [as_a_tablet_takes_it(photo) for photo, _words in cases[: 1 + TIMED_PHOTOS]]
    ours, our_cpu = timed(lambda photo: scan_photo(photo, "en"), photos)
    theirs, their_cpu = timed(RapidOCR(params={"Global.log_level": "error"}), photos)
    print(f"12 megapixels to the grid: {ours:.2f} s (target {MOST_SECONDS}), CPU {our_cpu:.2f} s")
    print(f"RapidOCR's defaults, text only: {theirs:.2f} s, CPU {their_cpu:.2f} s")
    print(f"Speed-up: {theirs / ours:.1f} times (target {LEAST_SPEED_UP})")


def main() -> None:
    if not has_extra():
        print(how_to_get_extra())
        return
    real = real_cases(Path(sys.argv[1]) if sys.argv[1:] else REAL_PHOTOS)
    if real:
        report_accuracy("Real photos", real, "en")
        report_accuracy("The same, turned", from_other_sides(real), "en")
    report_accuracy("Drawn, English", drawn_cases("en"), "en")
    report_accuracy("Drawn, Russian", drawn_cases("ru"), "ru")
    report_speed(real or drawn_cases("en"))


if __name__ == "__main__":
    main()
