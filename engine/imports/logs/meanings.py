"""Proposing what a log's numbers and words mean. The rest of a column settles "X" and a blank."""

from collections import Counter
from difflib import get_close_matches

from ...players import names
from ...record.columns import mode_of
from ...rules.results import COMPETITIVE, COOPERATIVE
from ...sheets.csv_sheet import label
from ...text.catalogue import _
from . import cell_text, words
from .mapping import LogMapping, Meaning, Numbers, Parting, Role, worded
from .reader import GameReader, is_shared
from .table import Line, Table
from .words import IN_RESULTS, folded

_MOST_VALUES, _MOST_OFFERED = 200, 30
_OF_A_GAME = (Meaning.WON, Meaning.LOST, Meaning.UNKNOWN, Meaning.UNFINISHED)


def of_numbers(
    table: Table, mapping: LogMapping, plays: list[list[Line]], is_recalled: bool
) -> None:
    """Numbers under a name, or under "Result", may be places. Those under "Score" are scores."""
    is_vague = any(words.has(column.heading, "outcome") for column in table.by_role[Role.SCORE])
    if not (is_vague or table.by_role[Role.ONE_PLAYER]):
        return
    reader = GameReader(table, mapping)
    games = [(play, reader.numbers(play)) for play in plays]
    games = [(play, numbers) for play, numbers in games if numbers]
    contests = [(p, n) for p, n in games if mode_of(p[0].game, len(n)) == COMPETITIVE]
    ranked = sum(_is_ranking(numbers) for _play, numbers in contests)
    of_winners = {n.get(names.key(table.text(Role.WINNER, *p))) for p, n in contests} - {None}
    are_ordinals = any("1st" in c.sample for c in table.by_role[Role.ONE_PLAYER])
    proposed, is_clear = Numbers.SCORES, True
    if games and {number for _play, numbers in games for number in numbers.values()} <= {0, 1}:
        proposed = Numbers.MARKS
    elif are_ordinals or (len(games) > 1 and all(_is_ranking(n) for _play, n in games)):
        proposed = Numbers.PLACES
    elif ranked and 2 * ranked >= len(contests) and (1 in of_winners or not of_winners):
        proposed, is_clear = Numbers.PLACES, of_winners == {1}
    if contests and not ranked and mapping.answers.get("numbers") == Numbers.PLACES and is_recalled:
        del mapping.answers["numbers"]  # This log cannot be the one that held places.
    if games:
        mapping.propose("numbers", _("What the numbers are"), worded(*Numbers), proposed)
    if not is_clear:
        mapping.ask("numbers", _("The players' numbers may be places or scores."))


def _is_ranking(numbers: dict[str, int]) -> bool:
    """As 1, 2, 3, or with a tie: 1, 1, 3 or 1, 1, 2."""
    return all(1 <= number <= at for at, number in enumerate(sorted(numbers.values()), 1))


def of_marks(table: Table, mapping: LogMapping, lines: list[Line]) -> None:
    """What stands under players' names. Ticks and crosses may say who won, or only who came."""
    reader, columns = GameReader(table, mapping), table.by_role[Role.ONE_PLAYER]
    if {"+", "-"} <= {line.cells[column.place] for line in lines for column in columns}:
        mapping.propose("one_player:-", "", {}, Meaning.LOST)  # Elsewhere a dash is no mark.
    rows = {tuple(reader.split(line.cells[c.place]) for c in columns) for line in lines}
    marks = {mark for row in rows for _number, mark in row}
    said = {mark: _meaning(mark, marks | {""}) for mark in sorted(marks - {""})[:_MOST_VALUES]}
    has_scores = any(number is not None for row in rows for number, _mark in row)
    ticked = {sum(said.get(mark) is Meaning.WON for _number, mark in row) for row in rows}
    is_told = bool(table.by_role[Role.WINNER] or table.by_role[Role.RESULT])
    show_who_came = min(ticked, default=0) > 1 and (is_told or Meaning.LOST not in said.values())
    for mark, meaning in said.items():
        is_known = bool(meaning) or words.is_in(mark, "absent", "doubts")
        if words.is_in(mark, "absent") or (has_scores and words.is_in(mark, "either_way")):
            meaning = Meaning.ABSENT
        elif show_who_came and not has_scores and not words.verdict(mark):
            meaning = Meaning.ABSENT if meaning is Meaning.LOST else None
        key, subject = f"one_player:{mark}", _("“{value}” under a player's name", value=mark[:60])
        mapping.propose(key, subject, worded(*Meaning), meaning or Meaning.UNKNOWN)
        mapping.settings[key].is_unclear = not is_known


