"""Taking in a log or another app's file. What the user did to a game here outranks it."""

from functools import cache

from ..players import names
from ..sheets import cells
from ..sheets.csv_sheet import cell_at
from ..storage import change_file, imported_rows
from ..storage.columns import COLUMNS, HistoryRow
from ..storage.imported_rows import ImportedRow
from ..storage.shelves import PLAYED
from ..text.catalogue import _
from . import lookalikes, matching, wording
from .intake import Intake
from .matching import Match, Past
from .reading import FoundGame, Skipped, digest
from .report import Pairing


class OutsideIntake(Intake):
    def _merge(self) -> None:
        draft, past = self._draft, Past(self._draft)
        self._as_read = self._each_once()
        self._became: list[ImportedRow] = []
        games = self._under_our_names(past)
        known = past.matches(games)
        paired, single = lookalikes.pair(draft, past, games, known, self._file_name)
        self._taken = {*past.ids}
        here = matching.readable(draft, (g for match in known + paired for g in match.ids))
        settled = set()
        for match in known + paired:
            if self._settle(match, [here[g] for g in match.ids if g in here]):
                settled |= {found.id for found in match.games}
        self.new += [self._as_its_own(found) for found in games if found.id not in settled]
        if single:
            said = _(
                "A game with the day and the players of one in the history is added as another."
            )
            self._assumed[said] = [found.where for found in single]
        imported_rows.add(draft, self._became)

    def _each_once(self) -> dict[str, FoundGame]:
        once: dict[str, FoundGame] = {}
        for found in self._reading.games:
            if once.setdefault(matching.digests(found.id)[0], found) is not found:
                self._skipped.append(Skipped(found.where, _("It is in the file twice.")))
        return {found.id: found for found in once.values()}

    def _under_our_names(self, past: Past) -> list[FoundGame]:
        key, games = cache(names.key), list(self._as_read.values())
        sheet, place = self._draft.sheet, self._draft.sheet.place("player")
        in_history = dict.fromkeys(cell_at(row, place) for row in sheet.rows)
        spellings = {key(player): player for player in map(cells.text, in_history)}
        renames = [c.details for c in past.done(change_file.RENAMED, change_file.MERGED)]
        ours = {}
        for name in dict.fromkeys(row["player"] for found in games for row in found.rows):
            now = name
            for rename in renames if key(name) not in spellings else ():
                now = rename["new"] if key(rename["old"]) == key(now) else now
            if key(now) != key(name):
                self._assumed[
                    _("{old} is read as {new}, after your renaming.", old=name, new=now)
                ] = []
            ours[name] = spellings.setdefault(key(now), now)
        for at, found in enumerate(games):
            players = [ours[row["player"]] for row in found.rows]
            # Two who were merged since, and who both sat in this game, stay two in it.
            if players != [row["player"] for row in found.rows] and len({*players}) == len(players):
                rows = [row | {"player": ours[row["player"]]} for row in found.rows]
                games[at] = FoundGame(found.where, rows)
        return games

    def _settle(self, match: Match, here: list[list[HistoryRow]]) -> bool:
        """False if the user says that the file's game is another."""
        first = match.games[0]
        is_deleted = not any(game_id in self._draft.indexes for game_id in match.ids)
        differs = is_deleted or _differs(match, here)
        if differs or match.is_lookalike:
            title = wording.title(first.rows[0]["played_at"], first.rows[0]["game"])
            told = wording.sides(here, [found.rows for found in match.games])
            if match.is_lookalike:
                apart = first.id in self._decisions.apart
                self._paired.append(
                    Pairing(first.id, first.where, title, told[0], told[1], differs, apart)
                )
                if apart:
                    return False
            if differs and self._takes(first.id, title, told, by_default=False):
                self._take(match, here)
                return True
        if match.is_lookalike:
            for found in match.games:
                for game_id in match.ids:
                    self._remember(found, game_id)
        self._known += [] if is_deleted else [match.ids[0]] * len(match.games)
        return True

    def _take(self, match: Match, here: list[list[HistoryRow]]) -> None:
        """The game keeps its id, its note and the user's own columns."""
        (first, *others), game_id = match.games, match.ids[0]
        self._remember(first, game_id)
        if not here:
            self.new.append(first.under(game_id))
            self._journals[game_id] = PLAYED, None
        else:
            seats = {names.key(row["player"]): row for rows in here for row in rows}
            self._rows |= {replaced: [] for replaced in match.ids}
            for row in first.under(game_id).rows:
                before = seats.get(names.key(row["player"]), here[0][0])
                kept = {c: v for c, v in before.items() if c not in COLUMNS or (c == "note" and v)}
                self._rows[game_id].append(row | kept)
            self._replaced.append(game_id)
        self.new += map(self._as_its_own, others)

    def _as_its_own(self, found: FoundGame) -> FoundGame:
        """Its id may be that of a game which a mended row has kept."""
        game_id = found.id
        while game_id in self._taken:
            game_id = f"{found.rows[0]['played_at']:%F}-{digest('again', game_id)}"
        self._remember(found, game_id)
        return found if game_id == found.id else found.under(game_id)

    def _remember(self, found: FoundGame, game_id: str) -> None:
        read = self._as_read[found.id]
        source, game = read.rows[0]["source"], read.rows[0]["game"]
        players = " + ".join(row["player"] for row in read.rows)
        self._became.append(
            ImportedRow(self._file_name, source, found.id, game_id, game, players, read.play_id)
        )


def _differs(match: Match, here: list[list[HistoryRow]]) -> bool:
    """Whether a game is no longer as its own source has it."""
    found = match.games[0]
    source = found.rows[0]["source"]
    if not here or here[0][0]["source"] != source:
        return False
    is_log = source == lookalikes.LOG
    if is_log and match.ids == [found.id] and len(match.games) == 1:
        return False  # A log's id is its content, so only the user's own edits can differ.
    if len(here) != len(match.games):
        return True
    sides = here[0], found.rows
    if is_log:
        seats = [
            {(names.key(r["player"]), r.get("won"), r.get("score")) for r in rows} for rows in sides
        ]
        return seats[0] != seats[1]
    # An app's names are the user's to change here, and a spreadsheet's save drops the seconds.
    results = [sorted(str((row.get("won"), row.get("score"))) for row in rows) for rows in sides]
    times = {f"{rows[0]['played_at']:%F %R}" for rows in sides}
    return results[0] != results[1] or len(times) > 1
