"""A game that is being set up: who is seated, and what is chosen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from engine.errors import IllegalMove
from engine.players import names
from engine.record.roster import Roster
from engine.text.catalogue import _

from ..asking import has_shape

_SHAPE = {
    **dict.fromkeys(("began_after", "unfolded", "last_tap", "ticket"), str),
    **{name: [str] for name in ("offered", "seated")},
    **{name: {str: str} for name in ("ids", "refused", "options", "one_off")},
    "began_with": [[str]],
    "side_of": {str: int},
}


@dataclass
class Draft:
    """The device keeps it as JSON, and sends it with each tap."""

    # The last game's id and the sides that were seated at first. When either changes, as when a
    # game starts, the draft is begun again.
    began_after: str = ""
    began_with: list[list[str]] = field(default_factory=list)
    # The names on offer ahead of the regulars. Each keeps its place while seats change.
    offered: list[str] = field(default_factory=list)
    seated: list[str] = field(default_factory=list)
    # The side of each player for whom that is settled.
    side_of: dict[str, int] = field(default_factory=dict)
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
        return cls(**kept) if isinstance(kept, dict) and has_shape(kept, _SHAPE) else None

    @property
    def reseated(self) -> bool:
        return set(self.seated) != {name for side in self.began_with for name in side}

    def new_names(self, roster: Roster) -> dict[str, str]:
        """Today's name for each name in it whose player has since been renamed or merged."""
        # A draft of release 0.4.0 lists no ids, and an untagged player's id is their name.
        ids = {name: name for name in chain(self.offered, *self.began_with)} | self.ids
        today = {name: roster.name_of(player_id) for name, player_id in ids.items() if player_id}
        return {old: new for old, new in today.items() if new != old}

    def rename(self, new_names: Mapping[str, str]) -> None:
        """Give players their new names. Two who have become one keep the first of their seats."""

        def renamed(players: Sequence[str]) -> list[str]:
            return list(dict.fromkeys(new_names.get(name, name) for name in players))

        self.offered = renamed(self.offered)
        self.seated = renamed(self.seated)
        self.began_with = list(map(renamed, self.began_with))
        self.side_of = {new_names.get(name, name): side for name, side in self.side_of.items()}

    def seat_sides(self, sides: Sequence[Sequence[str]]) -> None:
        """Seat these players in place of the present ones."""
        spellings = {names.key(name): name for side in sides for name in side}
        self.seated = list(spellings.values())
        self.offered = list(dict.fromkeys([*self.offered, *self.seated]))
        self.split_as(sides)

    def split_as(self, sides: Sequence[Sequence[str]]) -> None:
        if len(sides) == 2:
            self.side_of = {name: number for number, side in enumerate(sides) for name in side}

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

    def two_sides(self) -> list[list[str]]:
        """As settled, with newcomers on the smaller side. Failing that, in halves."""
        sides = [[p for p in self.seated if self.side_of.get(p) == side] for side in (0, 1)]
        if any(sides):
            for player in self.seated:
                if player not in self.side_of:
                    min(sides, key=len).append(player)
        half = len(self.seated) // 2
        return sides if all(sides) else [self.seated[:half], self.seated[half:]]

    def change_side(self, name: str) -> None:
        sides = self.two_sides()
        self.split_as(sides)
        if name in self.seated and [name] not in sides:
            self.side_of[name] = 1 - self.side_of[name]


def _same(one: str, other: str) -> bool:
    return names.key(one) == names.key(other)
