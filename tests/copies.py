"""A home or a pocket, and short ways to do things on it."""

import csv
import errno
import warnings
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from engine import duet, history, two_words
from engine.editing import edits
from engine.imports.backups import CopyImport, read_backup
from engine.imports.report import PreviewDecisions
from engine.record import paper_wins, result_rows
from engine.storage import store
from engine.storage.journals import Journals
from engine.two_words import Guessed, Missed
from engine.who_plays import duet_campaign

LOG = """Date,Game,Players,Winner
2025-01-02,Two Words,Ann+Bo+Cy,Bo
2025-01-03,Two Words,Ann+Bo+Cy+Di,Di
"""
_taps = count()


def correct(home, game_id, scores=None, **values):
    play = result_rows.untracked_game_from_rows(edits.read_game_rows(home, game_id))
    if scores:
        seats = zip(play.seats, scores, strict=True)
        values["seats"] = [replace(seat, score=n, won=n == max(scores)) for seat, n in seats]
    edits.correct(home, game_id, replace(play, **values))


def undo_latest(home):
    history.undo(history.changes(home)["change_id"][0], home)


def without_stamps(files):
    """The files of `Copy.files`, with the last cell cut off each row of history.csv."""
    lines = files["history.csv"].split(b"\r\n")
    return files | {"history.csv": [line.rpartition(b",")[0] for line in lines]}


@contextmanager
def held_open():
    """history.csv cannot be replaced, as while Excel on Windows has it."""
    real = Path.replace

    def as_on_windows(path, target):
        if Path(target).name == "history.csv":
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(path, target)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "replace", as_on_windows)
        yield


class Copy:
    def __init__(self, home):
        self.home, self.games = home, Journals(home)

    def begin(self, players=("Ann", "Bo", "Cy"), moves=1):
        return self.play(self.games.start(two_words.Game.new(players)).id, moves)

    def whole(self, players=("Ann", "Bo", "Cy")):
        """Ends 9, 6, 3."""
        return self.finish(self.begin(players))

    def duet(self, first="Ann", second="Bo"):
        game_id = self.games.start(duet.Game.new([first, second])).id
        return self.tap(game_id, duet.Clue(first, "harbour", 2), duet.Assassin(second))

    def tap(self, game_id, *actions):
        for action in actions:
            self.games.play(game_id, action, tap=f"test{next(_taps)}")
        return game_id

    def play(self, game_id, moves=1, guessed=True):
        for _ in range(moves):
            game = self.games.open(game_id).game
            if not game.over:
                setter = game.players_with_cards[0]
                guesser = next(name for name in game.players if name != setter)
                self.tap(game_id, Guessed(setter, guesser) if guessed else Missed(setter))
        return game_id

    def finish(self, game_id, guessed=True):
        return self.play(game_id, 21, guessed)

    def correct(self, game_id, scores=None, **values):
        correct(self.home, game_id, scores, **values)

    def delete(self, game_id):
        history.delete(game_id, self.home)

    def rename(self, old, new):
        return history.rename(old, new, self.home)

    def mark(self, city, players=("Ann", "Bo"), won=True):
        duet_campaign.set_paper_win(self.home, players, city, won)

    def changes(self):
        return history.changes(self.home)

    def undo(self, back=0):
        history.undo(self.changes()["change_id"][back], self.home)

    def rows(self):
        return (record := store.read(self.home)).rows(record.games)

    def column(self, game_id, name="score"):
        return [row.get(name, "") for row in self.rows().get(game_id, [])]

    def players(self):
        return {row["player"] for rows in self.rows().values() for row in rows}

    def paper(self):
        return {
            (win.city, *win.players) for win in paper_wins.list_paper_wins(store.read(self.home))
        }

    def warnings(self):
        with warnings.catch_warnings(record=True) as warned:
            warnings.simplefilter("always")
            history.load(self.home)
        return " ".join(str(warning.message) for warning in warned)

    def files(self):
        found = (path for path in self.home.rglob("*.csv"))
        return {path.relative_to(self.home).as_posix(): path.read_bytes() for path in found}

    def sheet(self):
        with (self.home / "history.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def save(self, rows, encoding="utf-8-sig", separator=","):
        """As a spreadsheet would. `rows` are those of `sheet`, or lists."""
        if rows and isinstance(rows[0], dict):
            header = list(dict.fromkeys(column for row in rows for column in row))
            rows = [header, *([row.get(column, "") for column in header] for row in rows)]
        path = self.home / "history.csv"
        path.unlink(missing_ok=True)
        with path.open("w", encoding=encoding, errors="replace", newline="") as file:
            csv.writer(file, delimiter=separator).writerows(rows)

    def backup(self):
        history.backup(path := self.home.with_name("backup.zip"), self.home)
        return path.read_bytes()

    def imports(self, data, name="file"):
        """Twice, for the second time must change nothing."""
        path = self.home.with_name(name)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        report, once = history.import_file(path, self.home), self.files()
        history.import_file(path, self.home)
        assert self.files() == once
        return report

    def takes_in(self, data, **same):
        """As a pocket does. `same` are the answers about names."""
        return CopyImport.carry_out(
            self.home, read_backup(data, self.home), "file", PreviewDecisions(names=same)
        )

    def takes(self, other):
        return self.imports(other.backup())

    def exchanges(self, other):
        self.takes(other), other.takes(self), self.takes(other)
        assert self.rows() == other.rows()
