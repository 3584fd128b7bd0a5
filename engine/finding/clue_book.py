"""The clue book: every clue that the table has recorded, with its answers and who gave it.

Most clues come from the journals, through `clue_index.py`. The record adds which one is starred,
today's names, and the best clues of games that were imported or edited in a spreadsheet.
"""

import random
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..play.games import AnyGameKind, kind_named
from ..players import names
from ..record import best_clues
from ..record.columns import SEAT_COLUMNS, parse_cell
from ..record.record import Record
from ..record.recorded_game import RecordedGame
from ..rules.clue_lists import BookClue
from ..storage.tracked_games import recorded_star
from .clue_index import NO_CLUES, IndexedClues, JournalClues
from .letters import normalize

# A clue's number is its place in its journal. One that only the record has gets this instead.
_NOT_IN_A_JOURNAL = -1
_GAME_NAME_PLACE = SEAT_COLUMNS.index("game")


class BookEntry(NamedTuple):
    """One clue in the book."""

    game_id: str
    # It has the names of its journal. `ClueBook.with_todays_names` gives those to show.
    clue: BookClue
    is_starred: bool = False


class ClueBook:
    """The clues of the record's games, as far as their journals have been read."""

    def __init__(self, record: Record, indexed: IndexedClues) -> None:
        """Join a record with `indexed`, the clues that have been read from its games' journals."""
        self.record = record
        self.journals = indexed.journals

    def entries(self, game_ids: Iterable[str], giver: str = "") -> list[BookEntry]:
        """Return the clues of these games, those starred as a game's best clue first.

        With `giver`, only that player's are returned. An answer with no clue is left out.
        """
        starred = []
        others = []
        for game_id in game_ids:
            for entry in self.game_entries(game_id, giver):
                if not entry.clue.text:
                    continue
                if entry.is_starred:
                    starred.append(entry)
                else:
                    others.append(entry)
        return starred + others

    def game_entries(self, game_id: str, giver: str = "") -> list[BookEntry]:
        """Return one game's clues for the clue book, in order of play. With `giver`, only theirs.

        An answer that was recorded without its clue is among them, with an empty text. Last comes
        any best clue that only the history's rows have, as after an import.
        """
        game = self.record.games[game_id]
        clues = self.journals.get(game_id, NO_CLUES).clues
        best_texts = _best_clue_texts(game, self.record)
        if not (clues or best_texts):
            return []
        starred = _find_starred(clues, game, best_texts) if best_texts else None
        if giver:
            clues = self._select_given_by(giver, clues, game_id)
        entries = [BookEntry(game_id, clue, is_starred=clue is starred) for clue in clues]

        unmatched_texts = best_texts - {starred.text} if starred else best_texts
        if not unmatched_texts:
            return entries
        # The rows name a best clue that the journal lacks. If it was starred in the app, the clue
        # has since been taken back, and is not shown. Otherwise it was imported or typed in.
        was_star_tapped = game_id in self.journals and recorded_star(game).text
        if was_star_tapped:
            return entries
        return entries + self._entries_from_record(game, unmatched_texts, giver)

    def _select_given_by(
        self, giver: str, clues: Sequence[BookClue], game_id: str
    ) -> list[BookClue]:
        """Return those of a journal's clues that were given by the player called `giver` today."""
        today = self._names_today(game_id)
        names_in_journal = {old for old, new in today.items() if new == giver}
        return [clue for clue in clues if not names_in_journal.isdisjoint(clue.givers)]

    def _entries_from_record(
        self, game: RecordedGame, texts: set[str], giver: str
    ) -> list[BookEntry]:
        """Return starred entries for best clues with these texts, which no journal has.

        Such clues came with an import, or were typed into a spreadsheet.
        """
        entries = []
        for best in best_clues.find_best_clues(self.record.game_rows(game)):
            if best.text in texts and (not giver or giver in best.givers):
                answers = [best.answer] if best.answer else []
                clue = BookClue(
                    _NOT_IN_A_JOURNAL, best.givers, best.text, answers, guessers=[], details={}
                )
                entries.append(BookEntry(game.id, clue, is_starred=True))
        return entries

    def game_kind(self, game_id: str) -> AnyGameKind:
        """Return which kind of game the record's game with this id is."""
        first_seat = self.record.games[game_id].seats[0]
        return kind_named(parse_cell("game", first_seat[_GAME_NAME_PLACE]))

    def normalized_text(self, game_id: str) -> str:
        """Return every clue and answer of a game, one to a line, as the search compares text.

        A best clue that only the record has, such as an imported one, is included.
        """
        from_journal = self.journals.get(game_id, NO_CLUES).normalized_text
        if best_clues.CLUE not in self.record.games[game_id].user_columns:
            return from_journal
        lines = [from_journal]
        for entry in self.game_entries(game_id):
            if entry.clue.number == _NOT_IN_A_JOURNAL:
                lines += map(normalize, [entry.clue.text, *entry.clue.answers])
        return "\n".join(lines)

    def with_todays_names(self, entry: BookEntry) -> BookEntry:
        """Return an entry whose givers and guessers are called as they are today."""
        clue = entry.clue
        if clue.number == _NOT_IN_A_JOURNAL:  # The record gave it today's names.
            return entry
        today = self._names_today(entry.game_id)
        givers = [today[name] for name in clue.givers]
        guessers = [today[name] for name in clue.guessers]
        return entry._replace(clue=clue._replace(givers=givers, guessers=guessers))

    def _names_today(self, game_id: str) -> dict[str, str]:
        """Map each player's name in a game's journal to today's name of whoever has that seat."""
        game = self.record.games[game_id]
        journal = self.journals.get(game_id, NO_CLUES)
        seat_ids = _corrected_seat_ids(journal, game)
        player_ids = game.players if seat_ids == game.seat_ids else game.players_in_seats(seat_ids)
        return dict(zip(journal.seat_ids, self.record.roster.lineup_names(player_ids), strict=True))


