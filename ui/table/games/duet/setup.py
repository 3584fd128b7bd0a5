"""Setting up a game of Duet."""

from engine.duet import Game, Key, missions
from engine.duet.key import new_code
from engine.errors import IllegalMove
from engine.play.journal import Journal
from engine.text.catalogue import _

from ...asking import Tap
from ...setup.draft import Draft

# The standard game, then the easier ones.
TOKENS = ("9", "10", "11")
OTHER = "other"
# What the fields for other numbers hold at first.
OTHER_NUMBERS = {"turns": "9", "mistakes": "5"}


def summary(draft: Draft) -> list[str]:
    try:
        game = new(draft)
    except IllegalMove:
        return [_("For 2 players or teams") if len(draft.seated) < 2 else _("Check the options")]
    return [spell_bank(game.turns, game.mistakes), *variants(draft)]


def spell_bank(turns: int, mistakes: int) -> str:
    """The mistakes are named only if they are fewer than the turns."""
    if turns == mistakes:
        return missions.spell_turns(turns)
    return missions.spell_numbers(turns, mistakes)


def variants(draft: Draft) -> list[str]:
    labels = {"two_clues": _("Two clues in a row"), "referee": _("Tableside deals the key")}
    return [label for option, label in labels.items() if draft.options.get(option)]


def seating(draft: Draft) -> list[list[str]]:
    return draft.two_sides()


def new(draft: Draft, mission: missions.Mission | None = None) -> Game:
    turns, mistakes = (mission.turns, mission.mistakes) if mission else _chosen_numbers(draft)
    code = draft.one_off.get("key_code", "").strip() or new_code()
    return Game.new(
        draft.two_sides(),
        turns,
        mistakes,
        two_clues=bool(draft.options.get("two_clues")),
        key=Key.deal(code) if draft.options.get("referee") else None,
    )


def _chosen_numbers(draft: Draft) -> tuple[int, int | None]:
    tokens = draft.options.get("tokens", TOKENS[0])
    if tokens != OTHER:
        return int(tokens), None
    typed = OTHER_NUMBERS | draft.options
    try:
        return int(typed["turns"]), int(typed["mistakes"])
    except ValueError:
        raise IllegalMove(_("Turns and mistakes must both be whole numbers.")) from None


def present(game: Game) -> list[list[str]]:
    return [list(side) for side in game.sides]


def again(journal: Journal, wish: Tap) -> tuple[Game, str]:
    """The same sides and variants with a new key, in the city that `wish` names, if any."""
    game = journal.game
    assert isinstance(game, Game)
    mission = missions.MISSIONS.get(str(wish.get("city")))
    bank = mission or game
    key = Key.deal(new_code()) if game.key else None
    fresh = Game.new(game.sides, bank.turns, bank.mistakes, two_clues=game.two_clues, key=key)
    return fresh, mission.city if mission else journal.mission
