"""How an imported game gets its id, so that it is recognised when its file is imported again.

An id is the game's date and a hash, as in 2025-03-01-9f2c41d07be3a5. What is hashed is the source
("log", "bgg" or "bgstats") and a *fingerprint*: the play's id in its app, or else its content
written out as text. Ids are stored, so no form in this file may ever change.
"""

import hashlib
from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from ..exports import bgstats
from ..players import names
from ..record.columns import id_without_date
from ..record.hashing import format_for_hashing
from ..record.result_rows import Seat

HASH_LENGTH = 14
# The values of the history's "source" column for a home-made log and for BoardGameGeek.
LOG_SOURCE = "log"
BGG_SOURCE = "bgg"


def hash_fingerprint(source: str, fingerprint: str) -> str:
    """Return the hash that follows the date in an imported game's id.

    `source` is "log", "bgg" or "bgstats". `fingerprint` identifies the game there: its id in that
    app, or else its content as text. `UntrackedGame.rows` must compute the same hash.
    """
    hashed = hashlib.sha256(f"{source}:{fingerprint}".encode(errors="replace"))
    return hashed.hexdigest()[:HASH_LENGTH]


def hash_via_bgstats(game_id: str) -> str:
    """Return the hash that a game of ours gets if it is sent to BG Stats and imported back.

    By this hash an import recognises such a game as one that the history has already.
    """
    return hash_fingerprint(bgstats.SOURCE, bgstats.play_uuid(game_id))


def extract_hashes(game_id: str) -> list[str]:
    """Return the one or two hashes in a game's id.

    A play that BG Stats has also posted to BoardGameGeek has both apps' hashes, one after the
    other, so that either app's file finds it.
    """
    without_date = id_without_date(game_id)
    if len(without_date) == 2 * HASH_LENGTH and without_date != game_id:
        return [without_date[:HASH_LENGTH], without_date[HASH_LENGTH:]]
    return [without_date]


def bgg_fingerprint(play_id: str, repeat: int) -> str:
    """Return the text that is hashed into the id of a game from BoardGameGeek.

    A play with a quantity of 3 is three games, whose `repeat` is 0, 1 and 2.
    """
    return f"{play_id} {repeat}"


def format_app_play(played_at: datetime, game_name: str, seats: Iterable[Seat]) -> str:
    """Write out another app's play as text, to hash into a game id if the play has no id.

    The form is spelt out and not left to `repr`, since stored ids depend on it: a new field in
    `Seat` would otherwise make every such play a new game at the next import.
    """
    written_seats = (
        f"Seat(name={seat.name!r}, score={seat.score}, won={seat.won})" for seat in seats
    )
    return f"{played_at} {game_name} [{', '.join(written_seats)}]"


def format_log_game(played_at: datetime, game_name: str, seats: Iterable[Seat]) -> str:
    """Write out a log's game as text, to hash into its id, so that a second import knows it.

    The players' order and letter case drop out. Stored ids depend on this exact form.
    """
    results = sorted((names.key(seat.name), str(seat.won), str(seat.score)) for seat in seats)
    return f"{played_at.replace(tzinfo=None)} {game_name} {format_for_hashing(results)}"


class Fingerprints:
    """Makes the texts that are hashed into one file's game ids unique, even for identical games."""

    def __init__(self) -> None:
        self._times_seen: Counter[str] = Counter()

    def make_unique(self, content: str) -> str:
        """Append 1 to the first game's text with this content, 2 to the second's, and so on.

        The result is hashed into the game's id, so two identical games in a file stay two games.
        """
        self._times_seen[content] += 1
        return f"{content} {self._times_seen[content]}"
