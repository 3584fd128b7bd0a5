"""Planning and writing the import of a file of games: a log, another app's file, or our CSV.

Each of the file's games is either new, and is added, or matches a stored game. A stored game stays
as it is unless the user chooses the file's version, so edits and deletions outlast a second import.
"""

from collections import Counter
from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path

from ..errors import BadFile
from ..players import names
from ..record import game_fields, game_wording
from ..record.changes import (
    IMPORTED,
    IS_DELETED,
    KNOWN_AS,
    NO,
    YES,
    Cells,
    Change,
    GameFields,
    fields_from_texts,
)
from ..record.columns import COLUMNS, HistoryRow
from ..record.game_fields import IdForName, game_key_for_row, truncate_to_minute
from ..record.recorded_game import RecordedGame
from ..storage import disk, store
from ..storage.journals import get_journals
from ..storage.spreadsheet.sheet_rows import fill_missing_columns
from ..text.catalogue import _
from .game_ids import LOG_SOURCE, extract_hashes, hash_fingerprint
from .lookalikes import find_lookalikes
from .matching import GameMatch, match_by_id
from .parsed_file import ParsedFile, ParsedGame, SkippedEntry
from .player_matching import PlayerMatcher
from .report import Comparison, ImportReport, MatchAnswer, PreviewDecisions, format_warning

# An import's change stores each answer about a log as a detail with this name.
ANSWER_DETAIL = "answer"
# A log's game differs from a stored one only if one of these columns does.
_LOG_RESULT_COLUMNS = {"player", "won", "score", "played_at"}


