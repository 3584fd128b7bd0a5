"""From what a player typed in the clue check to the ruling on their screen.

A game's `ClueCheck` names the fields to type in, and checks their texts against its rules.
`rule_on_clue` sums its findings up as one `RulingView`, which the templates draw.

`engine.clues` is imported only inside functions, here and in each game's check.py, because every
launch imports these files, and should not wait for code that only a typed clue needs.
"""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from engine.play.journal import Journal
from engine.text.catalogue import _

if TYPE_CHECKING:
    from engine.clues import Verdict


class CheckField(NamedTuple):
    """A field of the clue check. Every game's first one is named "clue"."""

    name: str
    label: str
    # The placeholder.
    example: str = ""
    # A secret field has a button that hides it, to show the ruling to the table.
    is_secret: bool = False
    # Closing the panel empties the other fields, but not this one.
    keeps_its_text: bool = False
    # A checkbox in place of a text.
    is_switch: bool = False
    # Enter records a legal clue. In other fields it moves on to the next.
    records_on_enter: bool = False


class CheckResult(NamedTuple):
    """What a game's rules make of the typed texts."""

    findings: list["Verdict"]
    # The fields to show now. The game's others are hidden.
    fields: list[CheckField]
    # By field, a short note on how its text was read, such as "3 words".
    field_notes: Mapping[str, str]
    # What the table does if the clue is illegal.
    advice_if_illegal: str = ""
    # Shows how a field was read, with buttons to correct that.
    reading_html: str = ""
    # Whether the clue has been played, so that the whole table knows its answer.
    is_revealed: bool = False


class ClueCheck(NamedTuple):
    """A game's part in the clue check. The journal is None where it is used outside a game."""

    # Lists every field that the check may come to need.
    all_fields: Callable[[Journal | None], list[CheckField]]
    # Applies the game's rules to the fields' texts, which it is given by name.
    check: Callable[[Mapping[str, str], Journal | None], CheckResult]
    # Draws the buttons that act on the clue in a game, such as Record. It is given the clue,
    # whether it is legal, the journal, and the seat or side that was chosen as its giver.
    draw_move_buttons: Callable[[str, bool, Journal, int | None], str]
    styles: tuple[str, ...] = ()


class RulingView(NamedTuple):
    """A ruling as form.html and ruling.html show it."""

    # "legal", "doubtful" or "illegal"; "partial" if no fault was found but some rules could not be
    # checked; "none" if no clue is typed.
    status: str
    # The status as a symbol and in words.
    sign: str
    heading: str
    # The clue in parts, each with whether it is at fault and so is highlighted.
    clue_parts: list[tuple[str, bool]]
    reasons: tuple[str, ...]
    # The reasons as the guessers may see them.
    public_reasons: tuple[str, ...]
    # A sentence for each rule that could not be checked.
    unchecked: tuple[str, ...]
    # What the table does next.
    advice: str
    # These four are the `CheckResult`'s.
    is_revealed: bool
    fields: dict[str, CheckField]
    field_notes: Mapping[str, str]
    reading_html: str
    move_buttons_html: str


def rule_on_clue(
    clue_check: ClueCheck,
    typed: Mapping[str, str],
    journal: Journal | None = None,
    giver: int | None = None,
) -> RulingView:
    """Check a typed clue by a game's rules, and return the ruling as the templates show it.

    `typed` has the text of each of the check's fields, by name. During a game there is a `journal`,
    and `giver` is the seat or side that gives the clue. The ruling then comes with buttons, such as
    Record, unless the clue has been played already.
    """
    from engine.clues import Ruling, verdict

    result = clue_check.check(typed, journal)
    # `unchecked` are the rules that cannot be applied until another field is filled in.
    overall, unchecked = verdict.combine_so_far(result.findings)
    is_legal = overall.ruling is Ruling.LEGAL

    clue = typed.get("clue", "")
    sign = ""
    if not any(character.isalnum() for character in clue):
        clue = ""
        status = "none"
        heading = ""
    elif is_legal and unchecked:
        status = "partial"
        heading = _("No fault so far")
    else:
        status = overall.ruling
        heading = verdict.ruling_heading(overall.ruling)
        sign = verdict.SIGNS[overall.ruling]

    move_buttons_html = ""
    if journal and not result.is_revealed:
        move_buttons_html = clue_check.draw_move_buttons(clue, is_legal, journal, giver)
    return RulingView(
        status=status,
        sign=sign,
        heading=heading,
        clue_parts=_split_at_faults(clue, overall.marks),
        reasons=overall.reasons,
        public_reasons=overall.reasons if result.is_revealed else _public_reasons(result.findings),
        unchecked=unchecked,
        advice=result.advice_if_illegal if status is Ruling.ILLEGAL else "",
        is_revealed=result.is_revealed,
        fields={field.name: field for field in result.fields},
        field_notes=result.field_notes,
        reading_html=result.reading_html,
        move_buttons_html=move_buttons_html,
    )


def _public_reasons(findings: list["Verdict"]) -> tuple[str, ...]:
    """Return why a clue is at fault, in words that do not give its secret answer away.

    These are the reasons that the guessers see, when a ruling is shown to them or on the TV.
    """
    from engine.clues import verdict

    public_findings = [verdict.hide_secrets(finding) for finding in findings]
    return verdict.combine_so_far(public_findings).verdict.reasons


def _split_at_faults(clue: str, faults: tuple[tuple[int, int], ...]) -> list[tuple[str, bool]]:
    """Cut a clue into (text, is_at_fault) parts, so that its ruling can highlight the faults.

    Each fault is a start and an end in the clue. "redwood 2" with the fault (3, 7) gives ("red",
    False), ("wood", True), (" 2", False).
    """
    parts = []
    position = 0
    for start, end in faults:
        parts.append((clue[position:start], False))
        parts.append((clue[start:end], True))
        position = end
    parts.append((clue[position:], False))
    return parts
