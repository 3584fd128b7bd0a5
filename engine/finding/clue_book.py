"""Every clue that the table has recorded: those in the journals, and the record's starred ones."""

import random
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..play.games import Kind, kind_named
from ..players import names
from ..record import best_clues
from ..record.columns import SEAT_COLUMNS, parse_cell
from ..record.record import Record
from ..record.recorded_game import RecordedGame
from ..rules.events import BookClue
from ..storage.tracked_games import star_of
from .clue_index import NO_CLUES, JournalClues, Look
from .letters import folded

# The number of a starred clue that no journal has.
_UNNUMBERED = -1
_GAME_CELL = SEAT_COLUMNS.index("game")


class Entry(NamedTuple):
    game_id: str
    # It has the names of its journal. `ClueBook.with_todays_names` gives those to show.
    clue: BookClue
    is_starred: bool = False


class ClueBook:
    def __init__(self, record: Record, look: Look) -> None:
        self.record = record
        self.journals = look.journals

    def entries(self, game_ids: Iterable[str], giver: str = "") -> list[Entry]:
        """The clues of these games, or one player's. Starred ones come first, and then the rest."""
        starred: list[Entry] = []
        others: list[Entry] = []
        for game_id in game_ids:
            for entry in self.entries_of(game_id, giver):
                if entry.clue.text:
                    (starred if entry.is_starred else others).append(entry)
        return starred + others

    def entries_of(self, game_id: str, giver: str = "") -> list[Entry]:
        """One game's, in the order given. Among them are quests that were recorded with no clue."""
        game = self.record.games[game_id]
        clues = self.journals.get(game_id, NO_CLUES).clues
        starred_texts = _starred_texts(game, self.record)
        if not (clues or starred_texts):
            return []
        starred = _starred_among(clues, game, starred_texts) if starred_texts else None
        if giver:
            today = self._names_today(game_id)
            own_names = {old for old, new in today.items() if new == giver}
            clues = [clue for clue in clues if not own_names.isdisjoint(clue.givers)]
        entries = [Entry(game_id, clue, clue is starred) for clue in clues]
        other_texts = starred_texts - {starred.text} if starred else starred_texts
        if not other_texts:
            return entries
        # A star that was tapped is one of the journal's clues, or else has been taken back with it.
        if game_id in self.journals and star_of(game).text:
            return entries
        return entries + self._only_in_the_record(game, other_texts, giver)

    def kind_of(self, game_id: str) -> Kind:
        return kind_named(parse_cell("game", self.record.games[game_id].seats[0][_GAME_CELL]))

    def folded_text(self, game_id: str) -> str:
        """Every clue and answer of a game, one to a line, as a search compares them."""
        text = self.journals.get(game_id, NO_CLUES).folded_text
        if best_clues.CLUE not in self.record.games[game_id].own_columns:
            return text
        clues = (entry.clue for entry in self.entries_of(game_id))
        unnumbered = (clue for clue in clues if clue.number == _UNNUMBERED)
        lines = [folded(line) for clue in unnumbered for line in (clue.text, *clue.answers)]
        return "\n".join([text, *lines])

    def with_todays_names(self, entry: Entry) -> Entry:
        clue = entry.clue
        if clue.number == _UNNUMBERED:
            return entry
        today = self._names_today(entry.game_id)
        givers = [today[name] for name in clue.givers]
        guessers = [today[name] for name in clue.guessers]
        return entry._replace(clue=clue._replace(givers=givers, guessers=guessers))

    def _names_today(self, game_id: str) -> dict[str, str]:
        """Today's name for each player, by their name in the journal."""
        game = self.record.games[game_id]
        journal = self.journals.get(game_id, NO_CLUES)
        seat_ids = _seats_as_corrected(journal, game)
        is_as_recorded = seat_ids == game.seat_ids
        players = game.players if is_as_recorded else game.players_on(seat_ids)
        return dict(zip(journal.seat_ids, self.record.roster.names_at(players), strict=True))

    def _only_in_the_record(self, game: RecordedGame, texts: set[str], giver: str) -> list[Entry]:
        """Starred clues that came with an import, or were typed into a spreadsheet."""
        entries = []
        for best in best_clues.of_rows(self.record.rows_of(game)):
            if best.text in texts and (not giver or giver in best.givers):
                answers = [best.answer] if best.answer else []
                clue = BookClue(_UNNUMBERED, best.givers, best.text, answers, [], {})
                entries.append(Entry(game.id, clue, is_starred=True))
        return entries


def playable(entries: Iterable[Entry]) -> list[Entry]:
    """Those that have an answer to guess. A clue that was given again for it stands only once."""
    distinct: dict[tuple[str, ...], Entry] = {}
    for entry in entries:
        if entry.clue.answers:
            distinct.setdefault((entry.clue.text, *entry.clue.answers), entry)
    return list(distinct.values())


def shuffled(entries: Iterable[Entry], seed: int) -> list[Entry]:
    """The playable ones, in an order that is the same for the same seed."""
    deck = playable(entries)
    random.Random(seed).shuffle(deck)
    return deck


def _starred_texts(game: RecordedGame, record: Record) -> set[str]:
    """What the game's rows have under best_clue."""
    if best_clues.CLUE not in game.own_columns:
        return set()
    if game.correction:  # It may have removed the giver. Rows are too slow to make for every game.
        return {best.text for best in best_clues.of_rows(record.rows_of(game))}
    cells = game.own_cells.items()
    return {text for (_seat, column), text in cells if column == best_clues.CLUE and text}


def _starred_among(
    clues: Sequence[BookClue], game: RecordedGame, starred_texts: set[str]
) -> BookClue | None:
    """The clue that the record stars. Of two with the same text, the star's number says which."""
    star = star_of(game)
    alike = [clue for clue in clues if clue.text in starred_texts]
    if star.text and not alike:  # Its cell was retyped in a spreadsheet.
        alike = [clue for clue in clues if clue.text == star.text]
    in_its_place = [clue for clue in alike if clue.number == star.number]
    return next(iter(in_its_place + alike), None)


def _seats_as_corrected(journal: JournalClues, game: RecordedGame) -> tuple[str, ...]:
    """The journal's seat ids. A player whom a correction put in another's place has their clues."""
    tracked = tuple(journal.seat_ids.values())
    if not game.correction:
        return tracked
    tracked_keys = set(map(names.key, tracked))
    recorded_keys = set(map(names.key, game.seat_ids))
    seats = list(tracked)
    for place, (old, new) in enumerate(zip(tracked, game.seat_ids, strict=False)):
        if names.key(old) not in recorded_keys and names.key(new) not in tracked_keys:
            seats[place] = new
    return tuple(seats)
