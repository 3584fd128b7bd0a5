"""The one search: over players, notes, clues, answers, missions, the games' titles and dates.

A game matches if each word of the query is somewhere in it. So "wren catan march" finds the games
of March in which Wren played and Catan was an answer. A day may be typed in any usual way, such as
"13 Jan", "13.01.2024" or "2024-01".
"""

import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from functools import cache, lru_cache
from operator import itemgetter
from typing import NamedTuple

from ..play.games import GAMES, kind_named
from ..record.changes import NOTE
from ..record.columns import SEAT_COLUMNS, parse_cell
from ..record.recorded_game import RecordedGame
from ..sheets.dates import evening_date
from ..text.catalogue import ENGLISH, _, format_date, language, using_language
from .clue_book import BookEntry, ClueBook
from .letters import normalize

_WORD = re.compile(r"[^\s,·]+")
# A query is often a clue that was copied with its quotation marks, or the end of a sentence.
_PUNCTUATION = '"“”„«»?!.'
# The columns that say which game was played, and how it was set up.
_SET_UP_COLUMNS = [
    "game",
    *(
        column.name
        for kind in GAMES.values()
        for column in kind.results.columns
        if column.is_set_up
    ),
]
_pick_set_up_cells = itemgetter(*map(SEAT_COLUMNS.index, _SET_UP_COLUMNS))


class QueryWord(NamedTuple):
    """One word of a query, normalized."""

    text: str
    # The word is found in a clue or an answer that holds one of these. See `parse_query`.
    forms_in_clues: tuple[str, ...]

    def is_in_clues(self, normalized_clues: str) -> bool:
        """Return whether this word of a query is in the normalized text of some clues."""
        return any(form in normalized_clues for form in self.forms_in_clues)


class MatchReasons(NamedTuple):
    """What to show of a game that matches, beyond its players, its title and its mission."""

    is_by_date: bool
    # The game's note, if that matches.
    note: str
    clues: list[BookEntry]


def parse_query(query: str) -> list[QueryWord]:
    """Split what was typed into the search into its distinct, normalized words.

    Duet's clues end in a number, so a lone "2" would match most games. In a longer query, a short
    number therefore matches a clue only with the word beside it: "sea 2" finds the clue "sea 2",
    and "2 Jan" does not.
    """
    texts = [word.strip(_PUNCTUATION) or word for word in _WORD.findall(normalize(query))]
    words = []
    for place, text in enumerate(texts):
        if _is_short_number(text) and len(texts) > 1:
            forms = _pair_with_neighbours(texts, place)
        else:
            forms = (text,)
        words.append(QueryWord(text, forms))
    return list(dict.fromkeys(words))


def _pair_with_neighbours(texts: list[str], place: int) -> tuple[str, ...]:
    """Pair one word with each word beside it: the 2 of "sea 2 jan" gives "sea 2" and "2 jan".

    A short number is looked for in clues only in these pairs, since alone it would match too many.
    """
    pairs = []
    if place > 0:
        pairs.append(f"{texts[place - 1]} {texts[place]}")
    if place + 1 < len(texts):
        pairs.append(f"{texts[place]} {texts[place + 1]}")
    return tuple(pairs)


class Search:
    """One query, which says what games match it, and why."""

    def __init__(self, book: ClueBook, query: str) -> None:
        self.book = book
        self.record = book.record
        self.words = parse_query(query)

    @property
    def texts_to_mark(self) -> list[str]:
        """The normalized texts to highlight in a name, a title or a note."""
        return [word.text for word in self.words]

    @property
    def texts_to_mark_in_clues(self) -> list[str]:
        """The normalized texts to highlight in a clue or an answer.

        A short number is marked only with its neighbour in the query, as in "sea 2".
        """
        return [form for word in self.words for form in word.forms_in_clues]

    def games(self, game_ids: Iterable[str]) -> list[str]:
        """Return the ids of the games that match, in the same order. An empty query matches all."""
        return [game_id for game_id in game_ids if self._matches(game_id)]

    def _matches(self, game_id: str) -> bool:
        """Return whether each word of the query is somewhere in this game."""
        game = self.record.games[game_id]
        heading = self._normalized_heading(game)
        note = normalize(game.value(NOTE))
        clues = self.book.normalized_text(game_id)
        for word in self.words:
            is_in_a_text = word.text in heading or word.text in note or word.is_in_clues(clues)
            if not (is_in_a_text or self._matches_start(word, game.clock)):
                return False
        return True

    def reasons(self, game_id: str) -> MatchReasons:
        """Return the parts of a game that best explain why it matches: its date, note or clues.

        Each word is explained by the parts that hold it together with most of the other words. So
        "ticket to ride" shows that answer, and not also the clue "wobbly tower" for its "to".
        """
        game = self.record.games[game_id]
        heading = self._normalized_heading(game)
        note = game.value(NOTE)
        entries = self.book.game_entries(game_id)
        in_heading = {word for word in self.words if word.text in heading}
        in_date = {word for word in self.words if self._matches_start(word, game.clock)}
        in_note = {word for word in self.words if word.text in normalize(note)}
        in_each_entry = [self._find_words_in_entry(entry) for entry in entries]
        in_each_part = [in_heading, in_date, in_note, *in_each_entry]
        return MatchReasons(
            is_by_date=_best_explains_a_word(in_date, in_each_part),
            note=note if _best_explains_a_word(in_note, in_each_part) else "",
            clues=[
                self.book.with_todays_names(entry)
                for entry, in_entry in zip(entries, in_each_entry, strict=True)
                if _best_explains_a_word(in_entry, in_each_part)
            ],
        )

    def _find_words_in_entry(self, entry: BookEntry) -> set[QueryWord]:
        """Return the query's words that one clue or its answers hold."""
        text = normalize("\n".join([entry.clue.text, *entry.clue.answers]))
        return {word for word in self.words if word.is_in_clues(text)}

    def _matches_start(self, word: QueryWord, started_at: datetime) -> bool:
        """Return whether a word names a game's starting time, like "20:15", or its evening."""
        if ":" in word.text:
            hour, _colon, minutes = word.text.partition(":")
            return f"{started_at:%H:%M}".startswith(f"{hour.zfill(2)}:{minutes}")
        return _matches_day(word.text, evening_date(started_at))

    def _normalized_heading(self, game: RecordedGame) -> str:
        """Return a game's players, title and mission as one normalized text, to be searched."""
        title = self.book.game_kind(game.id).english_title
        players = _normalize_players(self.record.player_names(game))
        return players + _normalize_title_and_mission(title, listed_mission(game), language())


