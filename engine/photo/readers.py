"""Turning strips of pixels into words: RapidOCR for Latin letters, Tesseract for Russian."""

import io
import math
import os
import re
import shutil
import subprocess
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from ..clues import russian
from ..clues.english import lexicon
from . import models
from .limits import PhotoRefused, RefusalCause
from .picture import Pixels

_THREADS = min(4, os.cpu_count() or 1)
# What is trimmed from each side of a strip, as a share of its height.
_TRIM_SHARE_OF_HEIGHT = 0.11
_BEAM_WIDTH = 60
_LEAST_LETTER_CHANCE = 0.001
# A rival spelling needs this share of the best one's chance. An everyday word's is multiplied.
_LEAST_RIVAL_SHARE = 0.003
_EVERYDAY_WORD_FACTOR = 20
# Tesseract's Windows installer leaves PATH alone. These are its folders for all users, and for one.
_TESSERACT_PATHS = (
    "tesseract",
    "${ProgramFiles}/Tesseract-OCR/tesseract.exe",
    "${LOCALAPPDATA}/Programs/Tesseract-OCR/tesseract.exe",
)
_TESSERACT_TIMEOUT_SECONDS = 30
_TESSERACT_BORDER = 12
_SINGLE_LINE_MODE = "7"
# Tesseract gives a clean word about 95 out of 100, where RapidOCR gives 1 out of 1.
_TESSERACT_FULL_CONFIDENCE = 95


class WordReading(NamedTuple):
    """What a reader made of one strip: a word in capitals, with a confidence from 0 to 1."""

    word: str
    confidence: float
    # Whether the dictionary has the word.
    is_known: bool
    # For a word that the dictionary lacks: a less likely reading that it has.
    known_rival: str = ""

    @property
    def letters(self) -> str:
        """The word without its spaces, so that readings such as ICE CREAM and ICECREAM match."""
        return self.word.replace(" ", "")


NO_WORD = WordReading("", confidence=0, is_known=False)

# Reads each of a batch of strips.
Reader = Callable[[list[Pixels]], list[WordReading]]


def preload() -> None:
    """Load the networks and the English dictionary, so that the first photo does not wait."""
    models.preload()
    lexicon.wordnet_lines()


def _make_reading(
    word: str, confidence: float, is_in_dictionary: Callable[[str], bool]
) -> WordReading:
    """Wrap a word read from a photo with its confidence, and whether the dictionary has it.

    Each part of a word such as ICE CREAM is looked up. Under two letters is no word.
    """
    if sum(map(str.isalpha, word)) < 2:
        return NO_WORD
    parts = re.findall(r"\w+", word.lower())
    is_known = all(len(part) > 1 and is_in_dictionary(part) for part in parts)
    return WordReading(word, confidence, is_known)


def _clean_up(text: str) -> str:
    """Put text in capitals, and drop the punctuation that specks and card borders are read as."""
    text = unicodedata.normalize("NFC", text.upper())
    text = re.sub(r"[^\w\s'’.&·-]|_", "", text)
    text = " ".join(text.split())
    return re.sub(r"^\W+|\W+$", "", text)


def read_latin(strips: list[Pixels]) -> list[WordReading]:
    """Read strips of text in Latin letters with RapidOCR's network, several at a time."""
    with ThreadPoolExecutor(_THREADS) as threads:
        chances_by_strip = list(threads.map(models.letter_chances, map(_trim_strip, strips)))
    return [_decode_latin(chances) for chances in chances_by_strip]


def _trim_strip(strip: Pixels) -> Pixels:
    """Trim a strip's margins, and stretch it back to full height, which narrows the letters.

    The detector's boxes are loose. Blurred words read better, and sooner, cut close and narrow.
    """
    height, width = strip.shape[:2]
    trim = _TRIM_SHARE_OF_HEIGHT * height
    trimmed_box = (trim, trim, width - trim, height - trim)
    new_size = (max(height, round(width - 2 * trim)), height)
    trimmed = Image.fromarray(strip).resize(new_size, Image.Resampling.BILINEAR, trimmed_box)
    return np.asarray(trimmed)


def _decode_latin(letter_chances: models.Numbers) -> WordReading:
    """Return the likeliest word for the OCR network's letter probabilities along a line of text.

    If that is no English word, the likeliest spelling that is one comes with it, as `known_rival`.
    """
    (word, chance), *other_spellings = _likeliest_spellings(letter_chances)
    reading = _make_reading(word, chance, _is_english_word)
    if reading.is_known:
        return reading
    rival_scores = {}
    for rival, rival_chance in other_spellings:
        is_likely_enough = rival_chance > _LEAST_RIVAL_SHARE * chance
        if is_likely_enough and _make_reading(rival, rival_chance, _is_english_word).is_known:
            factor = _EVERYDAY_WORD_FACTOR if lexicon.look_up(rival.lower()).is_everyday else 1
            rival_scores[rival] = rival_chance * factor
    best_rival = max(rival_scores, key=lambda rival: rival_scores[rival], default="")
    return reading._replace(known_rival=best_rival)


