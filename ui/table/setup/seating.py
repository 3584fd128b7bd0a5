"""What Play and Campaign share: a draft, the taps that change it, and the names on offer."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import asdict

from engine.errors import REFUSALS
from engine.play.journal import Journal
from engine.players import names
from engine.storage import store
from engine.who_plays import players

from ..asking import Answer, Host, Request, has_shape
from ..templates import render
from .draft import Draft

STYLES = ("setup/setup.css",)
_MOST_CHIPS = 12

# Is given a tap's kind, name and value, and returns an address to go to, if any.
Act = Callable[[Draft, str, str, str], str | None]


def kept_draft(request: Request, host: Host, screen: str) -> tuple[Draft | None, dict[str, str]]:
    """A screen's draft on this device under today's names, and each name that has changed."""
    if not (draft := Draft.of(request.kept.get(screen))):
        return None, {}
    new_names = draft.new_names(store.read_or_empty(host.home).roster)
    draft.rename(new_names)
    return draft, new_names


class Seating:
    """Make one, let it `take_tap`, and `answer` with it."""

    def __init__(
        self,
        request: Request,
        host: Host,
        running: list[Journal],
        after_game: str,
        sides: list[list[str]],
    ) -> None:
        """`sides` are seated at first, and again on arrival if they or the last game are others."""
        self._request = request
        self._host = host
        self._home = host.home
        playing = [name for journal in running for name in journal.game.players]
        self._known = players.regulars(host.home) + playing
        self._refusal, self._go = "", ""
        kept, self._new_names = kept_draft(request, host, request.screen)
        is_outdated = kept and (kept.began_after, kept.began_with) != (after_game, sides)
        self.is_kept = bool(kept) and not (request.whole and is_outdated)
        if kept and self.is_kept:
            self.draft = kept
        else:
            self.draft = Draft(after_game, sides)
            self.draft.seat_sides(sides)
            if kept:
                self.draft.options = kept.options
                self.draft.tables = kept.tables
        # A mission is played with the same options, whichever of the two screens starts it.
        if has_shape(request.kept.get("options"), {str: str}):
            self.draft.options = dict(request.kept["options"])
        if request.whole or not kept:
            self.draft.ticket = secrets.token_hex(8)
        # Whoever comes back from another page expects the plain screen.
        self.is_arriving = request.whole and not request.reloaded
        if self.is_arriving:
            self.draft.unfolded = ""

    def take_tap(self, act: Act) -> None:
        """`act` is given a tap that is the screen's own."""
        tap = self._request.tap
        if not tap or tap["id"] == self.draft.last_tap:
            return
        self.draft.last_tap = tap["id"]
        do, name, value = (str(tap.get(part, "")) for part in ("do", "name", "value"))
        try:
            if not self._edit(do, name, value):
                self._go = act(self.draft, do, name, value) or ""
        except REFUSALS as refusal:
            self._refusal = str(refusal)

    def _edit(self, do: str, name: str, value: str) -> bool:
        draft = self.draft
        match do:
            case "add":
                # A name that was left in the field is for the game whose card was tapped.
                self.turn_if_apart(name)
                draft.add(value, self._known)
            case "seat":
                draft.toggle(self._new_names.get(name, name))
            case "table" if name in draft.tables:
                draft.turn_to(name)
                draft.unfolded = ""
            case "same-players" if name in draft.tables:
                draft.seated = draft.for_game(name).seated
            case "side":
                draft.change_side(self._new_names.get(name, name))
            case "leave-out":
                draft.refused.pop(name, None)
            case "option":
                draft.options[name] = value
            case "one-off":
                draft.one_off[name] = value
            case "fold":
                draft.unfolded = "" if draft.unfolded == name else name
                self.turn_if_apart(name)
            case _:
                return False
        return True

    def turn_if_apart(self, game: str) -> None:
        """Turn to a game's table, unless all games share one."""
        if self.draft.game and game in self.draft.tables:
            self.draft.turn_to(game)

    def _chips(self) -> dict[str, str]:
        """Each name on offer, with its colour."""
        seated = self.draft.seated
        chips = {names.key(name): name for name in self.draft.offered}
        for name in self._known:
            if len(chips) < _MOST_CHIPS:
                chips.setdefault(names.key(name), name)
        chips |= {names.key(name): name for name in seated}
        # The seated get the colours that their tracker will show.
        colours = players.colours_of(self._home, [*seated, *chips.values()])
        colours |= players.colours_of(self._home, seated)
        return {name: colours[name] for name in chips.values()}

    def _ids_of(self, shown: Iterable[str]) -> dict[str, str]:
        lookup = self._host.journals.name_lookup(store.read_or_empty(self._home))
        return {name: next(iter(lookup.ids_called(name)), "") for name in shown}

    def answer(self, template: str, **values: object) -> Answer:
        chips = self._chips()
        self.draft.save_table()
        self.draft.ids = self._ids_of([*chips, *self.draft.all_names])
        kept = self._request.kept | {self._request.screen: asdict(self.draft)}
        kept["options"] = self.draft.options
        if self._go:
            return {"kept": kept, "go": self._go}
        html = render(template, draft=self.draft, chips=chips, refusal=self._refusal, **values)
        return {"kept": kept, "html": f'<div class="setup">{html}</div>'}
