"""From a tracker's tap to the action that it stands for.

The taps that every game has, such as Undo and Rename, are parsed here. The others go to the game's
own `Tracker.parse_tap`. A tap names a player or a side by its number, such as {"seat": 2}.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

from engine.editing import edits
from engine.errors import IllegalMove, StaleTap
from engine.play import starred_clue
from engine.play.journal import Abandon, Action, Journal, Note, Redo, Rename, Star, Undo
from engine.players import names
from engine.text.catalogue import _
from engine.who_plays import players

from ..game_screens import Tracker
from ..protocol import Tap, not_understood

Item = TypeVar("Item")


def parse_tap(tap: Tap, journal: Journal, home: Path, tracker: Tracker[Any]) -> Action:
    """Return the action that a tap on the tracker asks for. Raises IllegalMove if it is malformed.

    The taps that every game has are parsed here, and the rest by the game's own `tracker`.
    """
    game = journal.game
    try:
        match tap["do"]:
            case "undo":
                return Undo()
            case "redo":
                return Redo()
            case "abandon":
                return Abandon()
            case "rename":
                old_name = item_at(game.players, tap["seat"])
                return Rename(old_name, _known_spelling(tap["text"], home, other_than=old_name))
            case "note":
                return _parse_note(tap)
            case "star":
                return _parse_star(tap, journal)
        return tracker.parse_tap(_prepare_for_game(tap, journal, home), game)
    except (LookupError, TypeError):
        raise not_understood() from None


def item_at(items: Sequence[Item], index: object) -> Item:
    """Return `items[index]` for an index that came in a tap, and so may be anything.

    Raises TypeError or IndexError for a bad one, which `parse_tap` turns into a refusal.
    """
    if type(index) is not int or index < 0:
        raise TypeError(index)
    return items[index]


def require_text(value: object) -> str:
    """Return a part of a tap if it is a string. `parse_tap` turns the TypeError into a refusal."""
    if not isinstance(value, str):
        raise TypeError(value)
    return value


def _prepare_for_game(tap: Tap, journal: Journal, home: Path) -> Tap:
    """Add to a tap what the game's own parser needs, but cannot work out from the game's state.

    A player who joins gets their name as the history spells it. And "waited" is True if the game
    has moved on from the position that the tap's screen showed, its "seen". Two Words then checks
    that the tap is still about the right go.
    """
    if tap["do"] == "join" and "text" in tap:
        newcomer = _known_spelling(tap["text"], home)
        _require_one_name(newcomer, [*players.list_players(home), *journal.game.players])
        tap = tap | {"text": newcomer}
    return tap | {"waited": tap["seen"] < journal.position}


def _parse_note(tap: Tap) -> Note:
    """Return the note on a game that is typed in a tap, tidied into one line.

    A note that the history would not take is refused now, before it gets into the journal.
    """
    words = require_text(tap["text"]).replace("\0", " ").split()
    note = " ".join(words)
    edits.check_note(note)
    return Note(note)


def _parse_star(tap: Tap, journal: Journal) -> Star:
    """Return the action that marks the tapped clue as the game's best, with a star.

    A tap that names no clue takes the star away. Raises StaleTap if the clue has been changed or
    undone since the screen showed it.
    """
    if "clue" not in tap:
        return Star()
    for clue in starred_clue.given_clues(journal):
        if clue.number == tap["number"] and clue.text == tap["clue"]:
            return Star(clue.number, clue.text)
    raise StaleTap(_("Another screen moved first, so that tap was not counted."))


def _require_one_name(text: str, known_names: list[str]) -> None:
    """Refuse a list such as "Ann, Bo" where one name is wanted. A known name may hold a comma."""
    typed_names = names.split_list(text, known_names)
    if len(typed_names) > 1:
        refusal = _("{players}: players join one at a time. Type the first name alone.")
        raise IllegalMove(refusal.format(players=names.join_names(typed_names)))


def _known_spelling(text: str, home: Path, other_than: str = "") -> str:
    """Return a typed name as the history spells it, so that "ann" is the Ann of earlier games.

    A rename passes the old name as `other_than`, so that it can change only the letter case.
    """
    name = names.clean_new(text)
    for known_name in players.list_players(home):
        if known_name != other_than and names.key(known_name) == names.key(name):
            return known_name
    return name
