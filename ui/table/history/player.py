"""History's section Players: one player's records, partners, rivals and best clues."""

from collections.abc import Sequence

from engine.evenings import careers, from_record
from engine.evenings.standings import GameRows
from engine.play.games import GAMES
from engine.record import best_clues
from engine.record.name_lookup import NameLookup
from engine.record.record import Record

from ..protocol import Answer, Host, Request
from ..templates import render
from .view import View


def answer(request: Request, host: Host) -> Answer:
    """Draw the page of the player that the address names, under links to all the players."""
    view = View(request, host)
    lookup = NameLookup(view.record) if view.is_sample else host.journals.name_lookup(view.record)
    players = list_players_by_games(lookup)
    if view.filter.player:
        player = view.filter.player
        game_ids = view.game_ids()
    else:
        # The filter has no player only if no finished game names one. An unfinished game may.
        player = players[0] if players else ""
        game_ids = []
    rows_by_game = from_record.result_rows_by_game(view.record)
    games = [rows_by_game[game_id] for game_id in game_ids]
    html = render(
        "history/player.html",
        view=view,
        player=player,
        players=players,
        colours=view.colours(players),
        records=careers.career_records(games, player),
        partners_by_title=_partners_by_game_title(games, player),
        rivals=careers.rank_rivals(games, player),
        enough_games=careers.ENOUGH_GAMES,
        clues=_starred_clues(view.record, game_ids, player),
    )
    return request.answer_with_html(html)


def list_players_by_games(lookup: NameLookup) -> list[str]:
    """Return every player's name, the one with most games first, for Players and Rename to list.

    Players with no finished game, such as those in their first game now, come last.
    """
    by_games_played = [name for name, _games in lookup.record.games_played.most_common()]
    everyone = lookup.names_in_use.values()
    # `fromkeys` keeps a name's first place, so `everyone` adds only those who were missing.
    return list(dict.fromkeys([*by_games_played, *everyone]))


def _partners_by_game_title(
    games: Sequence[GameRows], player: str
) -> dict[str, list[careers.Partner]]:
    """Rank the player's partners for each kind of game by itself, under that game's title."""
    partners = {}
    for game_name, kind in GAMES.items():
        games_of_this_kind = [game for game in games if game[0]["game"] == game_name]
        partners[kind.title] = careers.rank_partners(games_of_this_kind, player)
    return partners


def _starred_clues(
    record: Record, game_ids: Sequence[str], player: str
) -> list[best_clues.BestClue]:
    """Return the player's clues that were marked as the best of their game, the latest first."""
    # A starred clue is stored in a user column. Only games with that cell filled are read in full.
    ids_with_a_star = [
        game_id
        for game_id in reversed(game_ids)
        if best_clues.CLUE in record.games[game_id].user_columns
    ]
    games = record.rows(ids_with_a_star).values()
    return best_clues.find_best_clues(
        row for rows in games for row in rows if row["player"] == player
    )
