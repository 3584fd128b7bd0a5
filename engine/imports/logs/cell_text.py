"""Names, scores and lengths of time, as people type them into one cell."""

import re
from functools import lru_cache

from ...players import names
from ...sheets import cells
from .. import limits
from ..reading import score_of
from . import words

_JOINS = re.compile(r"[+&,;/|\n、，]|\s(?:and|и|und|et|vs\.?)\s")
_SCORES = re.compile(r"\d{1,3}([\s,;&+/|:–-]+\d{1,3})+")
_SCORED_NAME = re.compile(r"(.*?[^\W\d_]\.?)(?:\s*[:=(]\s*|\s+[-–]\s+|\s+)(\d{1,2})\)?")
_SCORE_WITH_UNIT = re.compile(
    r"(?:score:? ?)?(-?\d{1,3}) ?(?:/ ?12|(?:out )?of 12|cards?|points?|pts?\.?|карт\w*|очк\w*)?"
)
_HOURS_AND_MINUTES = re.compile(
    r"(?:(\d{1,2}(?:[.,]\d+)?) ?(?:h|hrs?|hours?|ч\w*)\.? ?)?"
    r"(?:(\d{1,4}) ?(?:m|min\w*|мин\w*|')?\.?)?"
)
_AROUND_A_WINNER = re.compile(
    r"(?i)^(won by|winners?|tied?|draw|ничья):? "
    r"|(?<=\w)(?<! and) (won|wins?|tied?|победил.?|выиграл.?)!?$| \(.*"
)
# What stands in a workbook's cell for a formula that was saved without its value.
UNCALCULATED = "=…"
_ERROR = re.compile(r"#(?:[^\W\d_]{3,10}(?:/0)?[!?]|N/A|Н/Д|NV|GETTING_DATA)")
# It calls a function, names a cell or does a sum. "=2" is a shared place, and "=Di" a name.
_FORMULA = re.compile(r"=(?:…|.*(?:\w\(|\b[A-Z]{1,3}\$?\d|\d ?[-+*/] ?\d))")
_FRACTION = re.compile(r"-?\d*[.,]\d*[1-9]\d* ?%?|-?\d+([.,]0+)? ?%")
_MEDALS = ("🥇", "🥈", "🥉")
_LONGEST_GAME_HOURS = 4


def is_broken(cell: str) -> bool:
    """Whether a cell holds an error such as #REF!, or a formula instead of its value."""
    cell = cell[:200].strip()
    is_quoted_text = cells.text(cell) != cell
    return not is_quoted_text and bool(_ERROR.fullmatch(cell) or _FORMULA.match(cell))


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"#?\d+([.,]\d+)?", cell))


def is_fraction(cell: str) -> bool:
    return bool(_FRACTION.fullmatch(cell))


def is_verdict(cell: str) -> bool:
    return bool(words.verdict(words.folded(cell)))


def is_score_or_mark(cell: str) -> bool:
    score, mark = score_and_mark(cell)
    is_mark = words.is_in(mark, "either_way", "absent", "doubts") or words.meaning(mark)
    return score is not None or bool(is_mark and " " not in mark)


def is_list(cell: str) -> bool:
    return len(people(cell)) > 1


def could_be_names(cell: str) -> bool:
    """Whether it is a few short runs of words, and no result such as "yes"."""
    listed = people(cell)
    are_short = all(re.match(r"\W?[^\W\d_]", name) and name.count(" ") < 3 for name in listed)
    return bool(listed) and are_short and not words.meaning(words.folded(cell))


@lru_cache(maxsize=4096)
def people(cell: str) -> tuple[str, ...]:
    if words.is_blank(cell):
        return ()
    # A list as a program prints it: ['Ann', 'Bo'].
    if cell.startswith("[") and cell.endswith("]"):
        cell = re.sub(r"""(?<!\w)['"]|['"](?!\w)""", "", cell[1:-1])
    parts = (" ".join(part.split()) for part in _JOINS.split(cell, 2 * limits.MOST_PLAYERS))
    return tuple(part.removeprefix("and ") for part in parts if part.strip("-–—?"))


