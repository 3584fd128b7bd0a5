"""One game before and after a change, and in words whatever its two scorecards do not show."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..play import scorecards
from ..record import best_clues, columns, untracked_games
from ..record.columns import HistoryRow
from ..text.catalogue import _, listed

# Every card shows these, or they have a sentence of their own.
_SHOWN_ELSEWHERE = {"played_at", "minutes", "note", "player", "side", *best_clues.COLUMNS}
_LONGEST_VALUE = 80


@dataclass(frozen=True)
class GameState:
    # Empty while the game is not in the history.
    rows: list[HistoryRow]
    # Those who began the campaign that it counts for.
    founders: Sequence[str]


@dataclass(frozen=True)
class GameChange:
    before: GameState
    after: GameState

    @property
    def unseen(self) -> list[str]:
        """A sentence for each difference that a scorecard has no place for."""
        before, after = self.before.rows, self.after.rows
        if not (before and after):
            return []
        sentences = [*_about_the_star(before, after), *_about_the_seats(before, after)]
        if self.after.founders and self.after.founders != self.before.founders:
            founders = listed(self.after.founders, "&")
            sentences.append(_("It now counts for the campaign of {names}.", names=founders))
        return sentences + _about_the_cells(before, after)


def _about_the_star(before: list[HistoryRow], after: list[HistoryRow]) -> list[str]:
    old_clues, new_clues = _starred(before), _starred(after)
    lost = [clue for clue in old_clues if clue not in new_clues]
    gained = [clue for clue in new_clues if clue not in old_clues]
    return [
        *(_("The best clue is now {clue}.", clue=clue) for clue in gained),
        *(_("The star is taken off {clue}.", clue=clue) for clue in lost),
    ]


def _starred(rows: list[HistoryRow]) -> list[str]:
    """Each starred clue with its answer and its givers: “wooden sheep” → Catan (Ann)."""
    written = []
    for clue in best_clues.of_rows(rows):
        text = _("“{heading}”", heading=clue.text)
        if clue.answer:
            text += f" → {clue.answer}"
        if clue.givers:
            text += f" ({listed(clue.givers, '&')})"
        written.append(text)
    return written


def _about_the_seats(before: list[HistoryRow], after: list[HistoryRow]) -> list[str]:
    """Other players show on the cards, but other places for the same players do not."""
    old_order = [row["player"] for row in before]
    new_order = [row["player"] for row in after]
    if sorted(old_order) != sorted(new_order):
        return []
    if _side_by_player(before) != _side_by_player(after):
        sides = " | ".join(listed(side, "&") for side in untracked_games.of_rows(after).sides)
        return [_("The sides are now {sides}.", sides=sides)]
    if old_order != new_order:
        return [_("The players now sit in this order: {names}.", names=", ".join(new_order))]
    return []


def _side_by_player(rows: list[HistoryRow]) -> dict[str, int | None]:
    return {row["player"]: row["side"] for row in rows}


def _about_the_cells(before: list[HistoryRow], after: list[HistoryRow]) -> list[str]:
    """A new result shows on the cards, and the figures that it takes along are not listed."""
    is_same_result = scorecards.summary_of(before) == scorecards.summary_of(after)
    sentences = []
    for column in dict.fromkeys([*before[0], *after[0]]):
        if column in _SHOWN_ELSEWHERE or not (is_same_result or columns.is_remark(column)):
            continue
        old, new = _cells_in(before, column), _cells_in(after, column)
        if old == new:
            continue
        if not new:
            sentence = _("“{column}” no longer says {old}.")
        elif not old:
            sentence = _("“{column}” now says {new}.")
        else:
            sentence = _("“{column}” now says {new} instead of {old}.")
        sentences.append(sentence.format(column=column, old=old, new=new))
    return sentences


def _cells_in(rows: list[HistoryRow], column: str) -> str:
    """One value if all the players share it, or else each player's own."""
    filled = [row for row in rows if row.get(column) not in (None, "")]
    values = {row["player"]: str(row[column])[:_LONGEST_VALUE] for row in filled}
    if len(filled) == len(rows) and len(set(values.values())) == 1:
        return values[rows[0]["player"]]
    return ", ".join(f"{value} ({player})" for player, value in sorted(values.items()))
