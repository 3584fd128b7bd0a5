"""The clue check's two addresses: "clue" is its page in the menu, and "check" rules on a clue.

What is typed may be a secret, so it is never put in an address or written to disk here.
"""

import re

from engine.play.games import kind_named
from engine.play.journal import Journal

from ..games import GAME_SCREENS, screens_for, screens_for_game
from ..protocol import Answer, Frame, Host, Request, Screen, address, not_understood
from ..templates import render
from . import ruling, shown_ruling
from .ruling import RulingView

# The check of each game that has one, by the game's name.
_CLUE_CHECKS = {
    game_name: screens.clue_check
    for game_name, screens in GAME_SCREENS.items()
    if screens.clue_check
}


def styles() -> list[str]:
    """List the clue check's stylesheets: the shared one, and then each game's."""
    paths = ["check/check.css"]
    for clue_check in _CLUE_CHECKS.values():
        paths += clue_check.styles
    return paths


def empty_panel(journal: Journal | None) -> tuple[str, str]:
    """Return the address and the HTML of the clue check's panel, before anything is typed in it.

    During a game the panel has that game's form. With no journal it has every game's, to switch
    between.
    """
    game_names = [screens_for_game(journal.game).game_name] if journal else list(_CLUE_CHECKS)
    forms = {game_name: _draw_form(game_name, journal) for game_name in game_names}
    panel_address = address("check", game=journal.id if journal else None)
    return panel_address, render("check/panel.html", forms=forms)


def _draw_form(
    game_name: str, journal: Journal | None, ruling_view: RulingView | None = None
) -> str:
    """Draw one game's form in the clue check: its fields, and the ruling, once there is one."""
    return render(
        "check/form.html",
        game_name=game_name,
        titles={name: kind_named(name).title for name in _CLUE_CHECKS},
        journal=journal,
        all_fields=_CLUE_CHECKS[game_name].all_fields(journal),
        ruling=ruling_view,
    )


def _answer_with_ruling(request: Request, host: Host) -> Answer:
    """Check the clue that is typed in the clue check, and draw the form with the ruling.

    The client asks as the panel opens, and at each keystroke. While the player shows the ruling to
    the others, it goes to the TV too.
    """
    from engine.clues import roots, word_data

    # The first request has no clue yet, so the word data is loaded while the player types.
    word_data.require_unpacked()
    host.run_in_background(roots.warm_up)

    typed = request.typed
    journal = request.open_journal(host) if "game" in request.query else None
    screens = screens_for_game(journal.game) if journal else screens_for(typed.get("kind", ""))
    if not screens.clue_check:
        raise not_understood()
    giver_text = typed.get("choice", "")  # The number of the seat or side that gives the clue.
    giver = int(giver_text) if re.fullmatch("[0-9]", giver_text) else None
    view = ruling.rule_on_clue(screens.clue_check, typed, journal, giver)

    is_shown_to_everyone = typed.get("shown") and view.heading
    if is_shown_to_everyone:
        # "partial" means that no fault was found in the rules that could be checked.
        status = "legal" if view.status == "partial" else view.status
        shown = shown_ruling.ShownRuling(typed["clue"], status, view.heading, view.public_reasons)
        shown_ruling.show_on_tv(host.home, journal.id if journal else "", shown)
    return {"html": _draw_form(screens.game_name, journal, view)}


def _frame_with_open_panel(request: Request, host: Host) -> Frame:
    """Return the frame of the menu's clue check page: an empty screen under the open panel."""
    return Frame(tuple(styles()), panels={"check": empty_panel(None)}, open_panel="check")


SCREENS = {
    "check": Screen(_answer_with_ruling),
    "clue": Screen(lambda request, host: {"html": ""}, _frame_with_open_panel),
}
