"""Who keeps a log that lists only the other players."""

from collections.abc import Collection

from ...errors import BadFile, IllegalMove
from ...players import names
from ...text.catalogue import _
from . import words
from .mapping import EVERYONE_IS_LISTED, KEEPER, LogMapping, Role
from .table import Column, Table


def lists_others(column: Column) -> bool:
    return words.has(column.heading, "companions") or words.has(column.heading, "opponents")


def ask(table: Table, mapping: LogMapping, called_players: Collection[str]) -> None:
    """Ask who is missing from every row.

        Played with,  Result
        "Olaf, Uma",  Lost      a game of three, which whoever wrote this lost

    A caller who has named a column of opponents in `called_players` is only warned.
    """
    columns = table.by_role[Role.PLAYERS]
    if not columns or not all(map(lists_others, columns)):
        return
    options = {EVERYONE_IS_LISTED: _("Everyone is listed")}
    answer = mapping.answers.get(KEEPER, "")
    if answer and answer not in options:
        options[answer] = _valid_name(answer)
    mapping.propose(KEEPER, _("Who keeps this log?"), options, EVERYONE_IS_LISTED)
    first = columns[0]
    why = _("“{name}” may leave out whoever keeps the log.", name=first.name)
    if first.name in called_players and words.has(first.heading, "opponents"):
        mapping.settings[KEEPER].warning = why
    else:
        mapping.ask(KEEPER, why)


def name_in(mapping: LogMapping) -> str:
    """The keeper's name, or nothing if the log lists everyone."""
    value = mapping.value(KEEPER)
    return "" if value == EVERYONE_IS_LISTED else value.strip()


def is_awaited(mapping: LogMapping) -> bool:
    """Whether every game may still be one player short."""
    return KEEPER in mapping.settings and bool(mapping.settings[KEEPER].question)


def _valid_name(name: str) -> str:
    try:
        return names.typed(name)
    except IllegalMove as fault:
        raise BadFile(str(fault)) from None
