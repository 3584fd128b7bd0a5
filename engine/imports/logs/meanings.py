"""Proposing what a log's numbers and words mean. The rest of a column settles "X" and a blank."""

from collections import Counter
from contextlib import suppress
from difflib import get_close_matches

from ...players import names
from ...record.columns import mode_of
from ...rules.results import COMPETITIVE, COOPERATIVE
from ...sheets.csv_sheet import label
from ...text.catalogue import _
from ..reading import Skip
from . import cell_text, keeper, words
from .mapping import SEAT, LogMapping, Meaning, Numbers, Parting, Role, worded
from .reader import VERDICT_ROLES, GameReader, can_be_a_contest
from .seats import SeatReader, is_shared
from .table import Column, Line, Play, Table
from .words import IN_RESULTS, folded

_MOST_VALUES = 200
_MOST_OFFERED = 30
_SEATS_TO_A_STRAY = 4
_OF_A_GAME = (Meaning.WON, Meaning.LOST, Meaning.UNKNOWN, Meaning.UNFINISHED)

# Each player's number in one game, by the key of the name.
_Numbers = dict[str, int]


def propose_numbers(
    table: Table, mapping: LogMapping, plays: list[Play], is_remembered: bool
) -> None:
    """Propose scores, places or marks, and ask if the numbers could be either of the first two.

        Ann, Bo, Cy
        2,   1,  3      Bo came first, or Cy has the biggest pile

    Numbers under "Score" are always scores.
    """
    is_vague = any(words.has(column.heading, "outcome") for column in table.by_role[Role.SCORE])
    if not (is_vague or table.by_role[Role.ONE_PLAYER]):
        return
    reader = GameReader(table, mapping)
    games: list[_Numbers] = []
    contests: list[_Numbers] = []
    of_winners: set[int] = set()
    for play in plays:
        numbers = reader.numbers(play)
        if numbers:
            games.append(numbers)
        if mode_of(play[0].game, len(numbers)) == COMPETITIVE:
            contests.append(numbers)
            winner = names.key(table.text(Role.WINNER, *play))
            if winner in numbers:
                of_winners.add(numbers[winner])
    if is_remembered:
        _forget_places_unless_ranked(mapping, contests)
    if games:
        proposed, is_clear = _likeliest_numbers(table, games, contests, of_winners)
        mapping.propose("numbers", _("What do the numbers mean?"), worded(*Numbers), proposed)
        if not is_clear:
            mapping.ask("numbers", _("Are the players' numbers places or scores?"))


def _forget_places_unless_ranked(mapping: LogMapping, contests: list[_Numbers]) -> None:
    """A log with no ranking cannot be the one with these headings that held places."""
    has_no_ranking = contests and not any(map(_is_ranking, contests))
    if has_no_ranking and mapping.answers.get("numbers") == Numbers.PLACES:
        del mapping.answers["numbers"]


def _likeliest_numbers(
    table: Table, games: list[_Numbers], contests: list[_Numbers], of_winners: set[int]
) -> tuple[Numbers, bool]:
    """What the numbers seem to be, and whether that is clear."""
    if all(set(numbers.values()) <= {0, 1} for numbers in games):
        return Numbers.MARKS, True
    has_ordinals = any("1st" in column.sample for column in table.by_role[Role.ONE_PLAYER])
    if has_ordinals or (len(games) > 1 and all(map(_is_ranking, games))):
        return Numbers.PLACES, True
    rankings = sum(map(_is_ranking, contests))
    are_mostly_rankings = rankings > 0 and 2 * rankings >= len(contests)
    if are_mostly_rankings and (1 in of_winners or not of_winners):
        return Numbers.PLACES, of_winners == {1}
    return Numbers.SCORES, True


def _is_ranking(numbers: _Numbers) -> bool:
    """Whether they are like 1, 2, 3, or with a tie: 1, 1, 3 or 1, 1, 2."""
    return all(1 <= number <= at for at, number in enumerate(sorted(numbers.values()), 1))


