"""The games that an address of History looks at."""

from collections.abc import Iterable
from datetime import date
from functools import cache, cached_property

from engine.players import colours
from engine.record.record import Record
from engine.sheets.dates import day_of
from engine.storage import store

from ..asking import Host, Request, address

# These stay as they are from one section to the next.
FILTER = ("with", "since", "until")
LASTING = (*FILTER, "samples")


@cache
def _samples() -> Record:
    from engine.samples import simulation

    return simulation.record_of(simulation.samples().values())


class View:
    def __init__(self, request: Request, host: Host) -> None:
        self.request, self.query, self.record = request, request.query, store.read(host.home)
        self.has_computer = host.has_computer
        is_asked = self.query.get("samples") == "true" and not self.record.games
        is_one = self.query.get("game", "").startswith("sample-")
        self.is_sample = host.has_computer and (is_asked or is_one)
        if self.is_sample:
            self.record = _samples()

    def day(self, name: str) -> date | None:
        try:
            return date.fromisoformat(self.query.get(name, ""))
        except ValueError:
            return None

    def games(self, player: str = "") -> list[str]:
        """The ids of that player's games within the dates, the earliest first."""
        record, player = self.record, player if player in self.players else ""
        since, until = self.day("since") or date.min, self.day("until") or date.max
        return [
            game_id
            for game_id in record.by_clock
            if since <= day_of(record.clocks[game_id]) <= until
            and (not player or player in record.names_in(record.games[game_id]))
        ]

    @cached_property
    def players(self) -> list[str]:
        return list(self.record.games_played)

    def colours(self, shown: Iterable[str]) -> dict[str, str]:
        return colours.of_players(shown, self.players)

    def address(self, **chosen: object) -> str:
        return address("history", **{name: self.query.get(name) for name in LASTING} | chosen)

    def address_of(self, player: str) -> str:
        return self.address(section="players", player=player)
