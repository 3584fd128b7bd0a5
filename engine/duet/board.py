"""The 5×5 grid: its words, and what lies on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from ..errors import IllegalMove
from ..players import names
from ..rules.states import replace
from ..text.catalogue import _
from .key import AGENT, ASSASSIN, BYSTANDER

# Cards are numbered from 0, row by row.
ROW = 5
CARDS = ROW * ROW
LONGEST_WORD = 40
# Persian and other scripts are spelt with these, though they print nothing.
_WITHOUT_JOINERS = dict.fromkeys(map(ord, "\u200c\u200d\xad"))


def turned_card(card: int, quarters: int) -> int:
    """Return a card's place (0 to 24, row by row) after so many clockwise quarter turns."""
    for _quarter in range(quarters % 4):
        row, column = divmod(card, ROW)
        card = column * ROW + (ROW - 1 - row)
    return card


def moved_grid(cells: Sequence[str], places: Sequence[int]) -> tuple[str, ...]:
    """Return a grid's cells rearranged, so that `cells[n]` comes to lie at `places[n]`."""
    in_new_order = sorted(zip(places, cells, strict=False))
    return tuple(cell for _place, cell in in_new_order)


def turned_grid(cells: Sequence[str], quarters: int) -> tuple[str, ...]:
    """Return the 5×5 grid's cells after so many clockwise quarter turns.

    That is the board as it is read from another side of the table.
    """
    return moved_grid(cells, [turned_card(card, quarters) for card in range(CARDS)])


def clean_word(word: str) -> str:
    """Return a card's or a clue's word with its spaces tidied, or refuse one that is no word."""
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
    is_printable = word.translate(_WITHOUT_JOINERS).isprintable()
    if "|" in word or not is_printable:  # A journal joins words with bars.
        raise IllegalMove(_("“{word}” holds a character that no word has.", word=word))
    return word


class Face(NamedTuple):
    """One card as everyone at the table sees it."""

    card: int
    label: str
    # The role of the tile that lies on it, or "".
    role: str
    is_covered: bool
    # The sides for which it is a bystander.
    marks: tuple[int, ...]


@dataclass(frozen=True)
class Board:
    """The cards on the table, as far as they are tracked."""

    # Empty if no words were typed in. Otherwise all 25, with "" for any that is unknown.
    words: tuple[str, ...] = ()
    # The cards that an agent covers.
    agents: frozenset[int] = frozenset()
    # (card, the side that guessed it and met a bystander)
    marks: frozenset[tuple[int, int]] = frozenset()
    # The card that lost the game.
    assassin: int | None = None

    def with_words(self, typed: Sequence[str]) -> Self:
        """Return the board with these words, or refuse them, naming every fault at once.

        A blank stands for an unknown word. If all 25 are blank, the board has no words at all.
        """
        words = tuple(clean_word(word) if str(word).strip() else "" for word in typed)
        faults = [fault for fault in (_wrong_count(words), _repeated_words(words)) if fault]
        if faults:
            raise IllegalMove(" ".join(faults))
        return replace(self, words=words if any(words) else ())

    def places_after_correction(self, words: Sequence[str]) -> tuple[int, ...]:
        """Return the place of each of this board's cards among a corrected list of its words.

        The tiles that lie on cards must follow them when the words are typed in again, perhaps from
        another side of the table. A card goes where its word now is. A blank or respelt card moves
        as its neighbours do.
        """
        if not self.words:
            return tuple(self.cards)
        old = _comparable(self.words)
        new = _comparable(words)
        quarters = _quarter_turns_between(old, new)
        places = _match_cards(turned_grid(old, quarters), new)
        return tuple(places[turned_card(card, quarters)] for card in self.cards)

    def word(self, card: int) -> str:
        """Return the card's word, or "" if it is unknown."""
        return self.words[card] if self.words else ""

    def label(self, card: int) -> str:
        """Return the card's word, or without one its column and row, such as C2."""
        return self.word(card) or f"{'ABCDE'[card % ROW]}{card // ROW + 1}"

    @property
    def cards(self) -> range:
        """The numbers of the board's cards: 0 to 24, row by row."""
        return range(CARDS)

    def shown_role(self, card: int) -> str:
        """Return what everyone can see a card to be: AGENT, ASSASSIN or BYSTANDER.

        Return "" for a card that is still in play, as a bystander is until both sides have met it.
        """
        if card in self.agents:
            return AGENT
        if card == self.assassin:
            return ASSASSIN
        return BYSTANDER if self.covered(card) else ""

    def marked_by(self, card: int) -> tuple[int, ...]:
        """Return the sides that have guessed this card and met a bystander."""
        return tuple(side for side in (0, 1) if (card, side) in self.marks)

    def covered(self, card: int) -> bool:
        """Whether a card is out of play: it was an agent, or a bystander for both sides."""
        return card in self.agents or ((card, 0) in self.marks and (card, 1) in self.marks)

    @property
    def faces(self) -> tuple[Face, ...]:
        """What a screen draws for each card: its label, its cover, and its bystander marks."""
        faces = []
        for card in self.cards:
            is_covered = self.covered(card)
            marks = () if is_covered else self.marked_by(card)
            faces.append(Face(card, self.label(card), self.shown_role(card), is_covered, marks))
        return tuple(faces)

    @property
    def visible(self) -> list[str]:
        """The words that can still be read on the table. A clue is checked against these."""
        return [word for card, word in enumerate(self.words) if word and not self.covered(card)]

    @property
    def blanks(self) -> list[int]:
        """The cards that are still in play but whose word is unknown, on a board with words.

        If there are any, the clue check asks the players to type in the missing words.
        """
        return [card for card, word in enumerate(self.words) if not word and not self.covered(card)]

    def require_guessable(self, card: int, side: int | None = None) -> None:
        """Refuse a card that does not exist, is covered, or was a bystander for this side."""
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
        """Return the board with this card covered as a found agent.

        A table that does not track its board names no card, and then nothing changes.
        """
        return self if card is None else replace(self, agents=self.agents | {card})

    def with_mark(self, card: int | None, side: int) -> Self:
        """Return the board, noting that this side guessed the card and met a bystander.

        A table that does not track its board names no card, and then nothing changes.
        """
        return self if card is None else replace(self, marks=self.marks | {(card, side)})


