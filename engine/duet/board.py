"""The 5×5 grid: its words, and what lies on them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from .. import names
from ..errors import IllegalMove

CARDS = 25
LONGEST_WORD = 40


def clean_word(word: str) -> str:
    word = " ".join(str(word).split())
    if not word:
        raise IllegalMove("A word cannot be empty.")
    if len(word) > LONGEST_WORD:
        raise IllegalMove(f"“{word[:20]}…” is too long: {LONGEST_WORD} characters at most.")
    if "|" in word or not word.isprintable():
        raise IllegalMove(f"“{word}” holds a character that no word has.")
    return word


@dataclass(frozen=True)
class Board:
    words: tuple[str, ...] = ()
    agents: frozenset[int] = frozenset()
    # (card, the side that guessed it and met a bystander)
    marks: frozenset[tuple[int, int]] = frozenset()
    assassin: int | None = None

    def with_words(self, typed: Sequence[str]) -> Self:
        words = tuple(map(clean_word, typed))
        keys = [names.key(word).replace("ё", "е") for word in words]
        twice = dict.fromkeys(f"“{words[keys.index(k)]}”" for k in keys if keys.count(k) > 1)
        faults = []
        if len(words) != CARDS:
            gap = len(words) - CARDS
            faults.append(
                f"The board needs {CARDS} words and has {len(words)}: "
                f"{abs(gap)} too {'many' if gap > 0 else 'few'}."
            )
        if twice:
            faults.append(f"On the board more than once: {names.listed(twice)}.")
        if faults:
            raise IllegalMove(" ".join(faults))
        return replace(self, words=words)

    def label(self, card: int) -> str:
        """The card's word, or without words its column and row, such as C2."""
        return self.words[card] if self.words else f"{'ABCDE'[card % 5]}{card // 5 + 1}"

    def marked_by(self, card: int) -> tuple[int, ...]:
        return tuple(side for side in (0, 1) if (card, side) in self.marks)

    def covered(self, card: int) -> bool:
        return card in self.agents or len(self.marked_by(card)) == 2

    @property
    def visible(self) -> list[str]:
        return [word for card, word in enumerate(self.words) if not self.covered(card)]

    def require_open(self, card: int, side: int | None = None) -> None:
        if type(card) is not int or not 0 <= card < CARDS:
            raise IllegalMove(f"There is no card {card}: they run from 0 to {CARDS - 1}.")
        if self.covered(card):
            raise IllegalMove(f"{self.label(card)} is already covered.")
        if (card, side) in self.marks:
            raise IllegalMove(f"This side has already met a bystander on {self.label(card)}.")

    def with_agent(self, card: int | None) -> Self:
        return self if card is None else replace(self, agents=self.agents | {card})

    def with_mark(self, card: int | None, side: int) -> Self:
        return self if card is None else replace(self, marks=self.marks | {(card, side)})
