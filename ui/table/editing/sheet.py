"""What a game's form.py is given. Its `fill(sheet)` asks for the result, and writes it in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engine.record.columns import mode_of
from engine.record.untracked_games import Seat, UntrackedGame
from engine.rules.results import COOPERATIVE
from engine.text.catalogue import _, pgettext
from engine.who_plays.campaign import Campaign

from ..setup.draft import Draft

UNKNOWN = ""
# The answers that name players, one on each line.
_LISTS_OF_PLAYERS = {"whose", "winners"}
_WON = {"won": True, "lost": False, UNKNOWN: None}


class Choice(NamedTuple):
    """A button that answers `name` with `value`."""

    name: str
    value: str
    label: str
    is_chosen: bool
    player: str = ""


@dataclass
class Sheet:
    # The answers so far. What has none stays as it is in `play`.
    typed: dict[str, str]
    play: UntrackedGame
    # Whether the game has no result yet, not even an unknown one.
    is_blank: bool
    # Whether the players differ from those whose result this was.
    is_reseated: bool
    # The seats, sides and options. A new game's are those of its card on Play.
    draft: Draft
    is_new: bool
    campaigns: Sequence[Campaign]
    # What the line of players says beside their names.
    variants: list[str] = field(default_factory=list)
    # Each is a heading, a look from entering.css, and its buttons.
    questions: list[tuple[str, str, list[Choice]]] = field(default_factory=list)
    # A sentence about what the player has still to enter, if anything.
    wanting: str = ""

    def ask(
        self, name: str, heading: str, labels: dict[str, str], usual: str | None, look: str = ""
    ) -> str | None:
        chosen = self.typed[name] if self.typed.get(name) in labels else usual
        choices = [Choice(name, value, label, value == chosen) for value, label in labels.items()]
        self.questions.append((heading, look, choices))
        return chosen

    def ask_variant(self, variant: str, label: str, option: str) -> None:
        """One button, for on and off. A new game begins with its card's `option`."""
        was_on = (
            bool(self.draft.options.get(option)) if self.is_new else self.play.variant == variant
        )
        is_on = bool(self.typed.get(variant, was_on))
        if is_on:
            self.play.variant = variant
            self.variants.append(label)
        elif was_on:
            self.play.variant = ""
        switch = Choice(variant, "" if is_on else "on", label, is_on)
        self.questions.append((label, "switched", [switch]))

    def ask_who_won(self, must_say: bool) -> None:
        """For a team, which wins or loses together."""
        labels = {"won": pgettext("result", "Won"), "lost": pgettext("result", "Lost")}
        labels[UNKNOWN] = pgettext("result", "Unknown")
        stored = next(code for code, won in _WON.items() if won == self.play.seats[0].won)
        chosen = self.ask("won", _("Result"), labels, None if must_say else stored)
        if chosen is None:
            self.wanting = _("Choose the result.")
        elif chosen != stored:
            self.play.seats = [replace(seat, won=_WON[chosen]) for seat in self.play.seats]

    def share_score(self, score: str) -> None:
        self.play.seats = [replace(seat, score=number(score)) for seat in self.play.seats]


def score_key(player: str) -> str:
    """The name of the answer that holds a player's own score."""
    return f"pile of {player}"


def follow_renames(typed: dict[str, str], new_names: dict[str, str]) -> None:
    """Put the answers that are about players under their new names."""
    scores = {old: typed.pop(score_key(old)) for old in new_names if score_key(old) in typed}
    typed |= {score_key(new_names[old]): score for old, score in scores.items()}
    for answer in typed.keys() & _LISTS_OF_PLAYERS:
        players = typed[answer].split("\n")
        typed[answer] = "\n".join(new_names.get(name, name) for name in players)


def spelt(score: int | None) -> str:
    return UNKNOWN if score is None else str(score)


def number(score: str) -> int | None:
    return int(score) if re.fullmatch("-?[0-9]{1,18}", score) else None


def seats_for(start: UntrackedGame, seated: list[str], game: str) -> list[Seat]:
    """A log may have counted heads without naming them all. A new name fills such a seat."""
    players = [name for name in dict.fromkeys([*start.players, *seated]) if name in seated]
    if game == start.game and players == start.players:
        return start.seats
    seats = [Seat(name) for name in players]
    if len(start.players) < len(start.seats):
        seats += [Seat("")] * (len(start.seats) - len(seats))
    if game != start.game or not start.seats:
        return seats
    is_shared = [mode_of(game, len(table)) == COOPERATIVE for table in (start.seats, seats)]
    if all(is_shared):
        return [replace(start.seats[0], name=seat.name, side=None) for seat in seats]
    old = {} if any(is_shared) else {seat.name: seat for seat in start.seats}
    return [old.get(seat.name, seat) for seat in seats]
