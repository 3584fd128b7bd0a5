"""The TV's address, "watch": which game it shows, and how that is drawn."""

from datetime import datetime
from pathlib import Path

from engine import evenings
from engine.evenings import Evening, from_record, milestones
from engine.play import starred_clue
from engine.play.games import kind_of
from engine.play.journal import Journal
from engine.players import names
from engine.sheets.dates import evening_date
from engine.storage import store

from .. import live_game
from ..check.shown_ruling import ShownRuling, ruling_for_tv
from ..game_screens import TemplateValues
from ..games import GAME_SCREENS, screens_for_game
from ..protocol import Answer, Frame, Host, Request, Screen
from ..templates import render
from . import standings

_SHARED_STYLES = ("tv/screen.css", "tv/result.css", "tv/ruling.css")
# In characters. Longer names and sentences would be small print.
_LONGEST_NAME = 20
_LONGEST_MILESTONE = 80


def _answer(request: Request, host: Host) -> Answer:
    """Answer a TV with the game that it follows, and any clue ruling that is being shown.

    A TV keeps asking. "version" changes whenever its screen would, so the HTML is drawn only then.
    """
    journal = _journal_to_watch(request, host)
    ruling = ruling_for_tv(host.home, journal.id if journal else "")
    if journal is None:
        version = f"none.{hash(ruling)}"
    else:
        live_game.update_history(journal, host)
        version = live_game.screen_version(journal, host.home, ruling)
    if version == request.shown_version:
        return {"version": version}
    return {"version": version, "html": draw(journal, host.home, ruling)}


def _frame(request: Request, host: Host) -> Frame:
    """Return the TV's frame. It has every game's styles, since the TV goes from game to game."""
    styles = list(_SHARED_STYLES)
    for screens in GAME_SCREENS.values():
        if screens.tv:
            styles += screens.tv.styles
    return Frame(tuple(styles), fills_page=True)


def _journal_to_watch(request: Request, host: Host) -> Journal | None:
    """Open the game in the address, or else whichever moved last. None before the first game."""
    game_id = request.query.get("game")
    if game_id:
        return host.journals.open(game_id)
    # A server that was restarted has a latest id only if some game is still running.
    latest_id = host.journals.latest_id() or _last_game_finished_tonight(host.home)
    return host.journals.open(latest_id) if host.journals.has_undeleted_journal(latest_id) else None


def _last_game_finished_tonight(home: Path) -> str:
    """Return the id of the history's latest game if it was played this evening, or else "".

    After a restart of the server, the TV shows that game's result again.
    """
    record = store.read_or_empty(home)
    if not record.ids_by_start_time:
        return ""
    last_id = record.ids_by_start_time[-1]
    was_tonight = evening_date(record.start_times[last_id]) == evening_date(datetime.now())
    return last_id if was_tonight else ""


def draw(journal: Journal | None, home: Path, shown_ruling: ShownRuling | None = None) -> str:
    """Draw a game as HTML for the TV. With no journal, draw the screen that waits for a game.

    `shown_ruling` is a ruling of the clue check that a player is showing to everyone. It covers
    either.
    """
    if journal is None:
        return render("tv/waiting.html", game_names=GAME_SCREENS, shown_ruling=shown_ruling).strip()

    screens = screens_for_game(journal.game)
    values = _values_for_any_game(journal, home)
    if screens.tv:
        template = f"games/{screens.game_name}/tv.html"
        values |= screens.tv.template_values(journal)
    else:
        template = "tv/plain_game.html"
        values |= _values_for_plain_game(journal)
    return render(template, shown_ruling=shown_ruling, **values).strip()


def _values_for_any_game(journal: Journal, home: Path) -> TemplateValues:
    """Return the values that game.html, and so every game's tv.html, is rendered with."""
    game = journal.game
    evening = _evening_after_game(journal, home)
    short_names = live_game.short_names(game, evening, _LONGEST_NAME)
    return {
        "journal": journal,
        "game": game,
        "colour": live_game.player_colours(game, evening, home),
        "short": short_names,
        "list_names": lambda players: names.join_names(short_names[player] for player in players),
        "evening": evening,
        "standings": standings.for_evening(evening, short_names) if evening else None,
        "is_corrected": live_game.is_corrected(journal, evening),
        "milestone": _short_milestone(journal, home),
        "best_clue": starred_clue.best_clue(journal) if game.over else None,
    }


def _values_for_plain_game(journal: Journal) -> TemplateValues:
    """Return the values of plain_game.html: the title, and the game's progress or its result."""
    game = journal.game
    kind = kind_of(game)
    if game.over:
        return {"game_title": kind.title, "result_headline": kind.summarize(game).headline}
    return {"game_title": kind.title, "progress": kind.narration.progress(game)}


def _evening_after_game(journal: Journal, home: Path) -> Evening | None:
    """Return the evening whose standings the TV shows once a game has ended or been abandoned.

    Returns None while the game runs, or if no game of that evening was finished.
    """
    if journal.running:
        return None
    if journal.abandoned:  # It is not in the history, but the evening's other games are.
        return from_record.find_evening(store.read_or_empty(home), evening_date(journal.started_at))
    return evenings.load_evening_with_game(home, journal.id)


def _short_milestone(journal: Journal, home: Path) -> str:
    """Return what makes a finished game special, such as a first win, if it fits on the TV."""
    if not journal.game.over:
        return ""
    milestone = milestones.describe_milestone(store.read_or_empty(home), journal.id)
    return milestone if len(milestone) <= _LONGEST_MILESTONE else ""


SCREENS = {"watch": Screen(_answer, _frame)}