def propose_marks(table: Table, mapping: LogMapping, lines: list[Line]) -> None:
    """Give a meaning to each mark under a player's name.

    Ann, Bo, Cy
    W,   L,  L      who won
    x,   x,         only who came
    """
    columns = table.by_role[Role.ONE_PLAYER]
    if not columns:
        return
    texts = {tuple(line.cells[column.place] for column in columns) for line in lines}
    if {"+", "-"} <= set().union(*texts):
        mapping.propose("one_player:-", "", {}, Meaning.LOST)  # Elsewhere a dash is no mark.
    reader = SeatReader(table, mapping)
    rows = [list(map(reader.number_and_mark, row)) for row in texts]
    for mark, meaning in _meanings_of_marks(table, rows).items():
        key = f"one_player:{mark}"
        subject = _("“{value}” under a player's name", value=mark[:60])
        mapping.propose(key, subject, worded(*Meaning), meaning or Meaning.UNKNOWN)
        if meaning is None:
            mapping.settings[key].warn_of_no_result()


def _meanings_of_marks(
    table: Table, rows: list[list[tuple[int | None, str]]]
) -> dict[str, Meaning | None]:
    """Each mark's meaning, or None if it is not understood."""
    entries = {entry for row in rows for entry in row}
    marks = {mark for _number, mark in entries} | {""}
    plain = {mark: _meaning(mark, marks) for mark in sorted(marks - {""})[:_MOST_VALUES]}
    has_scores = any(number is not None for number, _mark in entries)
    ticks = (sum(plain.get(mark) is Meaning.WON for _number, mark in row) for row in rows)
    has_no_losers = table.having(Role.WINNER, Role.RESULT) or Meaning.LOST not in plain.values()
    show_who_came = min(ticks, default=0) > 1 and bool(has_no_losers) and not has_scores
    return {mark: _mark_meaning(mark, plain[mark], has_scores, show_who_came) for mark in plain}


def _mark_meaning(
    mark: str, plain: Meaning | None, has_scores: bool, shows_who_came: bool
) -> Meaning | None:
    if words.is_in(mark, "absent") or (has_scores and words.is_in(mark, "either_way")):
        return Meaning.ABSENT
    if plain and shows_who_came and not words.verdict(mark):
        return Meaning.ABSENT if plain is Meaning.LOST else Meaning.UNKNOWN
    return Meaning.UNKNOWN if not plain and words.is_in(mark, "doubts") else plain


def propose_results(table: Table, mapping: LogMapping, lines: list[Line]) -> None:
    """Give a meaning to each value under "Result", "Winner" and "Loser" that is no player's name.

    Left, Right, Winner
    Ann,  Bo,    us       a win
    Ann,  Bo,    R        whoever sits under Right
    Ann,  Bo,    Bob      not understood, and Bo is offered
    """
    if not table.having(*VERDICT_ROLES):
        return
    seated = _seated_names(table, mapping, lines)
    for role in VERDICT_ROLES:
        if table.by_role[role]:
            _ResultValues(table, mapping, role, seated).propose(lines)


def _seated_names(table: Table, mapping: LogMapping, lines: list[Line]) -> dict[str, str]:
    """Everyone who sits in some game, by the key of the name."""
    reader = SeatReader(table, mapping)
    columns = table.having(Role.PLAYERS, Role.ONE_PLAYER, Role.SCORE)
    unlike = {tuple(line.cells[column.place] for column in columns): line for line in lines}
    listed = {seat.name for line in unlike.values() for seat in reader.seats_or_none([line])}
    if mapping.answers.get("parted_by") == Parting.SPACES:
        listed = {word for name in listed for word in name.split()}
    return {names.key(name): name for name in sorted(listed)}


