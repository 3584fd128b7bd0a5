"""What a game's check.py gives the panel, and the ruling that is drawn from it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from engine.play.journal import Journal
from engine.text.catalogue import _

from ..games import part

if TYPE_CHECKING:
    from engine.clues import Verdict


@dataclass(frozen=True)
class Field:
    """Every game's first field is named "clue". Closing the panel empties all but the `kept`."""

    name: str
    label: str
    example: str = ""
    is_secret: bool = False
    kept: bool = False
    is_switch: bool = False
    # Enter in it records a legal clue, where in other fields it moves on.
    records: bool = False


@dataclass(frozen=True)
class Hearing:
    """`fields` are the ones to show now, and `beside` is what was read in each of them.

    `if_illegal` says what the table does then, and `reading` is HTML that mends what was read.
    """

    findings: list["Verdict"]
    fields: list[Field]
    beside: Mapping[str, str]
    if_illegal: str = ""
    reading: str = ""
    # The clue has been played, and all at the table know what it was for.
    is_revealed: bool = False


@dataclass(frozen=True)
class Heard:
    """What form.html and ruling.html show."""

    # A `Ruling`, or "none" without a clue, or "partial" if some rules could not be checked.
    ruling: str
    sign: str
    heading: str
    # The clue in stretches, and whether each offends.
    clue: list[tuple[str, bool]]
    reasons: tuple[str, ...]
    # The reasons as the guessers may see them.
    public_reasons: tuple[str, ...]
    unchecked: tuple[str, ...]
    # What the table does next.
    next: str
    is_revealed: bool
    fields: dict[str, Field]
    beside: Mapping[str, str]
    # Both are HTML.
    reading: str
    moves: str


class GameCheck(Protocol):
    """A game's check.py. It imports `engine.clues` only when it judges, to spare the launch."""

    def fields(self, journal: Journal | None) -> list[Field]:
        """All that may come to be needed."""

    def hear(self, typed: Mapping[str, str], journal: Journal | None) -> Hearing: ...

    def moves(self, clue: str, is_legal: bool, journal: Journal, choice: int | None) -> str:
        """The HTML of what the table can do about the clue."""


def check_of(kind: str) -> GameCheck:
    check: GameCheck = part(kind, "check")
    return check


def heard(
    kind: str, typed: Mapping[str, str], journal: Journal | None, choice: int | None
) -> Heard:
    """Rule on what was typed."""
    from engine.clues import Ruling, verdict

    check, clue = check_of(kind), typed.get("clue", "")
    hearing = check.hear(typed, journal)
    judged, unchecked = verdict.so_far(hearing.findings)
    is_legal = judged.ruling is Ruling.LEGAL
    sign = ""
    if not any(map(str.isalnum, clue)):
        ruling, heading, clue = "none", "", ""
    elif is_legal and unchecked:
        ruling, heading = "partial", _("No fault so far")
    else:
        ruling, heading = judged.ruling, verdict.name_of(judged.ruling)
        sign = verdict.SIGNS[judged.ruling]
    if hearing.is_revealed:
        public_reasons = judged.reasons
    else:
        public_reasons = verdict.so_far(map(verdict.in_public, hearing.findings)).verdict.reasons
    moves = ""
    if journal and not hearing.is_revealed:
        moves = check.moves(clue, is_legal, journal, choice)
    return Heard(
        ruling=ruling,
        sign=sign,
        heading=heading,
        clue=list(_stretches(clue, judged.marks)),
        reasons=judged.reasons,
        public_reasons=public_reasons,
        unchecked=unchecked,
        next=hearing.if_illegal if ruling is Ruling.ILLEGAL else "",
        is_revealed=hearing.is_revealed,
        fields={field.name: field for field in hearing.fields},
        beside=hearing.beside,
        reading=hearing.reading,
        moves=moves,
    )


def _stretches(clue: str, marks: tuple[tuple[int, int], ...]) -> Iterator[tuple[str, bool]]:
    """The clue in stretches, and whether each offends."""
    done = 0
    for start, end in marks:
        yield clue[done:start], False
        yield clue[start:end], True
        done = end
    yield clue[done:], False
