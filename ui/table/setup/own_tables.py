"""Each game's own table on Play: those who played it last, or those seated at it since.

Five play Two Words, and then two of them Duet. The cards now show five and two, and the names
under them change Duet's table, since it was played last. A tap on a card's players turns to that
card. While both games have the same players, the names change both, until one game starts and so
keeps the change for itself.
"""

from engine.play.games import GAMES
from engine.play.journal import Journal

from ..asking import Host, Request
from . import earlier_games
from .draft import Draft
from .seating import Seating
from .table import Table


def seating(request: Request, host: Host, running: list[Journal]) -> Seating:
    """Play's seating, with a table for every game."""
    last_tables = earlier_games.last_tables(host.journals, running)
    latest_game = next(iter(last_tables), next(iter(GAMES)))
    latest = last_tables.get(latest_game, Table())
    screen = Seating(request, host, running, latest.began_after, latest.began_with)
    draft = screen.draft
    if request.whole or draft.tables.keys() != GAMES.keys():
        draft.tables = {game: _table_of(game, draft, last_tables, latest) for game in GAMES}
        _turn_to_a_table(draft, latest_game, screen.is_kept)
    return screen


def on_card(request: Request, host: Host, running: list[Journal], game: str) -> Table:
    """The table that a game's card would show on this device."""
    arriving = Request(whole=True, kept=request.kept)
    return seating(arriving, host, running).draft.for_game(game)


def _table_of(game: str, draft: Draft, last_tables: dict[str, Table], latest: Table) -> Table:
    """The table that the device kept, unless the game has been played since.

    A game that was never played follows the `latest` table, until it is given players of its own.
    """
    kept = draft.tables.get(game)
    last = last_tables.get(game, latest)
    was_never_played = game not in last_tables
    if kept and (kept.began_as(last) or (was_never_played and kept.reseated)):
        return kept
    return Table.after(last.began_after, last.began_with)


def _turn_to_a_table(draft: Draft, latest_game: str, is_kept: bool) -> None:
    """Settle whose table the names under the cards show."""
    for table in draft.tables.values():
        draft.offer(table.seated)
    if is_kept and not draft.game and _is_edited(draft):
        return
    are_all_alike = len({frozenset(table.seated) for table in draft.tables.values()}) == 1
    if draft.game not in GAMES:
        draft.game = "" if are_all_alike else latest_game
    draft.seat_like(draft.tables[draft.game or latest_game])
    if not draft.game:
        draft.side_of = _settled_sides(draft)


def _settled_sides(draft: Draft) -> dict[str, int]:
    """Each player's side. The table of a game that is played in sides has the last word."""
    tables = sorted(draft.tables.values(), key=lambda table: len(table.began_with))
    return {name: side for table in tables for name, side in table.side_of.items()}


def _is_edited(draft: Draft) -> bool:
    """Whether the players or the sides were changed for every game at once."""
    return draft.reseated or (bool(draft.side_of) and draft.side_of != _settled_sides(draft))
