"""From up to four readings of a card's face (two printings, either way up) to one word.

A face's lines were cut out level, but may be upside down. `read_faces` finds which way up each
face is and reads both printings. `decide_card` then picks the word and says whether it is sure.
"""

from typing import NamedTuple

import numpy as np

from ..clues.spelling import fold
from .faces import CardFace
from .readers import NO_WORD, Reader, WordReading
from .scan_result import ScannedCard

# How many of the boldest faces are read both ways up, to learn which way up the rest are.
_SAMPLE_SIZE = 4
# Levels of a reader's confidence.
_CONFIDENT = 0.9
_PLAUSIBLE = 0.5
_HOPELESS = 0.2
_LEAST_FOR_A_RIVAL = 0.1
# What is added to a confidence when readings are compared.
_KNOWN_BONUS = 0.5
_BOLD_BONUS = 0.15
_AGREEMENT_BONUS = 0.6
_LIKELY_WAY_BONUS = 0.2
# A word of only these letters is still letters upside down: SNOW and MONS.
_REVERSIBLE_LETTERS = frozenset("HIMNOSWXZ" + "ЖИНОФХ")
_SHORTEST_UNCONFIRMED_WORD = 3

# A face's index in the list of faces, and whether to read it upside down.
_Attempt = tuple[int, bool]


class FaceReading(NamedTuple):
    """What was read in the two printings of a face, with the face one way up."""

    bold: WordReading
    faint: WordReading

    @property
    def printings_agree(self) -> bool:
        """Whether both printings were read as the same letters, spaces aside."""
        return bool(self.bold.word) and self.bold.letters == self.faint.letters

    @property
    def best(self) -> WordReading:
        """The more believable of the two printings' readings. The bold one wins a close call."""
        bold, faint = self
        if self.printings_agree:
            # They differ at most in spaces, which the dictionary settles: ICE CREAM, not ICECREAM.
            return max(bold, faint, key=lambda reading: (reading.is_known, _score_word(reading)))
        if not bold.is_known and fold(bold.word) == fold(faint.word):
            # They differ only in accents, and an accent is more often missed than invented.
            return max(bold, faint, key=_count_accented_letters)
        # A token or a finger may hide one end of the bold word.
        is_faint_believable = faint.is_known and faint.confidence > _PLAUSIBLE
        if is_faint_believable and bold.letters in faint.letters:
            return faint
        return faint if _score_word(faint) > _score_word(bold) + _BOLD_BONUS else bold

    @property
    def score(self) -> float:
        """How well the face reads this way up, for comparison with the other way."""
        agreement = _AGREEMENT_BONUS if self.printings_agree else 0
        return _score_word(self.bold) + _score_word(self.faint) / 2 + agreement

    def without_dictionary(self) -> "FaceReading":
        """Return these readings without the dictionary's opinion of them.

        That is for a board in a language that we have no dictionary of, where VÄST is not VAST.
        """
        return FaceReading(
            WordReading(self.bold.word, self.bold.confidence, is_known=False),
            WordReading(self.faint.word, self.faint.confidence, is_known=False),
        )


def _score_word(reading: WordReading) -> float:
    """Score a reading against others: the reader's confidence, and more for a dictionary word."""
    return reading.confidence + (_KNOWN_BONUS if reading.is_known else 0)


def _count_accented_letters(reading: WordReading) -> int:
    """Count the letters of a reading that are not plain ASCII."""
    return sum(not letter.isascii() for letter in reading.word)


def read_faces(faces: list[CardFace], reader: Reader) -> list[FaceReading]:
    """Read each face the right way up.

    Reading is slow, so only a small sample is read both ways at first. The rest are read the way
    that the sample suggests, and the other way too only if that leaves a doubt.
    """
    indices = range(len(faces))
    sample = sorted(indices, key=lambda index: -faces[index].bold.contrast)[:_SAMPLE_SIZE]
    both_ways = [(index, is_flipped) for index in sample for is_flipped in (False, True)]
    readings = _read_attempts(faces, both_ways, reader)
    gains = {index: readings[index, True].score - readings[index, False].score for index in sample}
    flips = _guess_which_are_upside_down(faces, gains)

    rest = [index for index in indices if index not in sample]
    readings |= _read_attempts(faces, [(index, flips[index]) for index in rest], reader)
    doubtful = [index for index in rest if _may_be_upside_down(readings[index, flips[index]])]
    readings |= _read_attempts(faces, [(index, not flips[index]) for index in doubtful], reader)
    return [
        _choose_way_up(readings[index, is_flipped], readings.get((index, not is_flipped)))
        for index, is_flipped in enumerate(flips)
    ]