def _likeliest_spellings(letter_chances: models.Numbers) -> list[tuple[str, float]]:
    """Return the words that a strip may spell and their probabilities, likeliest first.

    This is a CTC beam search: at each step along the strip, only the likeliest texts so far are
    kept. Capitals and small letters count as one.
    """
    alphabet = models.alphabet()
    # The probability of each text so far, together with the letter or gap at the latest step.
    beam = {("", ""): 1.0}
    for step in letter_chances:
        extended: dict[tuple[str, str], float] = defaultdict(float)
        for column in {step.argmax(), *np.flatnonzero(step > _LEAST_LETTER_CHANCE)}:
            letter = alphabet[column].upper()
            letter_chance = float(step[column])
            for (text, last_letter), text_chance in beam.items():
                # A letter spans several steps, and a doubled one has a gap in the middle.
                new_text = text if letter == last_letter else text + letter
                extended[new_text, letter] += text_chance * letter_chance
        beam = dict(nlargest(_BEAM_WIDTH, extended.items(), key=itemgetter(1)))
    spellings: dict[str, float] = defaultdict(float)
    for (text, _last_letter), chance in beam.items():
        spellings[_clean_up(text)] += chance
    return sorted(spellings.items(), key=itemgetter(1), reverse=True)


def _is_english_word(word: str) -> bool:
    """Return whether WordNet has a lower-case word, as it is or without a plural's s.

    A card that reads as such a word is more likely to have been read rightly.
    """
    return bool(lexicon.parts_of_speech(word) or lexicon.parts_of_speech(word.removesuffix("s")))


def has_tesseract() -> bool:
    """Return whether Tesseract is installed with its Russian data.

    The answer is not cached, so that installing it needs no restart.
    """
    try:
        return "rus" in _run_tesseract("--list-langs").split()
    except PhotoRefused:
        return False


def _find_tesseract() -> str:
    """Return the path of the Tesseract program, or raise PhotoRefused if it is not installed."""
    for path in _TESSERACT_PATHS:
        program = shutil.which(os.path.expandvars(path))
        if program:
            return program
    raise PhotoRefused(RefusalCause.NO_TESSERACT)


def _run_tesseract(*arguments: str, stdin: bytes = b"") -> str:
    """Run Tesseract on one thread and return its output, or raise PhotoRefused if it fails."""
    program = _find_tesseract()
    try:
        result = subprocess.run(
            [program, *arguments],
            input=stdin,
            capture_output=True,
            check=True,
            timeout=_TESSERACT_TIMEOUT_SECONDS,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        )
    except (OSError, subprocess.SubprocessError):
        raise PhotoRefused(RefusalCause.READER_FAILED) from None
    return result.stdout.decode(errors="replace")


def read_russian(strips: list[Pixels]) -> list[WordReading]:
    """Read strips of Russian text, shared out between several runs of Tesseract at once."""
    batch_size = max(1, math.ceil(len(strips) / _THREADS))
    batches = [strips[start : start + batch_size] for start in range(0, len(strips), batch_size)]
    readings = []
    with ThreadPoolExecutor(_THREADS) as threads:
        for batch_readings in threads.map(_read_russian_batch, batches):
            readings += batch_readings
    return readings


def _read_russian_batch(strips: list[Pixels]) -> list[WordReading]:
    """Read many strips in one run of Tesseract, as pages of a TIFF that never touches the disk."""
    first_page, *other_pages = map(_prepare_page, strips)
    tiff = io.BytesIO()
    first_page.save(tiff, "TIFF", save_all=True, append_images=other_pages, dpi=(300, 300))
    options = ["-l", "rus", "--psm", _SINGLE_LINE_MODE, "-c", "tessedit_create_tsv=1"]
    options += ["-c", "tessedit_do_invert=0"]
    tsv = _run_tesseract("stdin", "stdout", *options, stdin=tiff.getvalue())
    return _parse_tesseract_output(tsv, page_count=len(strips))


def _parse_tesseract_output(tsv: str, page_count: int) -> list[WordReading]:
    """Make one reading for each page in Tesseract's table of words. A page is one line of a card.

    A reading's confidence is that of its worst word.
    """
    words_by_page: list[list[str]] = [[] for _page in range(page_count)]
    confidences_by_page: list[list[float]] = [[] for _page in range(page_count)]
    for row in tsv.splitlines()[1:]:
        _level, page_number, *_layout_columns, confidence, text = row.split("\t")
        if any(map(str.isalpha, text)):
            page = int(page_number) - 1
            words_by_page[page].append(text)
            confidences_by_page[page].append(min(1, float(confidence) / _TESSERACT_FULL_CONFIDENCE))
    return [
        _make_reading(_clean_up(" ".join(words)), min(confidences, default=0), _is_russian_word)
        for words, confidences in zip(words_by_page, confidences_by_page, strict=True)
    ]


def _is_russian_word(word: str) -> bool:
    """Return whether the Russian dictionary has a lower-case word, with Ё read as Е.

    A card that reads as such a word is more likely to have been read rightly.
    """
    return russian.is_in_dictionary(word.replace("ё", "е"))


def _prepare_page(strip: Pixels) -> Image.Image:
    """Make a strip look like the scanned print that Tesseract expects: dark on white, bordered."""
    grey = ImageOps.autocontrast(Image.fromarray(strip).convert("L"), cutoff=(1, 35))
    return ImageOps.expand(grey, _TESSERACT_BORDER, fill=255)
