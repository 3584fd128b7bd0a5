"""What a heading or a result means by itself, whatever else the log holds.

The words are in data/log_columns.yaml and data/log_results.yaml. A game can add words of its own in
data/log_NAME.yaml, where NAME is its stored name.
"""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from ...play.games import GAMES
from ...players import names
from ...sheets import cells
from ...sheets.csv_sheet import label
from ...text import shipped
from .setting_values import PER_SEAT_TYPES, LogColumnType, ValueMeaning

OPPOSITE = {ValueMeaning.WON: ValueMeaning.LOST, ValueMeaning.LOST: ValueMeaning.WON}


class ParsedHeading(NamedTuple):
    """What a column's heading says about the column."""

    column_type: LogColumnType | None = None
    # Of two columns with one type, the one with the lower rank is likelier to be meant.
    rank: int = 100
    # The seat that the column belongs to: "2" for "Player 2", and "b" for "Score B".
    seat: str = ""


def _read_word_files() -> list[dict[str, Any]]:
    """Read the YAML lists of words that logs use for headings and results, and each game's own."""
    file_names = ["log_columns.yaml", "log_results.yaml"]
    file_names += [f"log_{game_name}.yaml" for game_name in GAMES]
    return [shipped.read_yaml(name) for name in file_names if (shipped.DATA / name).exists()]


def _collect_headings(files: list[dict[str, Any]]) -> dict[str, ParsedHeading]:
    """Return what each heading in the word files means, by its text without case or punctuation.

    Its rank is its place in its list. Of two columns with one meaning, the lower rank is used.
    """
    headings = {}
    for file in files:
        for column_type, texts in file.get("headings", {}).items():
            for rank, text in enumerate(texts):
                headings[label(text)] = ParsedHeading(LogColumnType(column_type), rank)
    return headings


def _collect_word_groups(files: list[dict[str, Any]], section: str) -> dict[str, set[str]]:
    """Return the named groups of words in one section of the word files: {"ticks": {"✓", …}}.

    Groups with the same name in several files are joined.
    """
    groups: dict[str, set[str]] = {}
    for file in files:
        for group, words in file.get(section, {}).items():
            groups.setdefault(group, set()).update(words.split())
    return groups


def _collect_phrases(result_words: dict[str, set[str]]) -> dict[str, ValueMeaning]:
    """Return the meaning of each phrase about a result, and of its denials, such as "not-won".

    `result_words` has the phrases under "won", "lost" and "unfinished", with hyphens for spaces,
    and words such as "not" under "denials".
    """
    phrases = {}
    for meaning in (ValueMeaning.WON, ValueMeaning.LOST, ValueMeaning.UNFINISHED):
        for phrase in result_words[meaning]:
            phrases[phrase] = meaning
    for meaning, opposite in OPPOSITE.items():
        for phrase in result_words[meaning]:
            for denial in result_words["denials"]:
                phrases[f"{denial}-{phrase}"] = opposite
    return phrases


_FILES = _read_word_files()
_HEADINGS = _collect_headings(_FILES)
_HEADING_WORDS = _collect_word_groups(_FILES, "heading_words")
RESULT_WORDS = _collect_word_groups(_FILES, "result_words")
_PHRASES = _collect_phrases(RESULT_WORDS)
_COOPERATIVE_TITLES = tuple(
    label(title) for file in _FILES for title in file.get("cooperative_titles", ())
)
_CLAUSE_END = re.compile(rf"[,;.:!()]| [-–—] | (?:{'|'.join(RESULT_WORDS['details'])}|by(?= \d)) ")
_WORDS_BESIDE_A_NAME = _HEADING_WORDS["score"] | _HEADING_WORDS["result"]
# "#", "Game #" and "№ игры".
_NUMBER_SIGN_HEADING = re.compile(r"(?i)(game|play|round|игра)? ?[#№] ?(game|play|игры|партии)?")
_TYPES_WITH_A_SEAT = (
    LogColumnType.PLAYERS,
    LogColumnType.WINNER,
    LogColumnType.LOSER,
    *PER_SEAT_TYPES,
)


def split_words(text: str) -> list[str]:
    """Split text into lower-case words and numbers: "P2 finalScore" into p, 2, final and score."""
    without_apostrophes = re.sub("['’]", "", text[:200])
    with_spaces = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", without_apostrophes)
    return [label(word) for word in re.findall(r"\d+|[^\W\d_]+", with_spaces)]


@lru_cache(maxsize=1024)  # Measured: saves up to 12 ms on a log of 5,000 games.
def heading_has(heading: str, word_group: str) -> bool:
    """Whether a heading has a word of a group, such as "hours", in data/log_columns.yaml."""
    return not _HEADING_WORDS[word_group].isdisjoint(split_words(heading))


def parse_heading(heading: str) -> ParsedHeading:
    """Work out what a column holds from its heading alone. An unknown heading gives no type."""
    if _NUMBER_SIGN_HEADING.fullmatch(heading):
        return ParsedHeading(LogColumnType.PLAY_ID)
    if label(heading) in _HEADINGS:
        return _HEADINGS[label(heading)]
    seat_heading = _parse_seat_heading(heading)
    if seat_heading:
        return seat_heading
    # "Duration (min)" and "Our final score" are listed headings, less their brackets and filler.
    without_brackets = re.sub(r"[(\[][^)\]]*", "", heading)
    words = [word for word in split_words(without_brackets) if word not in _HEADING_WORDS["filler"]]
    return ParsedHeading(_look_up_type(words))


