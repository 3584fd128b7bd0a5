"""What every screen that seats players shares: its draft, the taps that edit it, and its answer.

A screen handles a request in three steps:

    seating = Seating(request, host, running, last_lineup)   # restore the device's draft
    seating.apply_tap(handle_screen_tap)                     # seat a player, set an option…
    return seating.answer("setup/home.html", ...)            # draw, and send the draft back
"""

import secrets
from collections.abc import Callable, Iterable
from typing import NamedTuple

from engine.errors import REFUSALS
from engine.play.journal import Journal
from engine.players import names
from engine.storage import store
from engine.who_plays import players

from ..protocol import Answer, Host, Request, has_shape
from ..templates import render
from .draft import SetUpDraft
from .lineup import Lineup

STYLES = ("setup/setup.css",)
# Regulars are offered only until there are this many names.
_MOST_NAME_BUTTONS = 12


class SetUpTap(NamedTuple):
    """A tap on a set-up screen, as tap.html writes it: ("option", "tokens", "10")."""

    do: str
    name: str
    value: str


def restore_draft(request: Request, host: Host) -> tuple[SetUpDraft | None, dict[str, str]]:
    """Return the draft that the device stored for this screen, with today's names for its players.

    Also returns the new name of each player who has been renamed, by their old name.
    """
    draft = SetUpDraft.restore(request.device_storage.get(request.screen_name))
    if not draft:
        return None, {}
    new_names = draft.find_renames(store.read_or_empty(host.home).roster)
    draft.rename_players(new_names)
    return draft, new_names


