"""The result of reading a photo. The screens import this, so it needs no large package."""

from collections.abc import Sequence
from typing import NamedTuple

# For each place of a board that was given a quarter turn, the place that its card came from.
_QUARTER_TURN = [(4 - column) * 5 + row for row in range(5) for column in range(5)]
# So many words on the same places are no coincidence.
_FEWEST_MATCHES_FOR_SAME_BOARD = 4


class ScannedCard(NamedTuple):
    """The word that was read on one card, or "" if none was. Players check those not sure."""

    word: str = ""
    is_sure: bool = False


class Scan(NamedTuple):
    """The 25 cards that were read from a photo, row by row."""

    cards: tuple[ScannedCard, ...]
    # With no word in a whole outer row or column, the words could lie one step further over.
    is_place_guessed: bool = False

    def fit_to_board(self, words: Sequence[str]) -> "Scan":
        """Fit the scan of a second photo to the board in play, whose known `words` are given.

        The scan is rotated to match, and the known words replace its blank and unsure cards, such
        as those that are now covered. A scan of some other board is returned unchanged.
        """
        rotations = [self.cards]
        while len(rotations) < 4:
            rotations.append(tuple(rotations[-1][place] for place in _QUARTER_TURN))
        best_rotation = max(rotations, key=lambda cards: _count_matches(cards, words))
        if _count_matches(best_rotation, words) < _FEWEST_MATCHES_FOR_SAME_BOARD:
            return self
        merged = []
        for card, known_word in zip(best_rotation, words, strict=True):
            if known_word and not card.is_sure:
                merged.append(ScannedCard(known_word, is_sure=True))
            else:
                merged.append(card)
        return Scan(tuple(merged))


def _count_matches(cards: Sequence[ScannedCard], words: Sequence[str]) -> int:
    """Count the places where the scanned card has the word that the board is known to have.

    The count shows which way round a second photo of the board was taken.
    """
    pairs = zip(cards, words, strict=False)
    return sum(card.word == word.upper() for card, word in pairs if word)
