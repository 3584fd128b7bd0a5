"""Our own history.csv or CSV export, also after a spreadsheet has saved it."""

from itertools import groupby

from ..errors import BadFile
from ..record.columns import REQUIRED
from ..record.game_fields import key_of
from ..sheets.dates import AmbiguousDate
from ..storage.spreadsheet import history_file
from ..text.catalogue import _
from . import limits
from .reading import Choices, FoundGame, Reading, require_few_players


def read(text: str, choices: Choices) -> Reading | None:
    """None if it is no file of ours. Whatever a history can hold is taken."""
    try:
        sheet = history_file.parse(text, day_first=choices.day_first)
    except BadFile:
        return None
    if not sheet.places.keys() >= set(REQUIRED):
        return None
    limits.require(len(sheet.games), limits.MOST_GAMES, limits.TOO_MANY_GAMES)
    reading = Reading(ours=True)
    for numbered in sheet.games.values():
        (number, first), *_others = numbered
        where = _("Row {number}", number=number)
        reading.check_order(where, sheet.cells_in(first)["played_at"], choices.day_first)
        try:
            # Half a game would be known next time, and stay half.
            rows = sorted(sheet.game_in(numbered), key=key_of)
            games = [FoundGame(where, list(own)) for _key, own in groupby(rows, key_of)]
            require_few_players(max(len(game.rows) for game in games))
            reading.games += games
            for game in games:
                reading.report_faults(game)
        except AmbiguousDate:
            raise
        except ValueError as why:
            # The report names the game's first row already.
            reading.skip(where, ValueError(str(why).removeprefix(f"{where}: ")))
    return reading
