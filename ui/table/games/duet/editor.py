"""The editor of Duet's board: a photo or typing fills a grid, which is corrected and accepted.

It is a panel over the tracker, and changes no game by itself. The words in progress are an
`EditedBoard`, which the device stores. Accept hands the client a tap, which it sends like any
other.
"""

from engine import duet
from engine.duet.board import CARDS, Board
from engine.errors import BadFile, IllegalMove
from engine.photo import limits
from engine.play.games import game_title
from engine.play.journal import Journal
from engine.text.catalogue import _, format_list, language, ngettext

from ...protocol import Answer, Host, Request
from ...templates import render
from .edited_board import EditedBoard

# How far each arrow moves the words, to the right and down.
_STEP_BY_ARROW = {"left": (-1, 0), "up": (0, -1), "down": (0, 1), "right": (1, 0)}
_MOST_SPARE_WORDS_QUOTED = 3


def draw_unedited(journal: Journal, host: Host) -> str:
    """Draw the editor of Duet's board with the game's own words, before any edit.

    This HTML is sent in the tracker's frame, so that the panel can open without a request.
    """
    return _BoardEditor(Request(), host, journal).draw()


def answer(request: Request, host: Host) -> Answer:
    """Answer the editor of Duet's board: read any photo, apply the pressed buttons, and draw it.

    The game is not changed here. The device stores the edited words, and after Accept it is handed
    a tap to send.
    """
    editor = _BoardEditor(request, host, request.open_journal(host))
    refusal_text = ""
    try:
        if request.upload is not None and host.has_computer:
            editor.read_photo(request.upload)
        for button in request.pressed_buttons:
            editor.press(button.get("act", ""))
    except (IllegalMove, BadFile) as refusal:
        refusal_text = str(refusal)
    editor_answer: Answer = {"html": editor.draw(refusal_text), "kept": editor.to_json()}
    if editor.accepted_tap:
        editor_answer["send"] = editor.accepted_tap
    return editor_answer


