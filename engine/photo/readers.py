"""Turning strips of pixels into words: RapidOCR for Latin letters, Tesseract for Russian."""

import io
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
from .limits import Cause, PhotoRefused
from .picture import Pixels

_THREADS = min(4, os.cpu_count() or 1)
_TRIM = 0.11
_BEAM = 60
_LEAST_LETTER = 0.001
_LEAST_RIVAL = 0.003
_EVERYDAY_ODDS = 20
# Its Windows installer leaves PATH alone. These are its folders for all users, and for one.
_TESSERACT_PLACES = (
    "tesseract",
    "${ProgramFiles}/Tesseract-OCR/tesseract.exe",
    "${LOCALAPPDATA}/Programs/Tesseract-OCR/tesseract.exe",
)
_TESSERACT_SECONDS = 30
_TESSERACT_BORDER = 12
_SINGLE_LINE = "7"
# Tesseract gives a clean word about 0.95, where RapidOCR gives 1.
_TESSERACT_BEST = 95


class Reading(NamedTuple):
    word: str
    confidence: float
    is_known: bool
    # For a word that the dictionary lacks: a less likely reading that it has.
    known_rival: str = ""


Reader = Callable[[list[Pixels]], list[Reading]]


def load() -> None:
    models.load()
    _is_english("word")


def read_latin(strips: list[Pixels]) -> list[Reading]:
    with ThreadPoolExecutor(_THREADS) as threads:
        chances = list(threads.map(models.letter_chances, map(_tightened, strips)))
    return [_decode(each) for each in chances]


def _tightened(strip: Pixels) -> Pixels:
    """The finder's boxes are loose. Blurred words read better, and sooner, cut close and narrow."""
    height, width = strip.shape[:2]
    trim = _TRIM * height
    size = max(height, round(width - 2 * trim)), height
    box = trim, trim, width - trim, height - trim
    return np.asarray(Image.fromarray(strip).resize(size, Image.Resampling.BILINEAR, box))


def _decode(chances: models.Numbers) -> Reading:
    (word, chance), *others = _spellings(chances)
    reading = _reading(word, chance, _is_english)
    if reading.is_known:
        return reading
    rivals = {
        rival: odds * (_EVERYDAY_ODDS if lexicon.look_up(rival.lower()).is_everyday else 1)
        for rival, odds in others
        if odds > _LEAST_RIVAL * chance and _reading(rival, odds, _is_english).is_known
    }
    return reading._replace(known_rival=max(rivals, key=rivals.__getitem__, default=""))


def _spellings(chances: models.Numbers) -> list[tuple[str, float]]:
    """The likeliest words and their chances, by beam search. Capitals and small letters are one."""
    alphabet = models.alphabet()
    beam = {("", ""): 1.0}
    for step in chances:
        grown: dict[tuple[str, str], float] = defaultdict(float)
        for column in {step.argmax(), *np.flatnonzero(step > _LEAST_LETTER)}:
            letter, chance = alphabet[column].upper(), float(step[column])
            for (text, last), so_far in beam.items():
                # A letter spans several steps, and a doubled one has a gap in the middle.
                grown[text if letter == last else text + letter, letter] += so_far * chance
        beam = dict(nlargest(_BEAM, grown.items(), key=itemgetter(1)))
    spellings: dict[str, float] = defaultdict(float)
    for (text, _last), chance in beam.items():
        spellings[_tidy(text)] += chance
    return sorted(spellings.items(), key=itemgetter(1), reverse=True)


def _tidy(text: str) -> str:
    """Specks and a card's border are read as punctuation."""
    text = re.sub(r"[^\w\s'’.&·-]|_", "", unicodedata.normalize("NFC", text.upper()))
    return re.sub(r"^\W+|\W+$", "", " ".join(text.split()))


def _reading(word: str, confidence: float, is_listed: Callable[[str], bool]) -> Reading:
    parts = re.findall(r"\w+", word.lower())
    if sum(map(str.isalpha, word)) < 2:
        return Reading("", 0, False)
    return Reading(word, confidence, all(len(part) > 1 and is_listed(part) for part in parts))


def _is_english(word: str) -> bool:
    return any(lexicon.word_classes(form) for form in {word, word.removesuffix("s")})


def has_tesseract() -> bool:
    """Asked each time, so that installing it needs no restart."""
    try:
        return "rus" in _tesseract("--list-langs").split()
    except PhotoRefused:
        return False


def _tesseract(*arguments: str, given: bytes = b"") -> str:
    found = (shutil.which(os.path.expandvars(place)) for place in _TESSERACT_PLACES)
    if not (program := next(filter(None, found), None)):
        raise PhotoRefused(Cause.NO_TESSERACT)
    try:
        done = subprocess.run(
            [program, *arguments],
            input=given,
            capture_output=True,
            check=True,
            timeout=_TESSERACT_SECONDS,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        )
    except (OSError, subprocess.SubprocessError):
        raise PhotoRefused(Cause.READER_FAILED) from None
    return done.stdout.decode(errors="replace")


def read_russian(strips: list[Pixels]) -> list[Reading]:
    share = max(1, -(-len(strips) // _THREADS))
    batches = [strips[start : start + share] for start in range(0, len(strips), share)]
    with ThreadPoolExecutor(_THREADS) as threads:
        return [reading for batch in threads.map(_read_pages, batches) for reading in batch]


def _read_pages(strips: list[Pixels]) -> list[Reading]:
    """One run for many strips, as the pages of a TIFF that never touches the disk."""
    first, *others = map(_as_page, strips)
    pages = io.BytesIO()
    first.save(pages, "TIFF", save_all=True, append_images=others, dpi=(300, 300))
    options = ["-l", "rus", "--psm", _SINGLE_LINE, "-c", "tessedit_create_tsv=1"]
    options += ["-c", "tessedit_do_invert=0"]
    listing = _tesseract("stdin", "stdout", *options, given=pages.getvalue())
    found: list[list[tuple[str, float]]] = [[] for _strip in strips]
    for entry in listing.splitlines()[1:]:
        _level, page, *_position, confidence, text = entry.split("\t")
        if any(map(str.isalpha, text)):
            found[int(page) - 1].append((text, min(1, float(confidence) / _TESSERACT_BEST)))
    return [
        _reading(
            _tidy(" ".join(text for text, _confidence in words)),
            min((confidence for _text, confidence in words), default=0),
            _is_russian,
        )
        for words in found
    ]


def _is_russian(word: str) -> bool:
    return russian.is_in_dictionary(word.replace("ё", "е"))


def _as_page(strip: Pixels) -> Image.Image:
    grey = ImageOps.autocontrast(Image.fromarray(strip).convert("L"), cutoff=(1, 35))
    return ImageOps.expand(grey, _TESSERACT_BORDER, fill=255)
