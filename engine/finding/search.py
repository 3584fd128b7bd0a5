"""The one search: over players, notes, clues, answers, cities, the games' titles and dates.

A game matches if each word of the search is somewhere in it. So "wren catan march" finds the
games of March in which Wren played and Catan was a quest.
"""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache, lru_cache
from typing import NamedTuple

from ..duet.missions import CITY_BY_BANK
from ..record.changes import NOTE
from ..record.columns import SEAT_COLUMNS, parse_cell
from ..record.recorded_game import RecordedGame
from ..sheets.dates import day_of
from ..text.catalogue import _, language, speaking
from .clue_book import ClueBook, Entry
from .date_words import is_short_number, names_day
from .letters import folded

_WORD = re.compile(r"[^\s,·]+")
# A search is often a clue that was copied with its quotation marks, or the end of a sentence.
_PUNCTUATION = '"“”„«»?!.'
_CITY_CELLS = {column: SEAT_COLUMNS.index(column) for column in ("mission", "turns", "mistakes")}


class Word(NamedTuple):
    """One word of a search, folded."""

    text: str
    # A clue or its answer matches if it holds one of these.
    in_clues: tuple[str, ...]

    def is_in_clues(self, folded_text: str) -> bool:
        return any(form in folded_text for form in self.in_clues)


class Reasons(NamedTuple):
    """Why a game matches, beyond its players, its title and its city."""

    is_by_date: bool
    # The game's note, if that matches.
    note: str
    clues: list[Entry]


def words_in(typed: str) -> list[Word]:
    """Split a search into words.

    Most clues of some games end in a number. So a short number counts in a clue only beside its
    neighbour in the search: "sea 2" finds that clue, and "2 Jan" does not find it.
    """
    texts = [word.strip(_PUNCTUATION) or word for word in _WORD.findall(folded(typed))]
    words = []
    for place, text in enumerate(texts):
        in_clues = [text]
        if is_short_number(text) and len(texts) > 1:
            in_clues = [f"{before} {text}" for before in texts[max(place - 1, 0) : place]]
            in_clues += [f"{text} {after}" for after in texts[place + 1 : place + 2]]
        words.append(Word(text, tuple(in_clues)))
    return list(dict.fromkeys(words))


class Search:
    def __init__(self, book: ClueBook, typed: str) -> None:
        self.book = book
        self.record = book.record
        self.words = words_in(typed)
        self._names_day = cache(names_day)  # Many games share each day.

    @property
    def texts_to_mark(self) -> list[str]:
        return [word.text for word in self.words]

    @property
    def texts_to_mark_in_clues(self) -> list[str]:
        return [form for word in self.words for form in word.in_clues]

    def games(self, game_ids: Iterable[str]) -> list[str]:
        """Those of these games that match, in the same order. With no words, all do."""
        return [game_id for game_id in game_ids if self._matches(game_id)]

    def _matches(self, game_id: str) -> bool:
        game = self.record.games[game_id]
        heading = self._folded_heading(game)
        note = folded(game.value(NOTE))
        clues = self.book.folded_text(game_id)
        for word in self.words:
            is_in_a_text = word.text in heading or word.text in note or word.is_in_clues(clues)
            if not (is_in_a_text or self._names_moment(word, game.clock)):
                return False
        return True

    def reasons(self, game_id: str) -> Reasons:
        """For each word, what holds it together with most of the others.

        So "ticket to ride" gives that quest, and not also the clue "wobbly tower" for its "to".
        """
        game = self.record.games[game_id]
        note = game.value(NOTE)
        entries = self.book.entries_of(game_id)
        in_heading = {word for word in self.words if word.text in self._folded_heading(game)}
        in_date = {word for word in self.words if self._names_moment(word, game.clock)}
        in_note = {word for word in self.words if word.text in folded(note)}
        in_entries = [self._words_in(entry) for entry in entries]
        everywhere = [in_heading, in_date, in_note, *in_entries]
        return Reasons(
            is_by_date=_is_best_for_a_word(in_date, everywhere),
            note=note if _is_best_for_a_word(in_note, everywhere) else "",
            clues=[
                self.book.with_todays_names(entry)
                for entry, words in zip(entries, in_entries, strict=True)
                if _is_best_for_a_word(words, everywhere)
            ],
        )

    def _words_in(self, entry: Entry) -> set[Word]:
        text = folded("\n".join([entry.clue.text, *entry.clue.answers]))
        return {word for word in self.words if word.is_in_clues(text)}

    def _names_moment(self, word: Word, clock: datetime) -> bool:
        if ":" in word.text:
            hour, _colon, minutes = word.text.partition(":")
            return f"{clock:%H:%M}".startswith(f"{hour.zfill(2)}:{minutes}")
        return self._names_day(word.text, day_of(clock))

    def _folded_heading(self, game: RecordedGame) -> str:
        title = self.book.kind_of(game.id).english_title
        players = _folded_players(self.record.names_in(game))
        return players + _folded_set_up(title, city_in(game), language())


def city_in(game: RecordedGame) -> str:
    """The city that a game is listed under, as in the chart of missions. Empty if it has none."""
    first_seat = game.seats[0]
    return _city_in_cells(*(first_seat[place] for place in _CITY_CELLS.values()))


@lru_cache(maxsize=256)
def _city_in_cells(*cells: str) -> str:
    mission, turns, mistakes = map(parse_cell, _CITY_CELLS, cells)
    return mission or CITY_BY_BANK.get((turns, mistakes), "")


def _is_best_for_a_word(words: set[Word], everywhere: Sequence[set[Word]]) -> bool:
    """Whether, for one of these words, no other part of the game holds it among more words."""
    longer = [others for others in everywhere if len(others) > len(words)]
    return bool(words.difference(*longer))


@lru_cache(maxsize=4096)
def _folded_players(players: tuple[str, ...]) -> str:
    return folded("\n".join(players))


@lru_cache(maxsize=256)
def _folded_set_up(title: str, city: str, code: str) -> str:
    """A game's title and its city, in English and in that language, each on a new line."""
    with speaking(code):
        return folded("\n".join(["", title, _(title), city, _(city)]))