class _BoardEditor:
    """One request to the editor, from the words that the device stored to the answer."""

    def __init__(self, request: Request, host: Host, journal: Journal) -> None:
        """Restore the editor of a Duet's board from what the device sent.

        Edits change only a working copy of the 25 words. The game gets them on Accept.
        """
        if not isinstance(journal.game, duet.Game):
            raise BadFile(_("This page is for a game of {title}.", title=game_title("duet")))
        self._host = host
        self._game_board = journal.game.board
        self._game_words = list(self._game_board.words) or [""] * CARDS
        # What the player is doing: looking at the "grid", "typing" it all, or editing one "card".
        self._mode = request.typed.get("mode", "grid")
        self._edited_place = request.typed.get("place") if self._mode == "card" else None
        stored = dict(request.device_storage)
        # The words that Discard last threw away, as JSON, so that they can be brought back.
        self._discarded = stored.pop("discarded", None)
        self._edited_board = EditedBoard.restore(stored, self._game_words)
        # After Accept, the tap that the client is to send, and what to call it if it is refused.
        self.accepted_tap: dict[str, object] | None = None

    def read_photo(self, photo: bytes) -> None:
        """Replace the words in the editor by those on a photo of the board.

        If the game has a board already, the photo's words are fitted to it.
        """
        if not self._host.photo_reader:
            raise BadFile(limits.how_to_get_extra())
        scan = self._host.photo_reader.scan(photo, language())
        self._edited_board = EditedBoard.from_scan(scan.fit_to_board(self._game_board.words))

    def press(self, button: str) -> None:
        """Do what a button of the board's editor asks. One that does not apply now does nothing."""
        if button == "warm" and self._host.photo_reader:
            self._host.photo_reader.warm_up()  # The client asks for this when a photo is likely.
        elif button == "turn":  # Rotate the board, for a photo that was taken from the side.
            self._edited_board = self._edited_board.rotated()
        elif button in _STEP_BY_ARROW:
            right, down = _STEP_BY_ARROW[button]
            self._edited_board = self._edited_board.shifted(right, down) or self._edited_board
        elif button == "discard":
            self._discarded = self._edited_board.to_json(self._game_words)
            self._edited_board = EditedBoard(self._game_words)
        elif button == "restore" and isinstance(self._discarded, dict):
            self._edited_board = EditedBoard.restore(self._discarded, self._game_words)
        elif button == "accept" and not self._edited_board.spare_words:  # Not with over 25 words.
            self._accept()

    def _accept(self) -> None:
        """Prepare the tap that gives the game the edited words as its board, and clear the editor.

        The editor writes to no journal. It hands `accepted_tap` to the client, which sends it to
        the tracker like any other tap, or sends nothing if the words are unchanged. Raises
        IllegalMove if the words are not a valid board.
        """
        checked_board = Board().with_words(self._edited_board.words)
        words = list(checked_board.words)
        tap = {"do": "words", "words": words} if words != self._game_words else None
        self.accepted_tap = {"tap": tap, "name": _("The board")}
        self._discarded = None
        self._edited_board = EditedBoard(self._game_words)

    def to_json(self) -> dict[str, object]:
        """Return what the device is to store for the board's editor: the words, if edited.

        After Discard it stores the discarded words instead, so that a button can bring them back.
        """
        changed_words = self._edited_board.to_json(self._game_words)
        if changed_words:
            return changed_words
        if self._discarded:
            return {"discarded": self._discarded}
        return {}

    def draw(self, refusal: str = "") -> str:
        """Draw the editor of Duet's board, with `refusal` as its error message, if there is one.

        With no words and no edits, it shows only the ways to begin: a photo, or typing.
        """
        edited_board = self._edited_board
        stored = self.to_json()
        has_changes = "words" in stored
        is_empty = self._mode == "grid" and not any(edited_board.words) and not has_changes
        # A covered card stays covered wherever the edit has moved its word.
        place_by_card = self._game_board.places_after_correction(edited_board.words)
        lacks_photo_extra = self._host.has_computer and not self._host.photo_reader
        html = render(
            "games/duet/editor.html",
            edited_board=edited_board,
            covered={
                place_by_card[card] for card in range(CARDS) if self._game_board.covered(card)
            },
            mode="start" if is_empty else self._mode,
            edited=self._edited_place,
            has_changes=has_changes,
            has_discarded="discarded" in stored,
            fault=refusal or _describe_spare_words(edited_board.spare_words),
            arrows=self._possible_arrows(),
            reads_photos=bool(self._host.photo_reader),
            how_to_get_photos=limits.how_to_get_extra() if lacks_photo_extra else "",
            largest_file=limits.LARGEST_FILE,
            too_heavy=limits.PhotoRefused(limits.RefusalCause.HEAVY_FILE),
        )
        return html.strip()

    def _possible_arrows(self) -> list[str]:
        """List the arrow buttons to show, such as "left", each of which shifts all words one place.

        If a photo misses an outer row or column, the words may have been placed one step off. Only
        then are there arrows, and only those that would push no word off the board.
        """
        if not self._edited_board.is_place_guessed:
            return []
        return [
            arrow for arrow, step in _STEP_BY_ARROW.items() if self._edited_board.shifted(*step)
        ]


def _describe_spare_words(spare_words: list[str]) -> str:
    """Tell the player that they typed more than 25 words, or return "" if they did not."""
    if not spare_words:
        return ""
    quoted = [f"“{word[:20] or '?'}”" for word in spare_words[:_MOST_SPARE_WORDS_QUOTED]]
    return ngettext(
        "{n} word too many, starting with {words}. "
        "If a card has two words, put commas between the cards of its row.",
        "{n} words too many, starting with {words}. "
        "If a card has two words, put commas between the cards of its row.",
        len(spare_words),
        words=format_list(quoted),
    )