class GamesImport:
    """The plan for importing a file's games, with its report. Planning writes nothing."""

    def __init__(self, home: Path, parsed: ParsedFile, decisions: PreviewDecisions) -> None:
        """Work out which of the file's games are new, and who their players are.

        `decisions` are the user's choices in the preview, about games that the history may have
        already and about names that may be a known player's.
        """
        self._parsed = parsed
        self._decisions = decisions
        self._record = store.read(home)
        # The games that the history would gain, for the preview.
        self.new_games: list[ParsedGame] = []
        # What the import's change holds, by game key.
        self._additions: dict[str, GameFields] = {}
        self._edits: dict[str, GameFields] = {}
        # What the report lists.
        self._known_ids: list[str] = []
        self._replaced_ids: list[str] = []
        self._comparisons: list[Comparison] = []
        self._skipped = list(parsed.skipped)
        self._warnings = dict(parsed.warnings)

        # Games are matched by id before any name is looked up, so that no rename makes a game new.
        file_games = self._skip_repeated_games()
        id_matches = match_by_id(self._record, file_games, parsed.is_from_tableside)
        known_games = {game: match.games[0] for game, match in id_matches.items()}
        lookup = get_journals(home).name_lookup(self._record)
        self._players = PlayerMatcher(lookup, file_games, known_games, decisions.names)
        # From each game under today's names to that game as the file has it.
        self._as_in_file = {self._with_current_names(game): game for game in file_games}

        self._plan_games(id_matches)
        self._warn_of_separated_players([game for game in file_games if game not in id_matches])
        self.report = self._make_report()

    @property
    def changes_anything(self) -> bool:
        """Whether carrying out the plan would write a change."""
        return bool(self._additions or self._edits)

    @classmethod
    def carry_out(
        cls, home: Path, parsed: ParsedFile, file_name: str, decisions: PreviewDecisions
    ) -> ImportReport:
        """Write the import as one change, and return the report.

        It is planned afresh under the lock, since the home may have changed after the preview.
        Raises BadFile if a question about the file is unanswered.
        """
        if parsed.questions:
            first_setting = next(iter(parsed.questions.values()))
            raise BadFile(first_setting.question)
        with disk.locked(home):
            plan = cls(home, parsed, decisions)
            if plan.changes_anything:
                store.write(home, [plan._make_change(file_name)])
        return plan.report

    def _make_change(self, file_name: str) -> Change:
        """Return the one change that carries out the import.

        It also stores the report, for the list of changes, and the user's answers about how to read
        each log, so that the next import of that log need not ask again.
        """
        game_count = len(self.report.added) + len(self.report.replaced)
        details: list[Cells] = [("games", str(game_count))]
        for mapping in self._parsed.log_mappings:
            for key, answer in mapping.answers.items():
                details.append((ANSWER_DETAIL, mapping.headings_hash, key, answer))
        details += self.report.as_change_details(file_name)
        merges = self._players.merges
        return Change(IMPORTED, self._additions, self._edits, merges=merges, detail_rows=details)

    def _make_report(self) -> ImportReport:
        """Return the report of the plan, once every game is planned."""
        warnings = [format_warning(sentence, places) for sentence, places in self._warnings.items()]
        settings = [line for mapping in self._parsed.log_mappings for line in mapping.describe()]
        return ImportReport(
            added=tuple(game.id for game in self.new_games),
            known=tuple(self._known_ids),
            skipped=tuple(self._skipped),
            replaced=tuple(self._replaced_ids),
            compared=tuple(self._comparisons),
            name_questions=tuple(self._players.questions),
            warnings=tuple(warnings),
            log_settings=tuple(settings),
        )

    def _skip_repeated_games(self) -> list[ParsedGame]:
        """Return the file's games with each id once, and report any repeat as skipped."""
        by_hash: dict[str, ParsedGame] = {}
        for game in self._parsed.games:
            # An id is a date and then a hash, or two hashes for a play that is in two apps.
            game_hash = extract_hashes(game_key_for_row(game.rows[0]))[0]
            if game_hash in by_hash:
                self._skipped.append(SkippedEntry(game.where, _("It is in the file twice.")))
            else:
                by_hash[game_hash] = game
        return list(by_hash.values())

    def _with_current_names(self, game: ParsedGame) -> ParsedGame:
        """Return a game of the file with each player under the name that the history shows."""
        file_names = game_fields.known_players(game.rows)
        name_keys = [names.key(name) for name in dict.fromkeys(file_names)]
        current_names = dict(zip(name_keys, self._players.seating(game), strict=True))
        if list(current_names.values()) == file_names:
            return game
        return game.with_rows(game_fields.replace_players(game.rows, current_names))

    def _make_id_lookup(self, game: ParsedGame) -> IdForName:
        """Return a function from the current name of each of a game's players to their id.

        The record stores players' ids, and `game_fields` calls this function to put them in.
        """
        seating = self._players.seating(self._as_in_file[game])
        ids = {names.key(name): player_id for name, player_id in seating.items()}
        return lambda name: ids[names.key(name)]

    def _plan_games(self, id_matches: Mapping[ParsedGame, GameMatch]) -> None:
        """Plan what to do with each of the file's games: add it, or treat it as one that we have.

        `id_matches` are those that the history knows by id. The others may still look like a stored
        game, by day, players and result. Our own CSV has reliable ids, so there looks do not count.
        """
        matches = {
            game: id_matches[original]
            for game, original in self._as_in_file.items()
            if original in id_matches
        }
        if not self._parsed.is_from_tableside:
            matches |= self._match_lookalikes(matches)
        for game in self._as_in_file:
            if game in matches:
                self._plan_matched_game(game, matches[game])
            else:
                self._plan_addition(game)

    def _match_lookalikes(
        self, id_matches: Mapping[ParsedGame, GameMatch]
    ) -> dict[ParsedGame, GameMatch]:
        """Match the games that no id matched to stored games with the same day, players and result.

        Warn of any that stays unmatched although a stored game has its day and players.
        """
        matched_keys = {stored.key for match in id_matches.values() for stored in match.games}
        unmatched = [game for game in self._as_in_file if game not in id_matches]
        lookalikes = find_lookalikes(self._record, unmatched, matched_keys)
        if lookalikes.almost_matched:
            sentence = _(
                "You already have a game with the same players on that day. This one is "
                "added as another."
            )
            self._warnings[sentence] = [game.where for game in lookalikes.almost_matched]
        return lookalikes.matches

    def _warn_of_separated_players(self, games: list[ParsedGame]) -> None:
        """Warn of each two names that count as one player today, and that these games separate."""
        for one, other in self._players.find_separated_players(games):
            sentence = _("{old} and {new} sit in one game, so they are two players again.")
            self._warnings[sentence.format(old=one, new=other)] = []

    def _plan_matched_game(self, game: ParsedGame, match: GameMatch) -> None:
        """Keep the stored game, replace it with the file's, or add the file's, as the user says."""
        stored = match.games[0]
        rows_of_matches = [self._record.game_rows(each) for each in match.games if each.counts]
        answer = self._offer_choice(game, match, rows_of_matches)
        # If an earlier release stored two games as one, both match it. Only one can replace it.
        is_replaced_already = answer is MatchAnswer.TAKE and stored.id in self._replaced_ids
        if answer is MatchAnswer.ADD or is_replaced_already:
            self._plan_addition(game)
            return
        # The stored game learns the file's id only if it is, or will be, that very game. With
        # another number of players, the match is too unsure to hold in later imports.
        has_same_player_count = len(stored.seats) == len(game.rows)
        is_one_to_one = answer is MatchAnswer.TAKE or has_same_player_count
        if match.is_lookalike and is_one_to_one:
            self._remember_file_id(game, stored.key)
        if answer is MatchAnswer.TAKE:
            self._plan_replacement(game, match)
        elif rows_of_matches:
            self._known_ids.append(stored.id)

    def _offer_choice(
        self, game: ParsedGame, match: GameMatch, rows_of_matches: list[list[HistoryRow]]
    ) -> MatchAnswer:
        """Return what the user chose for a game that matches a stored one, by default to keep ours.

        If there is anything to choose, the two are also listed for the preview. `rows_of_matches`
        has the rows of each matched game that is not deleted.
        """
        stored = match.games[0]
        options = [MatchAnswer.KEEP]
        if self._can_replace(game, stored, rows_of_matches):
            options.append(MatchAnswer.TAKE)
        if match.is_lookalike:
            options.append(MatchAnswer.ADD)
        answer = self._decisions.games.get(game.id, MatchAnswer.KEEP)
        if answer not in options:
            answer = MatchAnswer.KEEP
        if len(options) > 1:
            self._comparisons.append(_compare(game, rows_of_matches, tuple(options), answer))
        return answer

    def _can_replace(
        self, game: ParsedGame, stored: RecordedGame, rows_of_matches: list[list[HistoryRow]]
    ) -> bool:
        """Whether to offer to replace a stored game with the file's version of it.

        `rows_of_matches` has the rows of each stored game that the file's matches. With none, ours
        is deleted. With several, an earlier release split it up. With one, the two must differ.
        """
        if not stored.seats:
            return False
        if len(rows_of_matches) != 1:
            return True
        return self._differs(game, stored, rows_of_matches[0])

    def _differs(
        self, game: ParsedGame, stored: RecordedGame, stored_rows: list[HistoryRow]
    ) -> bool:
        """Whether the file's version of a game differs enough to offer it in place of ours.

        A version from another source than ours is never offered, since a log's row must not replace
        a tracked game.
        """
        if self._parsed.is_from_tableside:
            return bool(game_wording.differing_columns(stored_rows, game.rows))
        source = game.rows[0].get("source")
        if stored_rows[0]["source"] != source:
            return False
        file_time = truncate_to_minute(game.rows[0]["played_at"])
        stored_time = truncate_to_minute(stored_rows[0]["played_at"])
        if source == LOG_SOURCE and stored.id == game.id:
            # A log's id is a hash of its content. Besides the user's own edits, only the day can
            # differ: a game after midnight may have been stored with its evening's date.
            return file_time == stored_time + timedelta(days=1)
        if source == LOG_SOURCE:
            differing_columns = game_wording.differing_columns(stored_rows, game.rows)
            return not _LOG_RESULT_COLUMNS.isdisjoint(differing_columns)
        # In an app's play the names do not count, since the user may have changed them here.
        return file_time != stored_time or _count_results(game.rows) != _count_results(stored_rows)

    def _plan_replacement(self, game: ParsedGame, match: GameMatch) -> None:
        """Plan to give a stored game the file's values, and to restore it if it is deleted.

        The game keeps its id. It also keeps its note or, from our own CSV, any column that the file
        lacks. If an earlier release split the game into several, the others are deleted.
        """
        stored, *split_off_games = match.games
        stored_rows = self._record.game_rows(stored)
        if self._parsed.is_from_tableside:
            rows = fill_missing_columns(game.rows, stored_rows)
        else:
            rows = [row | {"note": stored_rows[0]["note"] or row["note"]} for row in game.rows]
        full_rows = [dict.fromkeys(COLUMNS) | row for row in rows]
        edit = game_fields.fields_to_change(
            self._record, stored, full_rows, self._make_id_lookup(game)
        )
        if stored.key in self._edits:
            edit.values.update(self._edits[stored.key].values)
        self._edits[stored.key] = edit
        if stored.counts:
            self._replaced_ids.append(stored.id)
        else:
            edit.values[IS_DELETED] = [NO]
            self.new_games.append(game.with_id(stored.id))
        for split_off in split_off_games:
            self._edits[split_off.key] = fields_from_texts({IS_DELETED: YES})

    def _plan_addition(self, game: ParsedGame) -> None:
        """Plan to add a game of the file as a new game."""
        key = self._find_free_key(game)
        self._additions[key] = game_fields.for_new_game(game.rows, self._make_id_lookup(game))
        if not self._parsed.is_from_tableside:
            self._remember_file_id(game, key)
        # The game may have been imported and deleted, before that import was undone.
        if self._record.game_by_key(key).is_deleted:
            self._edits.setdefault(key, fields_from_texts({})).values[IS_DELETED] = [NO]
        if self._parsed.is_from_tableside or key == game.id:
            self.new_games.append(game)
        else:
            self.new_games.append(game.with_id(key))

    def _find_free_key(self, game: ParsedGame) -> str:
        """Return the key to store a new game under: its own, or a derived one if that is taken.

        A log's key is a hash of the row. If the user edits that row, the stored game keeps the old
        key, which a later row may then hash to. An id that was typed twice is taken too.
        """
        key = game_key_for_row(game.rows[0])
        while self._record.game_by_key(key).is_added:
            key = f"{game.rows[0]['played_at']:%F}-{hash_fingerprint('again', key)}"
        return key

    def _remember_file_id(self, game: ParsedGame, stored_key: str) -> None:
        """Plan to note on a stored game its id in this file, so the next import matches by id.

        With the id goes its origin: the source, such as "log" or "bgstats", and the play's uuid in
        BG Stats or the hash of the log's headings.
        """
        origin = [game.rows[0]["source"], game.bgstats_uuid or game.headings_hash]
        edit = self._edits.setdefault(stored_key, fields_from_texts({}))
        edit.values[KNOWN_AS, game.id] = origin


def _count_results(rows: list[HistoryRow]) -> Counter[tuple[bool | None, int | None]]:
    """Count each (won, score) in a game's rows, to compare two results regardless of names.

    So a play that is imported again does not seem changed because a player was renamed here.
    """
    return Counter((row.get("won"), row.get("score")) for row in rows)


def _compare(
    game: ParsedGame,
    rows_of_matches: list[list[HistoryRow]],
    options: tuple[MatchAnswer, ...],
    answer: MatchAnswer,
) -> Comparison:
    """Describe a game of the file and what the history has for it, for the user to choose.

    `rows_of_matches` has the rows of each stored game that it matches: usually one, and none if
    that game is deleted.
    """
    if len(rows_of_matches) == 1:
        here, in_file = game_wording.describe_two_versions(rows_of_matches[0], game.rows)
    else:
        descriptions = map(game_wording.describe_players_and_result, rows_of_matches)
        here = "; ".join(descriptions) or _("Deleted")
        in_file = game_wording.describe_players_and_result(game.rows)
    title = f"{game_wording.describe_heading(game.rows[0])} ({game.where})"
    return Comparison(game.id, title, here, in_file, options, answer)
