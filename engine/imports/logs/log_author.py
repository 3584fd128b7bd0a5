"""Asking who writes a log that lists only the other players.

    Played with,  Result
    "Olaf, Uma",  Lost

This is a game of three, which the log's author lost. Once named, the author sits in every game.
"""

from collections.abc import Collection

from ...errors import BadFile, IllegalMove
from ...players import names
from ...text.catalogue import _
from .log_mapping import LogMapping
from .log_table import LogColumn, LogTable
from .setting_values import AUTHOR_SETTING, EVERYONE_IS_LISTED, LogColumnType


def omits_author(column: LogColumn) -> bool:
    """Whether a heading, such as "Played with", says that the log's keeper is not listed under it.

    If so, the user is asked for that person's name, which is added to every game.
    """
    return column.heading_has("companions") or column.heading_has("opponents")


def ask_for_author(
    table: LogTable, mapping: LogMapping, declared_player_columns: Collection[str]
) -> None:
    """Ask for the author's name, if every column of players leaves the author out.

    `declared_player_columns` are the headings that a caller of the library gave as the players. If
    "Opponents" is among them, the caller only gets a warning.
    """
    columns = table.by_type[LogColumnType.PLAYERS]
    if not columns or not all(map(omits_author, columns)):
        return
    options = {EVERYONE_IS_LISTED: _("Everyone is listed")}
    answer = mapping.answers.get(AUTHOR_SETTING, "")
    if answer and answer not in options:
        options[answer] = _require_valid_name(answer)
    mapping.propose(AUTHOR_SETTING, _("Who keeps this log?"), options, EVERYONE_IS_LISTED)
    column = columns[0]
    question = _("“{name}” may leave out whoever keeps the log.", name=column.name)
    if column.name in declared_player_columns and column.heading_has("opponents"):
        mapping.settings[AUTHOR_SETTING].warning = question
    else:
        mapping.ask(AUTHOR_SETTING, question)


def author_name(mapping: LogMapping) -> str:
    """Return the name of the log's unlisted author, or "" if the log lists everyone.

    A log that says "Played with: Bo, Cy" leaves out whoever writes it, so the user is asked.
    """
    value = mapping.value(AUTHOR_SETTING)
    return "" if value == EVERYONE_IS_LISTED else value.strip()


def is_waiting_for_author(mapping: LogMapping) -> bool:
    """Whether the user has yet to say who keeps a log that lists only the other players.

    Until then each game may be a player short, so the question about games of two is put off.
    """
    return AUTHOR_SETTING in mapping.settings and bool(mapping.settings[AUTHOR_SETTING].question)


def _require_valid_name(name: str) -> str:
    """Return a typed name tidied up. Raises BadFile if no player may have that name."""
    try:
        return names.clean_new(name)
    except IllegalMove as fault:
        raise BadFile(str(fault)) from None
