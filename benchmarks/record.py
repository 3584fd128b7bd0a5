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

RUNS = 5
# In seconds, by the number of games.
TARGETS = {
    1_000: {"change": 0.08, "rename": 0.15, "load": 0.1, "restore": 0.6},
    10_000: {"change": 0.5, "rename": 1, "load": 0.8, "restore": 5},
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