class _ResultValues:
    """The values in the columns of one role."""

    def __init__(
        self, table: Table, mapping: LogMapping, role: Role, seated: dict[str, str]
    ) -> None:
        self._mapping = mapping
        self._role = role
        self._seated = seated
        self._columns = table.by_role[role]
        texts = {line.cells[column.place] for column in self._columns for line in table.lines}
        self._all_values = set(map(folded, texts))
        seats = table.by_role[Role.PLAYERS]
        self._seats = seats if len(seats) > 1 and len(self._columns) == 1 else []

    def propose(self, lines: list[Line]) -> None:
        counts = Counter(line.cells[column.place] for column in self._columns for line in lines)
        texts = [cell for cell, _times in counts.most_common(_MOST_VALUES)]
        texts = [cell for cell in texts if not self._names_only_players(cell)]
        seats = self._seats_meant({cell: counts[cell] for cell in texts})
        for cell in texts:
            if cell in seats:
                self._add(cell, SEAT + seats[cell].name)
            else:
                self._propose_value(cell)

    def _strangers_in(self, cell: str) -> list[str]:
        named = cell_text.winners(cell)
        return [name for name in named if not self._mapping.seats_called(name, self._seated)]

    def _names_only_players(self, cell: str) -> bool:
        return bool(cell_text.winners(cell)) and not self._strangers_in(cell)

    def _seats_meant(self, counts: dict[str, int]) -> dict[str, Column]:
        """The seat of each value, if all but a few stray ones point to a seat.

        L alone is still a loss, and so it is beside W.
        """
        seats = {}
        strays = 0
        for cell, times in counts.items():
            if _says_nothing(folded(cell), "doubts", "tie"):
                continue
            matches = [s for at, s in enumerate(self._seats, 1) if _points_to(cell, s, at)]
            if len(matches) == 1:
                seats[cell] = matches[0]
            elif words.meaning(folded(cell)):
                return {}
            else:
                strays += times
        are_verdicts = all(words.meaning(folded(cell)) for cell in seats)
        are_too_few = sum(counts[cell] for cell in seats) < _SEATS_TO_A_STRAY * strays
        return {} if are_verdicts or are_too_few else seats

    def _propose_value(self, cell: str) -> None:
        value = folded(cell)
        meaning = _meaning(value, self._all_values)
        if self._role is Role.LOSER and meaning and not words.verdict(value):
            meaning = words.OPPOSITE[meaning]
        if meaning or _says_nothing(value, "doubts", "tie", "either_way"):
            self._add(cell, meaning or Meaning.UNKNOWN)
        elif keeper.name_in(self._mapping) and words.is_in(value, "the_keeper"):
            self._propose_name(cell)
        elif self._role is Role.RESULT:
            self._mapping.settings[self._add(cell, Meaning.UNKNOWN)].warn_of_no_result()
        elif self._seated:  # With no list of players, any word may be a winner's name.
            for name in self._strangers_in(cell):
                self._propose_name(name)

    def _propose_name(self, name: str) -> None:
        """Offer the players for a name that is none of theirs. "Me" is the log's keeper."""
        nearest = get_close_matches(names.key(name), self._seated, _MOST_OFFERED, 0)
        offered = [self._seated[key] for key in nearest]
        keepers_name = keeper.name_in(self._mapping)
        if keepers_name and words.is_in(folded(name), "the_keeper"):
            self._add(name, keepers_name, keepers_name, *offered)
            return
        setting = self._mapping.settings[self._add(name, Meaning.UNKNOWN, *offered)]
        warning = _("{value} is not one of the players, so those games are skipped.")
        setting.warning = warning.format(value=setting.subject)

    def _add(self, text: str, proposed: str, *players: str) -> str:
        """Make a value a setting, and return its key."""
        column = self._columns[0].name
        subject = _("Nothing under “{column}”", column=column)
        options = {name: name for name in players}
        if folded(text):
            subject = _("“{value}” under “{column}”", value=text[:60], column=column)
            for seat in self._seats:
                options[SEAT + seat.name] = _("Whoever is under “{column}”", column=seat.name)
        key = f"{self._role}:{folded(text)}"
        self._mapping.propose(key, subject, options | worded(*_OF_A_GAME), proposed)
        return key


