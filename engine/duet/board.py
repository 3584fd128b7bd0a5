"""The 5×5 grid: its words, and what lies on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from ..errors import IllegalMove
from ..players import names
from ..rules.states import replace
from ..text.catalogue import _
from .key import AGENT, ASSASSIN, BYSTANDER

CARDS = 25
LONGEST_WORD = 40
# Persian and other scripts are spelt with these, though they print nothing.
_JOINERS = dict.fromkeys(map(ord, "\u200c\u200d\xad"))


def turned_card(card: int, quarters: int) -> int:
    """Where a card lies after so many quarter turns clockwise."""
    for _quarter in range(quarters % 4):
        card = card % 5 * 5 + 4 - card // 5
    return card


def moved_grid(cells: Sequence[str], places: Sequence[int]) -> tuple[str, ...]:
    """`places` says where each cell goes."""
    return tuple(cell for _place, cell in sorted(zip(places, cells, strict=False)))


def turned_grid(cells: Sequence[str], quarters: int) -> tuple[str, ...]:
    return moved_grid(cells, [turned_card(card, quarters) for card in range(CARDS)])


def _keys(words: Sequence[str]) -> list[str]:
    return [names.key(word).replace("ё", "е") for word in words]


def clean_word(word: str) -> str:
    word = " ".join(str(word).split())
    if not word:
        raise IllegalMove(_("A word cannot be empty."))
    if len(word) > LONGEST_WORD:
        raise IllegalMove(
            _(
                "“{start}…” is too long: {most} characters at most.",
                start=word[:20],
                most=LONGEST_WORD,
            )
        )
    if "|" in word or not word.translate(_JOINERS).isprintable():
        raise IllegalMove(_("“{word}” holds a character that no word has.", word=word))
    return word


class Face(NamedTuple):
    card: int
    label: str
    role: str
    is_covered: bool
    # The sides for which it is a bystander.
    marks: tuple[int, ...]


@dataclass(frozen=True)
class Board:
    words: tuple[str, ...] = ()
    agents: frozenset[int] = frozenset()
    # (card, the side that guessed it and met a bystander)
    marks: frozenset[tuple[int, int]] = frozenset()
    assassin: int | None = None

    def with_words(self, typed: Sequence[str]) -> Self:
        words = tuple(clean_word(word) if str(word).strip() else "" for word in typed)
        keys = _keys(words)
        twice = dict.fromkeys(f"“{words[keys.index(k)]}”" for k in keys if k and keys.count(k) > 1)
        faults = []
        if len(words) != CARDS:
            gap = len(words) - CARDS
            fault = (
                _("The board needs {cards} words and has {words}: {gap} too many.")
                if gap > 0
                else _("The board needs {cards} words and has {words}: {gap} too few.")
            )
            faults.append(fault.format(cards=CARDS, words=len(words), gap=abs(gap)))
        if twice:
            faults.append(_("On the board more than once: {words}.", words=names.listed(twice)))
        if faults:
            raise IllegalMove(" ".join(faults))
        return replace(self, words=words if any(words) else ())

    def places_in(self, words: Sequence[str]) -> tuple[int, ...]:
        """Where each card lies among these words.

        It follows its word. A blank or respelt card moves as its neighbours do.
        """
        if not self.words:
            return tuple(self.cards)
        new = _keys(words)
        turns = [turned_grid(_keys(self.words), quarters) for quarters in range(4)]
        alike = [sum(bool(a) and a == b for a, b in zip(t, new, strict=True)) for t in turns]
        fewest = min(sum(map(bool, self.words)), sum(map(bool, new)))
        quarters = alike.index(max(alike)) if 2 * max(alike) > fewest else 0
        old = turns[quarters]
        places = {card: new.index(word) for card, word in enumerate(old) if word and word in new}
        steps = {card: place - card for card, place in places.items()}
        free = [place for place in self.cards if place not in places.values()]
        for card in (card for card in self.cards if card not in steps):
            before = [steps[other] for other in steps if other < card][-1:]
            after = [steps[other] for other in steps if other > card][:1]
            if near := [card + step for step in (*before, *after, 0) if card + step in free]:
                places[card] = next((n for n in near if bool(new[n]) == bool(old[card])), near[0])
                free.remove(places[card])
        places |= zip([card for card in self.cards if card not in places], free, strict=True)
        return tuple(places[turned_card(card, quarters)] for card in self.cards)

    def label(self, card: int) -> str:
        """The card's word, or without one its column and row, such as C2."""
        return (self.words[card] if self.words else "") or f"{'ABCDE'[card % 5]}{card // 5 + 1}"

    @property
    def cards(self) -> range:
        return range(CARDS)

    def shown_role(self, card: int) -> str:
        """What lies on the card for all to see, if anything."""
        if card in self.agents:
            return AGENT
        return ASSASSIN if card == self.assassin else BYSTANDER if self.covered(card) else ""

    def marked_by(self, card: int) -> tuple[int, ...]:
        return tuple(side for side in (0, 1) if (card, side) in self.marks)

    def covered(self, card: int) -> bool:
        return card in self.agents or ((card, 0) in self.marks and (card, 1) in self.marks)

    @property
    def faces(self) -> tuple[Face, ...]:
        """Each card as all at the table see it."""
        faces = []
        for card in self.cards:
            is_covered = self.covered(card)
            marks = () if is_covered else self.marked_by(card)
            faces.append(Face(card, self.label(card), self.shown_role(card), is_covered, marks))
        return tuple(faces)

    @property
    def visible(self) -> list[str]:
        return [word for card, word in enumerate(self.words) if word and not self.covered(card)]

    @property
    def blanks(self) -> list[int]:
        """The cards with no word and no cover."""
        return [card for card, word in enumerate(self.words) if not word and not self.covered(card)]

    def require_open(self, card: int, side: int | None = None) -> None:
        if type(card) is not int or not 0 <= card < CARDS:
            raise IllegalMove(
                _("There is no card {card}: they run from 0 to {last}.", card=card, last=CARDS - 1)
            )
        if self.covered(card):
            raise IllegalMove(_("{word} is already covered.", word=self.label(card)))
        if (card, side) in self.marks:
            raise IllegalMove(
                _("This side has already met a bystander on {word}.", word=self.label(card))
            )

    def with_agent(self, card: int | None) -> Self:
        return self if card is None else replace(self, agents=self.agents | {card})

    def with_mark(self, card: int | None, side: int) -> Self:
        return self if card is None else replace(self, marks=self.marks | {(card, side)})
