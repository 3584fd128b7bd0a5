"""The headline of an evening or of a season, and the short facts that stand under it."""

from collections.abc import Sequence

from ..text.catalogue import _, format_list, ngettext
from .seasons import Season
from .standings import Evening, EveningResult, Team


def headline(evening: EveningResult, so_far: bool = False) -> str:
    """Return who won the evening or, with `so_far`, who leads it.

    If nobody won a competitive game, return how the teams did.
    """
    winners = evening.winners
    if not winners:
        return _teams_headline(evening.teams)
    if len(winners) == 1:
        if so_far:
            return _("{name} leads tonight", name=winners[0])
        return _("{name} won the evening", name=winners[0])
    if so_far:
        return _("{names} share the lead tonight", names=format_list(winners))
    return _("{names} shared the evening", names=format_list(winners))


def summary_facts(evening: Evening) -> list[str]:
    """Return the facts under an evening's headline, such as ["3 games", "50 minutes"].

    If the top players have equal wins, a last fact says that cards decided, or why they could not.
    """
    facts = [ngettext("{n} game", "{n} games", len(evening.games))]
    if evening.minutes:
        facts.append(ngettext("{n} minute", "{n} minutes", evening.minutes))
    winners = evening.winners
    if not winners:
        return facts

    most_wins = evening.standings[0].wins
    tied_on_wins = [standing for standing in evening.standings if standing.wins == most_wins]
    if len(tied_on_wins) > len(winners):
        facts.append(_("equal wins, so cards decide"))
    elif len(winners) > 1 and any(standing.cards is None for standing in tied_on_wins):
        facts.append(_("equal wins, and not every pile was recorded"))
    return facts


def season_headline(season: Season, is_over: bool) -> str:
    """Return who leads the standings of a period such as a year, or who came first if it is over.

    If nobody has won an evening, return how the teams did.
    """
    leaders = season.leaders
    if not leaders:
        return _teams_headline(season.teams)
    if len(leaders) == 1:
        if is_over:
            return _("{name} came first", name=leaders[0])
        return _("{name} is in the lead", name=leaders[0])
    if is_over:
        return _("{names} shared first place", names=format_list(leaders))
    return _("{names} share the lead", names=format_list(leaders))


def season_facts(season: Season) -> list[str]:
    """Return the facts under the headline of a period's standings: its length and any tie-break."""
    facts = [
        ngettext("{n} evening", "{n} evenings", season.evening_count),
        ngettext("{n} game", "{n} games", season.game_count),
    ]
    if season.leaders:
        most_evenings = season.standings[0].evenings_won
        tied_on_evenings = [line for line in season.standings if line.evenings_won == most_evenings]
        if len(tied_on_evenings) > len(season.leaders):
            facts.append(_("equal on evenings, so games won decide"))
    return facts


def _teams_headline(teams: Sequence[Team]) -> str:
    """Return how the cooperative games went, such as "Won 2 of 3 games together".

    If several kinds of game were played and any was won, each kind is counted by itself.
    """
    wins, games = _count_wins_and_games(teams)
    if not games:
        return _("No result was recorded")
    titles = dict.fromkeys(team.title for team in teams)
    if wins and len(titles) > 1:
        return " · ".join(_describe_wins_at_game(title, teams) for title in titles)
    if games == 1:
        return _("Won together") if wins else _("Lost together")
    if not wins:
        return ngettext("Lost {n} game together", "Lost {n} games together", games)
    return ngettext(
        "Won {won} of {n} game together", "Won {won} of {n} games together", games, won=wins
    )


def _describe_wins_at_game(title: str, teams: Sequence[Team]) -> str:
    """Return how the teams did at the game with that title, such as "Duet: won 1 of 2"."""
    wins, games = _count_wins_and_games([team for team in teams if team.title == title])
    return _("{game}: won {won} of {games}", game=title, won=wins, games=games)


def _count_wins_and_games(teams: Sequence[Team]) -> tuple[int, int]:
    """Return how many games these teams won, and how many they either won or lost."""
    wins = sum(team.won for team in teams)
    losses = sum(team.lost for team in teams)
    return wins, wins + losses
