"""How earlier releases stored imported games, so that the same log can be imported again today.

A log's row is normally recognised by its id, which is a hash of what was read from it. The log
readers of earlier releases made mistakes, so today's reading of such a row has another id:

    The row               Was stored as
    21-05                 played at 21:00
    Ann/Bo                one player, called "Ann/Bo"
    Ann, Bo, Rounds       three players, one called Rounds
    a row for each player a game for each row, or one game for two tables

Those games cannot be repaired as they are read, since only the log has the truth. So matching asks
this module whether a stored game could be a misreading of a row.
"""

import re
from collections.abc import Collection, Hashable, Mapping
from datetime import datetime
from typing import Protocol

from ...players import names
from ...record.changes import KNOWN_AS
from ...record.recorded_game import RecordedGame
from ...record.roster import has_tag

_LOG_SOURCE = "log"


class ComparableGame(Hashable, Protocol):
    """What this module needs to know of a stored game, or of a game in a file."""

    @property
    def players(self) -> Collection[str]:
        """The keys of the players' names."""

    @property
    def played_at(self) -> datetime | None:
        """When the game was played, or None if only the day is known."""


def came_from_old_log_reader(game: RecordedGame, source: str) -> bool:
    """Whether an earlier release imported this game from a log, and so may have misread it.

    If so, a new import of that log matches it more loosely, so as not to add it twice. Today's
    import stores a hash of the log's headings with each game, and the earlier ones did not. For a
    game with no such note of its origin, `source`, that column of its history rows, decides.
    """
    origins = game.fields_of_kind(KNOWN_AS).values()
    headings_hashes = ["".join(origin[1:]) for origin in origins if origin[0] == _LOG_SOURCE]
    if headings_hashes:
        return "" in headings_hashes
    return source == _LOG_SOURCE


def could_have_misread_time(stored: ComparableGame, in_file: ComparableGame) -> bool:
    """Whether a stored game's time is the imported file's without its minutes.

    An earlier release read "21-05" as 21:00, so the two may still be the same game.
    """
    if in_file.played_at is None:
        return False
    return stored.played_at == in_file.played_at.replace(minute=0, second=0)


def could_have_misread_players(stored: ComparableGame, in_file: ComparableGame) -> bool:
    """Whether an earlier release could have imported the file's game with the stored players.

    It may have found no players, taken a column for a player, split names wrongly, or joined two
    tables. In each case but the first, one game's names contain every word of the other's. Such a
    game must be recognised, or importing the log again would add it twice.
    """
    if "" in stored.players:
        return True
    stored_words = _words_in_names(stored)
    file_words = _words_in_names(in_file)
    return file_words <= stored_words or stored_words <= file_words


class SplitAndJoinedGames:
    """Tells when a game that an old reader split or joined may be paired more than once.

    The file's game of Ann, Bo and Cy is paired with a stored game of Ann alone. Bo and Cy are left
    over, so it may also be paired with a stored game of Bo alone. Likewise, a stored game of six
    may be paired with two of the file's games of three.
    """

    def __init__(self) -> None:
        """Begin matching a log's games with those that an earlier import split or joined."""
        # For each matched game, the words of its players' names that no match of it has.
        self._leftover_words: dict[ComparableGame, set[str]] = {}

    def note_pair(self, one: ComparableGame, other: ComparableGame) -> None:
        """Note that a stored game and an imported one were matched, and who is left over.

        An earlier release may have imported one game as several, or two as one. If a game of Ann,
        Bo and Cy is matched with one of Ann alone, Bo and Cy are left over, and may still match
        another game.
        """
        for game, partner in ((one, other), (other, one)):
            words = self._leftover_words.get(game, _words_in_names(game))
            self._leftover_words[game] = words - _words_in_names(partner)

    def has_room(self, paired: ComparableGame, single: ComparableGame) -> bool:
        """Whether `paired`, a game that an import has matched already, may match `single` as well.

        An earlier release may have split a log's game of Ann and Bo into a stored game for each.
        Both must be matched, or importing the log again would not recognise them. So it may if all
        the players of `single` are among those that the matches of `paired` have left over.
        """
        return _words_in_names(single) <= self._leftover_words[paired]


def _words_in_names(game: ComparableGame) -> set[str]:
    """Return the words in a game's players' names, for matching a stored game to an imported one.

    An earlier release may have read "Ann Lee" as two players, but the words are the same. A game
    that names nobody gives {""}, since an empty set would be contained in every other game's.
    """
    words = re.findall(r"\w+", " ".join(game.players))
    return set(words) or {""}


def was_renamed_by_giving_seat(seat_id: str, names_given_up: Mapping[str, str]) -> bool:
    """Whether a seat changed hands only because release 0.4.0 renamed its player.

    If so, an import takes the old name, in a file, to mean the seat's present player. That release
    renamed a player by giving their seats to the new name. Its ids are bare names, without the
    random tag of "Ann #bcdfghjkmn". `names_given_up` is keyed by the names that players had before
    a rename.
    """
    return not has_tag(seat_id) and names.key(seat_id) in names_given_up
