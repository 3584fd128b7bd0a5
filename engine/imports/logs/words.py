"""What a heading or a result says by itself. See data/log_columns.yaml and log_results.yaml."""

import re
from functools import lru_cache
from typing import NamedTuple

from ...players import names
from ...sheets import cells
from ...sheets.csv_sheet import label
from ...text import shipped
from .mapping import Meaning, Role

_COLUMNS = shipped.read("log_columns.yaml")
_RESULTS = shipped.read("log_results.yaml")
_HEADINGS = {
    label(heading): (Role(role), rank)
    for role, listed in _COLUMNS["headings"].items()
    for rank, heading in enumerate(listed)
}
COOPERATIVE_TITLES = tuple(map(label, _RESULTS.pop("cooperative_titles")))
IN_HEADINGS = {group: set(words.split()) for group, words in _COLUMNS["words"].items()}
IN_RESULTS = {group: set(words.split()) for group, words in _RESULTS.items()}
OPPOSITE = {Meaning.WON: Meaning.LOST, Meaning.LOST: Meaning.WON}
_PHRASES = {p: m for m in (*OPPOSITE, Meaning.UNFINISHED) for p in IN_RESULTS[m]}
_PHRASES |= {
    f"{denial}-{phrase}": OPPOSITE[meaning]
    for meaning in OPPOSITE
    for phrase in IN_RESULTS[meaning]
    for denial in IN_RESULTS["denials"]
}
_CLAUSE_END = re.compile(rf"[,;.:!()]| [-–—] | (?:{'|'.join(IN_RESULTS['details'])}|by(?= \d)) ")
_ABOUT_A_PLAYER = IN_HEADINGS["score"] | IN_HEADINGS["result"]
OF_A_SEAT = (Role.SCORE, Role.RESULT, Role.PLACE)


class Heading(NamedTuple):
    role: Role | None = None
    # Of two columns with one role, that with the lower rank is likelier to be meant.
    rank: int = 100
    seat: str = ""


@lru_cache(maxsize=1024)
def of(text: str) -> list[str]:
    apart = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub("['’]", "", text[:200]))
    return [label(word) for word in re.findall(r"\d+|[^\W\d_]+", apart)]


@lru_cache(maxsize=1024)
def has(heading: str, group: str) -> bool:
    return bool(IN_HEADINGS[group] & set(of(heading)))


@lru_cache(maxsize=1024)
def heading(text: str) -> Heading:
    if re.fullmatch(r"(?i)(game|play|round|игра)? ?[#№] ?(game|play|игры|партии)?", text):
        return Heading(Role.PLAY_ID)
    if listed := _HEADINGS.get(label(text)):
        return Heading(*listed)
    seats = [word for word in of(text) if word.isdecimal() or word in IN_HEADINGS["seat_numbers"]]
    if len(seats) == 1 < len(of(text)):  # "Player 2", "Score B" and "P2 win"
        rest = "".join(word for word in of(text) if word not in {*seats, *IN_HEADINGS["seat"]})
        role = _HEADINGS.get(rest, (None, 0))[0] if rest else Role.PLAYERS
        if role in (Role.PLAYERS, Role.WINNER, Role.LOSER, *OF_A_SEAT):
            return Heading(role, 0, seats[0])
    # "Duration (min)" and "Our final score"
    plain = [w for w in of(re.sub(r"[(\[][^)\]]*", "", text)) if w not in IN_HEADINGS["filler"]]
    return Heading(_HEADINGS.get("".join(plain), (None, 0))[0])


@lru_cache(maxsize=1024)
def player_in(heading: str) -> str:
    """The name in "Ann", "Ann's score" and "AnnScore", if it looks like one."""
    parts = re.split(r"[\s_():\[\]]+", re.sub(r"['’]s\b", "", heading))
    name = " ".join(filter(None, map(_without_score_word, parts)))
    # A last initial may be a letter that is also a word, as in "Ann N".
    telling = {word for at, word in enumerate(of(name)) if not at or len(word) > 1}
    is_name = re.fullmatch(r"\W?[^\W\d_][^&+/%?=#№\d]*", name) and len(name) <= names.LONGEST
    return name if is_name and not telling & IN_HEADINGS["no_name"] else ""


def _without_score_word(word: str) -> str:
    """Nothing of "score", and "Ann" of "AnnScore", "ScoreAnn" and "Annscore"."""
    pieces = re.split(r"(?<=[a-zа-яё])(?=[A-ZА-ЯЁ])|(?<=\w\w)(?=(?:scores?|points)$)", word)
    return "".join(piece for piece in pieces if label(piece) not in _ABOUT_A_PLAYER)


def is_blank(cell: str) -> bool:
    return cell != "Nan" and cells.is_blank(cell)  # She is a player. pandas writes NaN or nan.


@lru_cache(maxsize=4096)
def folded(cell: str) -> str:
    """A value without what does not change its meaning. Every way to write nothing is ""."""
    text = " ".join(cell[:200].replace("\ufe0f", "").casefold().split())
    if text not in IN_RESULTS["doubts"] and text != "none" and is_blank(cell):
        return ""
    return re.sub(r"^(\d)[.,]0+$", r"\1", text)


@lru_cache(maxsize=4096)
def is_in(value: str, *groups: str) -> bool:
    word = label(value.removeprefix("the ").removesuffix(" of us"))
    return any(value in IN_RESULTS[group] or word in IN_RESULTS[group] for group in groups)


@lru_cache(maxsize=4096)
def verdict(value: str) -> Meaning | None:
    """The meaning of words that can only be about a result, unlike "yes" or a tick.

    The first clause must be a known one, whole, and no other may say the opposite.
    """
    meanings = [
        _PHRASES.get("-".join(w for w in clause if w.isalpha() and w not in IN_RESULTS["filler"]))
        for clause in map(of, _CLAUSE_END.split(value))
    ]
    return meanings[0] if "?" not in value and len(set(meanings) - {None}) == 1 else None


@lru_cache(maxsize=4096)
def meaning(value: str) -> Meaning | None:
    """What a folded value means by itself, if anything."""
    if value in IN_RESULTS["either_way"] | IN_RESULTS["doubts"]:
        return None
    if is_in(value, "ticks", "everyone") or label(value) in cells.YES:
        return Meaning.WON
    if is_in(value, "crosses", "nobody", "the_game") or label(value) in cells.NO:
        return Meaning.LOST
    return verdict(value)


def is_total(name: str) -> bool:
    return label(name) in IN_HEADINGS["totals"]


@lru_cache(maxsize=1024)
def is_yes(cell: str) -> bool:
    return is_in(folded(cell), "ticks") or label(folded(cell)) in cells.YES
