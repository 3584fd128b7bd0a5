"""Three copies with wrong clocks play, edit and exchange, among spreadsheets, full disks and kills.

One is a home of release 5185faf, the second is restored from it, and the third begins apart. A
pocket that is still at that release sends its files to any of them.

WALKS=200 pytest tests/engine/copies/test_three_copies.py runs it long.
"""

import os
import random
import secrets
import shutil
from contextlib import nullcontext, suppress
from datetime import UTC, datetime, timedelta
from itertools import count
from types import SimpleNamespace

import folders
import pytest
from copies import Copy, held_open
from player_model import PlayerModel, without_number
from sizes import sized
from troubles import FULL, KILL, Killed, trouble

from engine.copies import questions
from engine.errors import DiskTrouble, IllegalMove
from engine.imports import importer
from engine.imports.options import ImportOptions
from engine.imports.report import PreviewDecisions
from engine.play import journal as journal_module
from engine.play.journal import Abandon, Note, Redo, Rename, Undo
from engine.record import changes
from engine.record.columns import format_cell
from engine.record.record import Record
from engine.record.recorded_game import read_seat_ids
from engine.storage import store
from engine.storage.journal_folders import FOLDERS
from engine.storage.journals import Journals, get_journals
from engine.storage.tracked_games import TAP_LETTERS, tap_digests

RELEASE = folders.FIXTURES / "release-5185faf"
OLD_POCKETS_FILES = [(RELEASE / name).read_bytes() for name in ("pocket.zip", "pocket-later.zip")]
NAMES = ["Ann", "Anne", "Bo", "Cy", "Ed", "Flo", "Юля", "=Sam"]
LOGGED = ["Ed", "Flo", "Gus"]
STEPS = 60
# Two days after the games in the release's files.
START = datetime(2027, 1, 4, 20, tzinfo=UTC)


@pytest.fixture
def clock(monkeypatch):
    """A clock that starts at START, and moves on only when it is read.

    Dates go into ids and times order the changes, so with a real clock a seed's walk would vary.
    """
    readings = count()

    class PinnedClock(datetime):
        @classmethod
        def now(cls, tz=None):
            moment = START + next(readings) * timedelta(milliseconds=50)
            return moment.replace(tzinfo=tz)

    monkeypatch.setattr(journal_module, "datetime", PinnedClock)
    return PinnedClock


def make_ids_repeatable(monkeypatch, chance):
    """Let the ids of changes, players, games and taps follow from the walk's seed alone."""
    game_ids = SimpleNamespace(Random=lambda seed: random.Random(seed or chance.random()))
    monkeypatch.setattr(journal_module, "random", game_ids)
    monkeypatch.setattr(secrets, "token_hex", lambda size: chance.randbytes(size).hex())
    monkeypatch.setattr("copies._taps", count())


