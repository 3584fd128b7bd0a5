"""What every screen of one game works out alike, on the tablet and on the TV."""

from collections.abc import Hashable
from pathlib import Path

from engine.evenings import Evening
from engine.play.games import Game
from engine.play.journal import Journal
from engine.players import colours, names
from engine.record import tracked_results
from engine.storage import store
from engine.text.catalogue import language
from engine.who_plays import players

from .asking import Host
from .text_fitting import LONGEST_NAME


def settle(journal: Journal, host: Host) -> str:
    """Bring the history into line with a game that has ended. Returns what went wrong, if any."""
    if journal.ever_over or journal.abandoned:
        return host.journals.settle(journal.id)
    return ""


def version(journal: Journal, home: Path, *also_shown: Hashable) -> str:
    """A text that changes whenever the game's screen would. A client that has it gets no HTML."""
    record = store.read_or_empty(home)  # Colours, remarks and the evening rest on it.
    history = len(record.changes), record.latest
    rest = hash((journal.game.players, history, language(), also_shown))
    return f"{journal.id}.{journal.position}.{rest}"


def is_corrected(journal: Journal, evening: Evening | None) -> bool:
    """Whether the history holds another result for this game than its moves give."""
    games = evening.games if evening else ()
    own_rows = (rows for rows in games if rows[0]["game_id"] == journal.id)
    return any(not tracked_results.agree(rows, journal) for rows in own_rows)


def player_colours(game: Game, evening: Evening | None, home: Path) -> dict[str, str]:
    """Everyone's colour. The game's players keep theirs when the evening appears beside them."""
    known = players.in_order(home)
    of_everyone = colours.of_players(_everyone(game, evening), known)
    return of_everyone | colours.of_players(game.players, known)


def short_names(game: Game, evening: Evening | None, most: int = LONGEST_NAME) -> dict[str, str]:
    """Everyone's name, cut to about `most` characters and still unlike the others."""
    return names.shortened(_everyone(game, evening), most)


def _everyone(game: Game, evening: Evening | None) -> list[str]:
    of_the_evening = evening.players if evening else ()
    return list(dict.fromkeys([*of_the_evening, *game.players]))