def of_results(table: Table, mapping: LogMapping, ours: list[Line]) -> None:
    reader = GameReader(table, mapping)
    listed = {name for line in ours for name in reader.players([line])}
    is_spaced = mapping.answers.get("parted_by") == Parting.SPACES
    seated = {names.key(n): n for name in listed for n in (name.split() if is_spaced else [name])}
    for role in (Role.RESULT, Role.WINNER, Role.LOSER):
        columns = table.by_role[role]
        everywhere = {folded(line.cells[c.place]) for c in columns for line in table.lines}
        said = Counter(line.cells[column.place] for column in columns for line in ours)
        for cell, _times in said.most_common(_MOST_VALUES):
            value, named = folded(cell), cell_text.winners(cell)
            is_known = not value or words.is_in(value, "doubts", "tie", "either_way")
            meaning = _meaning(value, everywhere)
            if role is Role.LOSER and meaning and not words.verdict(value):
                meaning = words.OPPOSITE[meaning]
            strangers = [name for name in named if not mapping.seats_called(name, seated)]
            may_be_names = role is not Role.RESULT and not (is_known or meaning)
            if (named and not strangers) or (may_be_names and not seated):
                continue
            for text in strangers if may_be_names else [cell]:
                subject = _("“{value}” under “{column}”", value=text[:60], column=columns[0].name)
                subject = (
                    subject if value else _("Nothing under “{column}”", column=columns[0].name)
                )
                like = get_close_matches(names.key(text), seated, _MOST_OFFERED, 0)
                options = {seated[key]: seated[key] for key in like if may_be_names}
                key = f"{role}:{folded(text)}"
                mapping.propose(key, subject, options | worded(*_OF_A_GAME), meaning or "unknown")
                mapping.settings[key].is_unclear = not (is_known or meaning)


def _meaning(value: str, all_values: set[str]) -> Meaning | None:
    others = all_values - {value}
    if not value:  # Beside nothing but ticks, it is a loss.
        only = (all(words.is_in(o, sign) for o in others) for sign in ("ticks", "either_way"))
        return Meaning.LOST if others and any(only) else None
    if not words.is_in(value, "either_way"):
        return words.meaning(value)
    # A cross is a loss beside signs of a win. Beside losses or empty cells, it is the tick.
    said = set(map(words.meaning, others))
    if Meaning.WON in said:
        return Meaning.LOST
    return Meaning.WON if "" in others or Meaning.LOST in said else None


def of_blank_winner(table: Table, mapping: LogMapping, plays: list[list[Line]]) -> None:
    """No winner is a loss where the log names those of cooperative games, ours or others."""
    reader = GameReader(table, mapping)
    blanks = [mapping.settings.get(f"winner:{sign}") for sign in ("", *IN_RESULTS["either_way"])]
    if not any(blanks):
        return
    counted = (
        play for play in plays if mode_of(play[0].game, reader.head_count(play)) == COOPERATIVE
    )
    together = {line for play in counted for line in play}
    for line in table.lines:
        winner, flag = folded(table.text(Role.WINNER, line)), table.text(Role.COOPERATIVE, line)
        is_known = label(table.text(Role.GAME, line)).startswith(words.COOPERATIVE_TITLES)
        is_known |= not line.game and words.is_in(winner, "everyone")
        is_named = winner and not words.is_in(winner, "doubts", "either_way", "tie")
        is_cooperative = line in together or (words.is_yes(flag) if flag else is_known)
        if is_named and is_cooperative and words.meaning(winner) in (None, Meaning.WON):
            for blank in (blank for blank in blanks if blank and not blank.is_answered):
                blank.value = Meaning.LOST
            return


def of_lone_winners(table: Table, mapping: LogMapping, plays: list[list[Line]]) -> None:
    """A pair wins together, so a log that names one of two may leave out the other players."""
    reader = GameReader(table, mapping)
    for play in (play for play in plays if mode_of(play[0].game, 3) == COMPETITIVE):
        winner, seats = names.key(table.text(Role.WINNER, *play)), reader.seats_or_none(play)
        if len(seats) == 2 and is_shared(seats) and winner in (names.key(s.name) for s in seats):
            subject = _("For the other of two players, a named winner means")
            mapping.propose("other_of_two", subject, worded(*_OF_A_GAME[:2]), Meaning.WON)
            why = _("{where}: two players win together, but only one is named.")
            mapping.ask("other_of_two", why.format(where=play[0].where))
            return
