"""What `history.moves` costs at 10,000 games: `python -m benchmarks.moves`."""

import tempfile
import time
from pathlib import Path
from statistics import median

from engine import duet, history, moves
from engine.moves import cache
from engine.storage.journals import Journals
from scripts.scenes import fill_history

GAMES = 10_000
TARGET_MILLISECONDS = 500
TARGET_SECONDS_WITH_NO_CACHE = 10


def time_loading_moves(home: Path) -> tuple[float, float]:
    """Call `history.moves`, and return the milliseconds that it took: elapsed, and of CPU time."""
    clock_start = time.perf_counter()
    processor_start = time.process_time()
    history.moves(home)
    clock_seconds = time.perf_counter() - clock_start
    processor_seconds = time.process_time() - processor_start
    return 1000 * clock_seconds, 1000 * processor_seconds


def time_after_one_more_game(home: Path) -> tuple[float, float]:
    """Finish one more game, and time `history.moves` with only its cache on disk to help."""
    games = Journals(home)
    game_id = games.start(duet.Game.new(["Heron", "Wren"])).id
    games.play(game_id, duet.Assassin("Wren"))
    cache.parse_file.cache_clear()  # as in a new process
    return time_loading_moves(home)


def main() -> None:
    """Time `history.moves` on a long history: first with no cache, then after each new game."""
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        fill_history(home, GAMES)
        uncached_clock, uncached_processor = time_loading_moves(home)
        print(f"{GAMES:,} games, {len(history.moves(home)):,} moves")
        print(
            f"  history.moves, with no cache {uncached_clock / 1000:.1f} s"
            f" (target {TARGET_SECONDS_WITH_NO_CACHE});"
            f" processor time {uncached_processor / 1000:.1f} s"
        )
        # Enough games for one call to write the cache again, which is the slowest.
        runs = [time_after_one_more_game(home) for _ in range(moves.WORTH_CACHING)]
        clock, processor = zip(*runs, strict=True)
        print(
            f"  after one more game {median(clock):.0f} ms, slowest {max(clock):.0f} ms"
            f" (target {TARGET_MILLISECONDS}); processor time {median(processor):.0f} ms,"
            f" most {max(processor):.0f} ms"
        )


if __name__ == "__main__":
    main()
