"""Renaming a player, or merging two.

Each is one change that lists no games, so it also reaches the games that other copies have played.
"""

from pathlib import Path

from ..errors import IllegalMove
from ..players import names
from ..record.name_lookup import NameLookup
from ..sheets.dates import evening_date
from ..storage import disk, store
from ..storage.journal_folders import ABANDONED, PLAYING
from ..storage.journals import get_journals
from ..text.catalogue import _, format_date


def rename(home: Path, old: str, new: str) -> int:
    """Give a player a new name or, if another player has that name, merge them into that player.

    Return how many games the player is in.
    """
    new = names.clean_new(new)
    with disk.locked(home):
        lookup = get_journals(home).name_lookup(store.read(home), (PLAYING, ABANDONED))
        old = lookup.names_in_use.get(names.key(old), old)
        if new == old:
            raise IllegalMove(_("{name} has that name already.", name=old))
        if names.key(old) not in lookup.names_in_use:
            raise IllegalMove(_("No game has a player called {name}.", name=old))

        # This is the player themselves, if only the letter case is to change.
        bearer = lookup.names_in_use.get(names.key(new))
        if bearer is None or bearer == old:
            change = lookup.make_rename(old, new)
        else:
            _require_never_together(lookup, old, bearer)
            change = lookup.make_merge(old, bearer)
        store.write(home, [change])
    return lookup.count_games(old)


def _require_never_together(lookup: NameLookup, old: str, new: str) -> None:
    """Refuse to merge two players who have shared a game or a campaign, and so are two people."""
    both = {old, new}
    for game in lookup.record.games.values():
        if both.issubset(lookup.record.player_names(game)):
            refusal = _(
                "{old} and {new} sat in the same game on {date}, so they cannot be one player."
            )
            day = format_date(evening_date(game.clock))
            raise IllegalMove(refusal.format(old=old, new=new, date=day))
    if any(both.issubset(seating) for seating in lookup.running):
        refusal = _("{old} and {new} are both in an unfinished game. Finish or abandon it first.")
        raise IllegalMove(refusal.format(old=old, new=new))
    # No game has them both, so a lineup that does is a campaign's team.
    if any(both.issubset(lineup) for lineup in lookup.name_lineups):
        refusal = _("{old} and {new} share a campaign, so they cannot be one player.")
        raise IllegalMove(refusal.format(old=old, new=new))
