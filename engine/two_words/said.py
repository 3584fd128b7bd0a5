"""A go's clue and quest, as the one text that its journal row holds: `clue|quest`."""

from ..errors import IllegalMove
from ..text.catalogue import _

LONGEST = 100


def joined(clue: str, quest: str) -> str:
    clue, quest = _clean(clue.replace("|", "/")), _clean(quest)
    return f"{clue}|{quest}" if quest else clue


def parted(said: str) -> tuple[str, str]:
    clue, _bar, quest = said.partition("|")
    return clue.strip(), quest.strip()


def _clean(typed: str) -> str:
    text = " ".join("".join(" " if c < " " else c for c in typed).split())
    if len(text) > LONGEST:
        refusal = _("“{start}…” is too long: {most} characters at most.")
        raise IllegalMove(refusal.format(start=text[:20], most=LONGEST))
    return text
