"""A go's clue and quest, as the one text that its journal row holds: "hidden bombs|Minesweeper"."""

from ..errors import IllegalMove
from ..text.catalogue import _

# The most characters that a clue or a quest may have.
LONGEST_TEXT = 100


def join_clue_and_quest(clue: str, quest: str) -> str:
    """Tidy a typed clue and quest, and join them for the journal: "hidden bombs|Minesweeper".

    A bar in the clue becomes a slash, since the first bar is where the text is split again.
    """
    clue = _clean(clue.replace("|", "/"))
    quest = _clean(quest)
    return f"{clue}|{quest}" if quest else clue


def split_clue_and_quest(text: str) -> tuple[str, str]:
    """Split "hidden bombs|Minesweeper" into its clue and its quest. Either may be empty."""
    clue, _bar, quest = text.partition("|")
    return clue.strip(), quest.strip()


def _clean(typed: str) -> str:
    """Return typed text on one line, with single spaces, or refuse it if it is too long."""
    without_controls = "".join(" " if character < " " else character for character in typed)
    text = " ".join(without_controls.split())
    if len(text) > LONGEST_TEXT:
        refusal = _("“{start}…” is too long: {most} characters at most.")
        raise IllegalMove(refusal.format(start=text[:20], most=LONGEST_TEXT))
    return text
