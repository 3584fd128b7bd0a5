"""Whether Duet's advice points the right way: `python -m benchmarks.findings`.

Simulated pairs play through the real rules, and their moves take the same way as a user's.
The truth comes from playing both ways of stopping, and owes nothing to the advice's own sums.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache

import pandas as pd

from engine import duet, moves
from engine.duet.game import AGENTS
from engine.duet.moves import Move
from engine.play.journal import Entry, Journal
from engine.record import result_rows
from engine.why_we_lose import evidence, habits, stopping

PAIR = ("Ann", "Bo")
_PLAYED_AT = datetime(2026, 1, 1, 20, tzinfo=UTC)
# The first, second and third guess, in 828 turns of SALT-NLP/codenames.
REAL_MISS_RATES = (0.09, 0.34, 0.60)
_EXTRA_RISK_OF_A_HABIT = 0.2
_HISTORY_SIZES = (5, 10, 20, 40, 80)


@dataclass(frozen=True)
class Pair:
    """How a simulated pair plays, and in which set-up.

    Its `repr` seeds its games, so renaming this class or a field changes the figures.
    """

    turns: int = 9
    mistakes: int = 9
    # The share of misses that meet the assassin. Blind, it is 3 in 16.
    assassins: float = 0.1
    # A clue is for one of these, and the pair guesses up to it.
    numbers: tuple[int, ...] = (2, 3, 3)
    # How often the first guess in sudden death misses, and each one after it.
    late_misses: tuple[float, float] = (0.34, 0.34)
    # They guess past the number while they are behind an even pace.
    chases: bool = False
    # How far the misses stray for one giver in one game: good and bad nights.
    stray: float = 0.0
    # The clues whose guesses miss 20 times in 100 more, by their habit's name.
    habit: str = ""


SET_UPS = {
    "standard": Pair(),
    "standard, few assassins": Pair(assassins=0.02, late_misses=(0.6, 0.6)),
    "standard, many assassins": Pair(assassins=0.19),
    "standard, good and bad nights": Pair(stray=0.09),
    "standard, chases the pace": Pair(numbers=(1, 2, 2), chases=True, late_misses=(0.34, 0.6)),
    "standard, clues for 1 or 2": Pair(numbers=(1, 2, 2)),
    "11 turns, many assassins": Pair(11, 11, assassins=0.19),
    "Berlin": Pair(11, 2),
    "Berlin, hard sudden death": Pair(11, 2, assassins=0.02, late_misses=(0.34, 0.6)),
    "Paris": Pair(11, 0),
    "Cairo": Pair(9, 5),
    "Bangkok, few assassins": Pair(7, 7, assassins=0.02, late_misses=(0.6, 0.6)),
    "Singapore": Pair(6, 6),
}
WITH_A_HABIT = {name: Pair(habit=name) for name in ("giver", "big_clue")}


def _play_moves(pair: Pair, rng: random.Random, limit: int) -> Iterator[tuple[Move, duet.Game]]:
    """Play one simulated game, and yield each move with the state that it leads to.

    The pair ends any turn once it has found `limit` agents in it.
    """
    game = duet.Game.new(PAIR, pair.turns, pair.mistakes)
    # Each giver has a good or bad night, which shifts the risk of a miss by up to `pair.stray`.
    luck = [rng.uniform(-pair.stray, pair.stray) for _ in PAIR]
    while not game.over:
        giver_side = rng.choice(game.givers)
        move = _choose_move(game, giver_side, pair, rng, luck[giver_side], limit)
        game = game.play(move)
        yield move, game


def _choose_move(
    game: duet.Game, giver_side: int, pair: Pair, rng: random.Random, luck: float, limit: int
) -> Move:
    """Return a simulated pair's next move in Duet: a clue, a stop, or a guess that may be wrong.

    Such games test the advice of “why we lose”. `luck` is added to the risk of a wrong guess. No
    turn goes on after `limit` agents.
    """
    guesser = PAIR[1 - giver_side]
    if game.sudden_death:
        # “Late” guesses and misses are those of sudden death.
        first_risk, later_risk = pair.late_misses
        risk = later_risk if game.late_guesses else first_risk
    elif game.turn is None:
        return duet.Clue(PAIR[giver_side], "clue", rng.choice(pair.numbers))
    else:
        found = game.turn.agents
        number = game.turn.clues[-1].number or 0
        even_pace = AGENTS * (pair.turns - game.tokens + 1) / pair.turns
        # A pair that chases guesses beyond the clue's number while it is behind that pace.
        is_chasing = pair.chases and game.agents_found < even_pace
        if found >= limit or (found >= number and not is_chasing):
            return duet.Stop(guesser)
        risk = REAL_MISS_RATES[min(found, 2)]
        if _has_planted_habit(pair, giver_side, number):
            risk += _EXTRA_RISK_OF_A_HABIT
    if rng.random() >= risk + luck:
        return duet.Agent(guesser)
    # `pair.assassins` is the share of wrong guesses that meet an assassin.
    return duet.Assassin(guesser) if rng.random() < pair.assassins else duet.Bystander(guesser)


def _has_planted_habit(pair: Pair, giver_side: int, number: int) -> bool:
    """Return whether a clue is of the kind on which this simulated pair is made to guess worse.

    The benchmark plants such a weakness to see whether “why we lose” finds it. `number` is the
    clue's.
    """
    if pair.habit == "giver":
        return giver_side == 0
    return pair.habit == "big_clue" and number >= 3


# Measured: a call for 10,000 games takes 2 s, and each piece of advice is checked with two.
@cache
def win_rate(pair: Pair, games: int, limit: int = AGENTS) -> float:
    """Return the share of simulated games that a pair wins if no turn passes `limit` agents.

    Comparing two limits gives the truth against which advice to stop sooner is checked.
    """
    rng = random.Random(limit)
    wins = 0
    for _ in range(games):
        *_earlier, (_last_move, finished_game) = _play_moves(pair, rng, limit)
        wins += finished_game.agents_found == AGENTS
    return wins / games


def simulate_game(pair: Pair, rng: random.Random, game_id: str) -> Journal:
    """Play one game of Duet in the style of a simulated pair, and return its journal.

    Such games are fed to “why we lose”, to see whether its advice is right.
    """
    journal = Journal(game_id, duet.Game.new(PAIR, pair.turns, pair.mistakes), _PLAYED_AT)
    for move, _game in _play_moves(pair, rng, AGENTS):
        journal = journal.add(Entry(move, _PLAYED_AT))
    return journal


def simulate_histories(
    pair: Pair, count: int, sizes: Sequence[int]
) -> Iterator[list[evidence.Evidence]]:
    """Simulate `count` histories of a pair, and yield what “why we lose” sees as each one grows.

    Each list has the counted guesses and stops of the first n games, for each n in `sizes`.
    """
    rng = random.Random(repr(pair))
    for _ in range(count):
        journals = [simulate_game(pair, rng, f"game-{number}") for number in range(max(sizes))]
        history = pd.DataFrame([result_rows.rows_from_journal(journal)[0] for journal in journals])
        # `history` has only one player's row of each game, which must not pass for a later edit.
        move_rows = moves.from_journals(journals, history).assign(corrected=False)
        yield [evidence.tally_games(history.head(games), move_rows) for games in sizes]


def count_findings(pair: Pair, history_count: int, truth_games: int) -> Counter[tuple[str, int]]:
    """Count how often “why we lose” advises a simulated pair rightly or wrongly, or finds a habit.

    The keys are ("right", 20) and so on, where 20 is the number of games so far. Advice on stopping
    is checked by playing `truth_games` games each way. A habit is a kind of clue that goes worse,
    and if one was planted in the pair, only that one counts.
    """
    counts: Counter[tuple[str, int]] = Counter()
    for evidence_by_size in simulate_histories(pair, history_count, _HISTORY_SIZES):
        for so_far in evidence_by_size:
            advice = stopping.advise(so_far)
            if advice:
                helps = win_rate(pair, truth_games, advice.limit) > win_rate(pair, truth_games)
                outcome = "right" if advice.helps == helps else "wrong"
                counts[outcome, so_far.games] += 1
            found = dict(habits.find_habits(so_far))
            has_habit = (pair.habit in found) if pair.habit else bool(found)
            counts["habit", so_far.games] += has_habit
    return counts


def main(count: int = 100, games: int = 10_000) -> None:
    """Print a line for each simulated pair: its true win rates, and the advice that it gets."""
    print(f"Wins in {games} games: as played, and stopping sooner.")
    print(
        f"Of {count} histories after {_HISTORY_SIZES} games: right advice | wrong advice | a habit."
    )
    for name, pair in (SET_UPS | WITH_A_HABIT).items():
        counts = count_findings(pair, count, games)
        # `numbers` are those of its clues, and a pair that `chases` may guess beyond them.
        makes_third_guesses = max(pair.numbers) > 2 or pair.chases
        limit = 2 if makes_third_guesses else 1
        truth = f"{win_rate(pair, games):6.1%}{win_rate(pair, games, limit):6.1%}"
        columns = [
            "".join(f"{counts[outcome, size]:4}" for size in _HISTORY_SIZES)
            for outcome in ("right", "wrong", "habit")
        ]
        print(f"{name:30}{truth}", *columns, sep=" |", flush=True)


if __name__ == "__main__":
    main()
