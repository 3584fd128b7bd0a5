"""One game, folded from what the changes say of it.

All that is stored of a game has the names that it began with. A rename sets what each of those is
shown as, so it can be undone in any order, and it reaches what another copy wrote without it.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache
from itertools import count

from ..players import names
from ..sheets import cells
from .changes import (
    CAMPAIGN,
    DATE,
    IS_DELETED,
    MOVES,
    NAME,
    NOTE,
    OWN,
    SECOND_OF,
    YES,
    Cells,
    Change,
    Part,
    Parts,
)
from .columns import COLUMNS, SEAT_COLUMNS, HistoryRow, is_our_id, mode_of, spell

# The outcome of moves that do not end the game.
OPEN = "open"
TYPED = "typed "
PLAYER = SEAT_COLUMNS.index("player")
Said = tuple[Change, Parts]
name_in = lru_cache(maxsize=4096)(cells.text)


@dataclass(slots=True)
class RecordedGame:
    subject: str
    id: str
    is_added: bool = False
    values: dict[Part, Cells] = field(default_factory=dict)
    seats: list[Cells] = field(default_factory=list)
    # Of a tracked game: the taps that count, and the digest of the result that they give.
    taps: str = ""
    outcome: str = ""
    # The time of the correction that gave it its result, if one did.
    corrected_at: str = ""
    # The names as they are stored, and today's name for each.
    players: list[str] = field(init=False)
    today: dict[str, str] = field(init=False)

    def __post_init__(self) -> None:
        self.players = [name_in(seat[PLAYER]) for seat in self.seats]
        self.today = self.shown(self.players)

    def value(self, part: Part) -> str:
        return self.values.get(part, ("",))[0]

    def every(self, kind: str) -> dict[Part, Cells]:
        return {part[1:]: value for part, value in self.values.items() if part[0] == kind}

    @property
    def is_deleted(self) -> bool:
        return self.value(IS_DELETED) == YES

    @property
    def is_in_doubt(self) -> bool:
        """It is the second way that a game went, and nobody has said whether it counts."""
        return SECOND_OF in self.values and IS_DELETED not in self.values

    @property
    def counts(self) -> bool:
        return self.is_added and bool(self.seats) and not (self.is_deleted or self.is_in_doubt)

    def with_names_of(self, other: "RecordedGame") -> "RecordedGame":
        values = {part: value for part, value in self.values.items() if part[0] != NAME}
        values |= {(NAME, *key): value for key, value in other.every(NAME).items()}
        return replace(self, values=values)

    def shown_as(self, name: str) -> str:
        renamed = self.values.get((NAME, names.key(name)))
        return renamed[0] if renamed else name

    def shown(self, players: Iterable[str]) -> dict[str, str]:
        """Today's name for each. Two who sat in one game stay two."""
        shown = {name: self.shown_as(name) for name in players}
        while len(set(map(names.key, shown.values()))) < len(shown):
            times = Counter(map(names.key, shown.values()))
            fused = [old for old, new in shown.items() if new != old and times[names.key(new)] > 1]
            if not fused:
                break
            shown |= {name: name for name in fused}
        return shown

    def founders(self, in_journal: Sequence[str] = ()) -> dict[str, str]:
        """Today's name for each who began its campaign, by the name that a rename must set.

        That is not the name of their seat, so a rename in this game alone leaves the campaign be.
        """
        stored = {f"campaign:{name}": name for name in in_journal or self.values.get(CAMPAIGN, ())}
        return {own: self.value((NAME, names.key(own))) or name for own, name in stored.items()}

    def stored_as(self, name: str, players: Sequence[str]) -> str:
        """The reverse of `shown`. A newcomer with another's old name is stored as "Sam (2)"."""
        for stored, shown in self.shown(players).items():
            if names.key(shown) == names.key(name):
                return stored
        taken = {*map(names.key, players), *(key for (key,) in self.every(NAME))}
        spellings = (f"{name[: names.LONGEST - 6]} ({n})" if n > 1 else name for n in count(1))
        return next(spelling for spelling in spellings if names.key(spelling) not in taken)


def in_order_of_play(taps: str) -> str:
    """The lowest counts: taps that continue others, or whose first differing one sorts lower."""
    return f"{taps}~"


def fold(subject: str, adds: Sequence[Said], sets: Sequence[Said]) -> RecordedGame:
    """The earliest addition gives the first values. Over those, the latest of each part counts."""
    values, seats = (dict(adds[0][1].values), adds[0][1].seats) if adds else ({}, [])
    taps = outcome = since = corrected_at = ""
    if tracked := [said for said in adds if MOVES in said[1].values]:
        change, parts = min(tracked, key=lambda said: in_order_of_play(said[1].values[MOVES][0]))
        since, taps, outcome = change.at, parts.values[MOVES][0], _outcome(parts)
        seats = next(own.seats for _change, own in tracked if _outcome(own) == outcome)
    for change, parts in sets:
        values |= parts.values
        if parts.seats and outcome != OPEN:
            # A correction holds for as long as the moves give the result that it corrected.
            is_later_than_the_moves = not _outcome(parts) and change.at > since
            if _outcome(parts) == outcome or is_later_than_the_moves:
                seats, corrected_at = parts.seats, change.at
    return RecordedGame(subject, subject, bool(adds), values, seats, taps, outcome, corrected_at)


def _outcome(parts: Parts) -> str:
    return parts.values.get(MOVES, ("",))[-1]


def subject_of(row: HistoryRow) -> str:
    """Two games that were typed with one id, such as "1", on different days stay two."""
    game_id: str = row["game_id"]
    return game_id if is_our_id(game_id) else f"{TYPED}{row['played_at']:%Y-%m-%d} {game_id}"


def seats_of(rows: Sequence[HistoryRow]) -> list[Cells]:
    mode = rows[0].get("mode") or mode_of(rows[0]["game"], len(rows))
    filled = (row if row.get("mode") else row | {"mode": mode} for row in rows)
    return [tuple([spell(column, row.get(column)) for column in SEAT_COLUMNS]) for row in filled]


def note_of(rows: Iterable[HistoryRow]) -> str:
    """Differing notes of one game are joined."""
    return "; ".join(dict.fromkeys(filter(None, (row.get("note") for row in rows))))


def own_cells(rows: Iterable[HistoryRow]) -> dict[tuple[str, str], str]:
    """By the key of a player's name, and a column of the user's own."""
    return {
        (names.key(row["player"]), column): row[column]
        for row in rows
        for column in sorted(row.keys() - COLUMNS.keys(), key=list(row).index)
    }


def minute_of(moment: datetime) -> datetime:
    """As times are compared, since a spreadsheet's save drops the seconds and the offset."""
    return moment.replace(second=0, microsecond=0, tzinfo=None)


def first_values(rows: Sequence[HistoryRow]) -> Parts:
    values: dict[Part, Cells] = {DATE: [spell("played_at", rows[0]["played_at"])]}
    values |= {NOTE: [note]} if (note := note_of(rows)) else {}
    values |= {(OWN, *key): [cell] for key, cell in own_cells(rows).items() if cell}
    return Parts(values, seats_of(rows))
