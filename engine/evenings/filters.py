"""Which games History shows: those of one player, between two evenings."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta

from ..record.record import Record, derived
from ..sheets.dates import day_of

THIS_MONTH = "this-month"
THIS_YEAR = "this-year"
LAST_YEAR = "last-year"


@dataclass(frozen=True)
class Filter:
    """The dates are those of evenings, and both count. What is None narrows nothing."""

    player: str | None = None
    since: date | None = None
    until: date | None = None

    @property
    def has_dates(self) -> bool:
        return bool(self.since or self.until)

    def is_over(self, tonight: date) -> bool:
        """Whether its last evening has passed, so that its standings are final."""
        return bool(self.until and self.until < tonight)

    def covers(self, evening: date) -> bool:
        """Whether an evening lies between the dates."""
        return (self.since or date.min) <= evening <= (self.until or date.max)

    def keeps(self, evening: date, players: Collection[str]) -> bool:
        """Whether a game of that evening, with those players, is shown."""
        return self.covers(evening) and (not self.player or self.player in players)

    def game_ids(self, record: Record) -> list[str]:
        """The games that it keeps, the earliest first."""
        return [
            game_id
            for game_id, evening in evening_by_game(record).items()
            if self.keeps(evening, record.names_in(record.games[game_id]))
        ]


@derived
def evening_by_game(record: Record) -> dict[str, date]:
    """The date of each game's evening, by id, the earliest game first."""
    return {game_id: day_of(record.clocks[game_id]) for game_id in record.by_clock}


def whole_year(year: int) -> tuple[date, date]:
    return date(year, 1, 1), date(year, 12, 31)


def periods(tonight: date) -> dict[str, tuple[date, date]]:
    """The first and last day of each period that has a name, as seen from one evening."""
    first_of_month = tonight.replace(day=1)
    first_of_next_month = (first_of_month + timedelta(days=31)).replace(day=1)
    return {
        THIS_MONTH: (first_of_month, first_of_next_month - timedelta(days=1)),
        THIS_YEAR: whole_year(tonight.year),
        LAST_YEAR: whole_year(tonight.year - 1),
    }
