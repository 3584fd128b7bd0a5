"""The editor of Duet's board: a photo or typing fills a grid, which is corrected and accepted.

None of it changes a game. Accepting hands the client a tap to send.
"""

from engine import duet
from engine.duet.board import CARDS, Board
from engine.errors import BadFile, IllegalMove
from engine.photo import limits
from engine.play.games import title_of
from engine.play.journal import Journal
from engine.text.catalogue import _, language, listed, ngettext

from ...asking import Answer, Host, Request
from ...templates import render
from .sketch import Sketch

_SLIDES = {"left": (-1, 0), "up": (0, -1), "down": (0, 1), "right": (1, 0)}
_SPARE_WORDS_NAMED = 3


def game_of(journal: Journal) -> duet.Game:
    if not isinstance(journal.game, duet.Game):
        raise BadFile(_("This page is for a game of {title}.", title=title_of("duet")))
    return journal.game


def at_first(journal: Journal, host: Host) -> str:
    return _Editor(Request(), host, journal).drawn()


def answer(request: Request, host: Host) -> Answer:
    editor = _Editor(request, host, request.journal(host))
    try:
        if request.upload is not None and host.has_computer:
            editor.read(request.upload)
        for act in request.acts:
            editor.act(act.get("act", ""))
    except (IllegalMove, BadFile) as refusal:
        editor.refusal = str(refusal)
    return {"html": editor.drawn(), "kept": editor.to_keep(), **editor.accepted}


class _Editor:
    def __init__(self, request: Request, host: Host, journal: Journal) -> None:
        self.reader, self.board = host.photo_reader, game_of(journal).board
        self.has_computer = host.has_computer
        self.mode, self.place = request.typed.get("mode", "grid"), request.typed.get("place")
        self.saved = list(self.board.words) or [""] * CARDS
        kept = dict(request.kept)
        self.discarded = kept.pop("discarded", None)
        self.sketch = Sketch.of(kept, self.saved)
        self.refusal = ""
        self.accepted: Answer = {}

    def read(self, photo: bytes) -> None:
        if not self.reader:
            raise BadFile(limits.how_to_get_extra())
        scan = self.reader.scan(photo, language())
        self.sketch = Sketch.of_scan(scan.laid_over(self.board.words))

    def act(self, act: str) -> None:
        if act == "warm" and self.reader:
            self.reader.warm_up()
        elif act == "turn":
            self.sketch = self.sketch.turned()
        elif act in _SLIDES:
            self.sketch = self.sketch.slid(*_SLIDES[act]) or self.sketch
        elif act == "discard":
            self.discarded, self.sketch = self.sketch.to_keep(self.saved), Sketch(self.saved)
        elif act == "restore" and isinstance(self.discarded, dict):
            self.sketch = Sketch.of(self.discarded, self.saved)
        elif act == "accept" and not self.sketch.spare:
            words = list(Board().with_words(self.sketch.words).words)
            tap = {"do": "words", "words": words} if words != self.saved else None
            self.accepted = {"send": {"tap": tap, "name": _("The board")}}
            self.discarded, self.sketch = None, Sketch(self.saved)

    def to_keep(self) -> dict[str, object]:
        kept = self.sketch.to_keep(self.saved)
        return kept or ({"discarded": self.discarded} if self.discarded else {})

    def drawn(self) -> str:
        sketch, kept = self.sketch, self.to_keep()
        is_bare = self.mode == "grid" and not any(sketch.words) and "words" not in kept
        places = self.board.places_in(sketch.words)
        return render(
            "games/duet/editor.html",
            sketch=sketch,
            covered={places[n] for n in range(CARDS) if self.board.covered(n)},
            mode="start" if is_bare else self.mode,
            edited=self.place if self.mode == "card" else None,
            kept=kept,
            fault=self.refusal or _excess(sketch.spare),
            slides=[way for way, by in _SLIDES.items() if sketch.slides and sketch.slid(*by)],
            reads_photos=bool(self.reader),
            missing=limits.how_to_get_extra() if self.has_computer and not self.reader else "",
            largest_file=limits.LARGEST_FILE,
            too_heavy=limits.PhotoRefused(limits.Cause.HEAVY_FILE),
        ).strip()


def _excess(spare: list[str]) -> str:
    if not spare:
        return ""
    return ngettext(
        "{n} word too many, starting with {words}. "
        "If a card has two words, put commas between the cards of its row.",
        "{n} words too many, starting with {words}. "
        "If a card has two words, put commas between the cards of its row.",
        len(spare),
        words=listed(f"“{word[:20] or '?'}”" for word in spare[:_SPARE_WORDS_NAMED]),
    )
