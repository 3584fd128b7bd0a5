"""What reading and changing the record cost, with no page drawn: `python -m benchmarks.record`."""

import gc
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median

from engine import duet, history
from engine.editing import edits
from engine.record import untracked_games
from engine.storage.journals import journals_in
from scripts.scenes import fill
from ui.table.answering import answer
from ui.table.asking import Host, Request

RUNS = 5
# In seconds, by the number of games.
TARGETS = {
    1_000: {"change": 0.02, "rename": 0.04, "load": 0.06, "restore": 0.6},
    10_000: {"change": 0.1, "rename": 0.6, "load": 0.6, "restore": 5},
}
_LOAD = """
import sys, time
import pandas
from engine import history
from engine.record import history_dataframe
start = time.perf_counter()
history.load(sys.argv[1])
print(time.perf_counter() - start)
"""
Runs = Iterator[Callable[[], object]]


def report(what: str, target: float, laps: Iterable[float]) -> None:
    laps = list(laps)
    print(f"  {what:32} {median(laps):.3f} s, slowest {max(laps):.3f} s (target {target})")


def timed(runs: Iterable[Callable[[], object]]) -> Iterator[float]:
    """What `runs` does between two of them is not timed."""
    return (timeit.timeit(run, gc.enable, number=1) for run in runs)


def endings(home: Path) -> Runs:
    games = journals_in(home)
    for _ in range(RUNS):
        game_id = games.start(duet.Game.new(["Heron", "Wren"])).id
        games.play(game_id, duet.Agent("Wren"))
        yield partial(games.play, game_id, duet.Assassin("Wren"))


def ending_taps(home: Path) -> Runs:
    """The same move as the table makes it, with the result screen that it draws."""
    games = journals_in(home)
    for run in range(RUNS):
        game_id = games.start(duet.Game.new(["Heron", "Wren"]), "Prague").id
        for guesser in [*["Wren"] * 9, *["Heron"] * 5]:
            seen = games.play(game_id, duet.Agent(guesser)).position
        answer(Request(f"play?game={game_id}"), Host(home))
        tap = {"do": "agent", "choice": 1, "seen": seen, "device": "bench", "id": f"tap{run}"}
        yield partial(answer, Request(f"play?game={game_id}", tap=tap), Host(home))
        assert games.open(game_id).game.over


def notes(home: Path, game_id: str) -> Runs:
    for run in range(RUNS):
        play = untracked_games.of_rows(edits.game_rows(home, game_id))
        yield partial(edits.correct, home, game_id, replace(play, note=f"Run {run}"))


def measure(home: Path, games: int) -> None:
    ids, targets = fill(home, games), TARGETS[games]
    loads = (subprocess.check_output([sys.executable, "-c", _LOAD, home]) for _ in range(RUNS))
    report("history.load, in a new process", targets["load"], map(float, loads))
    history.backup(backup := home.with_name("backup.zip"), home)
    report("The move that ends a game", targets["change"], timed(endings(home)))
    report("That tap, with its result screen", targets["change"], timed(ending_taps(home)))
    report("An edit", targets["change"], timed(notes(home, ids[games // 2])))
    counts = history.load(home)["player"].value_counts()
    names = [str(counts.index[0]), *(f"Renamed {run}" for run in range(RUNS))]
    renames = (partial(history.rename, *pair, home) for pair in pairwise(names))
    report(f"A rename in {counts.iloc[0]:,} games", targets["rename"], timed(renames))
    undos = (
        partial(history.undo, made, home) for made in history.changes(home)["change_id"][:RUNS]
    )
    report("Its undo", targets["rename"], timed(undos))
    homes = (home.with_name(f"restored-{run}") for run in range(3))
    restores = (partial(history.import_file, backup, empty) for empty in homes)
    report("A restore", targets["restore"], timed(restores))


def main() -> None:
    for games in TARGETS:
        print(f"{games:,} games")
        with tempfile.TemporaryDirectory() as scratch:
            measure(Path(scratch) / "home", games)


if __name__ == "__main__":
    main()
