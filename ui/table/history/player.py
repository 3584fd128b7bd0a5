"""One player's page: records, partners, rivals and best clues."""

from collections import Counter

from engine.editing.renames import Names
from engine.evenings import careers
from engine.evenings.standings import with_mode
from engine.play.games import GAMES
from engine.record import best_clues
from engine.record.changes import OWN
from engine.record.record import Record, derived
from engine.record.recorded_game import RecordedGame

from ..asking import Answer, Host, Request
from ..templates import render
from .view import View


@derived
def _by_games_played(record: Record) -> list[str]:
    times = Counter(name for game in record.games.values() for name in record.shown(game).values())
    return [name for name, _times in times.most_common() if name]


def everyone(known: Names) -> list[str]:
    """Those with most games first, and last those who are only in an unfinished one."""
    players = [*_by_games_played(known.record), *known.in_use.values()]
    return list(dict.fromkeys(filter(None, players)))


def _has_a_star(game: RecordedGame) -> bool:
    return any(part[0] == OWN and part[-1] == best_clues.CLUE for part in game.values)


def answer(request: Request, host: Host) -> Answer:
    view = View(request, host)
    players = everyone(Names(view.record, ()) if view.is_sample else Names.at(host.home))
    asked = view.query.get("player") or view.query.get("with")
    player = asked if asked and asked in players else next(iter(players), "")
    ids = view.games(player) if player in view.players else []
    games = list(map(with_mode, view.record.rows(ids, careers.COLUMNS).values()))
    starred = view.record.rows(g for g in reversed(ids) if _has_a_star(view.record.games[g]))
    html = render(
        "history/player.html",
        view=view,
        has_computer=host.has_computer,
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
