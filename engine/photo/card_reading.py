"""From up to four readings of a card's text (two printings, either way up) to one word.

A card's lines were cut out level, but may be upside down. `read_card_texts` finds which way up each
card is and reads both printings. `decide_card` then picks the word, and says whether players need
to check it.
"""

from typing import NamedTuple

import numpy as np

from ..clues.spelling import normalise
from .card_texts import CardText
from .readers import NO_WORD, Reader, WordReading
from .scan_result import ScannedCard

# How many of the boldest cards are read both ways up, to learn which way up the rest are.
_SAMPLE_SIZE = 4
# Levels of a reader's confidence.
_HIGH_CONFIDENCE = 0.9
_FAIR_CONFIDENCE = 0.5
_LOW_CONFIDENCE = 0.2
_LEAST_CONFIDENCE_FOR_A_RIVAL = 0.1
# What is added to a confidence when readings are compared.
_KNOWN_BONUS = 0.5
_BOLD_BONUS = 0.15
_AGREEMENT_BONUS = 0.6
_LIKELY_WAY_BONUS = 0.2
# A word of only these letters is still letters upside down: SNOW and MONS.
_REVERSIBLE_LETTERS = frozenset("HIMNOSWXZ" + "ЖИНОФХ")
_SHORTEST_UNCONFIRMED_WORD = 3

# A card's index in the list of card texts, and whether to read it upside down.
_Attempt = tuple[int, bool]


class CardReading(NamedTuple):
    """What was read in a card's two printings of its word, with the card one way up."""

    bold: WordReading
    faint: WordReading

    @property
    def copies_agree(self) -> bool:
        """Whether the card's bold and faint copies of its word read the same, spaces aside.

        That confirms the word, so less confidence is needed to spare the players a check of it.
        """
        return bool(self.bold.word) and self.bold.letters == self.faint.letters

    @property
    def best(self) -> WordReading:
        """The more believable reading of the card's word: from its bold copy, or its faint one.

        The bold one wins a close call.
        """
        bold, faint = self
        if self.copies_agree:
            # They differ at most in spaces, which the dictionary settles: ICE CREAM, not ICECREAM.
            return max(bold, faint, key=lambda reading: (reading.is_known, _score_word(reading)))
        if not bold.is_known and normalise(bold.word) == normalise(faint.word):
            # They differ only in accents, and an accent is more often missed than invented.
            return max(bold, faint, key=_count_accented_letters)
        # A token or a finger may hide one end of the bold word.
        is_faint_believable = faint.is_known and faint.confidence > _FAIR_CONFIDENCE
        if is_faint_believable and bold.letters in faint.letters:
            return faint
        return faint if _score_word(faint) > _score_word(bold) + _BOLD_BONUS else bold

    @property
    def score(self) -> float:
        """How well the card reads this way up, for comparison with the other way."""
        agreement = _AGREEMENT_BONUS if self.copies_agree else 0
        return _score_word(self.bold) + _score_word(self.faint) / 2 + agreement

    def without_dictionary(self) -> "CardReading":
        """Return these readings without the dictionary's opinion of them.

        That is for a board in a language that we have no dictionary of, where VÄST is not VAST.
        """
        return CardReading(
            WordReading(self.bold.word, self.bold.confidence, is_known=False),
            WordReading(self.faint.word, self.faint.confidence, is_known=False),
        )


def _score_word(reading: WordReading) -> float:
    """Score a reading against others: the reader's confidence, and more for a dictionary word."""
    return reading.confidence + (_KNOWN_BONUS if reading.is_known else 0)


def _count_accented_letters(reading: WordReading) -> int:
    """Count the letters of a reading that are not plain ASCII.

    Of two readings that differ only in accents, the one with more is kept: CAFÉ, not CAFE.
    """
    return sum(not letter.isascii() for letter in reading.word)


def read_card_texts(card_texts: list[CardText], reader: Reader) -> list[CardReading]:
    """Read the word on each card, though any of the cards may lie upside down.

    Reading is slow, so only a small sample is read both ways at first. The rest are read the way
    that the sample suggests, and the other way too only if that leaves a doubt.
    """
    indices = range(len(card_texts))
    sample = sorted(indices, key=lambda index: -card_texts[index].bold.contrast)[:_SAMPLE_SIZE]
    both_ways = [(index, is_flipped) for index in sample for is_flipped in (False, True)]
    readings = _read_attempts(card_texts, both_ways, reader)
    flip_gains = {
        index: readings[index, True].score - readings[index, False].score for index in sample
    }
    flips = _guess_which_are_upside_down(card_texts, flip_gains)

    rest = [index for index in indices if index not in sample]
    readings |= _read_attempts(card_texts, [(index, flips[index]) for index in rest], reader)
    doubtful = [index for index in rest if _may_be_upside_down(readings[index, flips[index]])]
    other_way_up = [(index, not flips[index]) for index in doubtful]
    readings |= _read_attempts(card_texts, other_way_up, reader)
    return [
        _choose_way_up(readings[index, is_flipped], readings.get((index, not is_flipped)))
        for index, is_flipped in enumerate(flips)
    ]