def _parse_seat_heading(heading: str) -> ParsedHeading | None:
    """Parse a heading that numbers a seat, such as "Player 2", "Score B" or "P2 win"."""
    words = split_words(heading)
    seats = [word for word in words if word.isdecimal() or word in _HEADING_WORDS["seat_numbers"]]
    if len(seats) != 1 or len(words) == 1:
        return None
    seat = seats[0]
    other_words = [word for word in words if word != seat and word not in _HEADING_WORDS["seat"]]
    column_type = _look_up_type(other_words) if any(other_words) else LogColumnType.PLAYERS
    if column_type not in _TYPES_WITH_A_SEAT:
        return None
    return ParsedHeading(column_type, rank=0, seat=seat)


def _look_up_type(words: list[str]) -> LogColumnType | None:
    """Return what a column holds, if these words together are a heading that we know, or None."""
    return _HEADINGS.get("".join(words), ParsedHeading()).column_type


def extract_player_name(heading: str) -> str:
    """Return the name in a heading such as "Ann", "Ann's score" or "AnnScore", or "" if none."""
    without_possessive = re.sub(r"['’]s\b", "", heading)
    parts = [_strip_score_word(part) for part in re.split(r"[\s_():\[\]]+", without_possessive)]
    name = " ".join(part for part in parts if part)
    looks_like_a_name = re.fullmatch(r"\W?[^\W\d_][^&+/%?=#№\d]*", name)
    if not looks_like_a_name or len(name) > names.LONGEST:
        return ""
    for position, word in enumerate(split_words(name)):
        # An initial may be a letter that is also a listed word, as in "Ann N".
        is_initial = position > 0 and len(word) <= 1
        if word in _HEADING_WORDS["not_a_name"] and not is_initial:
            return ""
    return name


def _strip_score_word(word: str) -> str:
    """Remove "score" or the like from a heading's word: "AnnScore" and "Annscore" give "Ann"."""
    pieces = re.split(r"(?<=[a-zа-яё])(?=[A-ZА-ЯЁ])|(?<=\w\w)(?=(?:scores?|points)$)", word)
    return "".join(piece for piece in pieces if label(piece) not in _WORDS_BESIDE_A_NAME)


def is_blank(cell: str) -> bool:
    """Whether a cell is empty, or stands for nothing as NaN does. "Nan" is a player's name."""
    return cell != "Nan" and cells.is_blank(cell)


@lru_cache(maxsize=4096)  # Measured: saves up to 110 ms on a log of 5,000 games.
def normalise(cell: str) -> str:
    """Return a cell in the form in which results are compared: " Won " as "won", and "1.0" as "1".

    Every way to write nothing gives "". But "n/a" and "none" are kept, since they say that the
    result is unknown, or that nobody won.
    """
    # U+FE0F only asks for a sign to be drawn as an emoji.
    text = " ".join(cell[:200].replace("\ufe0f", "").casefold().split())
    says_something = text in RESULT_WORDS["unknown"] or text == "none"
    if not says_something and is_blank(cell):
        return ""
    return re.sub(r"^(\d)[.,]0+$", r"\1", text)


def is_in_group(value: str, *word_groups: str) -> bool:
    """Whether a normalised cell is a word of one of these groups in data/log_results.yaml.

    "The game" counts as "game", and "both of us" as "both".
    """
    word = label(value.removeprefix("the ").removesuffix(" of us"))
    return any(value in RESULT_WORDS[group] or word in RESULT_WORDS[group] for group in word_groups)


def parse_result_phrase(value: str) -> ValueMeaning | None:
    """Return the meaning of normalised words that can only be a result, unlike "yes" or a tick.

    "we won on the last turn" is a win. The first clause must be a known phrase, whole, no other
    clause may disagree with it, and there must be no question mark.
    """
    if "?" in value:
        return None
    meanings = [_look_up_clause(clause) for clause in _CLAUSE_END.split(value)]
    do_clauses_agree = len(set(meanings) - {None}) == 1
    return meanings[0] if do_clauses_agree else None


def _look_up_clause(clause: str) -> ValueMeaning | None:
    """Return what a clause means without its numbers and filler, as "we narrowly won" is "won"."""
    filler = RESULT_WORDS["filler"]
    words = [word for word in split_words(clause) if word.isalpha() and word not in filler]
    return _PHRASES.get("-".join(words))


@lru_cache(maxsize=4096)  # Measured: saves up to 110 ms on a log of 5,000 games.
def parse_result(value: str) -> ValueMeaning | None:
    """Return what a normalised cell says of a result by itself: as a sign, yes, no or a phrase."""
    if value in RESULT_WORDS["ambiguous_crosses"] or value in RESULT_WORDS["unknown"]:
        return None
    if is_in_group(value, "ticks", "everyone") or label(value) in cells.YES:
        return ValueMeaning.WON
    if is_in_group(value, "crosses", "nobody", "the_game") or label(value) in cells.NO:
        return ValueMeaning.LOST
    return parse_result_phrase(value)


@lru_cache(maxsize=1024)  # Measured: saves up to 4 ms on a log of 5,000 games.
def is_yes(cell: str) -> bool:
    """Whether a cell says yes, with a word or with a tick.

    It reads a log's yes-or-no columns: whether a game was unfinished, or cooperative.
    """
    value = normalise(cell)
    return is_in_group(value, "ticks") or label(value) in cells.YES


def is_total(text: str) -> bool:
    """Whether a heading, or a cell in place of a player's name, is a word such as "Total"."""
    return label(text) in _HEADING_WORDS["totals"]


def is_cooperative_title(title: str) -> bool:
    """Whether a title is that of a well-known cooperative game, such as Pandemic.

    A log's rows of such games show how it writes a shared result: whether an empty "Winner" is a
    loss.
    """
    return label(title).startswith(_COOPERATIVE_TITLES)