def listed_mission(game: RecordedGame) -> str:
    """Return the mission that History shows and searches for a game, or "" if it has none.

    In Duet that is a city, even if the game was only set up with that city's turns and mistakes.
    """
    first_seat = game.seats[0]
    return _mission_from_cells(_pick_set_up_cells(first_seat))


# Measured: a search of 10,000 games takes 88 ms with this cache, and 106 ms without.
@lru_cache(maxsize=256)
def _mission_from_cells(set_up_cells: tuple[str, ...]) -> str:
    """Return the mission that a game is listed under, from its cells in _SET_UP_COLUMNS.

    It takes cells, and not the game, so that games with the same set-up share a cached answer.
    """
    cells_by_column = zip(_SET_UP_COLUMNS, set_up_cells, strict=True)
    set_up = {column: parse_cell(column, cell) for column, cell in cells_by_column}
    return kind_named(set_up["game"]).results.listed_mission(set_up)


def _best_explains_a_word(words: set[QueryWord], in_each_part: Sequence[set[QueryWord]]) -> bool:
    """Return whether one part of a game, such as its note, should be shown as why it matched.

    `words` are the query's words that this part holds, and `in_each_part` has the same for every
    part. It is shown unless each of its words is also in a part that holds more of the query.
    """
    in_fuller_parts = [others for others in in_each_part if len(others) > len(words)]
    return bool(words.difference(*in_fuller_parts))


# Measured: a search of 10,000 games takes 87 ms with this cache, and 93 ms without.
@lru_cache(maxsize=4096)
def _normalize_players(players: tuple[str, ...]) -> str:
    """Return the players' names as the search compares text, one to a line."""
    return normalize("\n".join(players))


# Measured: a search of 10,000 games takes 92 ms with this cache, and 116 ms without.
@lru_cache(maxsize=256)
def _normalize_title_and_mission(title: str, mission: str, language_code: str) -> str:
    """Return a game's title and mission as the search compares text, each after a line break.

    Both are given in English and in the player's language, so that either finds the game.
    """
    with using_language(language_code):
        return normalize("\n".join(["", title, _(title), mission, _(mission)]))


def _is_short_number(word: str) -> bool:
    """Return whether a word is one or two digits, and so may be a day of the month."""
    return word.isdecimal() and len(word) <= 2


def _matches_day(word: str, day: date) -> bool:
    """Return whether a word of a query names this day: "jan", "13" and "13.01" name 13 January.

    The word need only be the start of the month's name, or of the date in digits.
    """
    if not word[0].isdecimal():
        return f" {word}" in _month_names(day.month, language())
    if _is_short_number(word):  # "1" is the first of a month, and not the start of 13 or of 1/2/24.
        return int(word) == day.day
    return f" {word}" in _day_in_digits(day)


# Measured: a search of 10,000 games takes 100 ms with this cache, and 340 ms without.
@cache
def _month_names(month: int, language_code: str) -> str:
    """Return a month's normalized names in this language and in English, each after a space.

    The spaces let the search match only at the start of a name, by looking for " jan".
    """
    names = ""
    for code in (language_code, ENGLISH):
        with using_language(code):
            names += " " + format_date(date(2000, month, 1), "MMM MMMM LLLL")
    return normalize(names)


# Measured: a search of 10,000 games takes 93 ms with this cache, and 131 ms without.
@cache
def _day_in_digits(day: date) -> str:
    """Return a day's usual forms in digits, each after a space: " 2024-01-13 1.2024 13.1.24 …".

    The search looks in this text for a space and a typed word, to match the start of any form.
    """
    forms = [day.isoformat()]
    plain = (str(day.day), str(day.month))
    padded = (f"{day.day:02}", f"{day.month:02}")
    for d, m in (plain, padded):
        forms.append(f"{m}.{day.year}")
        for y in (str(day.year), f"{day.year % 100:02}"):
            forms += [f"{d}.{m}.{y}", f"{d}/{m}/{y}", f"{m}/{d}/{y}", f"{d}-{m}-{y}"]
    return " " + " ".join(forms)
