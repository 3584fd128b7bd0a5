"""Which column of a home-made log is which."""

import re

from .. import shipped
from ..errors import BadFile
from ..sheets.csv_sheet import Sheet, cell_at, label
from .reading import Choices

_HEADINGS: dict[str, list[str]] = shipped.read("log_columns.yaml")
FIELDS = tuple(_HEADINGS)
_FIELD_OF = {label(heading): field for field in FIELDS for heading in _HEADINGS[field]}
_NUMBERED_PLAYER = re.compile(r"(player|p|игрок)(\d+|[a-g])")


class ColumnsNeeded(BadFile):
    """The log lacks a column that every game needs, or calls it something unusual."""


def field_of(heading: str) -> str | None:
    if _NUMBERED_PLAYER.fullmatch(label(heading)):
        return "players"
    return _FIELD_OF.get(label(heading)) or _FIELD_OF.get(label(re.sub(r"[(\[].*", "", heading)))


def recognise(sheet: Sheet) -> dict[str, list[int]]:
    """Each field's places. Only players may stand in several, as "Player 1" and "Player 2"."""
    places: dict[str, list[int]] = {}
    for place, heading in enumerate(sheet.header):
        if field := field_of(heading):
            places.setdefault(field, []).append(place)
    if "date" in places:
        # A "Day" column beside a "Date" one holds weekdays.
        places["date"].sort(key=lambda place: sheet.labels[place] in ("day", "день"))
    return {field: found if field == "players" else found[:1] for field, found in places.items()}


def resolve(sheet: Sheet, choices: Choices) -> dict[str, list[int]]:
    places = recognise(sheet)
    headings = [heading.strip() for heading in sheet.header]
    for field, heading in choices.columns.items():
        if field not in FIELDS:
            raise BadFile(f"“{field}” is not one of {', '.join(FIELDS)}.")
        places.pop(field, None)
        if heading is not None:
            if heading.strip() not in headings:
                raise BadFile(f"The file has no column “{heading}”.")
            places[field] = [headings.index(heading.strip())]
    missing = [
        f for f in ("date", "game") if f not in places and not (f == "game" and choices.game)
    ]
    if missing:
        seen = ", ".join(f"“{heading[:30]}”" for heading in headings[:12] if heading)
        raise ColumnsNeeded(
            f"No column was recognised as the {' or the '.join(missing)}. The headings are {seen}."
        )
    return places


def score_columns(sheet: Sheet, places: dict[str, list[int]]) -> dict[str, int]:
    """A score sheet has a column of small numbers under each player's name."""
    taken = {place for found in places.values() for place in found}
    return {
        heading.strip(): place
        for place, heading in enumerate(sheet.header)
        if place not in taken
        and heading.strip()
        and not field_of(heading)
        and all(re.fullmatch(r"\d{0,2}", cell_at(row, place).strip()) for row in sheet.rows)
    }