class Seating:
    """One request to a screen that seats players, from the stored draft to the answer."""

    def __init__(
        self, request: Request, host: Host, running_games: list[Journal], last_lineup: Lineup
    ) -> None:
        """Restore the device's draft, or begin one with the players of `last_lineup`.

        A stored draft that was made from another lineup is out of date, since a game was played
        in between. It is replaced only as the screen is opened, so that no seat changes under a
        finger. `running_games` are the unfinished games, whose players are offered too.
        """
        self._request = request
        self._host = host
        self._known_names = players.regulars(host.home) + [
            name for journal in running_games for name in journal.game.players
        ]
        # What came of the tap: why it was refused, or where it leads.
        self._refusal = ""
        self._next_address = ""

        stored, self._new_names = restore_draft(request, host)
        if stored and (stored.has_same_origin(last_lineup) or not request.is_opening):
            self.draft = stored
        else:
            self.draft = _new_draft(last_lineup, stored)
        self.is_draft_restored = self.draft is stored

        # Options are stored beside the drafts too, so that every screen starts games with the same.
        if has_shape(request.device_storage.get("options"), {str: str}):
            self.draft.options = dict(request.device_storage["options"])
        if request.is_opening or not stored:
            # By this id, a Start that arrives twice begins one game.
            self.draft.visit_id = secrets.token_hex(8)
        # Whoever comes back from another page expects every section to be collapsed.
        if request.is_arriving:
            self.draft.expanded_section = ""

    def apply_tap(self, handle_screen_tap: Callable[[SetUpTap], str | None]) -> None:
        """Apply the request's tap, unless it has arrived before. A refusal is kept for `answer`.

        A tap that is no edit of the draft, such as Start, goes to `handle_screen_tap`. That returns
        an address to go to, or None to stay on the screen.
        """
        sent = self._request.tap
        if not sent or sent["id"] == self.draft.last_tap_id:
            return
        self.draft.last_tap_id = sent["id"]
        tap = SetUpTap(
            do=str(sent.get("do", "")),
            name=str(sent.get("name", "")),
            value=str(sent.get("value", "")),
        )
        try:
            was_an_edit = self._edit_draft(tap)
            if not was_an_edit:
                self._next_address = handle_screen_tap(tap) or ""
        except REFUSALS as refusal:
            self._refusal = str(refusal)

    def _edit_draft(self, tap: SetUpTap) -> bool:
        """Apply a tap that changes the draft's players or options. Returns False for any other."""
        draft = self.draft
        # A tap on a player bears the name that its screen showed, which may since have changed.
        player = self._new_names.get(tap.name, tap.name)
        match tap.do:
            case "add":  # Names were typed.
                # If a tap on a Start card sent names that were still in the field, `tap.name` is
                # that card's game, and the names are seated there.
                draft.select_card_unless_shared(tap.name)
                draft.seat_typed_names(tap.value, self._known_names)
            case "seat":
                draft.toggle_seat(player)
            case "side":
                draft.change_side(player)
            case "table" if tap.name in draft.card_lineups:  # A tap on a Start card's players.
                draft.select_card(tap.name)
                draft.expanded_section = ""
            case "same-players" if tap.name in draft.card_lineups:  # Copy that card's players.
                draft.seated = draft.for_card(tap.name).seated
            case "leave-out":  # Give up on a typed name that could not be seated.
                draft.refused_names.pop(tap.name, None)
            case "option":
                draft.options[tap.name] = tap.value
            case "one-off":  # An option for this game alone.
                draft.one_off[tap.name] = tap.value
            case "fold":  # Expand or collapse a section, such as a card's options.
                draft.expanded_section = "" if draft.expanded_section == tap.name else tap.name
                draft.select_card_unless_shared(tap.name)
            case _:
                return False
        return True

    def answer(self, template: str, **values: object) -> Answer:
        """Return the draft for the device to store, with the screen or the address to go to.

        Besides `values`, the template gets `draft`, `name_buttons` and the tap's `refusal`.
        """
        name_buttons = self._name_buttons()
        self.draft.save_seats_to_card()
        self.draft.player_ids = self._look_up_ids([*name_buttons, *self.draft.all_names])
        to_store = self._request.device_storage | {
            self._request.screen_name: self.draft.to_json(),
            "options": self.draft.options,
        }
        if self._next_address:
            return {"kept": to_store, "go": self._next_address}
        html = render(
            template, draft=self.draft, name_buttons=name_buttons, refusal=self._refusal, **values
        )
        return {"kept": to_store, "html": f'<div class="setup">{html}</div>'}

    def _name_buttons(self) -> dict[str, str]:
        """Return the names on the buttons that seat and unseat players, each with its colour.

        Names that have a button already keep their places. Frequent players fill up the rest, and
        whoever is seated always has one.
        """
        seated = self.draft.seated
        name_by_key = {names.key(name): name for name in self.draft.offered_names}
        for name in self._known_names:
            if len(name_by_key) < _MOST_NAME_BUTTONS:
                name_by_key.setdefault(names.key(name), name)
        name_by_key |= {names.key(name): name for name in seated}
        button_names = list(name_by_key.values())

        colours = players.assign_colours(self._host.home, [*seated, *button_names])
        # The seated get the colours that their tracker will show.
        colours |= players.assign_colours(self._host.home, seated)
        return {name: colours[name] for name in button_names}

    def _look_up_ids(self, player_names: Iterable[str]) -> dict[str, str]:
        """Return the id of the player who has each name, or "" for someone who has not played.

        The draft stores them, so that it can follow a player who is renamed later.
        """
        lookup = self._host.journals.name_lookup(store.read_or_empty(self._host.home))
        return {name: next(iter(lookup.ids_called(name)), "") for name in player_names}


def _new_draft(last_lineup: Lineup, outdated: SetUpDraft | None) -> SetUpDraft:
    """Begin a draft with the last game's players seated.

    `outdated` is the device's draft from before that game, if any. Its options and its Start cards'
    lineups are carried over.
    """
    draft = SetUpDraft(last_lineup.last_game_id, last_lineup.initial_sides)
    draft.seat_sides(last_lineup.initial_sides)
    if outdated:
        draft.options = outdated.options
        draft.card_lineups = outdated.card_lineups
    return draft
