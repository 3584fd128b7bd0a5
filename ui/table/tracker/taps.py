"""From what a button sends to a move. Buttons name seats and sides by number."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from engine.editing import edits
from engine.errors import IllegalMove, StaleTap
from engine.play import remarks
from engine.play.games import kind_of
from engine.play.journal import Abandon, Action, Journal, Note, Redo, Rename, Star, Undo
from engine.players import names
from engine.text.catalogue import _
from engine.who_plays import players

from ..asking import Tap, not_understood
from ..games import part

Item = TypeVar("Item")
_ANY_GAME: dict[str, Action] = {"undo": Undo(), "redo": Redo(), "abandon": Abandon()}


def action_of(tap: Tap, journal: Journal, home: Path) -> Action:
    game = journal.game
    try:
        if tap["do"] in _ANY_GAME:
            return _ANY_GAME[tap["do"]]
        if tap["do"] == "rename":
            old = numbered(game.players, tap["seat"])
            return Rename(old, _as_known(tap["text"], home, unless=old))
        if tap["do"] == "note":
            edits.check_note(note := " ".join(typed(tap["text"]).replace("\0", " ").split()))
            return Note(note)
        if tap["do"] == "star":
            return _star(tap, journal)
        if tap["do"] == "join" and "text" in tap:
            tap = tap | {"text": _as_known(tap["text"], home)}
            _require_one_name(tap["text"], [*players.in_order(home), *game.players])
        tap = tap | {"waited": tap["seen"] < journal.position}
        action: Action = part(kind_of(game).name, "taps").action_of(tap, game)
    except (LookupError, TypeError):
        raise not_understood() from None
    return action


def numbered(items: Sequence[Item], number: object) -> Item:
    if type(number) is not int or number < 0:
        raise TypeError(number)
    return items[number]


def typed(text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(text)
    return text


def _star(tap: Tap, journal: Journal) -> Star:
    if "clue" not in tap:
        return Star()
    for clue in remarks.clues(journal):
        if (clue.number, clue.text) == (tap["number"], tap["clue"]):
            return Star(clue.number, clue.text)
    raise StaleTap(_("Another screen moved first, so that tap was not counted."))


def _require_one_name(text: str, known: list[str]) -> None:
    if len(several := names.in_list(text, known)) > 1:
        refusal = _("{players}: players join one at a time. Type the first name alone.")
        raise IllegalMove(refusal.format(players=names.listed(several)))


def _as_known(text: str, home: Path, unless: str = "") -> str:
    """A typed name takes the spelling that the history has, so that it is the same player."""
    name = names.typed(text)
    alike = (old for old in players.in_order(home) if names.key(old) == names.key(name))
    return next((old for old in alike if old != unless), name)
