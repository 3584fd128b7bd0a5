"""Three copies with wrong clocks play, edit and exchange, among spreadsheets, full disks and kills.

WALKS=200 pytest tests/storage/test_three_copies.py runs it long.
"""

import os
import random
import secrets
from contextlib import nullcontext, suppress
from datetime import UTC, datetime, timedelta

import pytest
from copies import Copy, held_open
from sizes import sized
from troubles import FULL, KILL, Killed, trouble

from engine.copies import two_ways
from engine.errors import DiskTrouble, IllegalMove
from engine.imports import backups, formats, importer
from engine.imports.games_import import Decisions
from engine.imports.reading import Choices
from engine.play.journal import Abandon, Note, Redo, Rename, Undo
from engine.record import changes
from engine.record.record import Record
from engine.storage import store
from engine.storage.journal_folders import FOLDERS
from engine.storage.journals import Journals, journals_in

NAMES = ["Ann", "Anne", "Bo", "Cy", "Di", "Юля", "=Sam"]
STEPS = 60


class Walker(Copy):
    """Each step checks what it has just done. One that is refused or cut off checks nothing."""

    def __init__(self, home, chance, all_copies):
        super().__init__(home)
        self.chance, self.all_copies = chance, all_copies
        self.clock_error = timedelta(days=chance.choice([-400, -1, 0, 0, 2, 400]))
        self.old_sheets, self.old_backups = [], []

    def pick(self, options):
        if not (options := list(options)):
            raise IllegalMove("There is none.")
        return self.chance.choice(options)

    def word(self):
        return f"word {self.chance.getrandbits(30)}"

    def journal(self):
        ids = sorted(game for folder in FOLDERS for game in self.games.ids(folder))
        return self.games.open(self.pick(filter(self.games.has, ids)))

    def step_begin(self):
        self.begin(self.chance.sample(NAMES, 3), self.chance.choice([0, 3, 8, 9]))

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
        self.tap(journal.id, Rename(journal.game.players[0], new))

    def step_correct(self):
        game, scores = self.pick(self.rows()), self.chance.sample([2, 3, 5], 3)
        self.undone_too(lambda: self.correct(game, scores, note=self.word()))
        assert self.column(game) == scores

    def step_delete(self):
        game = self.pick(self.rows())
        self.undone_too(lambda: self.delete(game))
        assert game not in self.rows()

    def step_rename(self):
        old, new = self.pick(sorted(self.players())), self.pick(NAMES)
        self.undone_too(lambda: self.rename(old, new))
        assert old not in self.players()

    def step_mark(self):
        team, won = self.chance.sample(NAMES[:3], 2), self.chance.random() < 0.7
        self.mark("Berlin", team, won)
        assert won == any(set(players) == set(team) for _city, *players in self.paper())

    def step_import(self):
        log = f"Date,Game,Players,Winner\n2025-01-0{self.pick('1234')},Two Words,Ed+Flo+Gus,Flo\n"
        reading = formats.read(log.encode(), Choices())
        assert set(importer.apply(reading, self.home, "log", Decisions()).added) <= set(self.rows())

    def step_undo(self):
        back = self.pick(range(len(self.changes())))
        if self.changes()["what"][back].startswith("Took in"):
            self.old_sheets, self.took_back = [], True  # Their games would be new again.
        self.undo(back)

    def step_choose(self):
        answer = self.pick([two_ways.FIRST, two_ways.SECOND, two_ways.BOTH])
        two_ways.choose(self.home, self.pick(two_ways.questions(self.home)).id, answer)

    def step_take(self):
        other = self.pick(self.all_copies)
        data = self.pick([*other.old_backups, *other.old_backups[-1:] * 5])
        backups.take_in(data, "file", self.home)

    def undone_too(self, act):
        before = self.rows()
        act()
        record = store.read(self.home)
        tried = record.plus([changes.Change("undo", undoes=[list(record.changes)[-1]])])
        assert tried.rows(tried.games) == before

    def use_a_spreadsheet(self):
        """It may have had the file open for long."""
        store.dismiss_notices(self.home)
        self.old_sheets.append(self.sheet())
        rows, before = self.pick(filter(None, self.old_sheets[-3:])), self.rows()
        rows, edited, word = [dict(row) for row in rows], self.pick(rows)["game_id"], self.word()
        match self.chance.randrange(5):
            case 0:
                next(row for row in rows if row["game_id"] == edited)["note"] = word
                self.save(rows, separator=self.pick(",;\t"))
                for row in before.get(edited, ()):
                    row["note"] = word
            case 1:
                self.save(self.chance.sample(rows, len(rows)) + rows[:1], "utf-16")
            case 2:
                self.save(rows, "cp1252")
            case 3:
                self.save(rows)
                data = (path := self.home / "history.csv").read_bytes()
                path.write_bytes(data[: self.chance.randrange(data.index(b"\n"), len(data))])
            case _:
                (self.home / "history.csv").unlink(missing_ok=True)
        assert self.rows() == before

    def confirmed(self):
        """Every change, and every tap."""
        files = self.games.files(*FOLDERS)
        taps = {entry.tap for file in files for entry in file.replayed().entries}
        return set(store.stored(self.home).written.changes) | taps

    def restart(self):
        store._latest = None
        journals_in.cache_clear()
        self.games = Journals(self.home)


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", sized(4, in_ci=12)))))
def test_nothing_confirmed_is_lost_and_the_copies_agree_in_the_end(tmp_path, monkeypatch, seed):
    chance, copies = random.Random(seed), []
    monkeypatch.setattr(secrets, "token_hex", lambda size: chance.randbytes(size).hex())
    copies += [Walker(tmp_path / name, chance, copies) for name in "abc"]
    steps = [name for name in vars(Walker) if name.startswith("step_")]
    steps += ["step_take"] * 3 + ["step_play_on", "step_begin", *["use_a_spreadsheet"] * 2]
    for _step in range(STEPS):
        copy, step = chance.choice(copies), chance.choice(steps)
        monkeypatch.setattr(changes, "clock", lambda c=copy: datetime.now(UTC) + c.clock_error)
        before, mishap, copy.took_back = copy.confirmed(), nullcontext(), False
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
        assert all(len({row["player"] for row in rows}) == 3 for rows in remembered.values())
        if chance.random() < 0.5:
            copy.old_backups.append(copy.backup())

    everything = set().union(*(copy.confirmed() for copy in copies))
    for _round in range(3):
        for copy, other in chance.sample([(a, b) for a in copies for b in copies], 9):
            backups.take_in(other.backup(), "file", copy.home)
    for copy in copies:
        copy.restart(), copy.games.catch_up()
        assert copy.confirmed() >= everything
        assert list(copy.rows().items()) == list(copies[0].rows().items())
        assert copy.paper() == copies[0].paper()
        assert copy.games.files(*FOLDERS) == copies[0].games.files(*FOLDERS)
        assert_agrees_with_its_journals(copy, store.read(copy.home))


def assert_agrees_with_its_journals(copy, record: Record):
    for file in copy.games.files(*FOLDERS):
        if copy.games.has(file.id):
            game, recorded = copy.games.open(file.id).game, record.game(file.id)
            assert game.over == bool(recorded.seats)
            if recorded.counts and not recorded.corrected_at:
                assert {r["player"]: r["score"] for r in copy.rows()[file.id]} == game.piles
