"""Duet's campaigns: each team's progress on the map of cities.

A campaign belongs to its founders, whoever sat in for its games. If Ann and Bo begin one, and Cy
takes Bo's seat for Cairo, then Cairo counts for Ann and Bo. No campaign is stored: each is worked
out from the history's games, the cities marked as won on paper, and the games under way.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from operator import itemgetter
from pathlib import Path

from ..duet import Game, missions
from ..duet.missions import Attempt
from ..play.journal import Journal
from ..record import paper_wins
from ..record.columns import SEAT_COLUMNS, parse_cell
from ..record.hashing import digest
from ..record.paper_wins import team_key
from ..record.record import Record, cached_on_record
from ..storage import disk, store
from ..storage.journals import get_journals
from ..text.catalogue import _
from .last_game import group_by_side

_ATTEMPT_COLUMNS = ("mission", "turns", "mistakes", "won", "score")
_pick_attempt_cells = itemgetter(*map(SEAT_COLUMNS.index, _ATTEMPT_COLUMNS))
_pick_mission_and_turns = itemgetter(SEAT_COLUMNS.index("mission"), SEAT_COLUMNS.index("turns"))


@dataclass
class Campaign:
    """One team's progress on Duet's map."""

    founders: tuple[str, ...]
    # Who sat on each side in its latest game.
    sides: Sequence[Sequence[str]] = ()
    # When it last moved on, by the clock at the table.
    moved_at: datetime = datetime.min
    # Whether the team has ever picked a city. A win of the standard game counts for Prague, so a
    # team can have a campaign without having meant to.
    is_chosen: bool = False
    # The finished games, the earliest first, and then the wins on paper.
    attempts: list[Attempt] = field(default_factory=list)
    # The unfinished games, the latest first.
    under_way: Sequence[Journal] = ()

    @property
    def id(self) -> str:
        """The campaign's id in URLs and forms: a hash of the names of the players who began it.

        No campaign is stored, so it has no other id. The names' order and letter case do not
        matter.
        """
        return digest(*sorted(team_key(self.founders)))

    @property
    def share_won(self) -> str:
        """How many of the map's cities are won, in words such as "3 of 26"."""
        cities_won = {attempt.city for attempt in self.attempts if attempt.won}
        return _("{won} of {cities}", won=len(cities_won), cities=len(missions.MISSIONS))

    @property
    def next_city(self) -> str:
        """The city to offer next: that of an unfinished game, or else the likeliest on the map.

        It is empty when every city is won.
        """
        if self.under_way:
            return self.under_way[0].mission
        return missions.likeliest_next(self.attempts)

    def exists_without(self, game_id: str) -> bool:
        """Return whether the campaign would still exist if the game with that id were taken out.

        The form that corrects a game lists the campaigns that the game could count for. It leaves
        out one that consists of that game alone.
        """
        has_other_attempts = any(attempt.game_id != game_id for attempt in self.attempts)
        return has_other_attempts or bool(self.under_way)


# Campaigns by the `team_key` of their founders.
_CampaignsByTeam = dict[frozenset[str], Campaign]


def load_campaigns(home: Path, running: Sequence[Journal] = ()) -> list[Campaign]:
    """Return all campaigns of a home folder, the most recently active first.

    Campaigns are worked out from the history. `running` are the unfinished games, the latest first,
    and those of Duet with a mission are added to the campaign of the team that they count for.
    """
    campaigns = dict(_recorded_campaigns(store.read_or_empty(home)))
    for journal in reversed(running):
        game = journal.game
        if not isinstance(game, Game) or journal.mission not in missions.MISSIONS:
            continue
        team = team_key(journal.founders)
        campaign = campaigns.get(team) or Campaign(journal.founders)
        # A copy, since the recorded campaigns are cached.
        campaigns[team] = replace(
            campaign,
            sides=game.sides,
            moved_at=max(campaign.moved_at, journal.last_active.replace(tzinfo=None)),
            is_chosen=True,
            under_way=[journal, *campaign.under_way],
        )
    return sorted(campaigns.values(), key=lambda campaign: campaign.moved_at, reverse=True)


def find_by_founders(founders: Sequence[str], campaigns: Iterable[Campaign]) -> Campaign:
    """Return the campaign that exactly these players began, or a new and empty one.

    A game counts for the campaign of its founders, so starting or saving a mission looks that up
    here. A team's first mission finds the empty one.
    """
    team = team_key(founders)
    for campaign in campaigns:
        if team_key(campaign.founders) == team:
            return campaign
    return Campaign(tuple(founders))


