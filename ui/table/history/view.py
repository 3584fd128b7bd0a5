"""What an address of History asks to see, and the links from there to other places in History.

An address has a place and a filter. In `history?section=clues&with=Ann&period=this-year`, the place
is the clue book, and the filter is Ann's games of this year. A link to another section keeps the
filter, and a link to another period keeps the place.
"""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache

from engine.evenings import filters
from engine.evenings.filters import Filter
from engine.play.journal import now
from engine.players import colours, names
from engine.record.record import Record
from engine.sheets.dates import evening_date
from engine.storage import store
from engine.text.catalogue import _, format_date

from ..protocol import Host, Request, address
from . import sections

_DATE_PARAMETERS = ("period", "since", "until")
# These stay as they are from one section to the next.
_FILTER_PARAMETERS = ("with", *_DATE_PARAMETERS, "samples")
# These stay as they are when the filter changes.
_PLACE_PARAMETERS = ("section", "search", "player", "pair", "list", "of", "samples")


class View:
    """One request to History: the record to show, and the section and filter of the address.

    On a computer, the record may be that of the sample games. `is_sample` says so.
    """

    def __init__(self, request: Request, host: Host) -> None:
        """Read the history, and the section and the filter that a History address asks for.

        On a computer, the address may ask for simulated sample games in place of the history.
        """
        self.request = request
        self.query = request.query
        self.has_computer = host.has_computer
        self.section = sections.chosen_section(self.query, host.has_computer)
        self.tonight = evening_date(now())

        self.record = store.read(host.home)
        self.is_sample = host.has_computer and self._asks_for_samples()
        if self.is_sample:
            self.record = _sample_record()
        # In the order in which they first appear, which decides their colours.
        self.players = list(self.record.games_played)
        since, until = self._chosen_dates()
        self.filter = Filter(self._chosen_player(), since, until)

    def _asks_for_samples(self) -> bool:
        """Return whether to show the simulated sample games, and not the user's history.

        They let a new user see what History will look like. They are shown if the address names a
        sample game, or has `samples=true` while the history is empty.
        """
        if self.query.get("game", "").startswith("sample-"):
            return True
        return self.query.get("samples") == "true" and not self.record.games

    def _chosen_player(self) -> str | None:
        """Return the player whose games History is narrowed to, or None for everyone's.

        The address names them as `with=ann`, in any letter case, and the history's spelling is
        returned. In the section Players, it is the one whose page is open: `player=Ann`, or by
        default whoever has played most.
        """
        player = self.query.get("with", "")
        if self.section == sections.PLAYERS:
            player = self.query.get("player") or player
            if not player and self.players:
                [(player, _games)] = self.record.games_played.most_common(1)
        if not player:
            return None
        spellings = {names.key(name): name for name in self.players}
        return spellings.get(names.key(player), player) or None

    def _chosen_dates(self) -> tuple[date | None, date | None]:
        """Return the first and the last evening that the address asks for, by period or by date."""
        if self.period:
            return filters.named_periods(self.tonight)[self.period]
        return self.date_parameter("since"), self.date_parameter("until")

    @property
    def period(self) -> str:
        """The name of the chosen period, such as "this-month", or "" if none is chosen.

        The address holds the name and not its dates, so that a bookmark moves on with the calendar.
        Typed dates override it.
        """
        if self.date_parameter("since") or self.date_parameter("until"):
            return ""
        period = self.query.get("period", "")
        return period if period in filters.named_periods(self.tonight) else ""

    def date_parameter(self, name: str) -> date | None:
        """Return the date in one of the address's parameters, or None if it holds no date."""
        try:
            return date.fromisoformat(self.query.get(name, ""))
        except ValueError:
            return None

    @property
    def tab_titles(self) -> dict[str, str]:
        """The titles of the sections of History that this host has, by their names."""
        return sections.tab_titles(self.has_computer)

    @property
    def dates_in_words(self) -> str:
        """The filter's dates for a heading, such as "March 2026" or "2025". Empty for all time."""
        since = self.filter.since
        until = self.filter.until
        if since and until:
            if (since, until) == filters.whole_year(since.year):
                return str(since.year)
            if self.period == filters.THIS_MONTH:
                return format_date(since, "LLLL y").capitalize()
            return _("From {first} to {last}", first=format_date(since), last=format_date(until))
        if since:
            return _("From {day}", day=format_date(since))
        if until:
            return _("Until {day}", day=format_date(until))
        return ""

    def game_ids(self) -> list[str]:
        """Return the ids of the games that pass the filter, the earliest first."""
        return self.filter.game_ids(self.record)

    @property
    def has_games(self) -> bool:
        """Whether any game passes the filter. If none does, History says so and draws no charts."""
        return bool(self.game_ids())

    def evening_dates(self) -> list[date]:
        """Return the evenings with a game that passes the filter, the earliest first.

        The section Evenings opens on the last of them, and links to the rest.
        """
        evening_by_game = filters.evening_by_game(self.record)
        return list(dict.fromkeys(evening_by_game[game_id] for game_id in self.game_ids()))

    def colours(self, shown: Iterable[str]) -> dict[str, str]:
        """Return a colour for each of the `shown` players, the same as on every other screen."""
        return colours.assign_colours(shown, self.players)

    @property
    def filter_parameters(self) -> dict[str, str]:
        """The address's parameters that filter the games, which every link within History keeps."""
        return self._pick_parameters(_FILTER_PARAMETERS)

    @property
    def place_parameters(self) -> dict[str, str]:
        """The address's parameters that say what is shown, such as the section or the search.

        A link that changes the filter keeps these.
        """
        return self._pick_parameters(_PLACE_PARAMETERS)

    def _pick_parameters(self, wanted: Sequence[str]) -> dict[str, str]:
        """Return those of the `wanted` parameters that the address has, with their values.

        History's links and forms carry them over, so that a tap keeps the filter or the section.
        """
        return {name: self.query[name] for name in wanted if name in self.query}

    def address(self, **place: object) -> str:
        """Return the address for a link within History, which keeps the present filter.

        `place` says where it leads, such as `section="clues"`.
        """
        return address("history", **{**self.filter_parameters, **place})

    def player_address(self, player: str) -> str:
        """Return the address of a player's page, under the same filter."""
        return self.address(section=sections.PLAYERS, player=player)

    def period_address(self, period: str) -> str:
        """Return the link of a period's button: this screen, for a period like "this-year".

        It drops any dates that were chosen before. A `period` of "" means all time.
        """
        no_dates = dict.fromkeys(_DATE_PARAMETERS)  # An address leaves out what is None.
        return self.address(**{**self.place_parameters, **no_dates, "period": period})

    @property
    def unfiltered_address(self) -> str:
        """The address behind "Show all games": this screen with no filter.

        A player's page stays on that player, even if only the filter had named them.
        """
        place = self.place_parameters
        if self.section == sections.PLAYERS:
            place["player"] = self.filter.player or ""
        return address("history", **place)


# Measured: 26 ms to build. Keeping one record also keeps the charts that are cached on it.
@cache
def _sample_record() -> Record:
    """Return the history of the simulated games, which someone with no games can look around."""
    from engine.samples import simulation  # Only those who look at the samples wait for this.

    return simulation.build_record_with_remarks(simulation.sample_journals().values())