def _says_nothing(value: str, *groups: str) -> bool:
    return not value or words.is_in(value, *groups)


def _points_to(cell: str, seat: Column, number: int) -> bool:
    """Whether it is the seat's heading, initial or number: "Home" or H, and 2 or P2."""
    heading = label(seat.heading)
    seat_number = words.heading(seat.heading).seat or str(number)
    spellings = (heading, heading[:1], seat_number, heading[:1] + seat_number)
    number_in_cell = cell_text.one_score(cell)
    value = label(cell) if number_in_cell is None else str(number_in_cell)
    return value in filter(None, spellings)


def _meaning(value: str, all_values: set[str]) -> Meaning | None:
    """What a value means beside the others in its column."""
    if not value:  # Beside nothing but ticks, it is a loss.
        others = all_values - {value}
        only = (all(words.is_in(o, sign) for o in others) for sign in ("ticks", "either_way"))
        return Meaning.LOST if others and any(only) else None
    if not words.is_in(value, "either_way"):
        return words.meaning(value)
    # A cross is a loss beside signs of a win. Beside losses or empty cells, it is the tick.
    meanings = set(map(words.meaning, all_values - {value}))
    if Meaning.WON in meanings:
        return Meaning.LOST
    return Meaning.WON if "" in all_values or Meaning.LOST in meanings else None


def propose_blank_winner(table: Table, mapping: LogMapping, plays: list[Play]) -> None:
    """Take no winner for a loss, where the log names those of cooperative games, ours or others."""
    keys = (f"winner:{sign}" for sign in ("", *IN_RESULTS["either_way"]))
    blanks = [mapping.settings[key] for key in keys if key in mapping.settings]
    if blanks and _names_cooperative_winners(table, mapping, plays):
        for blank in blanks:
            if not blank.is_answered:
                blank.value = Meaning.LOST


def _names_cooperative_winners(table: Table, mapping: LogMapping, plays: list[Play]) -> bool:
    reader = SeatReader(table, mapping)
    for play in plays:
        has_winner = any(_has_winner(table, line) for line in play)
        if has_winner and mode_of(play[0].game, reader.head_count(play)) == COOPERATIVE:
            return True
    return any(_has_winner(table, line) and _seems_cooperative(table, line) for line in table.lines)


def _has_winner(table: Table, line: Line) -> bool:
    winner = folded(table.text(Role.WINNER, line))
    if line.broken or _says_nothing(winner, "doubts", "either_way", "tie"):
        return False
    return words.meaning(winner) in (None, Meaning.WON)


def _seems_cooperative(table: Table, line: Line) -> bool:
    if flag := table.text(Role.COOPERATIVE, line):
        return words.is_yes(flag)
    if label(table.text(Role.GAME, line)).startswith(words.COOPERATIVE_TITLES):
        return True
    return not line.game and words.is_in(folded(table.text(Role.WINNER, line)), "everyone")


def ask_about_lone_winners(table: Table, mapping: LogMapping, plays: list[Play]) -> None:
    """Ask what became of the other player, where one of a pair is named as the winner.

    Player 1, Player 2, Winner
    Ann,      Bo,       Bo      a pair wins together, so the log may leave out other players
    """
    if not table.having(Role.WINNER, Role.RESULT) or keeper.is_awaited(mapping):
        return
    reader = GameReader(table, mapping)
    for play in plays:
        if can_be_a_contest(play[0].game) and _has_lone_winner(reader, play):
            subject = _("If only one of two is named as the winner, what did the other get?")
            options = worded(Meaning.WON, Meaning.LOST)
            mapping.propose("other_of_two", subject, options, Meaning.WON)
            why = _("{where}: two players win together, but only one is named.")
            mapping.ask("other_of_two", why.format(where=play[0].where))
            return


def _has_lone_winner(reader: GameReader, play: Play) -> bool:
    with suppress(Skip):
        seats = reader.seats(play)
        return len(seats) == 2 and is_shared(seats) and len(reader.named_winners(play, seats)) == 1
    return False
