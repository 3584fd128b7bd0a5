"""From up to four readings of a card (two printings, either way up) to one word."""

from typing import NamedTuple

import numpy as np

from ..clues.spelling import fold
from .faces import Face
from .findings import Card
from .readers import Reader, Reading

_NOTHING = Reading("", 0, False)
_SAMPLE = 4
_CONFIDENT = 0.9
_PLAUSIBLE = 0.5
_HOPELESS = 0.2
_FAINTEST = 0.1
_KNOWN_BONUS = 0.5
_BOLD_BONUS = 0.15
_AGREEMENT_BONUS = 0.6
_USUAL_WAY_BONUS = 0.2
# A word of only these letters is still letters upside down: SNOW and MONS.
_TURNABLE = frozenset("HIMNOSWXZ" + "ЖИНОФХ")
_SHORTEST_ALONE = 3


class Opinion(NamedTuple):
    """A face read one way up."""

    bold: Reading
    faint: Reading

    @property
    def agrees(self) -> bool:
        return bool(self.bold.word) and _letters(self.bold) == _letters(self.faint)

    @property
    def best(self) -> Reading:
        if self.agrees:
            # A space is more often missed than invented.
            return max(self, key=lambda reading: (reading.is_known, _worth(reading)))
        if not self.bold.is_known and fold(self.bold.word) == fold(self.faint.word):
            # And so is an accent.
            return max(self, key=lambda reading: sum(not each.isascii() for each in reading.word))
        # A token or a finger may hide one end of the bold word.
        is_whole = self.faint.is_known and self.faint.confidence > _PLAUSIBLE
        if is_whole and _letters(self.bold) in _letters(self.faint):
            return self.faint
        return self.faint if _worth(self.faint) > _worth(self.bold) + _BOLD_BONUS else self.bold

    @property
    def worth(self) -> float:
        return _worth(self.bold) + _worth(self.faint) / 2 + _AGREEMENT_BONUS * self.agrees

    def without_dictionary(self) -> "Opinion":
        """For cards in a language that we have no dictionary of, where VÄST is not VAST."""
        return Opinion(*(Reading(each.word, each.confidence, False) for each in self))


def _letters(reading: Reading) -> str:
    return reading.word.replace(" ", "")


def _worth(reading: Reading) -> float:
    return reading.confidence + _KNOWN_BONUS * reading.is_known


def read_faces(faces: list[Face], reader: Reader) -> list[Opinion]:
    """Only a sample, and then the doubtful cards, are read both ways up."""
    sample = sorted(range(len(faces)), key=lambda index: -faces[index].bold.ink)[:_SAMPLE]
    tried = _read(faces, [(index, way) for index in sample for way in (False, True)], reader)
    ways = _likely_ways(faces, {i: tried[i, True].worth - tried[i, False].worth for i in sample})
    others = [index for index in range(len(faces)) if index not in sample]
    tried |= _read(faces, [(index, ways[index]) for index in others], reader)
    doubtful = [index for index in others if _is_open(tried[index, ways[index]])]
    tried |= _read(faces, [(index, not ways[index]) for index in doubtful], reader)
    return [_better(tried[i, way], tried.get((i, not way))) for i, way in enumerate(ways)]


def _likely_ways(faces: list[Face], gains: dict[int, float]) -> list[bool]:
    """Whether each face is upside down, given what turning a few of them gained.

    The side on which its faint word lies tells a card's way up. A lone word goes with the rest.
    """
    sides = [np.sign(bold.line.offset_of(faint.line)[1]) if faint else 0 for bold, faint in faces]
    turning_side = np.sign(sum(gain * sides[index] for index, gain in gains.items()))
    is_usually_turned = (turning_side * sum(sides) or sum(gains.values())) > 0
    return [
        bool(side == turning_side if side * turning_side else is_usually_turned) for side in sides
    ]


def _better(likely: Opinion, turned: Opinion | None) -> Opinion:
    if turned is None:
        return likely
    if turned.worth > likely.worth + _USUAL_WAY_BONUS:
        return turned
    is_toss_up = turned.worth > likely.worth - _USUAL_WAY_BONUS and not likely.faint.word
    if is_toss_up and turned.bold.word != likely.bold.word:
        return Opinion(
            likely.bold._replace(confidence=min(likely.bold.confidence, _CONFIDENT)), _NOTHING
        )
    return likely


def _is_open(opinion: Opinion) -> bool:
    word = opinion.best
    return not (word.is_known and word.confidence > _CONFIDENT) or set(word.word) <= _TURNABLE


def _read(
    faces: list[Face], wanted: list[tuple[int, bool]], reader: Reader
) -> dict[tuple[int, bool], Opinion]:
    strips = []
    for index, is_upside_down in wanted:
        bold, faint = faces[index]
        strips.append(np.rot90(bold.strip, 2 * is_upside_down))
        if faint:
            strips.append(np.rot90(faint.strip, 2 * (not is_upside_down)))
    readings = iter(reader(strips))
    return {
        (index, way): Opinion(next(readings), next(readings) if faces[index].faint else _NOTHING)
        for index, way in wanted
    }


def card_of(face: Face, opinion: Opinion) -> Card:
    best = opinion.best
    rival = best.known_rival or (not best.is_known and opinion.bold.known_rival)
    if (
        rival
        and best.confidence > _FAINTEST
        and not (opinion.agrees and best.confidence > _CONFIDENT)
    ):
        return Card(rival, is_sure=False)
    if best.confidence < (_HOPELESS if best.is_known or opinion.agrees else _PLAUSIBLE):
        return Card()
    if opinion.agrees:
        needed = _PLAUSIBLE if best.is_known else _CONFIDENT
        is_whole = not all(printing and printing.is_cut_off for printing in face)
        return Card(best.word, is_whole and best.confidence > needed)
    is_disputed = opinion.faint.confidence > (_PLAUSIBLE if opinion.faint.is_known else _CONFIDENT)
    is_clear = best.is_known and best.confidence > _CONFIDENT and len(best.word) >= _SHORTEST_ALONE
    is_sure = best is opinion.bold and is_clear and not is_disputed and not face.bold.is_cut_off
    return Card(best.word, is_sure)
