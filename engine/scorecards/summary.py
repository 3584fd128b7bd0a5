"""What a scorecard says. Each game's scorecard.py fills these in, and one template draws them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

# A game's history rows, holding only what is known: ask with `get`.
KnownRows = Sequence[Mapping[str, Any]]
# A `contest` is one that somebody won against the others.
Standing = Literal["won", "lost", "contest", "open"]


@dataclass(frozen=True)
class Pile:
    player: str
    cards: int | None
    won: bool = False
    remark: str = ""


@dataclass(frozen=True)
class Tally:
    """Pieces laid out in a line: `count` of them, in `places` for them."""

    label: str
    piece: Literal["card", "agent", "token"]
    count: int
    places: int | None = None


@dataclass(frozen=True)
class Summary:
    standing: Standing
    headline: str
    # Variants, the mission and the like, shown after the game's title.
    set_up: Sequence[str] = ()
    # Those who played together. Those who competed have `piles`.
    team: Sequence[str] = ()
    piles: Sequence[Pile] = ()
    tallies: Sequence[Tally] = ()
    remarks: Sequence[str] = ()


class Summaries(Protocol):
    """A game's scorecard.py."""

    def of_rows(self, rows: KnownRows) -> Summary: ...
    def of_unfinished(self, game: Any) -> Summary: ...


def named_in(rows: KnownRows) -> list[str]:
    return [row["player"] for row in rows if "player" in row]
