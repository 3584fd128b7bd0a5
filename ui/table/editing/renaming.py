"""Renaming a player, or merging them into another."""

from engine.editing import renames
from engine.players import names
from engine.record.name_lookup import NameLookup
from engine.storage import store
from engine.who_plays import players

from ..history.player import list_players_by_games
from ..protocol import Answer, Host, Request, Tap, address, not_understood
from ..templates import render


def answer(request: Request, host: Host) -> Answer:
    """Draw the screen for the "player" in the address, and act on a tap on Rename or Merge.

    With no player it lists everyone. With "into" too, it asks whether to merge the two.
    """
    lookup = host.journals.name_lookup(store.read(host.home))
    all_players = list_players_by_games(lookup)
    player = request.query.get("player", "")
    merge_target = request.query.get("into", "")
    html = render(
        "editing/renaming.html",
        player=player if player in all_players else "",
        into=merge_target if merge_target in all_players else "",
        players=all_players,
        colours=players.assign_colours(host.home, all_players),
        longest=names.LONGEST,
    )
    screen = request.answer_with_html(html)
    if request.tap:
        screen["go"] = _rename_or_merge(player, request.tap, host, lookup)
    return screen


def _rename_or_merge(old_name: str, tap: Tap, host: Host, lookup: NameLookup) -> str:
    """Give a player the name that is typed in the tap, and return the address to go to.

    To take another player's name is to become one person with them. A tap on Rename then changes
    nothing, and leads to a screen that asks whether to. Its button sends "merge".
    """
    new_name = tap.get("text")
    if tap.get("do") not in ("rename", "merge") or not isinstance(new_name, str):
        raise not_understood()
    recent_changes = address("edit", task="changes")
    # The player who is called that already, or else the one being renamed.
    owner_of_new_name = lookup.names_in_use.get(names.key(new_name), old_name)

    is_old_name_gone = names.key(old_name) not in lookup.names_in_use
    if is_old_name_gone and lookup.name_today(old_name) == owner_of_new_name:
        return recent_changes  # The tap has arrived twice.
    if tap["do"] == "rename" and owner_of_new_name != old_name:
        return address("edit", task="rename", player=old_name, into=owner_of_new_name)
    is_unchanged = old_name == owner_of_new_name == new_name.strip()
    if not is_unchanged:
        renames.rename(host.home, old_name, new_name)
    return recent_changes
