"""A game that is being set up: who is seated, and what is chosen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from engine.errors import IllegalMove
from engine.players import names
from engine.record.roster import Roster
from engine.text.catalogue import _

from ..asking import has_shape
from .table import TABLE_SHAPE, Table, renamed

_SHAPE = {
    **TABLE_SHAPE,
    **dict.fromkeys(("game", "unfolded", "last_tap", "ticket"), str),
    **{name: {str: str} for name in ("ids", "refused", "options", "one_off")},
    "offered": [str],
    "tables": {str: TABLE_SHAPE},
}


@dataclass
class Draft(Table):
    """The table that taps change, and all else that a screen sets up.

    The device keeps it as JSON, and sends it with each tap.
    """

    # On Play: each game's own table, and the game whose table this is. With none, it is everyone's.
    tables: dict[str, Table] = field(default_factory=dict)
    game: str = ""
    # The names on offer ahead of the regulars. Each keeps its place while seats change.
    offered: list[str] = field(default_factory=list)
    # The id of the player behind each name on the screen. One who has not played yet has none.
    ids: dict[str, str] = field(default_factory=dict)
    # Typed names that could not be seated, and why.
    refused: dict[str, str] = field(default_factory=dict)
    # Options that stay for the next game, and those that are for this game alone.
    options: dict[str, str] = field(default_factory=dict)
    one_off: dict[str, str] = field(default_factory=dict)
    unfolded: str = ""
    last_tap: str = ""
    # New at each visit, so that a Start which arrives twice begins one game.
    ticket: str = ""

    @classmethod
    def of(cls, kept: object) -> "Draft | None":
        """None for what is no draft, such as one that a later release left on the device."""
        if not (isinstance(kept, dict) and has_shape(kept, _SHAPE)):
            return None
        draft = cls(**kept)
        draft.tables = {game: Table(**table) for game, table in kept.get("tables", {}).items()}
        return draft

    @property
    def all_names(self) -> list[str]:
        """Those on offer, and those who are or at first were at any of its tables."""
        found = list(self.offered)
        for table in (self, *self.tables.values()):
            found += chain(table.seated, *table.began_with)
        return found

    def new_names(self, roster: Roster) -> dict[str, str]:
        """Today's name for each name in it whose player has since been renamed or merged."""
        # A draft of release 0.4.0 lists no ids, and an untagged player's id is their name.
        ids = {name: name for name in self.all_names} | self.ids
        today = {name: roster.name_of(player_id) for name, player_id in ids.items() if player_id}
        return {old: new for old, new in today.items() if new != old}

    def rename(self, new_names: Mapping[str, str]) -> None:
        super().rename(new_names)
        self.offered = renamed(self.offered, new_names)
        for table in self.tables.values():
            table.rename(new_names)

    def seat_sides(self, sides: Sequence[Sequence[str]]) -> None:
        super().seat_sides(sides)
        self.offer(self.seated)

    def offer(self, players: Sequence[str]) -> None:
        self.offered = list(dict.fromkeys([*self.offered, *players]))

    def for_game(self, game: str) -> "Draft":
        """A copy that has this game's table, as its card shows it."""
        own = self.tables[game]
        copy = replace(self, began_after=own.began_after, began_with=own.began_with)
        copy.seat_like(self if self.game in ("", game) else own)
        return copy

    def turn_to(self, game: str) -> None:
        """Let taps change this game's table alone. Every card goes on showing what it did."""
        for each, table in self.tables.items():
            table.seat_like(self.for_game(each))
        self.game = game
        self.seat_like(self.tables[game])

    def save_table(self) -> None:
        """Copy the seats to the table of the game whose they are, if they are one game's."""
        if self.game in self.tables:
            self.tables[self.game].seat_like(self)

    def toggle(self, name: str) -> None:
        if name in self.seated:
            self.seated.remove(name)
        else:
            self.seated.append(name)
        self.refused = {n: why for n, why in self.refused.items() if not _same(n, name)}

    def add(self, typed: str, known: Sequence[str]) -> None:
        """Seat each name of a typed list, in its `known` spelling if it has one."""
        spellings = {names.key(name): name for name in [*known, *self.offered]}
        for piece in names.in_list(typed, spellings):
            try:
                name = names.clean_all([*self.seated, names.typed(piece)])[-1]
            except IllegalMove as refusal:
                self.refused[piece] = str(refusal)
                continue
            name = spellings.get(names.key(name), name)
            self.seated.append(name)
            if name not in self.offered:
                self.offered.append(name)
            # "Ann K." answers the refusal of a second "Ann".
            self.refused = {
                old: why
                for old, why in self.refused.items()
                if not names.key(name).startswith(f"{names.key(old)} ")
            }

    def require_no_refused_name(self) -> None:
        if self.refused:
            raise IllegalMove(
                _("A typed name is not seated yet. Edit it or leave it out, and then start.")
            )


def _same(one: str, other: str) -> bool:
    return names.key(one) == names.key(other)
