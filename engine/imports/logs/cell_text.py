"""Parsing names, scores and lengths of time, as people type them into one cell of a log."""

import re
from functools import lru_cache

from ...players import names
from ...sheets import cells
from .. import limits
from ..entry_values import parse_integer
from . import vocabulary

# What workbook.py puts in a cell whose formula was saved without its value.
UNCALCULATED = "=…"

_NAME_SEPARATOR = re.compile(r"[+&,;/|\n、，]|\s(?:and|и|und|et|vs\.?)\s")
# "4-7-3" or "4, 7, 3".
_SCORE_LIST = re.compile(r"\d{1,3}([\s,;&+/|:–-]+\d{1,3})+")
# "Ann 7", "Ann: 7" or "Ann (7)".
_SCORED_NAME = re.compile(r"(.*?[^\W\d_]\.?)(?:\s*[:=(]\s*|\s+[-–]\s+|\s+)(\d{1,2})\)?")
# "7", "score: 7", "7 points" or "8/12".
_SCORE_WITH_UNIT = re.compile(
    r"(?:score:? ?)?(-?\d{1,3}) ?(?:/ ?12|(?:out )?of 12|cards?|points?|pts?\.?|карт\w*|очк\w*)?"
)
# "2nd", "#2", or a shared place as "=2" or "t2".
_PLACE = re.compile(r"[=#t]?(\d\d?)(?:\.|st|nd|rd|th)?=?")
# "7*" or "7 (w)".
_SCORE_WITH_MARK = re.compile(r"(\d{1,3}) ?\(?([^\d()]+)\)?")
# "1h 20min", "1.5 hours" or "45'".
_HOURS_AND_MINUTES = re.compile(
    r"(?:(\d{1,2}(?:[.,]\d+)?) ?(?:h|hrs?|hours?|ч\w*)\.? ?)?"
    r"(?:(\d{1,4}) ?(?:m|min\w*|мин\w*|')?\.?)?"
)
# All but the name in "Won by Bo", "Bo wins!" and "Bo (again)".
_AROUND_A_WINNER = re.compile(
    r"(?i)^(won by|winners?|tied?|draw|ничья):? "
    r"|(?<=\w)(?<! and) (won|wins?|tied?|победил.?|выиграл.?)!?$| \(.*"
)
_ERROR = re.compile(r"#(?:[^\W\d_]{3,10}(?:/0)?[!?]|N/A|Н/Д|NV|GETTING_DATA)")
# A formula calls a function, names a cell or does a sum. "=2" is a shared place, and "=Di" a name.
_FORMULA = re.compile(r"=(?:…|.*(?:\w\(|\b[A-Z]{1,3}\$?\d|\d ?[-+*/] ?\d))")
_FRACTION = re.compile(r"-?\d*[.,]\d*[1-9]\d* ?%?|-?\d+([.,]0+)? ?%")
_MEDALS = ("🥇", "🥈", "🥉")
_MAX_GAME_HOURS = 4


def is_broken(cell: str) -> bool:
    """Whether a cell holds an error such as #REF!, or a formula instead of its value.

    A game is skipped if a cell that it needs is broken. Text that is only guarded from a
    spreadsheet, as in ="007", is not broken.
    """
    cell = cell[:200].strip()
    is_guarded_text = cells.parse_text(cell) != cell
    return not is_guarded_text and bool(_ERROR.fullmatch(cell) or _FORMULA.match(cell))


def is_number(cell: str) -> bool:
    """Whether a cell is one unsigned number, such as "7", "7.5" or "#7".

    A column of these under "Game" numbers the games, and one under "Players" counts the players.
    """
    return bool(re.fullmatch(r"#?\d+([.,]\d+)?", cell))


def is_fraction(cell: str) -> bool:
    """Whether a cell is a percentage, or a number that is not whole.

    A column with many of these holds ratios, and is not taken for a player's scores.
    """
    return bool(_FRACTION.fullmatch(cell))


def is_result_phrase(cell: str) -> bool:
    """Whether a cell has words that can only be a result, as "We lost" has and "yes" has not.

    A column of such cells seems to hold the games' results, whatever its heading is.
    """
    return bool(vocabulary.parse_result_phrase(vocabulary.normalise(cell)))


def is_score_or_mark(cell: str) -> bool:
    """Whether a cell could stand under a player's name: a number, or a one-word mark such as W.

    A mark is a sign or a word in place of a score, which says who won or who was there.
    """
    number, mark = split_number_and_mark(cell)
    if number is not None:
        return True
    if " " in mark:
        return False
    is_neutral_mark = vocabulary.is_in_group(mark, "ambiguous_crosses", "absent", "unknown")
    return is_neutral_mark or bool(vocabulary.parse_result(mark))


def has_scores(cell: str) -> bool:
    """Whether a cell holds one score or several, as "7", "4-7-3" and "Ann 7, Bo 5" do.

    This helps to recognise a column of scores where its heading does not say so.
    """
    if parse_score(cell) is not None:
        return True
    return bool(_SCORE_LIST.fullmatch(cell) or split_scored_names(cell))


def has_several_names(cell: str) -> bool:
    """Whether a cell is a list, such as "Ann & Bo".

    Under "Players", it shows that the row is a whole game, and not one player's part of a game.
    """
    return len(split_names(cell)) > 1


def could_be_names(cell: str) -> bool:
    """Whether a cell could name players: it lists texts of up to three words, and is no result.

    If a log's games lack players, the user is asked about an unused column of such cells.
    """
    parts = split_names(cell)
    if not parts or vocabulary.parse_result(vocabulary.normalise(cell)):
        return False
    all_start_with_a_letter = all(re.match(r"\W?[^\W\d_]", part) for part in parts)
    return all_start_with_a_letter and all(part.count(" ") < 3 for part in parts)


