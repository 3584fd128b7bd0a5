"""What Two Words' TV needs beside its game."""

from engine import two_words
from engine.play.journal import Journal
from engine.two_words import pieces

STYLES = ("games/two_words/look.css", "games/two_words/tv.css")


def values(journal: Journal) -> dict[str, object]:
    game = journal.game
    assert isinstance(game, two_words.Game)
    piles = game.piles
    biggest = max(piles.values())
    # Nobody leads before the first card is won.
    leaders = [player for player in piles if piles[player] == biggest > 0]
    return {
        "pieces": pieces,
        # Equal piles stay in the order of their seats.
        "piles_in_order": sorted(piles.items(), key=lambda pile: -pile[1]),
        "biggest_pile": biggest,
        "leaders": game.winners or leaders,
    }
