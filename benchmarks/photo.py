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
from scripts.drawn_boards import WORDS, draw_board, encode_jpeg, rotate_words, slant_photo

REAL_PHOTOS = Path(__file__).resolve().parents[2] / "shared" / "photos"
TABLET_PIXELS = 4032 * 3024
TIMED_PHOTOS = 3
LEAST_RIGHT = 0.985
MOST_SECONDS = 2
LEAST_SPEED_UP = 2

# A photo, and the 25 words that it shows, with "" for a covered card.
PhotoCase = tuple[Image.Image, list[str]]


def load_real_cases(folder: Path) -> list[PhotoCase]:
    """Return the photos and words that a folder's boards.csv lists, or none if it is missing."""
    if not (folder / "boards.csv").exists():
        return []
    with (folder / "boards.csv").open(encoding="utf-8") as file:
        return [
            (Image.open(folder / board["file"]), board["words"].split("|"))
            for board in csv.DictReader(file)
        ]


def draw_cases(language: str) -> list[PhotoCase]:
    """Draw two boards in a language: a full one from above, and a half-covered one at a slant."""
    words = WORDS[language]
    half_covered = ["" if place % 2 else word for place, word in enumerate(words)]
    return [
        (draw_board(words, upside_down=range(0, 25, 4)), words),
        (
            slant_photo(draw_board(half_covered, seed=1).rotate(90, expand=True)),
            rotate_words(half_covered, 1),
        ),
    ]


def rotate_cases(cases: list[PhotoCase]) -> list[PhotoCase]:
    """Return the same boards as if photographed from the table's other three sides, in turn."""
    rotated = []
    for index, (photo, words) in enumerate(cases):
        quarters = 1 + index % 3
        rotated.append((photo.rotate(90 * quarters, expand=True), rotate_words(words, quarters)))
    return rotated


def encode_as_tablet_photo(photo: Image.Image) -> bytes:
    """Return a photo as a tablet would send it: a 12-megapixel JPEG, stored sideways."""
    scale = (TABLET_PIXELS / (photo.width * photo.height)) ** 0.5
    large = photo.resize((round(photo.width * scale), round(photo.height * scale)))
    return encode_jpeg(large, is_stored_sideways=True)


def report_accuracy(title: str, cases: list[PhotoCase], language: str) -> None:
    """Read each photo, and print how many cards were right, blank, unsure, or wrong but sure."""
    from engine.photo.scanning import scan_photo

    counts = Counter[str]()
    for photo, words in cases:
        try:
            cards = scan_photo(encode_as_tablet_photo(photo), language).cards
        except PhotoRefused as refusal:
            print(f"  refused: {refusal}")
            continue
        for card, word in zip(cards, words, strict=True):
            counts["right"] += card.word == word
            counts["blank"] += bool(word) and not card.word
            counts["unsure"] += bool(card.word) and not card.is_sure
            counts["unmarked"] += card.is_sure and card.word != word
    total = 25 * len(cases)
    print(
        f"{title}: {counts['right']} of {total} read and placed ({counts['right'] / total:.1%}, "
        f"target {LEAST_RIGHT:.1%}); {counts['blank']} left blank, {counts['unsure']} marked "
        f"unsure, {counts['unmarked']} wrong and unmarked (target 0)"
    )


def time_reading(read: Callable[[bytes], object], photos: Iterable[bytes]) -> tuple[float, float]:
    """Return a reader's median seconds for a photo, by the clock and of processor time.

    The first photo only warms the reader up.
    """
    clock_times = []
    processor_times = []
    for photo in photos:
        clock_start = time.perf_counter()
        processor_start = time.process_time()
        read(photo)
        clock_times.append(time.perf_counter() - clock_start)
        processor_times.append(time.process_time() - processor_start)
    return statistics.median(clock_times[1:]), statistics.median(processor_times[1:])


def report_speed(cases: list[PhotoCase]) -> None:
    """Print how long a photo takes to read, beside RapidOCR's own pipeline on the same photos."""
    from rapidocr import RapidOCR

    from engine.photo.scanning import scan_photo

    photos = [encode_as_tablet_photo(photo) for photo, _words in cases[: 1 + TIMED_PHOTOS]]
    our_seconds, our_cpu = time_reading(lambda photo: scan_photo(photo, "en"), photos)
    rapidocr_seconds, rapidocr_cpu = time_reading(
        RapidOCR(params={"Global.log_level": "error"}), photos
    )
    print(
        f"12 megapixels to the grid: {our_seconds:.2f} s (target {MOST_SECONDS}),"
        f" CPU {our_cpu:.2f} s"
    )
    print(f"RapidOCR's defaults, text only: {rapidocr_seconds:.2f} s, CPU {rapidocr_cpu:.2f} s")
    print(f"Speed-up: {rapidocr_seconds / our_seconds:.1f} times (target {LEAST_SPEED_UP})")


def main() -> None:
    """Measure accuracy on real photos, if there are any, and on drawn ones. Then measure speed."""
    if not has_extra():
        print(how_to_get_extra())
        return
    real = load_real_cases(Path(sys.argv[1]) if sys.argv[1:] else REAL_PHOTOS)
    if real:
        report_accuracy("Real photos", real, "en")
        report_accuracy("The same, turned", rotate_cases(real), "en")
    report_accuracy("Drawn, English", draw_cases("en"), "en")
    report_accuracy("Drawn, Russian", draw_cases("ru"), "ru")
    report_speed(real or draw_cases("en"))


if __name__ == "__main__":
    main()