def playable(entries: Iterable[BookEntry]) -> list[BookEntry]:
    """Return the clues that the table could guess again: those with an answer, each only once."""
    distinct: dict[tuple[str, ...], BookEntry] = {}
    for entry in entries:
        if entry.clue.answers:
            distinct.setdefault((entry.clue.text, *entry.clue.answers), entry)
    return list(distinct.values())


def shuffled(entries: Iterable[BookEntry], seed: int) -> list[BookEntry]:
    """Return the clues that have an answer, shuffled, for the table to guess again.

    The same seed gives the same order, so each request can rebuild the deck.
    """
    deck = playable(entries)
    random.Random(seed).shuffle(deck)
    return deck


def _best_clue_texts(game: RecordedGame, record: Record) -> set[str]:
    """Return the text of a game's starred clue, as its history rows have it in column best_clue.

    The clue book shows such clues first. There may be several, if they were typed into a
    spreadsheet.
    """
    if best_clues.CLUE not in game.user_columns:
        return set()
    # A correction may have removed the clue's giver, whose cell is then stored but in no row.
    # Building the rows is slow, so for all other games the stored cells are read directly.
    if game.correction:
        return {best.text for best in best_clues.find_best_clues(record.game_rows(game))}
    cells = game.user_cells.items()
    return {text for (_seat, column), text in cells if column == best_clues.CLUE and text}


def _find_starred(
    clues: Sequence[BookClue], game: RecordedGame, best_texts: set[str]
) -> BookClue | None:
    """Return the one of a journal's clues that is starred as the game's best, or None.

    `best_texts` is what the game's rows have in the column best_clue. If two clues have the same
    text, the number that was stored with the star says which.
    """
    star = recorded_star(game)
    candidates = [clue for clue in clues if clue.text in best_texts]
    if star.text and not candidates:  # Its cell was retyped in a spreadsheet.
        candidates = [clue for clue in clues if clue.text == star.text]
    for clue in candidates:
        if clue.number == star.number:
            return clue
    return candidates[0] if candidates else None


def _corrected_seat_ids(journal: JournalClues, game: RecordedGame) -> tuple[str, ...]:
    """Return the seat ids of a game's journal, after any correction of who played.

    The clue book names each clue's giver by these. If the correction says that it was Di who
    played, and not Cy, then Di gets Cy's clues.
    """
    tracked_ids = tuple(journal.seat_ids.values())
    if not game.correction:
        return tracked_ids
    tracked_keys = set(map(names.key, tracked_ids))
    recorded_keys = set(map(names.key, game.seat_ids))
    seat_ids = list(tracked_ids)
    for place, (old, new) in enumerate(zip(tracked_ids, game.seat_ids, strict=False)):
        has_left = names.key(old) not in recorded_keys
        is_newcomer = names.key(new) not in tracked_keys
        if has_left and is_newcomer:
            seat_ids[place] = new
    return tuple(seat_ids)
