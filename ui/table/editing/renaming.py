"""Renaming a player, or merging them into another."""

from engine.players import names
from engine.storage import players, renames

from ..asking import Answer, Host, Request, address, not_understood
from ..history.player import by_games_played
from ..templates import render


def answer(request: Request, host: Host) -> Answer:
    known, old = renames.Names.at(host.home), request.query.get("player", "")
    everyone = [
        n for n in dict.fromkeys([*by_games_played(known.record), *known.in_use.values()]) if n
    ]
    html = render(
        "editing/renaming.html",
        player=old if old in everyone else "",
        into=into if (into := request.query.get("into")) in everyone else "",
        players=everyone,
        colours=players.colours_of(host.home, everyone),
        longest=names.LONGEST,
    )
    return request.shown(html) | ({"go": _renamed(request, host, known)} if request.tap else {})


def _renamed(request: Request, host: Host, known: renames.Names) -> str:
    """Where to go next. A typed name that another player has is first asked about."""
    old, do, new = request.query.get("player", ""), request.tap.get("do"), request.tap.get("text")
    if do not in ("rename", "merge") or not isinstance(new, str):
        raise not_understood()
    other = known.in_use.get(names.key(new), old)
    if names.key(old) in known.in_use or known.name_today(old) != other:  # or it arrived twice
        if do == "rename" and other != old:
            return address("edit", task="rename", player=old, into=other)
        if other != new.strip() or other != old:
            renames.rename(host.home, old, new)
    return address("edit", task="changes")