def _guess_which_are_upside_down(
    card_texts: list[CardText], flip_gains: dict[int, float]
) -> list[bool]:
    """Guess for each card whether it is upside down, so that most need be read only one way.

    `flip_gains` says, for the indices of a sample, how much better the card read when flipped. A
    card prints its word bold and faint. Whether the faint copy is above or below tells its way up,
    and the sample shows which means upside down. A card with one copy goes with the majority.
    """
    # Each is 1 if the faint copy is below, -1 if it is above, and 0 if there is none.
    sides = [_side_of_faint_printing(card_text) for card_text in card_texts]
    # The side, 1 or -1, of the sample's cards that read better flipped. It is 0 if none shows.
    upside_down_side = np.sign(sum(gain * sides[index] for index, gain in flip_gains.items()))
    # This is positive if most cards are upside down.
    majority_vote = upside_down_side * sum(sides)
    if not majority_vote:
        majority_vote = sum(flip_gains.values())
    flips = []
    for side in sides:
        if side and upside_down_side:
            flips.append(bool(side == upside_down_side))
        else:
            flips.append(bool(majority_vote > 0))
    return flips


def _side_of_faint_printing(card_text: CardText) -> int:
    """Return 1 if a card's faint copy of its word is below the bold one, -1 if above, 0 if absent.

    Cards that lie opposite ways up get opposite signs, so a few that were read both ways show which
    of the rest are upside down.
    """
    if not card_text.faint:
        return 0
    _along, below = card_text.bold.line.offset_to(card_text.faint.line)
    return int(np.sign(below))


def _choose_way_up(likely: CardReading, flipped: CardReading | None) -> CardReading:
    """Choose between a card read its likely way up and, if that was tried, the other way.

    The likely way wins a close call. But if a word with no second copy to confirm it reads about as
    well as another word when flipped, its confidence is lowered so that the players check it.
    """
    if flipped is None:
        return likely
    if flipped.score > likely.score + _LIKELY_WAY_BONUS:
        return flipped
    is_toss_up = flipped.score > likely.score - _LIKELY_WAY_BONUS and not likely.faint.word
    if is_toss_up and flipped.bold.word != likely.bold.word:
        # A word is sure only above this confidence.
        confidence = min(likely.bold.confidence, _HIGH_CONFIDENCE)
        return CardReading(likely.bold._replace(confidence=confidence), NO_WORD)
    return likely


def _may_be_upside_down(reading: CardReading) -> bool:
    """Return whether a card should be read the other way up too.

    It should if it gave no clear dictionary word, or one whose letters all read both ways, as SNOW
    and MONS do.
    """
    best = reading.best
    is_clear = best.is_known and best.confidence > _HIGH_CONFIDENCE
    return not is_clear or set(best.word) <= _REVERSIBLE_LETTERS


def _read_attempts(
    card_texts: list[CardText], attempts: list[_Attempt], reader: Reader
) -> dict[_Attempt, CardReading]:
    """Read the bold and faint copies of some cards' words, in one batch.

    Each attempt is an index into `card_texts`, and whether to turn that card upside down first.
    """
    strips = []
    for index, is_flipped in attempts:
        bold, faint = card_texts[index]
        strips.append(np.rot90(bold.strip, 2) if is_flipped else bold.strip)
        if faint:
            # The faint word is printed upside down, for the player opposite.
            strips.append(faint.strip if is_flipped else np.rot90(faint.strip, 2))
    words = iter(reader(strips))
    readings = {}
    for index, is_flipped in attempts:
        bold_word = next(words)
        faint_word = next(words) if card_texts[index].faint else NO_WORD
        readings[index, is_flipped] = CardReading(bold_word, faint_word)
    return readings


def decide_card(card_text: CardText, reading: CardReading) -> ScannedCard:
    """Settle on a card's word, or a blank, and on whether it is sure enough to need no check.

    Players are asked to check each word that is not sure. If the dictionary lacks the word, a less
    likely reading that it has (`known_rival`) is offered instead, unless the card's two copies of
    the word clearly agree.
    """
    best = reading.best
    rival = best.known_rival
    if not rival and not best.is_known:
        rival = reading.bold.known_rival
    is_beyond_doubt = reading.copies_agree and best.confidence > _HIGH_CONFIDENCE
    if rival and best.confidence > _LEAST_CONFIDENCE_FOR_A_RIVAL and not is_beyond_doubt:
        return ScannedCard(rival, is_sure=False)

    is_corroborated = best.is_known or reading.copies_agree
    least_confidence = _LOW_CONFIDENCE if is_corroborated else _FAIR_CONFIDENCE
    if best.confidence < least_confidence:
        return ScannedCard()
    if reading.copies_agree:
        return ScannedCard(best.word, _is_sure_of_agreed_word(card_text, best))
    return ScannedCard(best.word, _is_sure_of_bold_word_alone(card_text, reading))


def _is_sure_of_agreed_word(card_text: CardText, word: WordReading) -> bool:
    """Return whether a word that was read alike in a card's two copies needs no check by players.

    A word that the dictionary lacks must be clearer. If the photo's edge cuts both copies, they may
    agree and yet lack letters.
    """
    are_both_cut_off = all(printing and printing.is_cut_off for printing in card_text)
    least_confidence = _FAIR_CONFIDENCE if word.is_known else _HIGH_CONFIDENCE
    return not are_both_cut_off and word.confidence > least_confidence


def _is_sure_of_bold_word_alone(card_text: CardText, reading: CardReading) -> bool:
    """Return whether players need not check a word that its card's faint copy does not confirm.

    The bold word must be whole, clear and in the dictionary, with no good faint reading against it.
    """
    bold, faint = reading
    if reading.best is not bold or card_text.bold.is_cut_off:
        return False
    is_disputed = faint.confidence > (_FAIR_CONFIDENCE if faint.is_known else _HIGH_CONFIDENCE)
    is_clear = bold.is_known and bold.confidence > _HIGH_CONFIDENCE
    return is_clear and len(bold.word) >= _SHORTEST_UNCONFIRMED_WORD and not is_disputed
