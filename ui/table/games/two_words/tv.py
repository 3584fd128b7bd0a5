"""Two Words on the TV: what tv.html needs besides the game itself."""

from engine import two_words
from engine.play.journal import Journal
from engine.two_words import pieces

from ...game_screens import TemplateValues, Tv


def _template_values(journal: Journal) -> TemplateValues:
    """Return what Two Words' tv.html needs: the piles, biggest first, and who leads or won."""
    game = journal.game
    assert isinstance(game, two_words.Game)
    piles = game.piles
    biggest_pile = max(piles.values())
    leaders = []
    if biggest_pile > 0:  # Nobody leads before the first card is won.
        leaders = [player for player, cards in piles.items() if cards == biggest_pile]
    return {
        "pieces": pieces,
        # Equal piles stay in the order of their seats.
        "piles_in_order": sorted(piles.items(), key=lambda pile: pile[1], reverse=True),
        "biggest_pile": biggest_pile,
        "leaders": game.winners or leaders,
    }


TV = Tv(_template_values, styles=("games/two_words/look.css", "games/two_words/tv.css"))
