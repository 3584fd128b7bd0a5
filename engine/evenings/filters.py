"""Which games History shows: those of one player, those between two evenings, or both."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta

from ..record.record import Record, cached_on_record
from ..sheets.dates import evening_date

# The periods that have a name, as they stand in History's address.
THIS_MONTH = "this-month"
THIS_YEAR = "this-year"
LAST_YEAR = "last-year"


@dataclass(frozen=True)
class Filter:
    """A choice of games. A field that is None leaves no game out."""

    player: str | None = None
    # The dates of the first and the last evening. Both are included.
    since: date | None = None
    until: date | None = None

    @property
    def has_dates(self) -> bool:
        """Whether the filter has a first or a last evening, rather than covering all time.

        If so, History shows the standings between those dates in place of the latest evening.
        """
        return bool(self.since or self.until)

    def is_over(self, tonight: date) -> bool:
        """Return whether the filter's last evening has passed, so that its standings are final."""
        return self.until is not None and self.until < tonight

    def covers(self, evening: date) -> bool:
        """Return whether an evening lies between the filter's dates.

        History adds up the standings of a period from the evenings that do.
        """
        return (self.since or date.min) <= evening <= (self.until or date.max)

    def keeps(self, evening: date, players: Collection[str]) -> bool:
        """Return whether a game of that evening, with those players, passes the filter."""
        return self.covers(evening) and (not self.player or self.player in players)

    def game_ids(self, record: Record) -> list[str]:
        """Return the ids of the record's games that pass the filter, the earliest first."""
        return [
            game_id
            for game_id, evening in evening_by_game(record).items()
            if self.keeps(evening, record.player_names(record.games[game_id]))
        ]


# Measured with 10,000 games: 2 ms, and one view of History asks for it several times.
@cached_on_record
def evening_by_game(record: Record) -> dict[str, date]:
    """Return the date of each game's evening by the game's id, the earliest game first."""
    return {
        game_id: evening_date(record.start_times[game_id]) for game_id in record.ids_by_start_time
    }


def whole_year(year: int) -> tuple[date, date]:
    """Return the first and the last day of a year, as the dates by which History filters to it."""
    return date(year, 1, 1), date(year, 12, 31)


def named_periods(tonight: date) -> dict[str, tuple[date, date]]:
    """Return the first and the last day of this month, this year and last year, by their names."""
    first_of_month = tonight.replace(day=1)
    first_of_next_month = (first_of_month + timedelta(days=31)).replace(day=1)
    return {
        THIS_MONTH: (first_of_month, first_of_next_month - timedelta(days=1)),
        THIS_YEAR: whole_year(tonight.year),
        LAST_YEAR: whole_year(tonight.year - 1),
    }
