"""What a merge changes here, for its preview and its report."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from ..play.journal import Journal
from ..record import game_wording, paper_wins
from ..record.name_lookup import NameQuestion
from ..record.paper_wins import PaperWin
from ..record.record import Record
from ..record.recorded_game import RecordedGame
from ..storage.journal_names import as_shown, names_today
from ..text.catalogue import _, listed, ngettext
from . import two_versions, two_ways
from .merge import Merge


class Differences:
    def __init__(self, merge: Merge, name_questions: Sequence[NameQuestion]) -> None:
        self._names_asked_about = {question.name for question in name_questions}
        self._merge = merge
        self._before = merge.before
        self._after = merge.after
        before = _by_key(merge.before)
        after = _by_key(merge.after)
        self.added = [game for key, game in after.items() if key not in before]
        self.taken_out = [game for key, game in before.items() if key not in after]
        # Each game that counts on both sides, as it was and as it becomes.
        self._staying = [(game, after[key]) for key, game in before.items() if key in after]

    @cached_property
    def changed(self) -> dict[str, str]:
        """By game id, a sentence about each game whose result or remarks change."""
        sentences = {}
        for old, new in self._staying:
            if (old.seats, old.values) != (new.seats, new.values) and (
                sentence := self._change_to(old, new)
            ):
                sentences[new.id] = sentence
        return sentences

    @property
    def unchanged(self) -> list[RecordedGame]:
        return [new for _old, new in self._staying if new.id not in self.changed]

    def sentences(self) -> list[str]:
        """All that happens besides adding games. What takes something away comes first."""
        sentences = [
            *self._games_taken_out(),
            *self._unfinished_games_ended(),
            *self._paper_wins_lost(),
            *self.changed.values(),
            *self._our_names_changed(),
            *self._team_names_changed(),
            *self._their_names_changed(),
            *self._questions_opened(),
            *self._unfinished_games_added(),
            *self._paper_wins_gained(),
        ]
        is_unseen = self._after is not self._before or self._merge.journals
        if is_unseen and not (sentences or self.added):
            return [_("The file has new changes, but your results stay the same.")]
        return sentences

    def _games_taken_out(self) -> Iterator[str]:
        deleted = [game for game in self.taken_out if self._after.all_games[game.key].is_deleted]
        for game in deleted:
            yield _("This game is deleted: {game}.", game=self._as_it_was(game))
        for game in self.taken_out:
            if not self._after.all_games[game.key].is_deleted:
                yield _(
                    "This game leaves the history, since it was reopened or undone: {game}.",
                    game=self._as_it_was(game),
                )

    def _as_it_was(self, game: RecordedGame) -> str:
        return game_wording.in_full(self._before.rows_of(game))

    def _unfinished_games_ended(self) -> Iterator[str]:
        for game_id, journal in self._merge.unfinished_before.items():
            if not journal.running or self._before.game_by_key(game_id).is_deleted:
                continue
            game = game_wording.of_journal(as_shown(self._before, journal))
            if self._after.game_by_key(game_id).is_deleted:
                yield _("This game is deleted: {game}.", game=game)
            elif self._is_abandoned(game_id):
                yield _("This game is abandoned: {game}.", game=game)

    def _is_abandoned(self, game_id: str) -> bool:
        journal = self._merge.unfinished_after.get(game_id)
        return journal is not None and journal.abandoned

    def _change_to(self, old: RecordedGame, new: RecordedGame) -> str:
        """Both sides are told under the new names, since a rename has a sentence of its own."""
        here = self._after.rows_of(replace(old, players=new.players_on(old.seat_ids)))
        there = [dict.fromkeys(here[0], "") | row for row in self._after.rows_of(new)]
        if len(here) == len(there) and not game_wording.differing_columns(here, there):
            return ""
        was, now = game_wording.versions(here, there)
        sentence = _("{game} changes. It was: {was}. It becomes: {now}.")
        return sentence.format(game=game_wording.title(here[0]), was=was, now=now)

    def _seats_before_and_after(self) -> Iterator[tuple[str, str, RecordedGame | Journal]]:
        """For each seat of our finished and running games: its old name, its new, and its game."""
        for old, new in self._staying:
            new_names = self._after.roster.names_at(new.players_on(old.seat_ids))
            for old_name, new_name in zip(self._before.names_in(old), new_names, strict=True):
                yield old_name, new_name, old
        for journal in self._merge.unfinished_before.values():
            if journal.running:
                names_after = names_today(self._after, journal)
                for stored_name, old_name in names_today(self._before, journal).items():
                    yield old_name, names_after[stored_name], journal

    def _our_names_changed(self) -> Iterator[str]:
        games = defaultdict[tuple[str, str], list[RecordedGame | Journal]](list)
        for old, new, game in self._seats_before_and_after():
            games[old, new].append(game)
        new_names_of = Counter(old for old, _new in games)
        for (old, new), its_games in games.items():
            if old == new:
                continue
            is_everywhere = new_names_of[old] == 1
            if is_everywhere and (new, new) in games:
                yield _("{old} is merged into {new}.", old=old, new=new)
            elif is_everywhere:
                yield _("{old} becomes {new}.", old=old, new=new)
            elif len(its_games) == 1:
                sentence = _("{old} becomes {new} in this game: {game}.")
                yield sentence.format(old=old, new=new, game=self._in_words(its_games[0]))
            else:
                yield ngettext(
                    "{old} becomes {new} in {n} game.",
                    "{old} becomes {new} in {n} games.",
                    len(its_games),
                    old=old,
                    new=new,
                )

    def _team_names_changed(self) -> Iterator[str]:
        """Those of players who are in a campaign's team, and in no game."""
        pairs: dict[tuple[str, str], None] = {}
        for game in [*self._before.games.values(), *self._before.paper_marks]:
            new_team = self._after.all_games[game.key].team
            if game.team and len(new_team) == len(game.team):
                old_names = self._before.roster.names_at(game.team)
                new_names = self._after.roster.names_at(new_team)
                pairs |= dict.fromkeys(zip(old_names, new_names, strict=True))
        for old, new in pairs:
            if old != new and old not in self._before.games_played:
                yield _("{old} becomes {new}.", old=old, new=new)

    def _in_words(self, game: RecordedGame | Journal) -> str:
        if isinstance(game, Journal):
            return game_wording.of_journal(as_shown(self._before, game))
        return self._as_it_was(game)

    def _their_names_changed(self) -> Iterator[str]:
        """A game that arrives is shown under our names, which the other copy may not know yet."""
        if not (self.added and self._before.roster.facts.changes):
            return
        theirs = Record().plus(self._merge.other.changes)
        pairs: dict[tuple[str, str], None] = {}
        for game in self.added:
            their_names = theirs.roster.names_at(
                theirs.game_by_key(game.key).players_on(game.seat_ids)
            )
            pairs |= dict.fromkeys(zip(their_names, self._after.names_in(game), strict=True))
        for old, new in pairs:
            if old != new and old not in self._names_asked_about:
                yield _("{old} is the player you now call {new}.", old=old, new=new)

    def _questions_opened(self) -> Iterator[str]:
        for second in two_ways.undecided(self._after, self._is_abandoned):
            file = self._merge.journals.get(second.id)
            if file and (journal := file.replayed()):
                game = game_wording.of_journal(as_shown(self._after, journal))
                sentence = _(
                    "One game was carried on in two places. History will ask whether this "
                    "version counts: {game}."
                )
                yield sentence.format(game=game)
        for game_id in two_versions.undecided(self._after):
            if game_id not in two_versions.undecided(self._before):
                game = game_wording.in_full(self._after.rows_of(self._after.games[game_id]))
                sentence = _(
                    "There are two versions of this game. History will ask which one counts: "
                    "{game}."
                )
                yield sentence.format(game=game)

    def _unfinished_games_added(self) -> Iterator[str]:
        abandoned = 0
        for game_id, journal in self._merge.unfinished_after.items():
            recorded = self._after.game_by_key(game_id)
            if game_id not in self._merge.journals or recorded.seats or recorded.is_deleted:
                continue
            if journal.running:
                game = game_wording.of_journal(as_shown(self._after, journal))
                yield _("This game can be resumed: {game}.", game=game)
            elif game_id not in self._merge.unfinished_before:
                abandoned += 1
        if abandoned:
            yield ngettext(
                "{n} abandoned game comes along, but is not counted.",
                "{n} abandoned games come along, but are not counted.",
                abandoned,
            )

    def _paper_wins_lost(self) -> Iterator[str]:
        for win in _paper_wins_only_in(self._before, self._after):
            sentence = _("{city} is no longer marked as won on paper by {team}.")
            yield sentence.format(city=_(win.city), team=listed(win.players, "&"))

    def _paper_wins_gained(self) -> Iterator[str]:
        for win in _paper_wins_only_in(self._after, self._before):
            sentence = _("{city} is marked as won on paper by {team}.")
            yield sentence.format(city=_(win.city), team=listed(win.players, "&"))


def _by_key(record: Record) -> dict[str, RecordedGame]:
    return {game.key: game for game in record.games.values()}


def _paper_wins_only_in(record: Record, other: Record) -> list[PaperWin]:
    """A win is in both if it has the same mark there, or if its team has the city by another."""
    theirs = paper_wins.of(other)
    marks = {win.mark for win in theirs}
    cities = {(win.city, paper_wins.team_key(win.players)) for win in theirs}
    return [
        win
        for win in paper_wins.of(record)
        if win.mark not in marks and (win.city, paper_wins.team_key(win.players)) not in cities
    ]
