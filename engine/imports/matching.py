"""Which games of the history a file's games are, by their ids and by what imports remember."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..exports import bgstats
from ..storage import change_file, changes, imported_rows
from ..storage.change_file import Change
from ..storage.columns import HistoryRow, identity
from ..storage.pending_change import PendingChange
from ..storage.shelves import DELETED
from .reading import DIGEST_LENGTH, FoundGame
from .reading import digest as digest_of


@dataclass
class Match:
    """One of each, unless a release split a log's game or joined several."""

    games: list[FoundGame]
    ids: list[str]
    is_lookalike: bool = False


def digests(game_id: str) -> list[str]:
    """A play that has an id in two apps has both in its own."""
    digest = identity(game_id)
    if len(digest) == 2 * DIGEST_LENGTH and digest != game_id:
        return [digest[:DIGEST_LENGTH], digest[DIGEST_LENGTH:]]
    return [digest]


def by_digest(game_ids: Iterable[str]) -> dict[str, str]:
    return {digest: game_id for game_id in game_ids for digest in digests(game_id)}


def readable(draft: PendingChange, game_ids: Iterable[str]) -> dict[str, list[HistoryRow]]:
    """Those of the games whose every row can be read."""
    return {
        game_id: sound
        for game_id, rows in draft.rows(game_ids).items()
        if len(sound := [row for row in rows if isinstance(row, dict)]) == len(rows)
    }


class Past:
    """What the home folder remembers of imports, and of what the user has done since."""

    def __init__(self, draft: PendingChange) -> None:
        self.imports = imported_rows.read(draft)
        every = change_file.all_in(draft.home)
        undone = changes.undone(every)
        self._standing = [c for c in every if not c.backwards and c.id not in undone]
        self.deletions = {c.details.get("game_id", ""): c for c in self.done(change_file.DELETED)}
        # A game that an import added is missing only if somebody took it out, if only in Excel.
        added = (row.game_id for rows in self.imports for row in rows if row.row_id == row.game_id)
        self.ids = {*draft.indexes, *self.deletions, *draft.journals.ids(DELETED), *added}
        self._own = by_digest(self.ids) | by_digest(draft.indexes)

    def done(self, *actions: str) -> list[Change]:
        return [change for change in self._standing if change.action in actions]

    def matches(self, games: list[FoundGame]) -> list[Match]:
        """For the games that are known by an id: ours that BG Stats gives back, and the rest."""
        sent = {}
        if games and games[0].rows[0]["source"] == bgstats.SOURCE:
            sent = {digest_of(bgstats.SOURCE, bgstats.play_id_of(g)): g for g in self.ids}
        back = {found.id: sent.get(digests(found.id)[0]) for found in games}
        ours = [Match([found], [game_id]) for found in games if (game_id := back[found.id])]
        return ours + self._imported([found for found in games if not back[found.id]])

    def _imported(self, games: list[FoundGame]) -> list[Match]:
        """The games that came from outside.

        A log's id is its content, so a new row may have the id that a mended row once had. The row
        that was remembered later keeps the game.
        """
        waiting = {digest: found for found in games for digest in digests(found.id)}
        claims = [[(row.row_id, row.game_id) for row in rows] for rows in reversed(self.imports)]
        claims.append([(digest, self._own[digest]) for digest in waiting if digest in self._own])
        of_game: dict[str, Match] = {}
        of_row: dict[str, Match] = {}
        for claimed in claims:
            settled = {*of_game}, {*of_row}
            for row_id, game_id in claimed:
                found = next(filter(None, map(waiting.get, digests(row_id))), None)
                if not found or game_id not in self.ids:
                    continue
                if game_id not in settled[0] and found.id not in settled[1]:
                    match = of_game.get(game_id) or of_row.get(found.id) or Match([], [])
                    match.games += [] if found.id in of_row else [found]
                    match.ids += [] if game_id in of_game else [game_id]
                    of_game[game_id] = of_row[found.id] = match
        return [m for found in games if (m := of_row.get(found.id)) and m.games[0] is found]
