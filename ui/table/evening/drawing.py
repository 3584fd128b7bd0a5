"""Evenings as HTML."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from math import ceil

from engine import evenings
from engine.evenings import Evening, message
from engine.evenings.seasons import Seasons
from engine.play import scorecards
from engine.sheets.dates import NOON
from engine.storage.columns import HistoryRow
from engine.text.catalogue import _, ngettext

from ..asking import address
from ..templates import render

STYLES = ("evening/review.css", "evening/evening.css", "games/duet/board.css", "evening/clues.css")
# A log whose games all bear one date makes an evening of any length.
_GAMES_A_PAGE = 24
_EVENINGS_A_PAGE = 8
_MOST_MARKS = 12
_PLAYERS_UNFOLDED = 6


@dataclass(frozen=True)
class Evenings:
    """What History looks through."""

    # The latest first. There is at least one.
    days: Sequence[date]
    # Those of these days on which a game can be read.
    of_days: Callable[[list[date]], Iterable[Evening]]
    seasons: Callable[[], Seasons]
    colours_of: Callable[[Iterable[str]], Mapping[str, str]]
    # The address of History with what is chosen there, and of a player's own page if there is one.
    history: Callable[..., str]
    player_address: Callable[[str], str] | None = None

    def drawn(self, query: Mapping[str, str]) -> tuple[str, str]:
        """The evening that an address asks for, and if there are others, standings and a list."""
        days, asked = self.days, day_in(query, "evening")
        shown = asked if asked and asked in days else days[0]
        pages = ceil(len(days) / _EVENINGS_A_PAGE)
        page = _page_in(query, "list", pages, days.index(shown) // _EVENINGS_A_PAGE)
        listed = days[page * _EVENINGS_A_PAGE :][:_EVENINGS_A_PAGE]
        found = {evening.day: evening for evening in self.of_days([shown, *listed])}
        in_full = self._in_full(found[shown], query) if shown in found else ""
        if len(days) == 1:
            return in_full, ""
        others = [found[day] for day in listed if day in found]
        return in_full, self._standings(shown.year) + render(
            "evening/evening_list.html",
            evenings=others,
            shown=shown,
            words=evenings,
            colours=self.colours_of(name for other in others for name in other.winners),
            marks={
                other.day: [scorecards.summary_of(game) for game in other.games[:_MOST_MARKS]]
                for other in others
            },
            address=partial(self.history, evening=asked),
            page=page,
            pages=pages,
        )

    def _standings(self, year: int) -> str:
        seasons = self.seasons()
        tables = {_("Standings of all time"): seasons.all_time} if seasons.all_time else {}
        if year in seasons.by_year and len(seasons.by_year) > 1:
            tables = {_("Standings of {year}", year=year): seasons.by_year[year], **tables}
        return render(
            "evening/seasons.html",
            tables=tables,
            unfolded=_PLAYERS_UNFOLDED,
            colours=self.colours_of(record.player for record in seasons.all_time),
            player_address=self.player_address,
        )

    def _in_full(self, evening: Evening, query: Mapping[str, str]) -> str:
        colours = self.colours_of(evening.players)
        pages = ceil(len(evening.games) / _GAMES_A_PAGE)
        page = _page_in(query, "games", pages, 0)
        return render(
            "evening/evening.html",
            evening=evening,
            words=evenings,
            colours=colours,
            scorecards={
                address("story", game=game[0]["game_id"]): scorecard(game, colours)
                for game in evening.games[page * _GAMES_A_PAGE :][:_GAMES_A_PAGE]
            },
            text=message.as_text(evening),
            player_address=self.player_address,
            address=partial(self.history, evening=evening.day),
            page=page,
            pages=pages,
        )


def day_in(query: Mapping[str, str], name: str) -> date | None:
    try:
        return date.fromisoformat(query.get(name, ""))
    except ValueError:
        return None


def _page_in(query: Mapping[str, str], name: str, pages: int, usual: int) -> int:
    """Counted from 0. A number that is no page gives the nearest."""
    try:
        return max(0, min(int(query.get(name, usual)), pages - 1))
    except ValueError:
        return 0


def scorecard(rows: Sequence[HistoryRow], colours: Mapping[str, str]) -> str:
    """A game that has only a date shows no time of day."""
    moment, minutes = rows[0]["played_at"], rows[0]["minutes"]
    dated_only = (moment.hour, moment.minute, moment.second) == (NOON, 0, 0)
    when = [] if dated_only else [f"{moment:%H:%M}"]
    if minutes:
        when.append(ngettext("{n} min", "{n} min", minutes))
    return scorecards.of_rows(rows, colours, " · ".join(when))
