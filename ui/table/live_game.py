"""What the tracker and the TV both work out about the game that they show."""

from collections.abc import Hashable
from pathlib import Path

from engine.evenings import Evening
from engine.play.journal import Journal
from engine.players import colours, names
from engine.record import result_rows
from engine.rules.states import GameState
from engine.storage import store
from engine.text.catalogue import language
from engine.who_plays import players

from .protocol import Host
from .text_fitting import LONGEST_NAME


def update_history(journal: Journal, host: Host) -> str:
    """Make the history agree with a game's journal, if the game has ever ended.

    That includes a game whose ending was undone, since its result must leave the history again.
    Returns a sentence about what went wrong, or "" if nothing did.
    """
    if journal.ever_over or journal.abandoned:
        return host.journals.settle(journal.id)
    return ""


def screen_version(journal: Journal, home: Path, *also_shown: Hashable) -> str:
    """Return a text that changes whenever the game's screen would, without drawing the screen.

    Clients keep asking for the screen, and one that has this version already is sent no HTML.
    `also_shown` is whatever else the screen depends on, such as the open dialog.
    """
    # The players' colours, the note and the evening's standings come from the history.
    record = store.read_or_empty(home)
    history_state = (len(record.changes), record.latest_time)
    context_hash = hash((journal.game.players, history_state, language(), also_shown))
    return f"{journal.id}.{journal.position}.{context_hash}"


def is_corrected(journal: Journal, evening: Evening | None) -> bool:
    """Whether a game's result was edited in the history, so that it differs from its moves' result.

    `evening` holds the game's rows of the history, and is None if it has none yet. The tracker and
    the TV show the moves' result, so they add a remark.
    """
    if not evening:
        return False
    for rows in evening.games:
        if rows[0]["game_id"] == journal.id:
            return not result_rows.rows_agree_with_journal(rows, journal)
    return False


def player_colours(game: GameState, evening: Evening | None, home: Path) -> dict[str, str]:
    """Return the colour of each player of the game and of the evening.

    Colours depend on who is shown together. The game's players get theirs as if they were alone,
    so that none changes when the evening's standings appear beside the result.
    """
    known_players = players.list_players(home)
    evening_colours = colours.assign_colours(_players_on_screen(game, evening), known_players)
    game_colours = colours.assign_colours(game.players, known_players)
    return evening_colours | game_colours


def short_names(
    game: GameState, evening: Evening | None, longest: int = LONGEST_NAME
) -> dict[str, str]:
    """Return a short form of each name on the screen, by the full name.

    Each is cut to about `longest` characters, but stays unlike the others.
    """
    return names.short_labels(_players_on_screen(game, evening), longest)


def _players_on_screen(game: GameState, evening: Evening | None) -> list[str]:
    """Return everyone who needs a colour and a short name on the tracker or the TV, each once.

    They are the players in the evening's standings, if those are shown, and then the game's.
    """
    evening_players = evening.players if evening else ()
    return list(dict.fromkeys([*evening_players, *game.players]))
