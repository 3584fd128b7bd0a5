"""A backup with a change that no Tableside would write is refused whole."""

import csv
import io
import random
import zipfile
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

import folders
import pytest
from copies import LOG, Copy
from sizes import sized

from engine import history
from engine.copies import questions
from engine.record.changes import (
    BRANCH_OF,
    DATE,
    IS_DELETED,
    KNOWN_AS,
    LAST_TIME,
    MOVES,
    PAPER_WIN,
    STAR,
    TICK,
    USER_CELL,
    Change,
    GameFields,
    fields_from_texts,
    format_time,
)
from engine.record.columns import SEAT_COLUMNS
from engine.storage import record_file, store
from engine.who_plays import duet_campaign

RELEASE = folders.FIXTURES / "release-5185faf"
GAME = "2024-01-13-bcdfghjkmn"
AT = "2024-01-13T12:00:00.000000+00:00"


def zipped(record):
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr("history.csv", ""), archive.writestr("record.csv", record)
    return out.getvalue()


def added(date="2024-01-13T12:00:00+00:00", key=GAME, **cells):
    cells = {"game": "duet", "player": "Ann"} | cells
    seat = tuple(cells.get(column, "") for column in SEAT_COLUMNS)
    return Change("added", {key: GameFields({DATE: [date]} if date else {}, [seat])}, at=AT)


def sets(name, *cells):
    return Change("edited", sets={GAME: GameFields({name: list(cells)}, [])}, at=AT)


@pytest.mark.parametrize(
    "change",
    [
        added(date="soon"),
        added(date=""),
        added(player="=cmd()"),
        added(won="=yes"),
        added(game="chess"),
        added(key="=cmd()"),
        replace(added(), action="invented"),
        replace(added(), id="=cmd()"),
        replace(added(), at="2999-12-31T23:59:59.999999+00:00"),
        replace(added(), clock="9999-12-31T23:59:59.999999+00:00"),
        replace(added(), at="2024-13-45T12:00:00.000000+00:00"),
        replace(added(), at="yesterday"),
        replace(added(), undoes=["x"]),
        Change("undo", undoes=["x"], id="x", at=AT),
        Change("imported", detail_rows=[("answer", "x")], at=AT),
        Change("imported", detail_rows=[("games", "9" * 5000)], at=AT),
        Change("renamed", new_names=[("Ann", "two\nlines")], at=AT),
        Change("renamed", new_names=[("Ann", "")], at=AT),
        Change("merged", merges=[("", "Ann")], at=AT),
        sets((USER_CELL, "ann", "score"), "z"),
        sets((KNOWN_AS, "undated"), "log"),
        sets(("invented",), "x"),
        sets(IS_DELETED, "perhaps"),
        sets(MOVES, "?"),
        sets(PAPER_WIN, "Atlantis", "yes", "Ann", "Bo"),
        sets(BRANCH_OF, GAME),
        sets(STAR, "clue", "9" * 5000),
    ],
)
def test_it_gets_into_no_record(desk, change):
    genuine = added(key="2024-01-13-cdfghjkmnp")
    with pytest.raises(ValueError, match="Tableside did not write"):
        desk.imports(zipped(record_file.write([genuine, change])))
    assert desk.files() == {}


def test_an_odd_game_that_a_release_took_is_not_made_up(desk, other):
    desk.home.mkdir()
    rows = [("duet", "Ann"), ("two_words", "Bo"), ("duet", "Ann")]
    desk.save(
        [["game_id", "played_at", "game", "player", "score"]]
        + [
            ["1", "2024-01-13", game, player, str(score)]
            for score, (game, player) in enumerate(rows)
        ]
    )
    other.takes(desk)
    assert other.column("1", "player") == ["Ann", "Bo", "Ann"]


def test_the_latest_time_that_is_taken_leaves_time_for_our_own_changes(desk, other):
    desk.imports(zipped(record_file.write([replace(added(), at=format_time(LAST_TIME + TICK))])))
    desk.rename("Ann", "Annie"), desk.rename("Annie", "Anna")
    other.takes(desk)
    assert other.players() == {"Anna"} and other.changes()["at"][1].year == datetime.now().year


def test_a_second_copy_of_a_change_cannot_fill_in_anything_odd(desk):
    withheld = sets(("note",), "", "withheld")
    desk.imports(zipped(record_file.write([added(), withheld])))
    odd = replace(
        withheld, sets={GAME: fields_from_texts({("note",): "x", (USER_CELL, "ann", "won"): "z"})}
    )
    with pytest.raises(ValueError, match="Tableside did not write"):
        desk.imports(zipped(record_file.write([odd])))


def with_one_cell_altered(changes, chance):
    """A record in which one change has an odd cell, or lacks some, and has a right checksum."""
    blocks = [record_file._rows_with_checksum(change)[:-1] for change in changes]
    cells = [cell for block in blocks for row in block for cell in row]
    row = chance.choice(chance.choice(blocks))
    place = chance.randrange(1, len(row))
    row[place:] = chance.choice(
        [[], [chance.choice(cells), *row[place + 1 :]], ["-1", *row[place:]]]
    )
    out = io.StringIO()
    for block in blocks:
        block[:] = map(record_file._trim_in_place, block)
        csv.writer(out).writerows([*block, ["end", *block[0][1:2], record_file._checksum(block)]])
    return record_file.write([]) + out.getvalue().encode()


def test_any_altered_change_is_refused_or_leaves_a_home_that_works(desk, tmp_path):
    desk.imports((RELEASE / "home.zip").read_bytes())
    desk.rename("Ann", "Annie"), desk.rename("O'Neil", "Di"), desk.whole(), desk.undo()
    changes, taken = list(store.read(desk.home).changes.values()), 0
    for seed in range(sized(40, in_ci=400)):
        copy = Copy(tmp_path / str(seed))
        with suppress(ValueError):
            copy.takes_in(zipped(with_one_cell_altered(changes, random.Random(seed))))
        if copy.files():
            taken += 1
            copy.changes(), history.load(copy.home), duet_campaign.load_campaigns(copy.home)
            questions.list_open_questions(copy.home), copy.imports(LOG.replace("2025", "2024"))
            assert "Zed" in copy.column(copy.duet("Zed"), "player")
            assert not Copy(tmp_path / f"after{seed}").takes_in(copy.backup()).skipped
    assert 0 < taken < seed
