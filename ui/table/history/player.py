"""One player's page: records, partners, rivals and best clues."""

from engine.evenings import careers, reading
from engine.play.games import GAMES
from engine.record import best_clues
from engine.record.name_lookup import NameLookup

from ..asking import Answer, Host, Request
from ..templates import render
from .view import View


def everyone(lookup: NameLookup) -> list[str]:
    """Those with most games first, and last those who are only in an unfinished one."""
    by_games_played = (name for name, _games in lookup.record.games_played.most_common())
    return list(dict.fromkeys([*by_games_played, *lookup.in_use.values()]))


def answer(request: Request, host: Host) -> Answer:
    view = View(request, host)
    lookup = NameLookup(view.record) if view.is_sample else host.journals.name_lookup(view.record)
    players = everyone(lookup)
    player = view.filter.player or next(iter(players), "")
    ids = view.games() if view.filter.player else []
    results = reading.results(view.record)
    games = [results[game_id] for game_id in ids]
    starred = view.record.rows(
        g for g in reversed(ids) if best_clues.CLUE in view.record.games[g].own_columns
    )
    html = render(
        "history/player.html",
        view=view,
        player=player,
        players=players,
        colours=view.colours(players),
        records=careers.records(games, player),
        partners={
            kind.title: careers.partners((g for g in games if g[0]["game"] == name), player)
            for name, kind in GAMES.items()
        },
        rivals=careers.rivals(games, player),
        few=careers.FEW_GAMES,
        clues=best_clues.of_rows(
            r for rows in starred.values() for r in rows if r["player"] == player
        ),
    )
    return request.shown(html)
