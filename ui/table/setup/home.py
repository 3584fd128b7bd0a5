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
    """Apply the request's tap, and draw the first screen: Start cards and games to resume.

    Journals that cannot be read are reported on the screen, and do not keep it from opening.
    """
    running_games: list[Journal] = []
    try:
        running_games, troubles = host.journals.settle_and_list_running()
    except REFUSALS as refusal:
        troubles = [str(refusal)]
    seating = card_lineups.seating_for_play(request, host, running_games)
    draft = seating.draft
    seating.apply_tap(partial(_handle_game_tap, host, draft))
    cards = {name: _start_card(name, draft, host.home, running_games) for name in GAME_SCREENS}
    return seating.answer(
        "setup/home.html",
        troubles=troubles,
        cards=cards,
        games_played=players.finished_game_names(host.home),
        same_players_buttons=_same_players_buttons(cards, draft),
        was_card_selected=request.tap.get("do") == "table",  # The tap on a card's players.
        tonight=_draw_tonight(host.home),
        resume_buttons=resuming.resume_buttons(host.home, running_games),
    )


def _handle_game_tap(host: Host, draft: SetUpDraft, tap: SetUpTap) -> str:
    """Act on Resume, Enter a result or Start, and return the address that the tap leads to."""
    if tap.do == "resume":
        return address("play", game=tap.name)
    draft.require_no_refused_name()
    game_name = tap.name
    if game_name not in GAME_SCREENS:
        raise not_understood()
    # If the game refuses these players, the screen stays open. Taps on names must then edit this
    # game's card, so it is selected.
    draft.select_card_unless_shared(game_name)
    if tap.do == "enter":
        return address("edit", task="add", kind=game_name, seated="true")
    set_up = GAME_SCREENS[game_name].set_up
    card_draft = draft.for_card(game_name)
    if tap.do in set_up.other_starts:  # Such as going on with a campaign.
        return set_up.other_starts[tap.do](host, card_draft, tap.value)
    return starting.start(host, set_up.new_game(card_draft), draft.visit_id)


def _start_card(
    game_name: str, draft: SetUpDraft, home: Path, running_games: list[Journal]
) -> StartCard:
    """Gather what a game's Start card shows, for the players who are seated on it."""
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
        game_values=screens.set_up.card_values(home, running_games, card_draft),
    )


def _same_players_buttons(cards: dict[str, StartCard], draft: SetUpDraft) -> dict[str, bool]:
    """Return the games whose players a "Same as…" button can copy to the selected Start card.

    Each game's name comes with whether that card has those players already. Its button is then only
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
    """Draw this evening's standings for the first screen. Returns "" until a game is over."""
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
    """Return the first screen's frame, with its own styles and those of each Start card."""
    styles = [*STYLES, "tracker/ending.css", "setup/home.css"]
    for screens in GAME_SCREENS.values():
        styles += screens.set_up.styles
    return Frame(tuple(styles))


SCREENS = {"home": Screen(_answer, _frame)}