class Walker(Copy):
    """Each step checks what it has just done. One that is refused or cut off checks nothing."""

    def __init__(self, home, chance, all_copies, model):
        super().__init__(home)
        self.chance, self.all_copies, self.model = chance, all_copies, model
        # What the step asked for, for the model to learn of even if the step is cut off.
        self.asked = None
        self.clock_error = timedelta(days=chance.choice([-400, -1, 0, 0, 2, 400]))
        self.old_backups = []
        # The rows of the open sheet, and what each cell that was typed in had when it was opened.
        self.open_sheet, self.typed = [], {}

    def pick(self, options):
        if not (options := list(options)):
            raise IllegalMove("There is none.")
        return self.chance.choice(options)

    def word(self):
        return f"word {self.chance.getrandbits(30)}"

    def journal(self):
        ids = sorted(game for folder in FOLDERS for game in self.games.ids(folder))
        journals = map(self.games.open, filter(self.games.has_undeleted_journal, ids))
        return self.pick(journal for journal in journals if len(journal.game.players) == 3)

    def step_begin(self):
        self.asked = self.chance.sample(NAMES, 3)
        self.begin(self.asked, self.chance.choice([0, 3, 8, 9]))

    def step_play_on(self):
        game = self.play(self.journal().id, self.chance.choice([1, 9]), self.chance.random() < 0.5)
        recorded = store.read(self.home).game(game)
        if self.games.settle(game) == "" and self.games.open(game).game.over:
            assert recorded.seats or recorded.taps

    def step_tap(self):
        journal = self.journal()
        action = self.pick([Undo(), Undo(), Redo(), Abandon(), Note(self.word())])
        self.tap(journal.id, action)
        if isinstance(action, Note) and journal.id in self.rows():
            assert set(self.column(journal.id, "note")) == {action.text}

    def step_rename_in_the_tracker(self):
        journal, new = self.journal(), self.pick(NAMES)
        self.asked = journal.id, new
        self.tap(journal.id, Rename(journal.game.players[0], new))

    def step_correct(self):
        game = self.pick(game for game, rows in self.rows().items() if len(rows) == 3)
        scores = self.chance.sample([2, 3, 5], 3)
        self.undone_too(lambda: self.correct(game, scores, note=self.word()))
        assert self.column(game) == scores

    def step_delete(self):
        game = self.pick(self.rows())
        self.undone_too(lambda: self.delete(game))
        assert game not in self.rows()

    def step_rename(self):
        old, new = self.pick(sorted(self.players())), self.pick(NAMES)
        games = {game for game in self.rows() if old in self.column(game, "player")}
        self.asked = [(old, new)]
        self.undone_too(lambda: self.rename(old, new))
        assert all(new.lower() in self.plain_names(game) for game in games)

    def step_swap_names(self):
        one, other = self.pick(sorted(self.players())), self.pick(sorted(self.players()))
        self.asked = [(one, "Between"), (other, one), ("Between", other)]
        for old, new in self.asked:
            self.rename(old, new)

    def plain_names(self, game):
        return [without_number(name) for name in self.column(game, "player")]

    def step_mark(self):
        team, won = self.chance.sample(NAMES[:3], 2), self.chance.random() < 0.7
        self.mark("Berlin", team, won)
        assert won == any({*win} == {"Berlin", *team} for win in self.paper())

    def step_import(self):
        """One log, which grows, and which any copy may import at any length."""
        days = range(11, self.pick(range(12, 16)))
        rows = "".join(f"2025-01-{day},Two Words,{'+'.join(LOGGED)},Flo\n" for day in days)
        reading = importer.parse_for_home(
            f"Date,Game,Players,Winner\n{rows}".encode(), self.home, ImportOptions()
        )
        assert set(
            importer.carry_out_import(reading, self.home, "log", PreviewDecisions()).added
        ) <= set(self.rows())
        logged_days = [game[:10] for game in self.rows() if game.startswith("2025-01-1")]
        assert len(logged_days) == len(set(logged_days))

    def step_undo(self):
        back = self.pick(range(len(self.changes())))
        if self.changes()["what"][back].startswith("Took in"):
            self.open_sheet, self.took_back = [], True  # Their games would be new again.
        self.undo(back)

    def step_choose(self):
        answer = self.pick([questions.COUNT_ORIGINAL, questions.COUNT_BRANCH, questions.COUNT_BOTH])
        questions.record_answer(
            self.home, self.pick(questions.list_open_questions(self.home)).game_id, answer
        )

    def step_take(self):
        other = self.pick(self.all_copies)
        data = self.pick([*other.old_backups, *other.old_backups[-1:] * 9, *OLD_POCKETS_FILES])
        self.takes_in(data)

    def undone_too(self, act):
        before = self.rows()
        act()
        record = store.read(self.home)
        tried = record.plus([changes.Change("undo", undoes=[list(record.changes)[-1]])])
        assert tried.rows(tried.games) == before

    def use_a_spreadsheet(self):
        """The sheet stays open across other steps, and is saved again and again."""
        store.dismiss_notices(self.home)
        if not self.open_sheet or self.chance.random() < 0.2:
            self.answer_all_that_waits()
            self.open_sheet, self.typed = self.sheet(), {}
        self.pick(self.open_sheet)  # A home with no games has nothing to edit.
        before = self.rows()
        just_typed = self.type_a_cell() if self.chance.random() < 0.7 else None
        if just_typed:
            self.save(self.open_sheet, separator=self.pick(",;\t"))
        else:
            self.save_with_an_accident(self.open_sheet)
        after = self.rows()
        assert after.keys() == before.keys()
        for game, rows in after.items():
            assert self.left_alone(game, rows) == self.left_alone(game, before[game])
        if just_typed:
            game, column, cell = just_typed
            counts = {format_cell(column, value) for value in self.column(game, column)} == {cell}
            is_put_back_in_a_game_that_is_gone = (
                game not in after and cell == self.typed[game, column]
            )
            assert counts or game in self.waiting_ids() or is_put_back_in_a_game_that_is_gone

    def type_a_cell(self):
        """Fill in a game's note or minutes, or put back what the cell had when it was opened."""
        earlier = [game for game, _column in self.typed]
        game = self.pick(earlier * 9 + [row["game_id"].lstrip("'") for row in self.open_sheet])
        column = self.pick(["note", "minutes"])
        rows = [row for row in self.open_sheet if row["game_id"].lstrip("'") == game]
        as_opened = self.typed.setdefault((game, column), rows[0][column])
        cell = self.word() if column == "note" else str(self.chance.randrange(1, 600))
        if rows[0][column] != as_opened and self.chance.random() < 0.5:
            cell = as_opened
        for row in rows:
            row[column] = cell
        return game, column, cell

    def left_alone(self, game, rows):
        return [{c: row[c] for c in row if (game, c) not in self.typed} for row in rows]

    def waiting_ids(self):
        waiting = store.read_snapshot(self.home).findings.waiting
        return {one.cells[0]["game_id"].lstrip("'") for one in waiting}

    def answer_all_that_waits(self):
        before = self.rows()
        waiting = store.read_snapshot(self.home).findings.waiting
        store.answer_waiting(self.home, taken=[], dropped=[one.id for one in waiting])
        assert self.rows() == before and not self.waiting_ids()

    def save_with_an_accident(self, rows):
        path = self.home / "history.csv"
        match self.chance.randrange(4):
            case 0:
                self.save(self.chance.sample(rows, len(rows)) + rows[:1], "utf-16")
            case 1:
                self.save(rows, "cp1252")
            case 2:
                self.save(rows)
                data = path.read_bytes()
                path.write_bytes(data[: self.chance.randrange(data.index(b"\n"), len(data))])
            case _:
                path.unlink(missing_ok=True)

    def tell_the_model(self, before, journals_before):
        """What the last step did, whether or not it was cut off."""
        model = self.model
        for file in self.games.files(*FOLDERS):
            if isinstance(self.asked, list) and file.id not in journals_before:
                model.seats[file.id] = file.replay().seat_ids
                for name, player in zip(self.asked, model.seats[file.id], strict=True):
                    model.check_typed(before, name, player)
        new = [c for c in store.read(self.home).changes.values() if c.id not in before.changes]
        renames = iter(self.asked or ())
        for change in new:
            if change.action == "imported" and change.id not in model.imports:
                model.imports[change.id] = {
                    g: read_seat_ids(f.seats) for g, f in change.adds.items()
                }
            elif self.asked and change.action == "renamed_in_game":
                game_id, name = self.asked
                ((player,),) = change.sets[game_id].values.values()
                model.check_typed(before, name, player)
                model.seats_given[change.id] = game_id, 0, player
            elif isinstance(self.asked, tuple) and change.new_names:  # It only changed letter case.
                model.renames[change.id] = [p for p, _name in change.new_names], self.asked[1]
            elif self.asked and (change.new_names or change.merges):
                old, name = next(renames)
                heads = [player for player, _new in (*change.new_names, *change.merges)]
                model.check_reach(before, old, heads)
                if change.merges:
                    model.check_typed(before, name, change.merges[0][1])
                    model.merges[change.id] = heads, change.merges[0][1]
                else:
                    model.renames[change.id] = heads, name
            before = before.plus([change])

    def confirmed(self):
        """Every change, and every tap of play. Abandoning gives way to a copy that played on."""
        taps = set()
        for journal in (file.replay() for file in self.games.files(*FOLDERS)):
            played = journal.entries[: len(tap_digests(journal)) // TAP_LETTERS]
            taps |= {entry.tap for entry in played}
        return set(store.read_snapshot(self.home).written_record.changes) | taps

    def restart(self):
        store._latest = None
        get_journals.cache_clear()
        self.games = Journals(self.home)


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", sized(4, in_ci=12)))))
def test_nothing_confirmed_is_lost_and_the_copies_agree_in_the_end(
    tmp_path, monkeypatch, clock, seed
):
    chance = random.Random(seed)
    copies = []
    monkeypatch.setattr(changes, "read_clock", lambda: clock.now(UTC))
    make_ids_repeatable(monkeypatch, chance)
    model = PlayerModel()
    copies += [Walker(tmp_path / name, chance, copies, model) for name in "abc"]
    shutil.copytree(RELEASE / "home", copies[0].home)
    copies[1].takes(copies[0])
    steps = [name for name in vars(Walker) if name.startswith("step_")]
    steps += ["step_take"] * 3 + [
        "step_play_on",
        "step_begin",
        "step_import",
        *["use_a_spreadsheet"] * 4,
    ]
    for _step in range(STEPS):
        copy, step = chance.choice(copies), chance.choice(steps)
        monkeypatch.setattr(changes, "read_clock", lambda c=copy: clock.now(UTC) + c.clock_error)
        before, mishap, copy.took_back = copy.confirmed(), nullcontext(), False
        record, copy.asked = store.read(copy.home), None
        journal_ids = {file.id for file in copy.games.files(*FOLDERS)}
        if step.startswith("step_") and chance.random() < 0.3:
            nth = chance.randrange(8)
            mishap = chance.choice([trouble(FULL, nth), trouble(KILL, nth), held_open()])
        try:
            with suppress(IllegalMove, DiskTrouble), mishap:
                getattr(copy, step)()
        except Killed:
            copy.restart()  # A process that was killed remembers nothing.
        remembered = copy.rows()
        copy.restart()
        assert copy.rows() == remembered
        assert copy.confirmed() >= before or copy.took_back
        if step != "step_take":
            copy.tell_the_model(record, journal_ids)
        model.check(store.read(copy.home))
        if chance.random() < 0.5:
            copy.old_backups.append(copy.backup())

    everything = set().union(*(copy.confirmed() for copy in copies))
    exchange_files(copies, chance)
    assert all(without_notes(copy.rows()) == without_notes(copies[0].rows()) for copy in copies)
    # A note that an undo has revived comes with the next file.
    exchange_files(copies, chance)
    for copy in copies:
        copy.restart(), copy.games.catch_up()
        assert copy.confirmed() >= everything
        assert list(copy.rows().items()) == list(copies[0].rows().items())
        assert copy.paper() == copies[0].paper()
        model.check(store.read(copy.home))
        assert copy.games.files(*FOLDERS) == copies[0].games.files(*FOLDERS)
        assert_agrees_with_its_journals(copy, store.read(copy.home))


def exchange_files(copies, chance):
    """One round: each makes a backup, and then each reads all of them, in an order of its own."""
    files = [*(copy.backup() for copy in copies), OLD_POCKETS_FILES[-1]]
    for copy in copies:
        for file in chance.sample(files, len(files)):
            copy.takes_in(file)


def without_notes(games):
    return {game: [row | {"note": ""} for row in rows] for game, rows in games.items()}


def assert_agrees_with_its_journals(copy, record: Record):
    for file in copy.games.files(*FOLDERS):
        if copy.games.has_undeleted_journal(file.id):
            game, recorded = copy.games.open(file.id).game, record.game(file.id)
            assert game.over == bool(recorded.seats)
            if recorded.counts and not recorded.correction and len(game.players) == 3:
                assert {r["player"]: r["score"] for r in copy.rows()[file.id]} == game.piles
