"""Two Words' Start card, and how a game of it begins."""

from engine.errors import IllegalMove
from engine.play.journal import Journal
from engine.text.catalogue import _, ngettext
from engine.two_words import Game, pieces

from ...game_screens import SetUp
from ...protocol import Host, Tap
from ...setup import starting
from ...setup.draft import SetUpDraft


def _new_game(draft: SetUpDraft) -> Game:
    """Make a game for the seated players. Raises IllegalMove if they are too few or too many."""
    return Game.new(draft.seated, cheat_code=bool(draft.options.get("cheat_code")))


def _summarise(draft: SetUpDraft) -> list[str]:
    """Return the phrases on Two Words' Start card, such as ["3 players compete", "Cheat Code"].

    If the seated players cannot play, the card says how many the game needs.
    """
    try:
        game = _new_game(draft)
    except IllegalMove:
        return [_("For 2 to {most} players", most=pieces.MOST_PLAYERS)]
    if game.cooperative:
        phrases = [_("Two players cooperate")]
    else:
        phrases = [ngettext("{n} player competes", "{n} players compete", len(game.players))]
    if game.cheat_code:
        phrases.append(_("Cheat Code"))
    return phrases


def _play_again(host: Host, finished: Journal, tap: Tap) -> str:
    """Start a game like a finished one, for those who had not left it. Returns its address."""
    game = finished.game
    assert isinstance(game, Game)
    return starting.start_after(host, Game.new(game.present, game.cheat_code), finished)


SET_UP: SetUp[Game] = SetUp(
    new_game=_new_game,
    summarise=_summarise,
    play_again=_play_again,
    present_sides=lambda game: [list(game.present)],
    has_options=True,
)
