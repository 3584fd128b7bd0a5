"""Renaming a player, or merging them into another."""

from engine.editing import renames
from engine.players import names
from engine.record.name_lookup import NameLookup
from engine.storage import store
from engine.who_plays import players

from ..asking import Answer, Host, Request, address, not_understood
from ..history.player import everyone
from ..templates import render


def answer(request: Request, host: Host) -> Answer:
    known = host.journals.name_lookup(store.read(host.home))
    old = request.query.get("player", "")
    choices = everyone(known)
    html = render(
        "editing/renaming.html",
        player=old if old in choices else "",
        into=into if (into := request.query.get("into")) in choices else "",
        players=choices,
        colours=players.colours_of(host.home, choices),
        longest=names.LONGEST,
    )
    return request.shown(html) | ({"go": _renamed(request, host, known)} if request.tap else {})


def _renamed(request: Request, host: Host, known: NameLookup) -> str:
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
