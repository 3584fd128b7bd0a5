"""Taking in a file of games: a log, an app's file, or our CSV. What was done here outranks it."""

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
    setting,
)
from ..record.columns import COLUMNS, HistoryRow
from ..record.game_fields import IdFor, key_of, minute_of
from ..record.recorded_game import RecordedGame
from ..storage import disk, store
from ..storage.journals import journals_in
from ..storage.spreadsheet.sheet_rows import completed
from ..text.catalogue import _
from . import matching
from .file_players import FilePlayers
from .matching import Match
from .reading import LOG, FoundGame, Reading, Skipped, digest
from .report import Answer, Comparison, Decisions, Report, with_places

_A_DAY = timedelta(days=1)


class GamesImport:
    def __init__(self, home: Path, reading: Reading, decisions: Decisions) -> None:
        self._reading = reading
        self._decisions = decisions
        self._record = store.read(home)
        self.new: list[FoundGame] = []
        self._adds: dict[str, GameFields] = {}
        self._sets: dict[str, GameFields] = {}
        self._known: list[str] = []
        self._replaced: list[str] = []
        self._compared: list[Comparison] = []
        self._skipped = list(reading.skipped)
        self._assumed = dict(reading.assumed)

        # Rows are identified before any name is looked up, so that no rename makes a row new.
        in_file = self._each_once()
        known_rows = matching.by_id(self._record, in_file, reading.ours)
        known_games = {found: match.games[0] for found, match in known_rows.items()}
        lookup = journals_in(home).name_lookup(self._record)
        self._players = FilePlayers(lookup, in_file, known_games, decisions.names)
        # Each game under our names, and as the file has it.
        self._as_in_file = {self._under_our_names(found): found for found in in_file}
        matches = {g: known_rows[f] for g, f in self._as_in_file.items() if f in known_rows}
        if not reading.ours:
            matches |= self._lookalikes(matches)
        for found in self._as_in_file:
            if found not in matches or not self._settle(found, matches[found]):
                self._add(found)
        for one, other in self._players.parted_by(f for f in in_file if f not in known_rows):
            sentence = _("{old} and {new} sit in one game, so they are two players again.")
            self._assumed[sentence.format(old=one, new=other)] = []
        self.report = Report(
            added=tuple(found.id for found in self.new),
            known=tuple(self._known),
            skipped=tuple(self._skipped),
            replaced=tuple(self._replaced),
            compared=tuple(self._compared),
            name_questions=tuple(self._players.questions),
            doubts=tuple(with_places(*doubt) for doubt in self._assumed.items()),
            read_as=tuple(line for log in reading.logs for line in log.lines()),
        )

    @property
    def changes_anything(self) -> bool:
        return bool(self._adds or self._sets)

    @classmethod
    def carried_out(
        cls, home: Path, reading: Reading, file_name: str, decisions: Decisions
    ) -> Report:
        if reading.questions:
            raise BadFile(next(iter(reading.questions.values())).question)
        with disk.locked(home):
            planned = cls(home, reading, decisions)
            if planned.changes_anything:
                report = planned.report
                about: list[Cells] = [("games", str(len(report.added) + len(report.replaced)))]
                about += [
                    ("answer", log.headings, *said)
                    for log in reading.logs
                    for said in log.answers.items()
                ]
                about += report.kept_with(file_name)
                merges = planned._players.merges
                change = Change(IMPORTED, planned._adds, planned._sets, merges=merges, about=about)
                store.write(home, [change])
        return planned.report

    def _each_once(self) -> list[FoundGame]:
        once: dict[str, FoundGame] = {}
        for found in self._reading.games:
            if once.setdefault(matching.digests(key_of(found.rows[0]))[0], found) is not found:
                self._skipped.append(Skipped(found.where, _("It is in the file twice.")))
        return list(once.values())

    def _under_our_names(self, found: FoundGame) -> FoundGame:
        file_names = map(names.key, dict.fromkeys(game_fields.players_in(found.rows)))
        our_names = dict(zip(file_names, self._players.seating_of(found), strict=True))
        if list(our_names.values()) == game_fields.players_in(found.rows):
            return found
        return found.with_rows(game_fields.with_players(found.rows, our_names))

    def _ids_in(self, found: FoundGame) -> IdFor:
        """Gives the id for each of our names in this game."""
        seating = self._players.seating_of(self._as_in_file[found])
        ids = {names.key(name): player_id for name, player_id in seating.items()}
        return lambda name: ids[names.key(name)]

    def _lookalikes(self, matches: Mapping[FoundGame, Match]) -> dict[FoundGame, Match]:
        claimed = {game.key for match in matches.values() for game in match.games}
        unknown = [found for found in self._as_in_file if found not in matches]
        pairs, unpaired = matching.lookalikes(self._record, unknown, claimed)
        if unpaired:
            sentence = _(
                "You already have a game with the same players on that day. This one is "
                "added as another."
            )
            self._assumed[sentence] = [found.where for found in unpaired]
        return pairs

    def _settle(self, found: FoundGame, match: Match) -> bool:
        """Keep our game or take the file's. Returns False if the file's is another game."""
        game = match.games[0]
        here = [self._record.rows_of(one) for one in match.games if one.counts]
        answer = self._answer_for(found, match, here)
        # A release may have joined two tables, and then only the first takes its game.
        if answer is Answer.ADD or (answer is Answer.TAKE and game.id in self._replaced):
            return False
        if match.is_lookalike and (answer is Answer.TAKE or len(game.seats) == len(found.rows)):
            self._remember(found, game.key)
        if answer is Answer.TAKE:
            self._take(found, match)
        elif here:
            self._known.append(game.id)
        return True

    def _answer_for(self, found: FoundGame, match: Match, here: list[list[HistoryRow]]) -> Answer:
        """The user's answer, or else that ours stays. If there is a choice, the report shows it."""
        game = match.games[0]
        options = [Answer.KEEP]
        if game.seats and (len(here) != 1 or self._differs(found, game, here[0])):
            options.append(Answer.TAKE)
        if match.is_lookalike:
            options.append(Answer.ADD)
        answer = self._decisions.games.get(found.id)
        answer = answer if answer in options else Answer.KEEP
        if len(options) > 1:
            if len(here) == 1:
                ours, theirs = game_wording.versions(here[0], found.rows)
            else:
                ours = "; ".join(map(game_wording.state, here)) or _("Deleted")
                theirs = game_wording.state(found.rows)
            title = f"{game_wording.title(found.rows[0])} ({found.where})"
            self._compared.append(Comparison(found.id, title, ours, theirs, tuple(options), answer))
        return answer

    def _differs(self, found: FoundGame, game: RecordedGame, here: list[HistoryRow]) -> bool:
        """Whether a game is no longer as its own source has it."""
        there, source = found.rows, found.rows[0].get("source")
        if self._reading.ours:
            return bool(game_wording.differing_columns(here, there))
        if here[0]["source"] != source:
            return False
        if source == LOG and game.id == found.id:
            # A log's id is its content. Besides the user's own edits, only the day can differ:
            # a game after midnight may have been read with its evening's date.
            return minute_of(there[0]["played_at"]) == minute_of(here[0]["played_at"]) + _A_DAY
        if source == LOG:
            return bool(
                {"player", "won", "score", "played_at"}
                & {*game_wording.differing_columns(here, there)}
            )
        # An app's names are the user's to change here.
        results = [
            sorted(str((r.get("won"), r.get("score"))) for r in rows) for rows in (here, there)
        ]
        times = {minute_of(rows[0]["played_at"]) for rows in (here, there)}
        return results[0] != results[1] or len(times) > 1

    def _take(self, found: FoundGame, match: Match) -> None:
        """The game keeps its id, and the columns that the file lacks."""
        game, *others = match.games
        here, rows = self._record.rows_of(game), found.rows
        if self._reading.ours:
            rows = completed(rows, here)
        else:
            rows = [row | {"note": here[0]["note"] or row["note"]} for row in rows]
        whole_rows = [dict.fromkeys(COLUMNS) | row for row in rows]
        fields = game_fields.difference(self._record, game, whole_rows, self._ids_in(found))
        fields.values.update(self._sets.get(game.key, fields).values)
        self._sets[game.key] = fields
        if game.counts:
            self._replaced.append(game.id)
        else:
            fields.values[IS_DELETED] = [NO]
            self.new.append(found.under(game.id))
        self._sets |= {other.key: setting({IS_DELETED: YES}) for other in others}

    def _add(self, found: FoundGame) -> None:
        """Add a game, under another id if a mended row has kept its own or it was typed twice."""
        key = key_of(found.rows[0])
        while self._record.game_by_key(key).is_added:
            key = f"{found.rows[0]['played_at']:%F}-{digest('again', key)}"
        self._adds[key] = game_fields.for_new_game(found.rows, self._ids_in(found))
        if not self._reading.ours:
            self._remember(found, key)
        if self._record.game_by_key(key).is_deleted:  # before its first import was undone
            self._sets.setdefault(key, setting({})).values[IS_DELETED] = [NO]
        self.new.append(found if self._reading.ours or key == found.id else found.under(key))

    def _remember(self, found: FoundGame, key: str) -> None:
        """Note which outside row a game is."""
        where_from = [found.rows[0]["source"], found.play_id or found.headings]
        self._sets.setdefault(key, setting({})).values[KNOWN_AS, found.id] = where_from
