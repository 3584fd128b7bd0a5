"""Taking in a file of games: a log, an app's file, or our CSV. What was done here outranks it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..editing.renames import Names, NewName
from ..errors import BadFile
from ..players import names
from ..record import game_wording
from ..record.changes import IMPORTED, IS_DELETED, KNOWN_AS, NO, YES, Cells, Change, Parts
from ..record.columns import COLUMNS, NAME_COLUMNS, HistoryRow
from ..record.recorded_game import RecordedGame, first_values, minute_of, subject_of
from ..storage import disk, store
from ..storage.spreadsheet.working_copy import completed
from ..text.catalogue import _
from . import matching
from .matching import Match
from .reading import LOG, FoundGame, Reading, Skipped, digest
from .report import Answer, Comparison, Report, with_places


@dataclass(frozen=True)
class Decisions:
    # By the id of a file's game that is compared with one here.
    games: Mapping[str, Answer] = field(default_factory=dict)
    # By a name that arrives, whether it takes the one that is proposed for it.
    names: Mapping[str, bool] = field(default_factory=dict)


class GamesImport:
    def __init__(self, home: Path, reading: Reading, decisions: Decisions) -> None:
        self._reading, self._decisions, self._record = reading, decisions, store.read(home)
        self.new: list[FoundGame] = []
        self._adds: dict[str, Parts] = {}
        self._sets: dict[str, Parts] = {}
        self._known: list[str] = []
        self._replaced: list[str] = []
        self._compared: list[Comparison] = []
        self._skipped, assumed = list(reading.skipped), dict(reading.assumed)

        games, new_names = self._under_our_names(Names.at(home), self._each_once())
        matches = matching.by_id(self._record, games, reading.ours)
        if not reading.ours:
            claimed = {game.id for match in matches.values() for game in match.games}
            unknown = [found for found in games if found not in matches]
            pairs, single = matching.lookalikes(self._record, unknown, claimed)
            matches |= pairs
            said = _(
                "A game with the day and the players of one in the history is added as another."
            )
            assumed |= {said: [found.where for found in single]} if single else {}
        for found in games:
            if found not in matches or not self._settle(found, matches[found]):
                self._add(found)
        self.report = Report(
            added=tuple(found.id for found in self.new),
            known=tuple(self._known),
            skipped=tuple(self._skipped),
            replaced=tuple(self._replaced),
            compared=tuple(self._compared),
            new_names=tuple(new_names),
            doubts=tuple(with_places(*doubt) for doubt in assumed.items()),
            read_as=tuple(line for log in reading.logs for line in log.lines()),
        )

    @property
    def changes_anything(self) -> bool:
        return bool(self._adds or self._sets)

    @classmethod
    def carried_out(
        cls, home: Path, reading: Reading, file_name: str, decisions: Decisions
    ) -> Report:
        for setting in reading.questions.values():
            raise BadFile(setting.question)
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
                about += [("renamed", n.old, n.new) for n in report.new_names if n.is_mended]
                about += report.kept_with(file_name)
                store.write(home, [Change(IMPORTED, planned._adds, planned._sets, about=about)])
        return planned.report

    def _each_once(self) -> list[FoundGame]:
        once: dict[str, FoundGame] = {}
        for found in self._reading.games:
            if once.setdefault(matching.digests(subject_of(found.rows[0]))[0], found) is not found:
                self._skipped.append(Skipped(found.where, _("It is in the file twice.")))
        return list(once.values())

    def _under_our_names(
        self, known: Names, games: list[FoundGame]
    ) -> tuple[list[FoundGame], list[NewName]]:
        tables = [[row["player"] for row in found.rows] for found in games]
        new_names, spellings = known.arriving(tables, self._decisions.names), dict(known.in_use)
        taken = {name.old: name.new for name in new_names if name.is_taken}
        today = {name: taken.get(name, name) for table in tables for name in table}
        ours = {name: spellings.setdefault(names.key(new), new) for name, new in today.items()}
        for at, found in enumerate(games):
            old = [row["player"] for row in found.rows]
            # Two who were merged since, and who both sat in this game, stay two in it.
            if old != (new := list(map(ours.get, old))) and len(set(new)) == len(new):
                games[at] = found.with_rows(
                    row | {c: ours.get(row[c], row[c]) for c in NAME_COLUMNS if c in row}
                    for row in found.rows
                )
        return games, new_names

    def _settle(self, found: FoundGame, match: Match) -> bool:
        """False if the user says that the file's game is another."""
        game = match.games[0]
        here = [self._record.rows_of(own) for own in match.games if own.counts]
        differs = len(here) != 1 or self._differs(found, game, here[0])
        options = [Answer.KEEP, *[Answer.TAKE] * (differs and bool(game.seats))]
        options += [Answer.ADD] * match.is_lookalike
        answer = self._decisions.games.get(found.id, Answer.KEEP)
        answer = answer if answer in options else Answer.KEEP
        if len(options) > 1:
            told = ["; ".join(map(game_wording.state, here)), game_wording.state(found.rows)]
            was, now = game_wording.versions(here[0], found.rows) if len(here) == 1 else told
            title = f"{game_wording.title(found.rows[0])} ({found.where})"
            self._compared.append(
                Comparison(found.id, title, was or _("Deleted"), now, tuple(options), answer)
            )
        # A release may have joined two tables, and then only the first takes its game.
        if answer is Answer.ADD or (answer is Answer.TAKE and game.id in self._replaced):
            return False
        if match.is_lookalike and (answer is Answer.TAKE or len(game.seats) == len(found.rows)):
            self._remember(found, game.subject)
        if answer is Answer.TAKE:
            self._take(found, match)
        elif here:
            self._known.append(game.id)
        return True

    def _differs(self, found: FoundGame, game: RecordedGame, here: list[HistoryRow]) -> bool:
        """Whether a game is no longer as its own source has it."""
        there, source = found.rows, found.rows[0].get("source")
        if self._reading.ours:
            return bool(game_wording.differing_columns(here, there))
        if here[0]["source"] != source or (source == LOG and game.id == found.id):
            return False  # A log's id is its content, so only the user's own edits can differ.
        if source == LOG:
            return bool({"player", "won", "score"} & {*game_wording.differing_columns(here, there)})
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
        parts = self._record.difference(game, [dict.fromkeys(COLUMNS) | row for row in rows])
        parts.values.update(self._sets.get(game.subject, parts).values)
        self._sets[game.subject] = parts
        if game.counts:
            self._replaced.append(game.id)
        else:
            parts.values[IS_DELETED] = [NO]
            self.new.append(found.under(game.id))
        self._sets |= {other.subject: Parts({IS_DELETED: [YES]}, []) for other in others}

    def _add(self, found: FoundGame) -> None:
        """Its id may be that of a game which a mended row has kept, or one that was typed twice."""
        subject, known = subject_of(found.rows[0]), self._record.subjects
        while subject in known and known[subject].is_added:
            subject = f"{found.rows[0]['played_at']:%F}-{digest('again', subject)}"
        self._adds[subject] = first_values(found.rows)
        if not self._reading.ours:
            self._remember(found, subject)
        if subject in known and known[subject].is_deleted:  # before its first import was undone
            self._sets.setdefault(subject, Parts({}, [])).values[IS_DELETED] = [NO]
        self.new.append(
            found if self._reading.ours or subject == found.id else found.under(subject)
        )

    def _remember(self, found: FoundGame, subject: str) -> None:
        said = [found.rows[0]["source"], found.play_id or found.headings]
        self._sets.setdefault(subject, Parts({}, [])).values[KNOWN_AS, found.id] = said
