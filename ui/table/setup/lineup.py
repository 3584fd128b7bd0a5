"""A lineup: who is seated for a game, and on which side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.players import names

# The JSON of `Lineup.to_json`, as `has_shape` reads it. Devices have stored it under these keys.
LINEUP_SHAPE = {"began_after": str, "began_with": [[str]], "seated": [str], "side_of": {str: int}}


@dataclass
class Lineup:
    """The players who are seated for the next game, and the earlier game that they came from."""

    # The last game's id, and its players by side, who were seated at first. When another game is
    # played these no longer match the history, and the lineup is made afresh.
    last_game_id: str = ""
    initial_sides: list[list[str]] = field(default_factory=list)
    seated: list[str] = field(default_factory=list)
    # 0 or 1, for each player who has been given a side. It is remembered while they are not seated.
    side_by_player: dict[str, int] = field(default_factory=dict)

    @staticmethod
    def after_game(game_id: str, sides: list[list[str]]) -> "Lineup":
        """Return the lineup that a game leaves behind: its players, on the same sides."""
        lineup = Lineup(game_id, sides)
        lineup.seat_sides(sides)
        return lineup

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "Lineup":
        """Rebuild a lineup that a device stored. The caller has checked it for `LINEUP_SHAPE`.

        The keys are those that devices have stored, so they differ from the fields' names.
        """
        return Lineup(
            last_game_id=stored.get("began_after", ""),
            initial_sides=stored.get("began_with", []),
            seated=stored.get("seated", []),
            side_by_player=stored.get("side_of", {}),
        )

    def to_json(self) -> dict[str, object]:
        """Return the lineup in the form that a device stores."""
        return {
            "began_after": self.last_game_id,
            "began_with": [list(side) for side in self.initial_sides],
            "seated": list(self.seated),
            "side_of": dict(self.side_by_player),
        }

    @property
    def has_changed_players(self) -> bool:
        """Whether someone has been seated or unseated since the lineup was made.

        If so, the players were picked by hand, and a screen keeps them instead of suggesting
        others.
        """
        initial_players = {name for side in self.initial_sides for name in side}
        return set(self.seated) != initial_players

    def has_same_origin(self, other: "Lineup") -> bool:
        """Whether both lineups were made after the same game, from the same players and sides.

        A stored lineup whose origin differs from the history's is out of date: a game was played or
        corrected since.
        """
        return self.last_game_id == other.last_game_id and self.initial_sides == other.initial_sides

    def without_changes(self) -> "Lineup":
        """Return a new lineup with the last game's players, dropping any changes of seats since.

        A Start card is reset to this when the players who were picked on it no longer apply.
        """
        return Lineup.after_game(self.last_game_id, self.initial_sides)

    def rename_players(self, new_names: Mapping[str, str]) -> None:
        """Give players their new names. Two who have become one keep the first of their seats."""
        self.seated = with_new_names(self.seated, new_names)
        self.initial_sides = [with_new_names(side, new_names) for side in self.initial_sides]
        self.side_by_player = {
            new_names.get(name, name): side for name, side in self.side_by_player.items()
        }

    def seat_sides(self, sides: Sequence[Sequence[str]]) -> None:
        """Seat these players in place of the present ones. A name that repeats is seated once.

        `sides` is two lists of names, or a single one for a game without sides.
        """
        name_by_key = {names.key(name): name for side in sides for name in side}
        self.seated = list(name_by_key.values())
        self._remember_sides(sides)

    def copy_seats_from(self, other: "Lineup") -> None:
        """Seat another lineup's players in place of the present ones, on the same sides."""
        self.seated = list(other.seated)
        self.side_by_player = dict(other.side_by_player)

    def two_sides(self) -> list[list[str]]:
        """Split the seated players into two sides.

        Players keep the side that they had, and each newcomer joins the smaller side. If nobody has
        a side yet, or one would be empty, the players are split into halves instead.
        """
        sides = [
            [player for player in self.seated if self.side_by_player.get(player) == side_number]
            for side_number in (0, 1)
        ]
        if any(sides):
            newcomers = [player for player in self.seated if player not in self.side_by_player]
            for player in newcomers:
                smaller_side = min(sides, key=len)
                smaller_side.append(player)
        if all(sides):
            return sides
        half = len(self.seated) // 2
        return [self.seated[:half], self.seated[half:]]

    def change_side(self, name: str) -> None:
        """Move a seated player to the other side, unless that would leave their own side empty."""
        sides = self.two_sides()
        self._remember_sides(sides)  # So that nobody else moves to even the sides out.
        is_alone_on_a_side = [name] in sides
        if name in self.seated and not is_alone_on_a_side:
            self.side_by_player[name] = 1 - self.side_by_player[name]

    def _remember_sides(self, sides: Sequence[Sequence[str]]) -> None:
        """Store each player's side, 0 or 1, so that they stay on it when others come or go.

        `sides` is two lists of names. A game without sides passes one list, and the sides that were
        stored earlier are then kept.
        """
        if len(sides) == 2:
            self.side_by_player = {
                name: number for number, side in enumerate(sides) for name in side
            }


def with_new_names(players: Sequence[str], new_names: Mapping[str, str]) -> list[str]:
    """Return the players under their new names. Two who now share a name are listed once."""
    return list(dict.fromkeys(new_names.get(name, name) for name in players))
