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
from engine.record import result_rows
from engine.storage.journals import get_journals
from scripts.scenes import fill_history
from ui.table.protocol import Host, Request
from ui.table.router import answer

RUNS = 5
# In seconds, by the number of games.
TARGETS = {
    1_000: {"change": 0.02, "rename": 0.04, "load": 0.06, "restore": 0.6},
    10_000: {"change": 0.1, "rename": 0.6, "load": 0.6, "restore": 5},
}
_TIME_LOAD_PROGRAM = """
import sys, time
import pandas
from engine import history
from engine.record import history_dataframe
start = time.perf_counter()
history.load(sys.argv[1])
print(time.perf_counter() - start)
"""
# Yields the calls to be timed, and does each one's untimed preparation just before yielding it.
PreparedCalls = Iterator[Callable[[], object]]


def print_times(what: str, target: float, laps: Iterable[float]) -> None:
    """Print the median and the slowest of some times in seconds, beside their target."""
    laps = list(laps)
    print(f"  {what:32} {median(laps):.3f} s, slowest {max(laps):.3f} s (target {target})")


def time_each(calls: Iterable[Callable[[], object]]) -> Iterator[float]:
    """Yield the seconds that each call takes, with garbage collection on as in the app."""
    return (timeit.timeit(call, setup=gc.enable, number=1) for call in calls)


def prepare_ending_moves(home: Path) -> PreparedCalls:
    """Start games of Duet, and yield for each the call that ends it and so records it.

    Only the yielded calls are timed, so setting a game up does not count.
    """
    games = get_journals(home)
    for _ in range(RUNS):
        game_id = games.start(duet.Game.new(["Heron", "Wren"])).id
        games.play(game_id, duet.Agent("Wren"))
        yield partial(games.play, game_id, duet.Assassin("Wren"))


def prepare_ending_taps(home: Path) -> PreparedCalls:
    """Play games of Duet to one agent short, and yield for each the tap that wins it.

    The tap goes through the table, so its time includes drawing the result screen.
    """
    games = get_journals(home)
    for run in range(RUNS):
        game_id = games.start(duet.Game.new(["Heron", "Wren"]), "Prague").id
        # These are 14 of the 15 agents. A tap must name the position that its screen showed.
        for guesser in [*["Wren"] * 9, *["Heron"] * 5]:
            seen = games.play(game_id, duet.Agent(guesser)).position
        # The tracker is opened first, as it would be at the table.
        answer(Request(f"play?game={game_id}"), Host(home))
        tap = {"do": "agent", "choice": 1, "seen": seen, "device": "bench", "id": f"tap{run}"}
        yield partial(answer, Request(f"play?game={game_id}", tap=tap), Host(home))
        assert games.open(game_id).game.over


def prepare_note_edits(home: Path, game_id: str) -> PreparedCalls:
    """Yield calls to be timed, which each change the note of one stored game."""
    for run in range(RUNS):
        game = result_rows.untracked_game_from_rows(edits.read_game_rows(home, game_id))
        yield partial(edits.correct, home, game_id, replace(game, note=f"Run {run}"))


def measure_record(home: Path, games: int) -> None:
    """Fill a home folder with so many games, and time loading, editing and restoring it."""
    ids = fill_history(home, games)
    targets = TARGETS[games]
    loads = (
        subprocess.check_output([sys.executable, "-c", _TIME_LOAD_PROGRAM, home])
        for _ in range(RUNS)
    )
    print_times("history.load, in a new process", targets["load"], map(float, loads))
    backup = home.with_name("backup.zip")
    history.backup(backup, home)

    print_times(
        "The move that ends a game", targets["change"], time_each(prepare_ending_moves(home))
    )
    print_times(
        "That tap, with its result screen", targets["change"], time_each(prepare_ending_taps(home))
    )
    print_times("An edit", targets["change"], time_each(prepare_note_edits(home, ids[games // 2])))

    # The player with most games is renamed again and again.
    counts = history.load(home)["player"].value_counts()
    names = [str(counts.index[0]), *(f"Renamed {run}" for run in range(RUNS))]
    renames = (partial(history.rename, *pair, home) for pair in pairwise(names))
    print_times(f"A rename in {counts.iloc[0]:,} games", targets["rename"], time_each(renames))
    undos = (
        partial(history.undo, change_id, home)
        for change_id in history.changes(home)["change_id"][:RUNS]
    )
    print_times("Its undo", targets["rename"], time_each(undos))

    homes = (home.with_name(f"restored-{run}") for run in range(3))
    restores = (partial(history.import_file, backup, empty_home) for empty_home in homes)
    print_times("A restore", targets["restore"], time_each(restores))


def main() -> None:
    """Measure each size of history that has targets."""
    for games in TARGETS:
        print(f"{games:,} games")
        with tempfile.TemporaryDirectory() as scratch:
            measure_record(Path(scratch) / "home", games)


if __name__ == "__main__":
    main()