def suggest_for_players(players: Iterable[str], campaigns: Iterable[Campaign]) -> Campaign | None:
    """Return the campaign that these players most likely want to go on with.

    One of them must be among its founders, the players who began it. A campaign is preferred if all
    its founders are here, or exactly the players of its last game. Next comes one whose team has
    picked a city, and then the first in `campaigns`.
    """
    present = team_key(players)

    def suitability(campaign: Campaign) -> tuple[bool, bool]:
        """Return a sort key by which `max` picks the campaign to suggest to the players present.

        Best is a campaign whose team is here: all who began it, or exactly those who played it
        last. Among equals, one in which a city was picked on the map beats one that began by
        accident: any won standard game counts for Prague, and so starts a campaign.
        """
        last_players = team_key(name for side in campaign.sides for name in side)
        has_all_founders = team_key(campaign.founders) <= present
        is_nobody_missing = has_all_founders or last_players == present
        has_picked_a_city = campaign.is_chosen
        return is_nobody_missing, has_picked_a_city

    candidates = [campaign for campaign in campaigns if team_key(campaign.founders) & present]
    return max(candidates, key=suitability, default=None)


def choose_for_start_card(players: Iterable[str], campaigns: Sequence[Campaign]) -> Campaign | None:
    """Return the campaign that Duet's Start card shows while these players are seated.

    Players with no campaign are shown the latest, so that the card keeps its height while the
    seats change.
    """
    if not campaigns:
        return None
    return suggest_for_players(players, campaigns) or campaigns[0]


def set_paper_win(home: Path, players: Sequence[str], city: str, won: bool = True) -> None:
    """Record that these players won a campaign's city without the app, on their paper map.

    `won=False` takes that back. Marking a city twice, or taking back a mark that is not there,
    changes nothing.
    """
    with disk.locked(home):
        record = store.read(home)
        existing_marks = paper_wins.find_marks(record, players, city)
        # The teams to write a change for, each as its players' ids.
        teams: list[Sequence[str]]
        if not won:
            teams = [existing.team for existing in existing_marks]
        elif existing_marks:
            teams = []  # It is marked already.
        else:
            lookup = get_journals(home).name_lookup(record)
            teams = [tuple(lookup.id_for_name(player) for player in players)]
        # A change's id is made from its seed, so a city can be marked again after it is taken back.
        changes = [
            paper_wins.make_mark_change(team, city, won, seed=record.latest_time) for team in teams
        ]
        store.write(home, changes)


# Measured with 10,000 games: 19 ms, which every tap on the set-up screen would otherwise pay.
@cached_on_record
def _recorded_campaigns(record: Record) -> _CampaignsByTeam:
    """Return each team's campaign, from its finished games and the wins on its paper map.

    Those wins were played without the app, and marked later. A game that names fewer than two
    players belongs to no campaign.
    """
    campaigns = _campaigns_from_games(record)
    for win in paper_wins.list_paper_wins(record):
        new_campaign = Campaign(founders=win.players, sides=[win.players])
        campaign = campaigns.setdefault(team_key(win.players), new_campaign)
        campaign.attempts.append(Attempt.on_paper(win.city))
        # Campaigns are listed by `moved_at`, their latest activity in local time.
        marked_at = win.marked_at.astimezone().replace(tzinfo=None)
        campaign.moved_at = max(campaign.moved_at, marked_at)
        campaign.is_chosen = True  # Marking a city shows that the team means to play the campaign.
    return {team: campaign for team, campaign in campaigns.items() if len(team) > 1}


def _campaigns_from_games(record: Record) -> _CampaignsByTeam:
    """Collect the history's games of Duet into campaigns, by the players who began each.

    A game counts if it was a city's mission, or a won standard game, which counts for Prague. This
    runs before the screen can show a win, so for speed it parses single cells and not whole rows.
    """
    campaigns: _CampaignsByTeam = {}
    latest_game_by_team = {}
    # Only a game of Duet has a mission or a number of turns.
    duets = [game for game in record.games.values() if any(_pick_mission_and_turns(game.seats[0]))]
    for game in sorted(duets, key=lambda game: game.clock):
        cells = _pick_attempt_cells(game.seats[0])
        mission, turns, mistakes, won, score = map(parse_cell, _ATTEMPT_COLUMNS, cells)
        city = missions.city_counted_for(mission, turns, mistakes, won)
        if not city:
            continue
        # `team` is filled if the game names its campaign's founders. If not, they are its players.
        founder_ids = game.team or game.players
        founders = tuple(name for name in record.roster.lineup_names(founder_ids) if name)
        team = team_key(founders)
        if team not in campaigns:
            campaigns[team] = Campaign(founders)
        campaign = campaigns[team]
        campaign.attempts.append(Attempt(game.id, city, bool(won), score, at=game.clock))
        # The latest mission gives a campaign its date and its seating. A standard game does so only
        # for a team that has never played a mission.
        has_played_a_mission = campaign.is_chosen
        if mission or not has_played_a_mission:
            campaign.moved_at = game.clock
            campaign.is_chosen = bool(mission)
            latest_game_by_team[team] = game

    for team, game in latest_game_by_team.items():
        rows = record.game_rows(game, ("player", "side"))
        campaigns[team].sides = group_by_side([row for row in rows if row["player"]])
    return campaigns
