"""Renaming a player, or merging two. Each is one change, which lists no games."""

from pathlib import Path

from ..errors import IllegalMove
from ..players import names
from ..record.name_lookup import NameLookup
from ..sheets.dates import day_of
from ..storage import disk, store
from ..storage.journal_folders import ABANDONED, PLAYING
from ..storage.journals import journals_in
from ..text.catalogue import _, spell_date


def rename(home: Path, old: str, new: str) -> int:
    """Give a player another name, or that of another player. Returns how many games changed."""
    new = names.typed(new)
    with disk.locked(home):
        lookup = journals_in(home).name_lookup(store.read(home), (PLAYING, ABANDONED))
        old = lookup.in_use.get(names.key(old), old)
        if new == old:
            raise IllegalMove(_("{name} has that name already.", name=old))
        if names.key(old) not in lookup.in_use:
            raise IllegalMove(_("No game has a player called {name}.", name=old))
        other_player = lookup.in_use.get(names.key(new), old)
        if other_player == old:
            change = lookup.renaming(old, new)
        else:
            _require_never_together(lookup, old, other_player)
            change = lookup.merging(old, other_player)
        store.write(home, [change])
    return lookup.games_of(old)


def _require_never_together(lookup: NameLookup, old: str, new: str) -> None:
    both = {old, new}
    for game in lookup.record.games.values():
        if both.issubset(lookup.record.names_in(game)):
            refusal = _(
                "{old} and {new} sat in the same game on {date}, so they cannot be one player."
            )
            day = spell_date(day_of(game.clock))
            raise IllegalMove(refusal.format(old=old, new=new, date=day))
    if any(both.issubset(seating) for seating in lookup.running):
        refusal = _("{old} and {new} are both in an unfinished game. Finish or abandon it first.")
        raise IllegalMove(refusal.format(old=old, new=new))
    if any(both.issubset(team) for team in lookup.tables):
        refusal = _("{old} and {new} share a campaign, so they cannot be one player.")
        raise IllegalMove(refusal.format(old=old, new=new))
