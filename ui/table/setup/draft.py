"""The draft of a game that is being set up: who is seated, and which options are chosen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from engine.errors import IllegalMove
from engine.players import names
from engine.record.roster import Roster
from engine.text.catalogue import _

from ..protocol import has_shape
from .lineup import LINEUP_SHAPE, Lineup, with_new_names

# The JSON of `SetUpDraft.to_json`, as `has_shape` reads it.
_DRAFT_SHAPE = {
    **LINEUP_SHAPE,
    "tables": {str: LINEUP_SHAPE},
    "game": str,
    "offered": [str],
    "ids": {str: str},
    "refused": {str: str},
    "options": {str: str},
    "one_off": {str: str},
    "unfolded": str,
    "last_tap": str,
    "ticket": str,
}


@dataclass
class SetUpDraft(Lineup):
    """The lineup that taps on names change, and all else that a set-up screen remembers.

    The server stores none of it. The device stores it as JSON, and sends it with each tap.
    """

    # On Play, each game's Start card has a lineup of its own: see card_lineups.py.
    card_lineups: dict[str, Lineup] = field(default_factory=dict)
    # The game whose card the draft's own seats belong to. If it is empty, all cards share them.
    selected_game: str = ""
    # The names on offer ahead of the regulars. Each keeps its place while seats change.
    offered_names: list[str] = field(default_factory=list)
    # The id behind each name on the screen, by which the draft follows a rename. It is empty for
    # someone who has not played yet.
    player_ids: dict[str, str] = field(default_factory=dict)
    # Each typed name that could not be seated, with the reason.
    refused_names: dict[str, str] = field(default_factory=dict)
    # Options that stay for the next game, and those that are for this game alone.
    options: dict[str, str] = field(default_factory=dict)
    one_off: dict[str, str] = field(default_factory=dict)
    # The name of the one section of the screen that is expanded, such as "players", if any.
    expanded_section: str = ""
    # By this, a tap that arrives twice is applied once.
    last_tap_id: str = ""
    # Random, and new at each visit to the screen. By this, Start begins one game if it is repeated.
    visit_id: str = ""

    @staticmethod
    def restore(stored: object) -> "SetUpDraft | None":
        """Rebuild the draft that a device stored.

        Returns None for anything else, such as a draft that a later release left on the device.
        """
        if not (isinstance(stored, dict) and has_shape(stored, _DRAFT_SHAPE)):
            return None
        lineup = Lineup.from_json(stored)
        stored_cards = stored.get("tables", {})
        return SetUpDraft(
            last_game_id=lineup.last_game_id,
            initial_sides=lineup.initial_sides,
            seated=lineup.seated,
            side_by_player=lineup.side_by_player,
            card_lineups={name: Lineup.from_json(card) for name, card in stored_cards.items()},
            selected_game=stored.get("game", ""),
            offered_names=stored.get("offered", []),
            player_ids=stored.get("ids", {}),
            refused_names=stored.get("refused", {}),
            options=stored.get("options", {}),
            one_off=stored.get("one_off", {}),
            expanded_section=stored.get("unfolded", ""),
            last_tap_id=stored.get("last_tap", ""),
            visit_id=stored.get("ticket", ""),
        )

    def to_json(self) -> dict[str, object]:
        """Return the draft as a device stores it, so that a reload before Start loses nothing.

        It has the lineups, the names on offer, any typed names that could not be seated, the
        options (`one_off` are for this game alone), and the ids by which a repeated tap or Start
        counts once. Devices hold drafts under these keys already, so the keys do not follow the
        fields' names.
        """
        return super().to_json() | {
            "tables": {name: lineup.to_json() for name, lineup in self.card_lineups.items()},
            "game": self.selected_game,
            "offered": list(self.offered_names),
            "ids": dict(self.player_ids),
            "refused": dict(self.refused_names),
            "options": dict(self.options),
            "one_off": dict(self.one_off),
            "unfolded": self.expanded_section,
            "last_tap": self.last_tap_id,
            "ticket": self.visit_id,
        }

    @property
    def all_names(self) -> list[str]:
        """Every name in the draft, with repeats: on a button, seated now, or seated at first.

        These are the names that must follow when a player is renamed.
        """
        found = list(self.offered_names)
        for lineup in (self, *self.card_lineups.values()):
            found += lineup.seated
            for side in lineup.initial_sides:
                found += side
        return found

    def find_renames(self, roster: Roster) -> dict[str, str]:
        """Return the new name, by the old one, of each of the draft's players who has been renamed.

        A device may hold a draft for weeks, so it notes the id behind each name.
        """
        # A draft of release 0.4.0 lists no ids, and the id of a player of that time is their name.
        player_ids = {name: name for name in self.all_names} | self.player_ids
        new_names = {}
        for old_name, player_id in player_ids.items():
            if not player_id:
                continue
            name_today = roster.player_name(player_id)
            if name_today != old_name:
                new_names[old_name] = name_today
        return new_names

    def rename_players(self, new_names: Mapping[str, str]) -> None:
        """Give players their new names, in every lineup and on the buttons that seat them."""
        super().rename_players(new_names)
        self.offered_names = with_new_names(self.offered_names, new_names)
        for lineup in self.card_lineups.values():
            lineup.rename_players(new_names)

    def seat_sides(self, sides: Sequence[Sequence[str]]) -> None:
        """Seat these players in place of the present ones, and give each name a button."""
        super().seat_sides(sides)
        self.offer_names(self.seated)

    def offer_names(self, players: Sequence[str]) -> None:
        """Give each of these players a button that seats or unseats them, unless they have one.

        New buttons go at the end, so that none moves under a finger.
        """
        self.offered_names = list(dict.fromkeys([*self.offered_names, *players]))

    def for_card(self, game_name: str) -> "SetUpDraft":
        """Return a copy of the draft with the players that this game's Start card shows.

        The draft's own seats are the ones being edited. They apply to the selected card, or to all
        if none is selected. Any other card shows its own stored lineup.
        """
        card = self.card_lineups[game_name]
        copy = replace(self, last_game_id=card.last_game_id, initial_sides=card.initial_sides)
        card_shows_my_seats = self.selected_game in ("", game_name)
        copy.copy_seats_from(self if card_shows_my_seats else card)
        return copy

    def select_card(self, game_name: str) -> None:
        """Make taps on players' names change only this game's Start card from now on.

        Each card first stores the players that it shows, so that selecting changes none of them.
        """
        for card_name, lineup in self.card_lineups.items():
            lineup.copy_seats_from(self.for_card(card_name))
        self.selected_game = game_name
        self.copy_seats_from(self.card_lineups[game_name])

    def select_card_unless_shared(self, game_name: str) -> None:
        """Select this game's Start card, so that taps on names edit it, if any card is selected.

        With no card selected, all cards share one lineup, and this leaves them so. It also does
        nothing if `game_name` is not a game's, so a caller may pass a tap's name unchecked.
        """
        if self.selected_game and game_name in self.card_lineups:
            self.select_card(game_name)

    def save_seats_to_card(self) -> None:
        """Copy the draft's own seats into the selected Start card's lineup, if one is selected.

        Taps on names edit only the draft's own seats. This is called before the draft goes back to
        the device, so that the card keeps those players when another card is selected.
        """
        if self.selected_game in self.card_lineups:
            self.card_lineups[self.selected_game].copy_seats_from(self)

    def toggle_seat(self, name: str) -> None:
        """Seat a player, or unseat one who is seated.

        If the same name was typed earlier and refused, that message is dropped.
        """
        if name in self.seated:
            self.seated.remove(name)
        else:
            self.seated.append(name)
        self.refused_names = {
            refused: reason
            for refused, reason in self.refused_names.items()
            if names.key(refused) != names.key(name)
        }

    def seat_typed_names(self, text: str, known_names: Sequence[str]) -> None:
        """Seat each name of a typed list such as "Ann, bo", in its known spelling if it has one.

        A name that cannot be seated, such as a second Ann, goes to `refused_names`.
        """
        spelling_by_key = {names.key(name): name for name in [*known_names, *self.offered_names]}
        for typed_name in names.split_list(text, spelling_by_key):
            try:
                # Cleaning it together with the seated names also refuses a repeat.
                name = names.clean_all([*self.seated, names.clean_new(typed_name)])[-1]
            except IllegalMove as refusal:
                self.refused_names[typed_name] = str(refusal)
                continue
            name = spelling_by_key.get(names.key(name), name)
            self.seated.append(name)
            self.offer_names([name])
            self._drop_refusals_answered_by(name)

    def _drop_refusals_answered_by(self, longer_name: str) -> None:
        """Drop the error about a typed name, now that a longer form of it has been seated.

        A second "Ann" is refused as a repeat. Once the player types "Ann K." instead, that error
        must go, or it would block Start.
        """
        self.refused_names = {
            refused: reason
            for refused, reason in self.refused_names.items()
            if not names.key(longer_name).startswith(f"{names.key(refused)} ")
        }

    def require_no_refused_name(self) -> None:
        """Refuse to start while a typed name has no seat, so that nobody is left out unnoticed."""
        if self.refused_names:
            raise IllegalMove(
                _("A typed name is not seated yet. Edit it or leave it out, and then start.")
            )