def _guess_which_are_upside_down(faces: list[CardFace], gains: dict[int, float]) -> list[bool]:
    """Guess for each face whether it is upside down, from what flipping a sample of them gained.

    The side of the bold word on which the faint one lies tells a card's way up, and the sample
    shows which side means upside down. A face with one printing goes with the majority.
    """
    sides = [_side_of_faint_printing(face) for face in faces]
    upside_down_side = np.sign(sum(gain * sides[index] for index, gain in gains.items()))
    majority_vote = upside_down_side * sum(sides)
    if not majority_vote:
        majority_vote = sum(gains.values())
    flips = []
    for side in sides:
        if side and upside_down_side:
            flips.append(bool(side == upside_down_side))
        else:
            flips.append(bool(majority_vote > 0))
    return flips


def _side_of_faint_printing(face: CardFace) -> int:
    """Return 1 if a face's faint word lies below its bold one, -1 if above, or 0 with none."""
    if not face.faint:
        return 0
    _along, below = face.bold.line.offset_to(face.faint.line)
    return int(np.sign(below))


def _choose_way_up(likely: FaceReading, flipped: FaceReading | None) -> FaceReading:
    """Choose between a face read its likely way up and, if that was tried, the other way.

    The likely way wins a close call. But if a lone printing reads about as well as a different
    word when flipped, its confidence is lowered so that the card is marked unsure.
    """
    if flipped is None:
        return likely
    if flipped.score > likely.score + _LIKELY_WAY_BONUS:
        return flipped
    is_toss_up = flipped.score > likely.score - _LIKELY_WAY_BONUS and not likely.faint.word
    if is_toss_up and flipped.bold.word != likely.bold.word:
        confidence = min(likely.bold.confidence, _CONFIDENT)
        return FaceReading(likely.bold._replace(confidence=confidence), NO_WORD)
    return likely


def _may_be_upside_down(reading: FaceReading) -> bool:
    """Return whether a face should be read the other way up too.

    It should if it gave no clear dictionary word, or one whose letters all read both ways.
    """
    best = reading.best
    is_clear = best.is_known and best.confidence > _CONFIDENT
    return not is_clear or set(best.word) <= _REVERSIBLE_LETTERS


def _read_attempts(
    faces: list[CardFace], attempts: list[_Attempt], reader: Reader
) -> dict[_Attempt, FaceReading]:
    """Read the printings of some faces, each the way up that its attempt says, in one batch."""
    strips = []
    for index, is_flipped in attempts:
        bold, faint = faces[index]
        strips.append(np.rot90(bold.strip, 2) if is_flipped else bold.strip)
        if faint:
            # The faint word is printed upside down, for the player opposite.
            strips.append(faint.strip if is_flipped else np.rot90(faint.strip, 2))
    words = iter(reader(strips))
    readings = {}
    for index, is_flipped in attempts:
        bold_word = next(words)
        faint_word = next(words) if faces[index].faint else NO_WORD
        readings[index, is_flipped] = FaceReading(bold_word, faint_word)
    return readings


def decide_card(face: CardFace, reading: FaceReading) -> ScannedCard:
    """Turn a face's reading into a card: a sure word, an unsure word, or a blank."""
    best = reading.best
    rival = best.known_rival
    if not rival and not best.is_known:
        rival = reading.bold.known_rival
    is_beyond_doubt = reading.printings_agree and best.confidence > _CONFIDENT
    if rival and best.confidence > _LEAST_FOR_A_RIVAL and not is_beyond_doubt:
        return ScannedCard(rival, is_sure=False)

    has_support = best.is_known or reading.printings_agree
    least_confidence = _HOPELESS if has_support else _PLAUSIBLE
    if best.confidence < least_confidence:
        return ScannedCard()
    if reading.printings_agree:
        return ScannedCard(best.word, _is_sure_of_agreed_word(face, best))
    return ScannedCard(best.word, _is_sure_of_bold_word_alone(face, reading))


def _is_sure_of_agreed_word(face: CardFace, word: WordReading) -> bool:
    """Return whether a word that both printings gave is sure. An unknown word must be clearer."""
    are_both_cut_off = all(printing and printing.is_cut_off for printing in face)
    least_confidence = _PLAUSIBLE if word.is_known else _CONFIDENT
    return not are_both_cut_off and word.confidence > least_confidence


def _is_sure_of_bold_word_alone(face: CardFace, reading: FaceReading) -> bool:
    """Return whether a word is sure though the faint printing does not confirm it.

    The bold word must be whole, clear and in the dictionary, with no good faint reading against it.
    """
    bold, faint = reading
    if reading.best is not bold or face.bold.is_cut_off:
        return False
    is_disputed = faint.confidence > (_PLAUSIBLE if faint.is_known else _CONFIDENT)
    is_clear = bold.is_known and bold.confidence > _CONFIDENT
    return is_clear and len(bold.word) >= _SHORTEST_UNCONFIRMED_WORD and not is_disputed
