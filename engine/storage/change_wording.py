"""A change in the reader's language. It is stored as an action and values, never as a sentence."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime, time
from itertools import count, takewhile

from ..play.games import title_of
from ..rules.results import COOPERATIVE
from ..sheets.dates import NOON, day_of
from ..text.catalogue import N_, _, listed, ngettext, pgettext, spell_date
from . import change_file
from .change_file import Change

_OF_ONE_GAME = {
    change_file.ADDED: N_("Added a game"),
    change_file.CORRECTED: N_("Corrected a game"),
    change_file.DELETED: N_("Deleted a game"),
    change_file.REOPENED: N_("Reopened a game, and put its edits aside"),
}


def heading(change: Change) -> str:
    did = _did(change)
    if not change.undoes:
        return did
    return (
        _("Undone: {change}", change=did) if change.backwards else _("Redone: {change}", change=did)
    )


def _did(change: Change) -> str:
    old, new, file = (change.details.get(name, "") for name in ("old", "new", "file"))
    match change.action:
        case change_file.RENAMED:
            return _("Renamed {old} to {new}", old=old, new=new)
        case change_file.MERGED:
            return _("Merged {old} into {new}", old=old, new=new)
        case change_file.IMPORTED:
            return _("Imported {file}", file=file) if file else _("Imported a file")
        case change_file.RESTORED if change_file.CARRIED in change.details:
            return _("Imported {file}", file=file) if file else _("Imported a file")
        case change_file.RESTORED:
            return _("Restored the backup {file}", file=file) if file else _("Restored a backup")
        case change_file.RECOVERED:
            return _("Added games back from their journals")
        case change_file.FORGOTTEN:
            return _("Kept removed games out of the history")
        case change_file.SET_ASIDE:
            return _("Put aside the copy {file}", file=file)
        case change_file.TAKEN:
            return _("Took games from the copy {file}", file=file)
    return _(_OF_ONE_GAME.get(change.action, N_("Changed the history")))


def particulars(change: Change) -> str:
    """Which game it was about, or how many."""
    details = change.details
    if "game_id" in details:
        with suppress(ValueError, KeyError):
            return game_in_words(details)
    numbers = {name: int(value) for name, value in details.items() if value.isdecimal()}
    parts = []
    if n := numbers.get("games"):
        parts.append(ngettext("{n} game", "{n} games", n))
    if n := numbers.get("added"):
        parts.append(ngettext("{n} game added", "{n} games added", n))
    if n := numbers.get("replaced"):
        parts.append(ngettext("{n} game replaced", "{n} games replaced", n))
    if n := numbers.get("journals"):
        parts.append(ngettext("{n} journal", "{n} journals", n))
    return " · ".join(parts)


def _when(moment: datetime) -> str:
    """Under the date of its evening, as everywhere in History."""
    day, clock = spell_date(day_of(moment)), f"{moment:%H:%M}"
    if day_of(moment) != moment.date():
        return _("{day}, after midnight at {time}", day=day, time=clock)
    return day if moment.time() == time(NOON) else f"{day}, {clock}"


def game_in_words(details: Mapping[str, str]) -> str:
    """`details` are those of `change_file.about_game`."""
    seats = list(takewhile(lambda seat: f"player_{seat}" in details, count(1)))
    parts = [_when(datetime.fromisoformat(details["played_at"]))]
    parts += [title_of(details["game"]), _(details.get("mission", ""))]
    players = {seat: details[f"player_{seat}"] for seat in seats if details[f"player_{seat}"]}
    if details.get("mode") == COOPERATIVE:
        results = {"True": pgettext("result", "Won"), "False": pgettext("result", "Lost")}
        parts += [listed(players.values(), "&"), results.get(details.get("won_1", ""), "")]
        parts.append(details.get("score_1", ""))
    else:
        scored = (f"{name}\xa0{details.get(f'score_{seat}', '')}" for seat, name in players.items())
        parts.append(", ".join(map(str.strip, scored)))
        winners = [name for seat, name in players.items() if details.get(f"won_{seat}") == "True"]
        if winners and "score_1" not in details:
            parts.append(_("Winner: {names}", names=listed(winners, "&")))
    return " · ".join(filter(None, parts))
