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
from engine.record import tracked_results
from engine.why_we_lose import evidence, habits, stopping

PAIR = ("Ann", "Bo")
_AT = datetime(2026, 1, 1, 20, tzinfo=UTC)
# The first, second and third guess, in 828 turns of SALT-NLP/codenames.
REAL_MISSES = (0.09, 0.34, 0.60)
_SIZES = (5, 10, 20, 40, 80)


@dataclass(frozen=True)
class Pair:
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


def _moves(pair: Pair, chance: random.Random, most: int) -> Iterator[tuple[Move, duet.Game]]:
    game = duet.Game.new(PAIR, pair.turns, pair.mistakes)
    night = [chance.uniform(-pair.stray, pair.stray) for _ in PAIR]
    while not game.over:
        side = chance.choice(game.givers)
        move = _move(game, side, pair, chance, night[side], most)
        game = game.play(move)
        yield move, game


def _move(
    game: duet.Game, side: int, pair: Pair, chance: random.Random, night: float, most: int
) -> Move:
    guesser = PAIR[1 - side]
    if game.sudden_death:
        risk = pair.late_misses[bool(game.late_guesses)]
    elif game.turn is None:
        return duet.Clue(PAIR[side], "clue", chance.choice(pair.numbers))
    else:
        found, number = game.turn.agents, game.turn.clues[-1].number or 0
        behind = game.agents_found < AGENTS * (pair.turns - game.tokens + 1) / pair.turns
        if found >= most or (found >= number and not (pair.chases and behind)):
            return duet.Stop(guesser)
        planted = {"giver": side == 0, "big_clue": number >= 3}.get(pair.habit, False)
        risk = REAL_MISSES[min(found, 2)] + 0.2 * planted
    if chance.random() >= risk + night:
        return duet.Agent(guesser)
    return duet.Assassin(guesser) if chance.random() < pair.assassins else duet.Bystander(guesser)


@cache
def win_rate(pair: Pair, games: int, most: int = AGENTS) -> float:
    """If they never go on after `most` agents."""
    chance = random.Random(most)
    ends = ([*_moves(pair, chance, most)][-1][1] for _ in range(games))
    return sum(game.agents_found == AGENTS for game in ends) / games


def played(pair: Pair, chance: random.Random, game_id: str) -> Journal:
    journal = Journal(game_id, duet.Game.new(PAIR, pair.turns, pair.mistakes), _AT)
    for move, _game in _moves(pair, chance, AGENTS):
        journal = journal.add(Entry(move, _AT))
    return journal


def histories(pair: Pair, count: int, sizes: Sequence[int]) -> Iterator[list[evidence.Evidence]]:
    """For each history, the evidence after each number of games."""
    chance = random.Random(repr(pair))
    for _ in range(count):
        journals = [played(pair, chance, f"game-{number}") for number in range(max(sizes))]
        history = pd.DataFrame([tracked_results.history_rows(journal)[0] for journal in journals])
        # One row stands for each game here, which is no correction.
        made = moves.of_journals(journals, history).assign(corrected=False)
        yield [evidence.of_games(history.head(games), made) for games in sizes]


def main(count: int = 100, games: int = 10_000) -> None:
    print(f"Wins in {games} games: as played, and stopping sooner.")
    print(f"Of {count} histories after {_SIZES} games: right advice | wrong advice | a habit.")
    for name, pair in (SET_UPS | WITH_A_HABIT).items():
        seen: Counter[tuple[str, int]] = Counter()
        for looks in histories(pair, count, _SIZES):
            for so_far in looks:
                if said := stopping.advise(so_far):
                    helps = win_rate(pair, games, said.limit) > win_rate(pair, games)
                    seen["right" if said.helps == helps else "wrong", so_far.games] += 1
                found = dict(habits.find_habits(so_far))
                seen["habit", so_far.games] += pair.habit in found if pair.habit else bool(found)
        sooner = 2 if max(pair.numbers) > 2 or pair.chases else 1
        truth = f"{win_rate(pair, games):6.1%}{win_rate(pair, games, sooner):6.1%}"
        kinds = ("right", "wrong", "habit")
        counts = ("".join(f"{seen[kind, size]:4}" for size in _SIZES) for kind in kinds)
        print(f"{name:30}{truth}", *counts, sep=" |", flush=True)


if __name__ == "__main__":
    main()
