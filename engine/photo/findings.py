"""What a photo yields. Nothing here needs the large packages."""

from collections.abc import Sequence
from typing import NamedTuple

_QUARTER_TURN = [(4 - column) * 5 + row for row in range(5) for column in range(5)]
# So many words on the same places are no coincidence.
_SAME_BOARD = 4


class Card(NamedTuple):
    word: str = ""
    is_sure: bool = False


class Scan(NamedTuple):
    cards: tuple[Card, ...]
    # With no word in a whole outer row or column, the words could lie one step further over.
    is_place_guessed: bool = False

    def laid_over(self, words: Sequence[str]) -> "Scan":
        """For a second photo of a board in play: turned as `words` lie, which fill its blanks."""
        turns = [self.cards]
        while len(turns) < 4:
            turns.append(tuple(turns[-1][place] for place in _QUARTER_TURN))

        def matches(cards: tuple[Card, ...]) -> int:
            pairs = zip(cards, words, strict=False)
            return sum(bool(word) and card.word == word.upper() for card, word in pairs)

        best = max(turns, key=matches)
        if matches(best) < _SAME_BOARD:
            return self
        pairs = zip(best, words, strict=True)
        return Scan(
            tuple(Card(word, True) if word and not new.is_sure else new for new, word in pairs)
        )
