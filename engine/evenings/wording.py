"""An evening, and a season of them, in words."""

from collections.abc import Sequence

from ..text.catalogue import _, listed, ngettext, spell_day
from .seasons import Season
from .standings import Evening, Outcome, Team


def date_of(evening: Evening) -> str:
    return spell_day(evening.day)


def headline(evening: Outcome, so_far: bool = False) -> str:
    """Who won it or, with `so_far`, who leads. With no winner, how the teams did."""
    winners = evening.winners
    if len(winners) == 1:
        if so_far:
            return _("{name} leads tonight", name=winners[0])
        return _("{name} won the evening", name=winners[0])
    if winners:
        if so_far:
            return _("{names} share the lead tonight", names=listed(winners))
        return _("{names} shared the evening", names=listed(winners))
    return _of_teams(evening.teams)


def season_headline(season: Season, is_over: bool) -> str:
    """Who leads it, or came first. With no leader, how the teams did."""
    leaders = season.leaders
    if not leaders:
        return _of_teams(season.teams)
    if len(leaders) == 1 and is_over:
        return _("{name} came first", name=leaders[0])
    if len(leaders) == 1:
        return _("{name} is in the lead", name=leaders[0])
    if is_over:
        return _("{names} shared first place", names=listed(leaders))
    return _("{names} share the lead", names=listed(leaders))


def season_summary(season: Season) -> list[str]:
    """Short facts to go under a season's headline: how long it was, and what settled a tie."""
    facts = [
        ngettext("{n} evening", "{n} evenings", season.evenings),
        ngettext("{n} game", "{n} games", season.games),
    ]
    if season.leaders:
        most = season.records[0].evenings_won
        if sum(line.evenings_won == most for line in season.records) > len(season.leaders):
            facts.append(_("equal on evenings, so games won decide"))
    return facts


def _of_teams(teams: Sequence[Team]) -> str:
    won, decided = _tally(teams)
    titles = dict.fromkeys(team.title for team in teams)
    if won and len(titles) > 1:
        return " · ".join(_of_one_game(title, teams) for title in titles)
    if decided == 1:
        return _("Won together") if won else _("Lost together")
    if decided and not won:
        return ngettext("Lost {n} game together", "Lost {n} games together", decided)
    if decided:
        return ngettext(
            "Won {won} of {n} game together", "Won {won} of {n} games together", decided, won=won
        )
    return _("No result was recorded")


def _of_one_game(title: str, teams: Sequence[Team]) -> str:
    won, decided = _tally([team for team in teams if team.title == title])
    return _("{game}: won {won} of {games}", game=title, won=won, games=decided)


def _tally(teams: Sequence[Team]) -> tuple[int, int]:
    """Their wins, and their games with a result."""
    return sum(team.won for team in teams), sum(team.won + team.lost for team in teams)


def summary(evening: Evening) -> list[str]:
    """Short facts to go under the headline: how long it was, and what settled a tie."""
    facts = [ngettext("{n} game", "{n} games", len(evening.games))]
    if evening.minutes:
        facts.append(ngettext("{n} minute", "{n} minutes", evening.minutes))
    level = [line for line in evening.standings if line.wins == evening.standings[0].wins]
    if evening.winners and len(level) > len(evening.winners):
        facts.append(_("equal wins, so cards decide"))
    elif len(evening.winners) > 1 and any(line.cards is None for line in level):
        facts.append(_("equal wins, and not every pile was recorded"))
    return facts
