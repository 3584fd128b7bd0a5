"""A computer and a pocket, and short ways to do things on each."""

from dataclasses import replace
from itertools import count

from engine import history, two_words
from engine.imports import carrying, formats, merge
from engine.imports.reading import Choices
from engine.storage import backup, changes, edits, paper_wins, undoing, untracked_games
from engine.storage.journals import Journals
from engine.storage.snapshot import snapshot
from engine.two_words import Guessed, Missed

_taps = count()


class Device:
    def __init__(self, home):
        self.home, self.games = home, Journals(home)

    def begin(self, players=("Ann", "Bo", "Cy"), moves=1):
        return self.play(self.games.start(two_words.Game.new(players)).id, moves)

    def whole(self, players=("Ann", "Bo", "Cy")):
        return self.finish(self.begin(players))

    def tap(self, game_id, action):
        self.games.play(game_id, action, tap=f"tap{next(_taps)}")

    def play(self, game_id, moves=1, guessed=True):
        for _ in range(moves):
            game = self.games.open(game_id).game
            if not game.over:
                setter = game.holders[0]
                guesser = next(name for name in game.players if name != setter)
                self.tap(game_id, Guessed(setter, guesser) if guessed else Missed(setter))
        return game_id

    def finish(self, game_id, guessed=True):
        return self.play(game_id, 15, guessed)

    def correct(self, game_id, scores=None, **values):
        play = untracked_games.of_rows(edits.game_rows(self.home, game_id))
        if scores:
            seats = zip(play.seats, scores, strict=True)
            values["seats"] = [replace(seat, score=n, won=n == max(scores)) for seat, n in seats]
        edits.correct(self.home, game_id, replace(play, **values))

    def delete(self, game_id):
        edits.delete(self.home, game_id)

    def bring_back(self, game_id):
        made = changes.recent(self.home)
        undoing.undo(self.home, next(c.id for c in made if c.details.get("game_id") == game_id))

    def undo(self):
        undoing.undo(self.home, changes.recent(self.home)[0].id)

    def rows(self):
        return (now := snapshot(self.home)).readable(now.indexes)

    def column(self, game_id, name="score"):
        return [row[name] for row in self.rows().get(game_id, [])]

    def paper(self):
        return {(win.city, *win.players) for win in paper_wins.read(self.home)}

    def files(self):
        found = (path for path in self.home.rglob("*.csv"))
        return {str(path.relative_to(self.home)): path.read_bytes() for path in found}

    def only_here(self):
        return carrying.only_here(self.home)

    def parcel(self):
        parcel = carrying.to_send(self.home)
        carrying.mark_sent(self.home, parcel.mark)
        return parcel.data

    def backup(self):
        return backup.as_backup(self.home)

    def imports(self, data, choosing=None):
        """Twice, for the second time must change nothing."""
        path = self.home.with_name("file")
        path.write_bytes(data)
        if choosing:
            decisions = merge.Decisions(dict.fromkeys(choosing, True))
            report = merge.apply(formats.read(data, Choices()), self.home, "file", decisions)
        else:
            report = history.import_file(path, self.home)
        once = self.files()
        history.import_file(path, self.home)
        assert self.files() == once
        return report

    def takes(self, data):
        """Likewise."""
        said = carrying.take(data, "file.zip", self.home)
        once = self.files()
        carrying.take(data, "file.zip", self.home)
        assert self.files() == once
        return said
