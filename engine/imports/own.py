"""Our own history.csv, also after a spreadsheet has saved it, and our backups."""

import hashlib
import re
import zipfile
import zlib

from .. import names
from ..errors import BadFile
from ..sheets import csv_sheet, encoding
from ..sheets.csv_sheet import Sheet
from ..sheets.dates import AmbiguousDate
from ..storage import columns, history_file, versions
from ..storage.columns import HistoryRow
from ..storage.journals import ID, SHELVES
from .reading import Choices, Reading, Skipped, require_game_count

_BACKED_UP = re.compile(rf"(games/({'|'.join(SHELVES)})|{versions.FOLDER})/{ID.pattern}\.csv")


def is_ours(sheet: Sheet) -> bool:
    return all(sheet.place(column) is not None for column in columns.REQUIRED)


def read(sheet: Sheet, choices: Choices) -> Reading:
    reading = Reading(foreign=False)
    ids = history_file.ids(sheet)
    games: dict[str, dict[str, HistoryRow]] = {}
    broken = set()
    for index, row in history_file.values(sheet, day_first=choices.day_first):
        if isinstance(row, AmbiguousDate):
            raise row
        if isinstance(row, BadFile):
            reading.skipped.append(Skipped(f"Row {sheet.row_number(index)}", str(row)))
            broken.add(ids[index])
        elif games.setdefault(row["game_id"], {}).setdefault(names.key(row["player"]), row) != row:
            why = f"Its game has another, different row for {row['player'] or 'no player'}."
            reading.skipped.append(Skipped(f"Row {sheet.row_number(index)}", why))
    require_game_count(len(games))
    for game_id, seats in games.items():
        if game_id in broken:
            # Half a game would be known next time, and its mended row never added.
            reading.skipped.append(Skipped(f"Game {game_id}", "One of its rows cannot be read."))
            continue
        rows = list(seats.values())
        for row in rows:
            row["mode"] = row["mode"] or columns.mode_of(row["game"], len(rows))
        reading.games.append(rows)
    return reading


def id_apart(rows: list[HistoryRow]) -> str:
    """A new id for a game whose typed id, such as "1", another game has too."""
    first = rows[0]
    digest = hashlib.sha256(f"{first['game_id']} {first['played_at']:%F} {first['game']}".encode())
    return f"{first['played_at']:%Y-%m-%d}-{digest.hexdigest()[:14]}"


def read_backup(archive: zipfile.ZipFile, choices: Choices) -> Reading:
    histories = [name for name in archive.namelist() if name.split("/")[-1] == history_file.NAME]
    if not histories:
        raise BadFile("The zip archive is neither a Tableside backup nor an .xlsx workbook.")
    root = min(histories, key=len).removesuffix(history_file.NAME)
    try:
        files = {
            inside: archive.read(name)
            for name in archive.namelist()
            if name.startswith(root)
            and (
                (inside := name.removeprefix(root)) == history_file.NAME
                or _BACKED_UP.fullmatch(inside)
            )
        }
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError) as error:
        raise BadFile(f"The backup is damaged or encrypted: {error}.") from None
    sheet = csv_sheet.read(encoding.decode(files[history_file.NAME]), columns.header_score)
    if any(sheet.header) and not is_ours(sheet):
        raise BadFile(f"The {history_file.NAME} in the zip archive lacks Tableside's columns.")
    reading = read(sheet, choices)
    reading.files = files
    return reading