@lru_cache(maxsize=4096)  # Measured: saves up to 60 ms on a log of 5,000 games.
def split_names(cell: str) -> tuple[str, ...]:
    """Split a cell such as "Ann, Bo and Cy" into names. A dash or "?" is no name."""
    if vocabulary.is_blank(cell):
        return ()
    # A program may have printed the list, as ['Ann', 'Bo'].
    if cell.startswith("[") and cell.endswith("]"):
        cell = re.sub(r"""(?<!\w)['"]|['"](?!\w)""", "", cell[1:-1])
    parts = _NAME_SEPARATOR.split(cell, maxsplit=2 * limits.MAX_PLAYERS)
    tidy_parts = (" ".join(part.split()) for part in parts)
    return tuple(part.removeprefix("and ") for part in tidy_parts if part.strip("-–—?"))


@lru_cache(maxsize=4096)  # Measured: saves up to 15 ms on a log of 5,000 games.
def split_scored_names(cell: str) -> list[tuple[str, int]]:
    """Split a cell such as "Ann 7, Bo (5)" into names with scores. Any other cell gives []."""
    scored_names = []
    for part in split_names(cell):
        match = _SCORED_NAME.fullmatch(part[: 2 * names.LONGEST])
        if not match:
            return []
        scored_names.append((match[1], int(match[2])))
    # In "Guest 1, Guest 2" the numbers belong to the names, and so they may in "Guest 1" alone.
    distinct_names = {names.key(name) for name, _score in scored_names}
    if len(scored_names) < 2 or len(distinct_names) < len(scored_names):
        return []
    return scored_names


def split_winners(cell: str) -> tuple[str, ...]:
    """Split a winners' cell into names, also where it reads "Bo won" or "Tie: Ann & Bo"."""
    return split_names(_AROUND_A_WINNER.sub("", cell))


@lru_cache(maxsize=1024)  # Measured: saves up to 12 ms on a log of 5,000 games.
def split_title_and_quantity(cell: str) -> tuple[str, str]:
    """Split "Hanabi x3" into "Hanabi" and "3". A plain title has "" as its quantity."""
    match = re.fullmatch(r"(.+?) \(?[x×х] ?(\d{1,3})\)?", cell)
    if match:
        return match[1], match[2]
    return cell, ""


@lru_cache(maxsize=4096)  # Measured: saves up to 80 ms on a log of 5,000 games.
def split_number_and_mark(cell: str) -> tuple[int | None, str]:
    """Split what stands under a player's name into a number and the remaining text, its mark.

    "7" gives (7, ""), "2nd" and 🥈 give (2, ""), "✓" gives (None, "✓"), and "7 (W)" gives (7, "w").
    """
    score = parse_score(cell)
    if score is not None:
        return score, ""
    value = vocabulary.normalise(cell)
    if value in _MEDALS:
        return _MEDALS.index(value) + 1, ""
    place = _PLACE.fullmatch(value)
    if place:
        return int(place[1]), ""
    score_with_mark = _SCORE_WITH_MARK.fullmatch(value)
    if score_with_mark and vocabulary.parse_result(score_with_mark[2]):
        return int(score_with_mark[1]), score_with_mark[2]
    return None, value


def parse_score(cell: str) -> int | None:
    """Parse a cell that holds a single score, such as "7", "7 cards" or "4+3". Others give None."""
    cell = cell.strip().casefold().replace("−", "-")
    match = _SCORE_WITH_UNIT.fullmatch(cell)
    if match:
        return int(match[1])
    if "-" in cell[1:]:  # 5-3 is two scores, not a difference.
        return None
    try:
        return cells.parse_whole_number(cell)
    except ValueError:
        return parse_integer(cell)


def parse_score_list(cell: str, players: list[str]) -> list[int] | None:
    """Return the players' scores, in their order, from "Cy 9; Ann 1; Bo 2" or from "1-2-9".

    Returns None unless the cell has a score for each of the players and for nobody else.
    """
    cell = cell[:500].strip("[]() ")
    named_scores = re.findall(r"([^\d,;&+:=/|()]+?)[\s:=(-]*(\d{1,3})(?!\d)", cell)
    by_name = {names.key(name): int(score) for name, score in named_scores}
    if by_name and set(by_name) == set(map(names.key, players)):
        return [by_name[names.key(player)] for player in players]
    if not _SCORE_LIST.fullmatch(cell):
        return None
    scores = [int(score) for score in re.findall(r"\d+", cell)]
    return scores if len(scores) == len(players) else None


@lru_cache(maxsize=1024)  # Measured: saves up to 6 ms on a log of 5,000 games.
def parse_minutes(cell: str, is_in_hours: bool = False) -> int | None:
    """Parse a game's length, such as "45", "1:20" or "1h 20min", into minutes.

    `is_in_hours` says that the column's heading makes a bare number hours.
    """
    cell = cell.strip().casefold()
    clock = re.fullmatch(r"(\d{1,2}):(\d\d)(:\d\d)?", cell)
    if clock:
        before_colon = int(clock[1])
        if before_colon > _MAX_GAME_HOURS:  # 25:30 is minutes and seconds.
            return before_colon
        return 60 * before_colon + int(clock[2])
    if re.fullmatch(r"\d{1,4}([.,]\d+)?", cell):
        number = float(cell.replace(",", "."))
        return round(60 * number if is_in_hours else number)
    with_units = _HOURS_AND_MINUTES.fullmatch(cell)
    if not cell or not with_units:
        return None
    hours, minutes = with_units.groups(default="0")
    return round(60 * float(hours.replace(",", "."))) + int(minutes)
