"""The board's words while they are being edited, before they are accepted into the game.

The device stores them as JSON, and adds to that what the player types:

    {"words": [25 words], "unsure": [3], "typed": "sea, tea", "written": {"1": "team"}}

"typed" is the text of the whole board, and replaces the words. "written" is what was then typed
on single cards, by their place.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from engine.duet.board import CARDS, turned_card, turned_grid
from engine.duet.typed_board import split_board

from ...protocol import has_shape

if TYPE_CHECKING:
    from engine.photo.scan_result import Scan

_CARDS_IN_A_ROW = 5
_STORED_SHAPE = {
    "words": [str],
    "unsure": [int],
    "slides": bool,
    "typed": str,
    "written": {str: str},
}


@dataclass
class EditedBoard:
    """The 25 words in the editor, row by row, and what is doubtful about them."""

    words: list[str]
    # The places of the words that a photo left in doubt.
    unsure: set[int] = field(default_factory=set)
    # Whether a photo left it open where the words lie, so that they may be one row or column off.
    is_place_guessed: bool = False
    # The text that the words were split from, until they change in another way.
    typed_text: str | None = None
    # The words of that text beyond the 25th.
    spare_words: list[str] = field(default_factory=list)

    @staticmethod
    def restore(stored: dict[str, Any], game_words: Sequence[str]) -> "EditedBoard":
        """Rebuild the board editor's words from the JSON that the device stored.

        The device adds what the player types: "typed" is the whole board as one text, and "written"
        has single cards' words by their place. If nothing readable was stored, the editor has
        `game_words`, the words of the game's board.
        """
        if not has_shape(stored, _STORED_SHAPE) or len(stored.get("words", game_words)) != CARDS:
            stored = {}
        edited_board = EditedBoard(
            words=list(stored.get("words", game_words)),
            unsure={place for place in stored.get("unsure", ()) if 0 <= place < CARDS},
            is_place_guessed=stored.get("slides", False),
        )
        if "typed" in stored:
            edited_board._take_typed_text(stored["typed"])
        written = stored.get("written", {})
        for place in range(CARDS):
            if str(place) in written:
                edited_board._write_card(place, written[str(place)])
        return edited_board

    @staticmethod
    def from_scan(scan: "Scan") -> "EditedBoard":
        """Return the editor's words as they were read from a photo, with doubtful ones marked.

        If the reader had to guess where on the 5 × 5 grid the words lie, the editor lets the player
        shift them all by a row or a column.
        """
        words = [card.word for card in scan.cards]
        unsure = {place for place, card in enumerate(scan.cards) if card.word and not card.is_sure}
        return EditedBoard(words, unsure, is_place_guessed=scan.is_place_guessed)

    def _take_typed_text(self, text: str) -> None:
        """Replace the board's 25 words by those of a typed text, and keep any beyond them as spare.

        A word that the photo reader was unsure of stays marked, wherever it now lies.
        """
        doubtful_words = {self.words[place] for place in self.unsure}
        typed_words = split_board(text)
        padded = typed_words + [""] * CARDS
        self.words = padded[:CARDS]
        self.spare_words = typed_words[CARDS:]
        self.unsure = {place for place, word in enumerate(self.words) if word in doubtful_words}
        self.typed_text = text

    def _write_card(self, place: int, word: str) -> None:
        """Put a word that the player typed on one card of the board that is being edited.

        The card is no longer marked as a doubtful reading of a photo. The text that the whole board
        was typed as is dropped, since it no longer matches the cards.
        """
        self.words[place] = word.strip()
        self.unsure.discard(place)
        self.typed_text = None
        self.spare_words = []

    def to_json(self, game_words: Sequence[str]) -> dict[str, object]:
        """Return the board editor's words in the form that a device stores.

        If they are still `game_words`, the game's own, nothing is stored, so that the editor
        follows the game if its board changes.
        """
        if not self.typed_text and self.words == list(game_words):
            return {}
        stored = {
            "words": self.words,
            "unsure": sorted(self.unsure),
            "slides": self.is_place_guessed,
        }
        if self.typed_text is not None:
            stored["typed"] = self.typed_text
        return stored

    @property
    def text(self) -> str:
        """The board's words as one text to edit: as it was typed, or else a line for each row.

        A card without a word is "?". The text ends after the last word, ready for the next to be
        typed.
        """
        if self.typed_text is not None:
            return self.typed_text
        words = list(self.words)
        while words and not words[-1]:
            words.pop()
        text = ""
        for count, word in enumerate(words, start=1):
            ends_row = count % _CARDS_IN_A_ROW == 0
            text += word or "?"
            text += "\n" if ends_row else ", "
        return text

    @property
    def repeated_places(self) -> set[int]:
        """The places on the board whose word is on another card too, for the editor to flag."""
        words = [word.casefold() for word in self.words]
        return {place for place, word in enumerate(words) if word and words.count(word) > 1}

    def rotated(self) -> "EditedBoard":
        """Return the board's words after a quarter turn clockwise, for a photo from the side.

        A word that the photo reader was unsure of stays marked.
        """
        unsure = {turned_card(place, 1) for place in self.unsure}
        return EditedBoard(list(turned_grid(self.words, 1)), unsure, self.is_place_guessed)

    def shifted(self, right: int, down: int) -> "EditedBoard | None":
        """Return the board with every word moved so many places, or None if one would fall off.

        If a photo shows no word in an outer row or column, its words may have been placed one step
        off.
        """
        moved = EditedBoard([""] * CARDS, is_place_guessed=self.is_place_guessed)
        for place, word in enumerate(self.words):
            row = place // _CARDS_IN_A_ROW + down
            column = place % _CARDS_IN_A_ROW + right
            is_on_board = 0 <= row < _CARDS_IN_A_ROW and 0 <= column < _CARDS_IN_A_ROW
            if not is_on_board:
                if word:
                    return None
                continue
            new_place = row * _CARDS_IN_A_ROW + column
            moved.words[new_place] = word
            if place in self.unsure:
                moved.unsure.add(new_place)
        return moved
