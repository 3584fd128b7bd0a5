"""Made-up games, played through the real rules: the samples, and load for benchmarks."""

import random
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, time, timedelta
from functools import cache

from .. import duet, two_words
from ..duet.missions import MISSIONS
from ..play import remarks
from ..play.games import Game
from ..play.journal import Entry, Journal, Move, Star
from ..record.changes import NOTE, NOTED, STARRED, Change, setting
from ..record.player_ids import new_id
from ..record.record import Record
from ..storage import tracked_games
from .made_up_clues import with_clues
from .phrases import NOTES

# Name: skill. Birds, so that nobody takes them for their own friends.
_PLAYERS = {"Heron": 0.9, "Wren": 0.8, "Magpie": 0.7, "Puffin": 0.6, "Сова": 0.75, "Robin": 0.5}
_LAST_EVENING = date(2026, 6, 27)
_FIRST_GAME_AT = time(19, 30, tzinfo=UTC)
_SHARE_WITH_CLUES = 0.4
# Of the games with clues.
_SHARE_WITH_A_STAR = 0.25
_SHARE_WITH_A_NOTE = 0.06


def journals(
    games: int, seed: int = 1, prefix: str = "", last_evening: date = _LAST_EVENING
) -> Iterator[Journal]:
    """`games` finished games, the earliest first, a few to an evening. Some record their clues."""
    chance = random.Random(seed)
    # Clues have a generator of their own, so that the results do not depend on them.
    clue_chance = random.Random(f"clues {seed}")
    starts: list[datetime] = []
    evening = datetime.combine(last_evening, _FIRST_GAME_AT)
    while len(starts) < games:
        starts += [evening + timedelta(minutes=35 * n) for n in range(chance.randint(2, 9))]
        evening -= timedelta(days=chance.choice([1, 6, 7, 7, 14] if games < 500 else [1, 1, 2]))
    for number, at in enumerate(sorted(starts[:games])):
        game, mission = _set_up(chance)
        players = tuple((name, new_id(name, seed="sample")) for name in game.players)
        game_id = f"{prefix}{at:%Y-%m-%d}-g{number:09}"
        journal = Journal(game_id, game, at, mission, first_players=players)
        while journal.running:
            at += timedelta(seconds=chance.randint(20, 110))
            journal = journal.add(Entry(_move(journal.game, chance), at))
        if clue_chance.random() < _SHARE_WITH_CLUES:
            journal = with_clues(journal, clue_chance)
        yield journal


@cache
def samples() -> dict[str, Journal]:
    return {journal.id: journal for journal in journals(120, prefix="sample-")}


def record_of(finished: Iterable[Journal]) -> Record:
    empty = Record()
    return empty.plus(c for journal in finished for c in tracked_games.changes_for(empty, journal))


def record_with_remarks(finished: Iterable[Journal]) -> Record:
    """The record of these games, with an occasional starred clue and an occasional note."""
    finished = list(finished)
    record = record_of(finished)
    return record.plus(change for journal in finished for change in _remarks(record, journal))


def _remarks(record: Record, journal: Journal) -> Iterator[Change]:
    chance = random.Random(f"remarks {journal.id}")
    if chance.random() < _SHARE_WITH_A_NOTE:
        note = setting({NOTE: chance.choice(NOTES)})
        yield Change(NOTED, sets={journal.id: note})
    if chance.random() < _SHARE_WITH_A_STAR:
        answered = [clue for clue in remarks.clues(journal) if clue.answer]
        if answered:
            best = chance.choice(answered)
            star = Star(best.number, best.text)
            fields = tracked_games.starring(record.game(journal.id), journal, star)
            yield Change(STARRED, sets={journal.id: fields})


def _set_up(chance: random.Random) -> tuple[Game, str]:
    if chance.random() < 0.55:
        players = chance.sample(list(_PLAYERS), chance.choice([2, 2, 3, 4, 4, 5, 6]))
        return two_words.Game.new(players, cheat_code=chance.random() < 0.2), ""
    pair = chance.sample(list(_PLAYERS)[:4], 2)
    key = duet.Key.deal(str(chance.random())[2:8])
    if chance.random() < 0.5:
        return duet.Game.new(pair, chance.choice([9, 9, 10, 11]), key=key), ""
    mission = MISSIONS[chance.choice(["Prague", "Prague", "Berlin", "Cairo", "Moscow", "London"])]
    return duet.Game.new(pair, mission.turns, mission.mistakes, key=key), mission.city


def _move(game: Game, chance: random.Random) -> Move:
    if isinstance(game, duet.Game):
        return _duet_move(game, chance)
    assert isinstance(game, two_words.Game)
    setter = game.last_attempt or chance.choice(game.holders)
    others = [player for player in game.players if player != setter]
    if chance.random() < _PLAYERS[setter] * (0.6 if game.cooperative else 1.1) - 0.06 * game.level:
        guesser = chance.choices(others, [_PLAYERS[player] ** 2 for player in others])[0]
        return two_words.Guessed(setter, guesser)
    if game.cooperative:
        return two_words.WrongGuess(setter)
    return two_words.Missed(setter) if chance.random() < 0.7 else two_words.Skipped(setter)


def _duet_move(game: duet.Game, chance: random.Random) -> Move:
    assert game.key
    giver = chance.choice(game.givers)
    guesser = game.sides[1 - giver][0]
    if game.turn and game.turn.agents >= chance.choice([1, 2, 2, 3, 3, 4]):
        return duet.Stop(guesser)
    right = chance.random() < 0.72 + 0.18 * _PLAYERS[guesser] - 0.15 * game.sudden_death
    cards = [
        card
        for card in range(25)
        if not game.board.covered(card) and (card, 1 - giver) not in game.board.marks
    ]
    half = game.key.half(giver)
    likely = [card for card in cards if (half[card] == "agent") == right]
    return duet.Guess(guesser, chance.choice(likely or cards))