@lru_cache(maxsize=4096)
def scored_people(cell: str) -> list[tuple[str, int]]:
    """Each name and score in "Ann 7, Bo (5)", or nothing if the cell is not like that."""
    found = [_SCORED_NAME.fullmatch(part[: 2 * names.LONGEST]) for part in people(cell)]
    scored = [(match[1], int(match[2])) for match in found if match]
    # "Guest 1" and "Guest 2" are two names.
    distinct = len({names.key(name) for name, _score in scored})
    return scored if len(found) == distinct > 1 else []


@lru_cache(maxsize=4096)
def one_score(cell: str) -> int | None:
    cell = cell.strip().casefold().replace("−", "-")
    if match := _SCORE_WITH_UNIT.fullmatch(cell):
        return int(match[1])
    if "-" in cell[1:]:  # 5-3 is two scores, not a difference
        return None
    try:
        return cells.whole_number(cell)
    except ValueError:
        return score_of(cell)


def is_scores(cell: str) -> bool:
    return one_score(cell) is not None or bool(_SCORES.fullmatch(cell) or scored_people(cell))


@lru_cache(maxsize=4096)
def winners(cell: str) -> tuple[str, ...]:
    """The names in "Bo won" and "Tie: Ann & Bo" too."""
    return people(cell and _AROUND_A_WINNER.sub("", cell))


@lru_cache(maxsize=1024)
def title_and_times(cell: str) -> tuple[str, str]:
    """The parts of "Duet x3"."""
    match = re.fullmatch(r"(.+?) \(?[x×х] ?(\d{1,3})\)?", cell)
    return (match[1], match[2]) if match else (cell, "")


def scores_in_order(cell: str, players: list[str]) -> list[int] | None:
    """A score for each player, from "Cy 9; Ann 1; Bo 2" or "1-2-9"."""
    cell = cell[:500].strip("[]() ")
    by_name = re.findall(r"([^\d,;&+:=/|()]+?)[\s:=(-]*(\d{1,3})(?!\d)", cell)
    scores = {names.key(name): int(score) for name, score in by_name}
    if scores and set(scores) == set(map(names.key, players)):
        return [scores[names.key(player)] for player in players]
    if _SCORES.fullmatch(cell):
        in_order = [int(score) for score in re.findall(r"\d+", cell)]
        return in_order if len(in_order) == len(players) else None
    return None


@lru_cache(maxsize=1024)
def minutes(cell: str, in_hours: bool = False) -> int | None:
    cell = cell.strip().casefold()
    if clock := re.fullmatch(r"(\d{1,2}):(\d\d)(:\d\d)?", cell):
        first = int(clock[1])
        second = int(clock[2])
        return first if first > _LONGEST_GAME_HOURS else 60 * first + second  # 25:30 is minutes
    if re.fullmatch(r"\d{1,4}([.,]\d+)?", cell):
        return round(float(cell.replace(",", ".")) * (60 if in_hours else 1))
    if cell and (match := _HOURS_AND_MINUTES.fullmatch(cell)):
        return round(60 * float((match[1] or "0").replace(",", "."))) + int(match[2] or 0)
    return None


@lru_cache(maxsize=4096)
def score_and_mark(cell: str) -> tuple[int | None, str]:
    """What stands under a player's name: "7", "2nd", "✓", or both, as in "7*" and "7 (W)"."""
    if (score := one_score(cell)) is not None:
        return score, ""
    value = words.folded(cell)
    if value in _MEDALS:
        return _MEDALS.index(value) + 1, ""
    if place := re.fullmatch(r"[=#t]?(\d\d?)(?:\.|st|nd|rd|th)?=?", value):
        return int(place[1]), ""
    both = re.fullmatch(r"(\d{1,3}) ?\(?([^\d()]+)\)?", value)
    return (int(both[1]), both[2]) if both and words.meaning(both[2]) else (None, value)