def _comparable(words: Sequence[str]) -> list[str]:
    """Return a board's words in a form that ignores letter case, and the dots on Russian's ё.

    This form finds a word that is on the board twice, and a card's word on a retyped board.
    """
    return [names.key(word).replace("ё", "е") for word in words]


def _wrong_count(words: Sequence[str]) -> str:
    """Return a complaint if there are not 25 words, and otherwise ""."""
    if len(words) == CARDS:
        return ""
    if len(words) > CARDS:
        complaint = _("The board needs {cards} words and has {words}: {gap} too many.")
    else:
        complaint = _("The board needs {cards} words and has {words}: {gap} too few.")
    return complaint.format(cards=CARDS, words=len(words), gap=abs(len(words) - CARDS))


def _repeated_words(words: Sequence[str]) -> str:
    """Return a complaint that names the words which occur twice, or "" if none does."""
    keys = _comparable(words)
    repeated_keys = dict.fromkeys(key for key in keys if key and keys.count(key) > 1)
    if not repeated_keys:
        return ""
    quoted = [f"“{words[keys.index(key)]}”" for key in repeated_keys]
    return _("On the board more than once: {words}.", words=names.join_names(quoted))


def _quarter_turns_between(old: Sequence[str], new: Sequence[str]) -> int:
    """Return how many quarter turns take the old grid of words to the new one.

    The words may have been typed in again from another side of the table. A rotation counts only if
    it puts more than half of the known words in their places, and otherwise the answer is 0.
    """
    matches = [_count_same_words(turned_grid(old, quarters), new) for quarters in range(4)]
    known_words = min(sum(map(bool, old)), sum(map(bool, new)))
    if 2 * max(matches) > known_words:
        return matches.index(max(matches))
    return 0


def _count_same_words(grid: Sequence[str], other: Sequence[str]) -> int:
    """Count the places at which two grids have the same word. Blanks do not count.

    The more there are, the likelier it is that a retyped board faces the same way as the old one.
    """
    return sum(bool(word) and word == twin for word, twin in zip(grid, other, strict=True))


def _match_cards(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """Return the place in a retyped grid of each card of the old grid, which faces the same way.

    A card whose word is in both grids goes to that word. A blank or respelt card has no word to
    follow, so it tries to shift by as many places as a neighbour did. The cards that are still left
    fill the free places in order.
    """
    places = {card: new.index(word) for card, word in enumerate(old) if word and word in new}
    shifts = {card: place - card for card, place in places.items()}
    free = [place for place in range(CARDS) if place not in places.values()]
    unmatched = [card for card in range(CARDS) if card not in places]
    left_over = []
    for card in unmatched:
        candidates = [place for place in _likely_places(card, shifts) if place in free]
        if candidates:
            places[card] = _prefer_alike_place(old[card], candidates, new)
            free.remove(places[card])
        else:
            left_over.append(card)
    places.update(zip(left_over, free, strict=True))
    return places


def _prefer_alike_place(old_word: str, candidates: list[int], new_words: Sequence[str]) -> int:
    """Choose a place in a retyped grid for a card whose old word is not in that grid.

    A blank card prefers a place that is still blank, and a respelt card a place that has a word.
    Failing that, it takes the first candidate.
    """
    for place in candidates:
        if bool(new_words[place]) == bool(old_word):
            return place
    return candidates[0]


def _likely_places(card: int, shifts: dict[int, int]) -> list[int]:
    """Return where a card may lie in a retyped grid that lacks its word, the likeliest first.

    `shifts` says how many places each recognised card has moved. This card may have moved as far as
    the nearest of them before it, or the nearest after it, or not at all.
    """
    shifts_before = [shift for other, shift in shifts.items() if other < card]
    shifts_after = [shift for other, shift in shifts.items() if other > card]
    return [card + shift for shift in (*shifts_before[-1:], *shifts_after[:1], 0)]
