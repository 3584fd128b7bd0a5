"""What a merge changes in this home, put into sentences for its preview and its report.

A merge can do more than add games. It also carries the other copy's deletions, corrections and
renames, and the user should hear of each before agreeing to it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..play.journal import Journal
from ..record import game_wording, paper_wins
from ..record.name_lookup import NameQuestion
from ..record.paper_wins import PaperWin
from ..record.record import Record
from ..record.recorded_game import RecordedGame
from ..storage.journal_names import names_today, with_todays_names
from ..storage.upgrades import conflicting_versions
from ..text.catalogue import _, format_list, ngettext
from . import questions
from .merge import Merge

# A finished game, or a running one.
_AnyGame = RecordedGame | Journal


class Differences:
    """The differences between a home's history before a merge and after it."""

    def __init__(self, merge: Merge, name_questions: Sequence[NameQuestion]) -> None:
        """Find the games that a planned merge adds, removes and changes, for its preview."""
        self._names_asked_about = {question.name for question in name_questions}
        self._merge = merge
        self._before = merge.before
        self._after = merge.after

        old_games = {game.key: game for game in merge.before.games.values()}
        new_games = {game.key: game for game in merge.after.games.values()}
        self.added = [game for key, game in new_games.items() if key not in old_games]
        self.removed = [game for key, game in old_games.items() if key not in new_games]
        # Each game that counts both before and after: as it was, and as it becomes.
        self._old_and_new_games = [
            (game, new_games[key]) for key, game in old_games.items() if key in new_games
        ]
        # By game id, a sentence about each of those whose result or remarks change.
        self.changed: dict[str, str] = {}
        for old, new in self._old_and_new_games:
            sentence = self._describe_edit(old, new)
            if sentence:
                self.changed[new.id] = sentence

    @property
    def unchanged(self) -> list[RecordedGame]:
        """Our games that the merge leaves as they are.

        The import's report counts those that the file has too as already known.
        """
        return [new for _old, new in self._old_and_new_games if new.id not in self.changed]

    def sentences(self) -> list[str]:
        """Describe all that the merge does besides adding games, with what it takes away first."""
        sentences = [
            *self._describe_removed_games(),
            *self._describe_ended_running_games(),
            *self._describe_lost_paper_wins(),
            *self.changed.values(),
            *self._describe_renamed_players(),
            *self._describe_renamed_team_members(),
            *self._describe_names_in_added_games(),
            *self._describe_new_branches(),
            *self._describe_new_disputes(),
            *self._describe_arriving_unfinished_games(),
            *self._describe_gained_paper_wins(),
        ]
        has_news = self._after is not self._before or self._merge.journals
        if has_news and not sentences and not self.added:
            return [_("The file has new changes, but your results stay the same.")]
        return sentences

    def _describe_our_game(self, game: _AnyGame) -> str:
        """Describe a finished or running game in one line, as it is before the merge."""
        if isinstance(game, Journal):
            return game_wording.describe_journal(with_todays_names(self._before, game))
        return game_wording.describe_game(self._before.game_rows(game))

    def _is_abandoned_after(self, game_id: str) -> bool:
        """Whether a game will be an abandoned one after the merge."""
        journal = self._merge.unfinished_after.get(game_id)
        return journal is not None and journal.abandoned

    def _describe_removed_games(self) -> Iterator[str]:
        """Yield a sentence about each finished game that leaves the history, deleted ones first."""
        for game in self.removed:
            if self._after.all_games[game.key].is_deleted:
                yield _("This game is deleted: {game}.", game=self._describe_our_game(game))
        for game in self.removed:
            if not self._after.all_games[game.key].is_deleted:
                yield _(
                    "This game leaves the history, since it was reopened or undone: {game}.",
                    game=self._describe_our_game(game),
                )

    def _describe_ended_running_games(self) -> Iterator[str]:
        """Yield a sentence about each running game of ours that the merge deletes or abandons."""
        for game_id, journal in self._merge.unfinished_before.items():
            if not journal.running or self._before.game_by_key(game_id).is_deleted:
                continue
            if self._after.game_by_key(game_id).is_deleted:
                yield _("This game is deleted: {game}.", game=self._describe_our_game(journal))
            elif self._is_abandoned_after(game_id):
                yield _("This game is abandoned: {game}.", game=self._describe_our_game(journal))

    def _describe_edit(self, old: RecordedGame, new: RecordedGame) -> str:
        """Return a sentence about how the merge edits one game, or "" if its rows stay the same.

        Both versions are shown under the new names, since a rename has a sentence of its own.
        """
        if old.seats == new.seats and old.values == new.values:
            return ""
        old_rows = self._after.game_rows(replace(old, players=new.players_in_seats(old.seat_ids)))
        # A column that the game loses must count as a difference too.
        blank_row = dict.fromkeys(old_rows[0], "")
        new_rows = [blank_row | row for row in self._after.game_rows(new)]
        is_same_size = len(old_rows) == len(new_rows)
        if is_same_size and not game_wording.differing_columns(old_rows, new_rows):
            return ""
        was, now = game_wording.describe_two_versions(old_rows, new_rows)
        sentence = _("{game} changes. It was: {was}. It becomes: {now}.")
        return sentence.format(game=game_wording.describe_heading(old_rows[0]), was=was, now=now)

    def _games_by_name_change(self) -> dict[tuple[str, str], list[_AnyGame]]:
        """Group our finished and running games by each player's name before and after the merge.

        The preview reports renames from this. A player who keeps their name is there too, as
        ("Ann", "Ann").
        """
        games = defaultdict[tuple[str, str], list[_AnyGame]](list)
        for old, new in self._old_and_new_games:
            old_names = self._before.player_names(old)
            new_names = self._after.roster.lineup_names(new.players_in_seats(old.seat_ids))
            for old_name, new_name in zip(old_names, new_names, strict=True):
                games[old_name, new_name].append(old)
        for journal in self._merge.unfinished_before.values():
            if journal.running:
                names_after = names_today(self._after, journal)
                for stored_name, old_name in names_today(self._before, journal).items():
                    games[old_name, names_after[stored_name]].append(journal)
        return games

    def _describe_renamed_players(self) -> Iterator[str]:
        """Yield a sentence about each player of ours whom the merge renames, even in one game."""
        games_by_name_change = self._games_by_name_change()
        new_name_counts = Counter(old for old, _new in games_by_name_change)
        for (old, new), games in games_by_name_change.items():
            if old == new:
                continue
            is_in_every_game = new_name_counts[old] == 1
            is_another_players_name = (new, new) in games_by_name_change
            if is_in_every_game and is_another_players_name:
                yield _("{old} is merged into {new}.", old=old, new=new)
            elif is_in_every_game:
                yield _("{old} becomes {new}.", old=old, new=new)
            elif len(games) == 1:
                sentence = _("{old} becomes {new} in this game: {game}.")
                yield sentence.format(old=old, new=new, game=self._describe_our_game(games[0]))
            else:
                yield ngettext(
                    "{old} becomes {new} in {n} game.",
                    "{old} becomes {new} in {n} games.",
                    len(games),
                    old=old,
                    new=new,
                )

    def _describe_renamed_team_members(self) -> Iterator[str]:
        """Yield a sentence about each renamed player who is only in a campaign's team."""
        name_pairs: list[tuple[str, str]] = []
        for game in [*self._before.games.values(), *self._before.paper_marks]:
            new_team = self._after.all_games[game.key].team
            if game.team and len(new_team) == len(game.team):
                old_names = self._before.roster.lineup_names(game.team)
                new_names = self._after.roster.lineup_names(new_team)
                name_pairs += zip(old_names, new_names, strict=True)
        for old, new in dict.fromkeys(name_pairs):
            if old != new and old not in self._before.games_played:
                yield _("{old} becomes {new}.", old=old, new=new)

    def _describe_names_in_added_games(self) -> Iterator[str]:
        """Yield a sentence about each player of an arriving game who has another name here.

        We may have renamed them since the other copy last heard from us.
        """
        have_renamed_anyone = bool(self._before.roster.facts.changes)
        if not self.added or not have_renamed_anyone:
            return
        other_record = Record().plus(self._merge.other.changes)
        name_pairs: list[tuple[str, str]] = []
        for game in self.added:
            players_there = other_record.game_by_key(game.key).players_in_seats(game.seat_ids)
            names_there = other_record.roster.lineup_names(players_there)
            name_pairs += zip(names_there, self._after.player_names(game), strict=True)
        for old, new in dict.fromkeys(name_pairs):
            if old != new and old not in self._names_asked_about:
                yield _("{old} is the player you now call {new}.", old=old, new=new)

    def _describe_new_branches(self) -> Iterator[str]:
        """Yield a sentence about each game that the two copies have played on differently.

        The merge keeps both versions, and History will ask which counts.
        """
        for branch in questions.find_undecided_branches(self._after, self._is_abandoned_after):
            file = self._merge.journals.get(branch.id)
            journal = file.replay() if file else None
            if journal:
                game = game_wording.describe_journal(with_todays_names(self._after, journal))
                sentence = _(
                    "One game was carried on in two places. History will ask whether this "
                    "version counts: {game}."
                )
                yield sentence.format(game=game)

    def _describe_new_disputes(self) -> Iterator[str]:
        """Yield a sentence about each game that the two copies upgraded with different results.

        An earlier release's files do not say which is the later, so History will ask.
        """
        old_disputes = conflicting_versions.find_versions_to_choose(self._before)
        for game_id in conflicting_versions.find_versions_to_choose(self._after):
            if game_id not in old_disputes:
                game = game_wording.describe_game(self._after.game_rows(self._after.games[game_id]))
                sentence = _(
                    "There are two versions of this game. History will ask which one counts: "
                    "{game}."
                )
                yield sentence.format(game=game)

    def _describe_arriving_unfinished_games(self) -> Iterator[str]:
        """Yield a sentence about each running game that arrives, and one about abandoned ones."""
        abandoned_count = 0
        for game_id, journal in self._merge.unfinished_after.items():
            recorded = self._after.game_by_key(game_id)
            if game_id not in self._merge.journals or recorded.seats or recorded.is_deleted:
                continue
            if journal.running:
                game = game_wording.describe_journal(with_todays_names(self._after, journal))
                yield _("This game can be resumed: {game}.", game=game)
            elif game_id not in self._merge.unfinished_before:
                abandoned_count += 1
        if abandoned_count:
            yield ngettext(
                "{n} abandoned game comes along, but is not counted.",
                "{n} abandoned games come along, but are not counted.",
                abandoned_count,
            )

    def _describe_lost_paper_wins(self) -> Iterator[str]:
        """Yield a sentence about each paper win that the merge takes back."""
        for win in _paper_wins_not_shared(self._before, self._after):
            sentence = _("{city} is no longer marked as won on paper by {team}.")
            yield sentence.format(city=_(win.city), team=format_list(win.players, "&"))

    def _describe_gained_paper_wins(self) -> Iterator[str]:
        """Yield a sentence about each paper win that the merge adds."""
        for win in _paper_wins_not_shared(self._after, self._before):
            sentence = _("{city} is marked as won on paper by {team}.")
            yield sentence.format(city=_(win.city), team=format_list(win.players, "&"))


def _paper_wins_not_shared(record: Record, other_record: Record) -> list[PaperWin]:
    """Return the cities that `record` has as won on paper, and `other_record` has not.

    Both have a win if they have the same entry for it, even under other names, or have its city for
    its team.
    """
    other_wins = paper_wins.list_paper_wins(other_record)
    other_marks = {win.mark_key for win in other_wins}
    other_cities = {(win.city, paper_wins.team_key(win.players)) for win in other_wins}
    return [
        win
        for win in paper_wins.list_paper_wins(record)
        if win.mark_key not in other_marks
        and (win.city, paper_wins.team_key(win.players)) not in other_cities
    ]
