"""What is in the box: the deck, the levels, and a pair's tiers."""

from dataclasses import dataclass

from ..text.catalogue import N_

# The number of cards.
DECK = 46
# The category of each level's quests.
LEVELS = (N_("Video Games"), N_("Characters"), N_("Board Games"))
# Each player draws two cards on each level.
MOST_PLAYERS = DECK // (2 * len(LEVELS))


@dataclass(frozen=True)
class Tier:
    """A rank that a pair earns with its shared pile. Its texts are translated when shown."""

    # The smallest shared pile that earns it.
    least: int
    title: str
    # The sentence that stands under the title.
    line: str


TIERS = (
    Tier(
        0,
        N_("GAME OVER… CONTINUE?"),
        N_("Every hero loses a life or two. Shuffle up and press start."),
    ),
    Tier(4, N_("NORMAL DIFFICULTY"), N_("The credits roll, and there are secrets left to find.")),
    Tier(8, N_("RARE ACHIEVEMENT"), N_("Few pairs get this far on so few words.")),
    Tier(12, N_("100, COMPLETION"), N_("Platinum. Six quests, twelve words, and not one wasted.")),
)
FULL_PILE = TIERS[-1].least


def tier_for(pile: int) -> Tier:
    """Return the rating that a pair earns with a shared pile of so many cards."""
    return next((tier for tier in reversed(TIERS) if pile >= tier.least), TIERS[0])


def pair_wins(pile: int) -> bool:
    """Whether a pair wins with this shared pile. Ruling: any tier above GAME OVER is a win."""
    return tier_for(pile) is not TIERS[0]
