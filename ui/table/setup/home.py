"""Play, the first screen: games to resume, a Start card for each game, and who is playing."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from engine import evenings
from engine.errors import REFUSALS
from engine.evenings import from_record
from engine.play.games import kind_named
from engine.play.journal import Journal, now
from engine.players import names
from engine.sheets.dates import evening_date
from engine.storage import store
from engine.who_plays import players

from ..game_screens import TemplateValues
from ..games import GAME_SCREENS
from ..protocol import Answer, Frame, Host, Request, Screen, address, not_understood
from ..templates import read_static, render
from ..text_fitting import LONGEST_NAME
from . import card_lineups, resuming, starting
from .draft import SetUpDraft
from .seating import STYLES, SetUpTap


class StartCard(NamedTuple):
    """What home.html shows on one game's card."""

    title: str
    # The game's picture, as SVG.
    face: str
    # What Start would begin, in a few short phrases.
    summary: list[str]
    seated: list[str]
    sides: list[list[str]]
    colours: dict[str, str]
    has_options: bool
    has_lesson: bool
    # What the game's own templates on the card need.
    game_values: TemplateValues


def _answer(request: Request, host: Host) -> Answer:
    """Apply the request's tap, and draw Play. Journals that cannot be read are reported on it."""
    running: list[Journal] = []
    try:
        running, troubles = host.journals.unfinished()
    except REFUSALS as refusal:
        troubles = [str(refusal)]
    seating = card_lineups.seating_for_play(request, host, running)
    draft = seating.draft
    seating.apply_tap(partial(_handle_game_tap, host, draft))
    cards = {name: _start_card(name, draft, host.home, running) for name in GAME_SCREENS}
    return seating.answer(
        "setup/home.html",
        troubles=troubles,
        cards=cards,
        games_played=players.finished_game_names(host.home),
        same_players_buttons=_same_players_buttons(cards, draft),
        was_card_selected=request.tap.get("do") == "table",
        tonight=_draw_tonight(host.home),
        resume_buttons=resuming.resume_buttons(host.home, running),
    )


def _handle_game_tap(host: Host, draft: SetUpDraft, tap: SetUpTap) -> str:
    """Act on Resume, Enter a result or Start, and return the address that the tap leads to."""
    if tap.do == "resume":
        return address("play", game=tap.name)
    draft.require_no_refused_name()
    game_name = tap.name
    if game_name not in GAME_SCREENS:
        raise not_understood()
    # If the game refuses its players, the names under the cards are then the ones to change.
    draft.select_card_unless_shared(game_name)
    if tap.do == "enter":
        return address("edit", task="add", kind=game_name, seated="true")
    set_up = GAME_SCREENS[game_name].set_up
    card_draft = draft.for_card(game_name)
    if tap.do in set_up.other_starts:
        return set_up.other_starts[tap.do](host, card_draft, tap.value)
    return starting.start(host, set_up.new_game(card_draft), draft.visit_id)


def _start_card(game_name: str, draft: SetUpDraft, home: Path, running: list[Journal]) -> StartCard:
    """Gather what a game's card shows, for the players who are seated on it."""
    screens = GAME_SCREENS[game_name]
    card_draft = draft.for_card(game_name)
    return StartCard(
        title=kind_named(game_name).title,
        face=read_static(f"games/{game_name}/face.svg"),
        summary=screens.set_up.summarise(card_draft),
        seated=card_draft.seated,
        sides=screens.set_up.seated_sides(card_draft),
        colours=players.assign_colours(home, card_draft.seated),
        has_options=screens.set_up.has_options,
        has_lesson=screens.lesson is not None,
        game_values=screens.set_up.card_values(home, running, card_draft),
    )


def _same_players_buttons(cards: dict[str, StartCard], draft: SetUpDraft) -> dict[str, bool]:
    """Return the games that get a "Same as…" button, which copies their players to this card.

    Each comes with whether the selected card has those players already. The button is then only
    disabled: if it vanished, the page would shorten and move under the finger.
    """
    if not draft.selected_game:
        return {}
    return {
        game_name: set(card.seated) == set(draft.seated)
        for game_name, card in cards.items()
        if card.seated and game_name != draft.selected_game
    }


def _draw_tonight(home: Path) -> str:
    """Draw tonight's standings as they stand beside a result. Returns "" until a game is over."""
    evening = from_record.find_evening(store.read_or_empty(home), evening_date(now()))
    if not evening or not (evening.standings or evening.teams):
        return ""
    return render(
        "tracker/evening.html",
        evening=evening,
        headline=evenings.headline(evening, so_far=True),
        colour=players.assign_colours(home, evening.players),
        short=names.short_labels(evening.players, LONGEST_NAME),
    )


def _frame(request: Request, host: Host) -> Frame:
    """Return the frame of Play, with its own styles and those of each game's card."""
    styles = [*STYLES, "tracker/ending.css", "setup/home.css"]
    for screens in GAME_SCREENS.values():
        styles += screens.set_up.styles
    return Frame(tuple(styles))


SCREENS = {"home": Screen(_answer, _frame)}
