"""An address of History, read once: its section, its filter, and the games that it looks at."""

from collections.abc import Iterable
from datetime import date
from functools import cache, cached_property

from engine.evenings import filters
from engine.evenings.filters import Filter
from engine.play.journal import now
from engine.players import colours, names
from engine.record.record import Record
from engine.sheets.dates import day_of
from engine.storage import store
from engine.text.catalogue import _, spell_date

from ..asking import Host, Request, address
from . import sections

_DATES = ("period", "since", "until")
# These stay as they are from one section to the next.
_LASTING = ("with", *_DATES, "samples")
# These say where in History we are, and stay as they are when the filter changes.
_PLACE = ("section", "search", "player", "pair", "list", "of")


@cache
def _samples() -> Record:
    from engine.samples import simulation

    return simulation.record_with_remarks(simulation.samples().values())


class View:
    def __init__(self, request: Request, host: Host) -> None:
        self.request = request
        self.query = request.query
        self.record = store.read(host.home)
        self.has_computer = host.has_computer
        self.section = sections.in_query(self.query, host.has_computer)
        self.tonight = day_of(now())
        is_asked = self.query.get("samples") == "true" and not self.record.games
        is_one = self.query.get("game", "").startswith("sample-")
        self.is_sample = host.has_computer and (is_asked or is_one)
        if self.is_sample:
            self.record = _samples()

    @property
    def section_titles(self) -> dict[str, str]:
        return sections.titles(self.has_computer)

    @property
    def period(self) -> str:
        """The name of the chosen period, unless dates are given. A bookmark of it moves on."""
        if self.day("since") or self.day("until"):
            return ""
        asked = self.query.get("period", "")
        return asked if asked in filters.periods(self.tonight) else ""

    @cached_property
    def filter(self) -> Filter:
        """In Players, its player is the one whose page is open: at first, who has played most."""
        player = self.query.get("with", "")
        if self.section == sections.PLAYERS:
            most_games = (name for name, _games in self.record.games_played.most_common(1))
            player = self.query.get("player") or player or next(most_games, "")
        if self.period:
            return Filter(self._as_spelt(player), *filters.periods(self.tonight)[self.period])
        return Filter(self._as_spelt(player), self.day("since"), self.day("until"))

    def _as_spelt(self, player: str) -> str | None:
        """A name as the history spells it, whatever its letter case in the address."""
        spellings = {names.key(name): name for name in self.players}
        return spellings.get(names.key(player), player) or None

    def day(self, name: str) -> date | None:
        try:
            return date.fromisoformat(self.query.get(name, ""))
        except ValueError:
            return None

    def games(self) -> list[str]:
        """The ids of the games that the filter keeps, the earliest first."""
        return self.filter.game_ids(self.record)

    def evenings(self) -> list[date]:
        """The dates of the evenings that have one of those games, the earliest first."""
        evening_by_game = filters.evening_by_game(self.record)
        return list(dict.fromkeys(evening_by_game[game_id] for game_id in self.games()))

    @property
    def dates_in_words(self) -> str:
        """Such as "March 2026". Empty for all time."""
        since, until = self.filter.since, self.filter.until
        if since and until:
            if (since, until) == filters.whole_year(since.year):
                return str(since.year)
            if self.period == filters.THIS_MONTH:
                return spell_date(since, "LLLL y").capitalize()
            return _("From {first} to {last}", first=spell_date(since), last=spell_date(until))
        if since:
            return _("From {day}", day=spell_date(since))
        return _("Until {day}", day=spell_date(until)) if until else ""

    @cached_property
    def players(self) -> list[str]:
        return list(self.record.games_played)

    def colours(self, shown: Iterable[str]) -> dict[str, str]:
        return colours.of_players(shown, self.players)

    @property
    def lasting(self) -> dict[str, str]:
        """The parts of the address that every link within History carries on."""
        return {name: self.query[name] for name in _LASTING if name in self.query}

    @property
    def place(self) -> dict[str, str]:
        """The parts of the address that a change of filter leaves as they are."""
        return {name: self.query[name] for name in (*_PLACE, "samples") if name in self.query}

    def address(self, **chosen: object) -> str:
        """Another place in History, under the same filter."""
        return address("history", **{**self.lasting, **chosen})

    def address_of(self, player: str) -> str:
        return self.address(section=sections.PLAYERS, player=player)

    def address_in(self, period: str) -> str:
        """This place in another period, or with an empty name in all time."""
        return self.address(**{**self.place, **dict.fromkeys(_DATES), "period": period})

    @property
    def unfiltered_address(self) -> str:
        place = self.place
        if self.section == sections.PLAYERS:
            place["player"] = self.filter.player or ""
        return address("history", **place)
