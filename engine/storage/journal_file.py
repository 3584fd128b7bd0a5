"""A journal as CSV. docs/architecture.md describes the format."""

from collections.abc import Callable
from dataclasses import fields
from datetime import datetime
from typing import Any

from .. import duet, two_words
from ..errors import BadFile
from ..journal import Abandon, Entry, Game, Journal, Redo, Undo, kind_of
from ..sheets import cells, dates, encoding, table
from . import disk

FORMAT = 1
# `at` is last and of fixed length, so a row that was torn anywhere lacks a whole one.
HEADER = ["event", "player", "guesser", "number", "text", "device", "tap", "at"]
NAME_COLUMNS = ("player", "guesser")

_EVENTS: dict[str, type[Any]] = {
    "guessed": two_words.Guessed,
    "missed": two_words.Missed,
    "skipped": two_words.Skipped,
    "wrong_guess": two_words.WrongGuess,
    "agent": duet.Agent,
    "bystander": duet.Bystander,
    "assassin": duet.Assassin,
    "guess": duet.Guess,
    "stop": duet.Stop,
    "side_done": duet.SideDone,
    "invalid_clue": duet.InvalidClue,
    "clue": duet.Clue,
    "words": duet.Words,
    "cover": duet.Cover,
    "undo": Undo,
    "redo": Redo,
    "abandon": Abandon,
}
_EVENT_OF = {action: event for event, action in _EVENTS.items()}
_SETUP = {"format", "game", "player", "variant", "turns", "mistakes", "mission", "key", "start"}

Row = dict[str, str]


def _column_of(action: type[Any], field: str) -> str:
    if field == "guesser" and action is two_words.Guessed:
        return "guesser"
    if field in ("card", "number"):
        return "number"
    return "text" if field in ("word", "words") else "player"


def _row(event: str, at: datetime, **values: object) -> list[str]:
    def spelled(value: object) -> str:
        if isinstance(value, tuple):
            value = "|".join(value)
        return cells.guard(value) if isinstance(value, str) else "" if value is None else str(value)

    return [event, *(spelled(values.get(column)) for column in HEADER[1:-1]), dates.write(at)]


def _entry_row(entry: Entry) -> list[str]:
    action = type(entry.action)
    values = {_column_of(action, f.name): getattr(entry.action, f.name) for f in fields(action)}
    return _row(_EVENT_OF[action], entry.at, device=entry.device, tap=entry.tap, **values)


def line(entry: Entry) -> bytes:
    return table.write([_entry_row(entry)]).encode()


def write(journal: Journal) -> bytes:
    game, at = journal.start, journal.started_at
    rows = [HEADER, _row("format", at, number=FORMAT), _row("game", at, text=kind_of(game))]
    if isinstance(game, duet.Game):
        rows += [_row("player", at, player=p, number=game.side_of(p) + 1) for p in game.players]
        rows += [_row("turns", at, number=game.turns), _row("mistakes", at, number=game.mistakes)]
        if game.key:
            rows.append(_row("key", at, text=game.key.code))
    else:
        rows += [_row("player", at, player=player) for player in game.players]
    if variant := variant_of(game):
        rows.append(_row("variant", at, text=variant))
    if journal.mission:
        rows.append(_row("mission", at, text=journal.mission))
    rows.append(_row("start", at))
    return disk.encode(table.write(rows + [_entry_row(entry) for entry in journal.entries]))


def variant_of(game: Game) -> str:
    if isinstance(game, duet.Game):
        return "two_clues" if game.two_clues else ""
    return "cheat_code" if game.cheat_code else ""


def read(game_id: str, data: bytes, rename: Callable[[str], str] = str) -> Journal:
    """Replay a journal. A torn last row is left out; other damage raises BadFile."""
    number = 1
    try:
        text = encoding.decode(data)
        sheet = table.read(text, lambda row: sum(table.label(cell) in HEADER for cell in row))
        if missing := [column for column in HEADER if sheet.place(column) is None]:
            raise BadFile(f"its header has no “{missing[0]}” column")
        places = {column: sheet.place(column) for column in HEADER}
        rows = [
            (sheet.row_number(i), {c: cells.text(table.cell_at(row, p)) for c, p in places.items()})
            for i, row in enumerate(sheet.rows)
            if not sheet.is_filler(row)
        ]
        if rows and _is_torn(rows[-1][1]["at"], rows[0][1]["at"]):
            rows.pop()
        day_first = dates.order_of(row["at"] for _, row in rows)
        setup: list[Row] = []
        journal = None
        for number, row in rows:  # noqa: B007  # the handler names the row
            event = row["event"] = row["event"].lower()
            row |= {column: rename(row[column]) for column in NAME_COLUMNS if row[column]}
            if event == "format" and (cells.whole_number(row["number"]) or 0) > FORMAT:
                raise BadFile("a newer Tableside wrote it, so upgrade to open it")
            if journal and event in _EVENTS:
                journal = journal.add(_entry(row, _moment(row, day_first)))
            elif journal or event not in _SETUP:
                raise BadFile(f"“{event[:30]}” is not an event that can stand there")
            elif event == "start":
                journal = _begin(game_id, setup, _moment(row, day_first))
            else:
                setup.append(row)
        if journal is None:
            raise BadFile("its set-up is incomplete")
    except ValueError as error:
        cause = error if type(error) is not ValueError else f"a cell is not {error}"
        raise BadFile(
            f"The journal {game_id}.csv cannot be read at row {number}: {str(cause).rstrip('.')}."
        ) from None
    return journal


def _is_torn(last: str, first: str) -> bool:
    ours = len("2000-01-01T00:00:00+00:00")
    if len(first) == ours and first[10] == "T":
        return len(last.rstrip("\0")) < ours
    return not last


def _moment(row: Row, day_first: bool | None) -> datetime:
    moment = dates.read(row["at"].rstrip("\0"), day_first)
    return moment if moment.tzinfo else moment.astimezone()


def _begin(game_id: str, setup: list[Row], at: datetime) -> Journal:
    texts = {row["event"]: row["text"] for row in setup}
    numbers = {row["event"]: cells.whole_number(row["number"]) for row in setup}
    seats = [
        (r["player"], cells.whole_number(r["number"])) for r in setup if r["event"] == "player"
    ]
    kind, variant = texts.get("game", "").lower(), texts.get("variant", "").lower()
    game: Game
    if kind == "two_words":
        game = two_words.Game.new([name for name, _ in seats], variant == "cheat_code")
    elif kind == "duet":
        game = duet.Game.new(
            [[name for name, sat in seats if sat == side] for side in (1, 2)],
            numbers.get("turns") or 0,
            numbers.get("mistakes"),
            two_clues=variant == "two_clues",
            key=duet.Key.deal(texts["key"]) if "key" in texts else None,
        )
    else:
        raise BadFile("it names no game")
    return Journal(game_id, game, at, texts.get("mission", ""))


def _entry(row: Row, at: datetime) -> Entry:
    action = _EVENTS[row["event"]]
    values: dict[str, object] = {}
    for field in fields(action):
        column = _column_of(action, field.name)
        if column == "number":
            values[field.name] = cells.whole_number(row[column])
        else:
            values[field.name] = row[column].split("|") if field.name == "words" else row[column]
    return Entry(action(**values), at, row["device"], row["tap"])
