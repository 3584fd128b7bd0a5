"""Random histories, written as logs in every documented shape, are read exactly or asked about."""

import csv
import io
import random
from datetime import date, timedelta

import pytest

from engine.imports import formats
from engine.imports.options import ImportOptions

NAMES = ["Ann", "Bo", "Cy", "Nan", "Priya", "Юля", "José", "Mary Jane", "Max", "Win"]
EXTRAS = {
    "Pretzels": lambda rng: rng.randrange(10),
    "Cups of tea": lambda rng: rng.randrange(5),
    "Running total": lambda rng: rng.randrange(200),
    "Where": lambda rng: rng.choice(["Attic", "Pub", "Ann's flat"]),
    "Host": lambda rng: rng.choice(NAMES),
    "Weather": lambda rng: rng.choice(["rain", "sun, wind", ""]),
    "Rating": lambda rng: rng.randrange(1, 11),
    "Comments": lambda rng: rng.choice(["", "Ann lost her keys", "close!"]),
}


def played(rng):
    """Each game's day, title, and its players' piles and wins."""
    club, day = rng.sample(NAMES, rng.randint(3, 6)), date(2024, 1, 1)
    for _game in range(rng.randint(8, 20)):
        day += timedelta(rng.choice([0, 0, 7]))
        table = rng.sample(club, rng.randint(3, len(club)))
        if rng.random() < 0.25:
            won = rng.random() < 0.5
            yield day, "Duet", dict.fromkeys(table[:2], (None, won))
            continue
        piles = dict.fromkeys(table, 0)
        for setter in (name for name in table * 3 if rng.random() < 0.8):
            piles[setter] += 1
            piles[rng.choice([name for name in table if name != setter])] += 1
        yield day, "Two Words", {n: (p, p == max(piles.values())) for n, p in piles.items()}


def winners(seats):
    return " & ".join(name for name, (_pile, won) in seats.items() if won)


def row_per_game(seats):
    result = "" if any(pile is not None for pile, _ in seats.values()) else "lost"
    won = winners(seats)
    return [{"Players": ", ".join(seats), "Winner": won, "Result": "" if won else result}]


def row_per_player(seats):
    return [{"Player": n, "Score": p, "Won": "yes" if w else "no"} for n, (p, w) in seats.items()]


def column_per_player(seats):
    return [{name: "WL"[not won] if pile is None else pile for name, (pile, won) in seats.items()}]


def numbered_seats(seats):
    row = {"Result": "" if len(seats) > 2 else "won" if winners(seats) else "lost"}
    for at, (name, (pile, _won)) in enumerate(seats.items(), 1):
        row |= {f"Player {at}": name, f"Score {at}": pile}
    return [row]


def written(games, shape, extras, rng):
    rows = []
    for day, title, seats in games:
        odd = {heading: EXTRAS[heading](rng) for heading in extras}
        rows += [{"Date": day, "Game": title} | row | odd for row in shape(seats)]
    headings = [h for h in dict.fromkeys(h for row in rows for h in row) if h not in extras]
    for heading in extras:
        headings.insert(rng.randint(0, len(headings)), heading)
    writer = csv.DictWriter(out := io.StringIO(), headings)
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


@pytest.mark.parametrize("shape", [row_per_game, row_per_player, column_per_player, numbered_seats])
def test_a_log_is_read_exactly_or_asked_about(shape):
    unasked = 0
    for seed in range(100):
        rng = random.Random(seed)
        games = list(played(rng))
        log = written(games, shape, rng.sample(list(EXTRAS), rng.randrange(3)), rng)
        parsed = formats.parse_file(log.encode(), ImportOptions())
        if not parsed.questions:
            unasked += 1
            read = [{r["player"]: (r["score"], r["won"]) for r in g.rows} for g in parsed.games]
            right = [
                {n: (None if shape is row_per_game else p, won) for n, (p, won) in seats.items()}
                for _day, _title, seats in games
            ]
            assert read == right, log
    assert unasked > 20
