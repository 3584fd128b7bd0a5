"""How to play Duet: a made-up game, joined near its end and played on by the real rules."""

from collections.abc import Mapping
from contextlib import suppress
from functools import reduce

from engine.duet import Clue, Game, Guess, Key, Stop, Words, narration
from engine.duet.game import AGENTS
from engine.duet.key import AGENT, ASSASSIN, BYSTANDER
from engine.duet.missions import MISSIONS, spell_numbers
from engine.duet.moves import Move
from engine.errors import IllegalMove
from engine.text.catalogue import _, pgettext

from ...check import ruling

STYLES = tuple(f"games/duet/{name}.css" for name in ("tracker", "board", "look", "lesson"))

_KEY = Key.deal("lesson")
_RANK = (AGENT, BYSTANDER, ASSASSIN).index
# The cards in the order of `_words`: by their role on the first side, and then on the second.
_CARDS = sorted(range(len(_KEY.a)), key=lambda card: (_RANK(_KEY.a[card]), _RANK(_KEY.b[card])))
# The agents of each earlier turn, the first side's clue first.
_EARLIER = ((0, 1), (9, 10), (2, 3), (11,), (4, 5), (12,))
CROWN, LIGHTHOUSE, PENGUIN, HARBOUR, GLACIER, ICICLE = (_CARDS[n] for n in (0, 6, 7, 8, 13, 22))
SMALL_BOARD = [_CARDS[n] for n in (14, 8, 13, 7, 24, 15, 22, 16, 6)]
# Berlin's is the first bank that has both kinds of token.
_MISSION = MISSIONS["Berlin"]


def _words() -> list[str]:
    """A translation needs its own words for the clues below to fit."""
    spelt = _(
        "crown, mirror, tunnel, honey, rocket, circus, lighthouse, penguin, harbour, cactus, "
        "pillow, wizard, tulip, glacier, kettle, violin, ladder, acorn, saddle, velvet, biscuit, "
        "chimney, icicle, satchel, volcano"
    )
    return [word for _card, word in sorted(zip(_CARDS, spelt.split(", "), strict=True))]


def example_clues() -> list[str]:
    """The first is legal. The others are two words, part of a visible word, and a form of one."""
    return _("sea 2, deep sea 2, light 1, ladders 1").split(", ")


def begun() -> Game:
    players = pgettext("players in a lesson", "Ann, Bo, Cy").split(", ")[:2]
    return Game.new(players, key=_KEY).play(Words(_words()))


def near_the_end() -> Game:
    game = begun()
    for turn, agents in enumerate(_EARLIER):
        guesser = game.players[1 - turn % 2]
        moves: list[Move] = [*(Guess(guesser, _CARDS[n]) for n in agents), Stop(guesser)]
        game = reduce(Game.play, moves, game)
    return game


def script(game: Game) -> list[tuple[Clue | None, Guess | Stop]]:
    """Each guided move, with the clue that it answers. The last is made in sudden death."""
    ann, bo = game.players
    words = pgettext("three clues", "sea, cold, bird").split(", ")
    sea, cold, bird = map(Clue, (ann, bo, ann), words, (2, 2, 1))
    return [
        (sea, Guess(bo, HARBOUR)),
        (sea, Guess(bo, LIGHTHOUSE)),
        (sea, Stop(bo)),
        (cold, Guess(ann, GLACIER)),
        (cold, Guess(ann, PENGUIN)),
        (bird, Guess(bo, PENGUIN)),
        (None, Guess(ann, ICICLE)),
    ]


def pages() -> dict[str, str]:
    return {
        "aim": _("The aim"),
        "set_up": pgettext("of a game on the table", "Set-up"),
        "key": _("The key"),
        "clue": _("A legal clue"),
        "turn": _("A turn"),
        "sudden_death": _("Sudden death"),
        "end": _("Scoring"),
        "manners": _("Table manners"),
        "missions": _("Missions"),
    }


def page_for(game: Game) -> str:
    if game.over or game.sudden_death:
        return "end" if game.over else "sudden_death"
    return "missions" if game.mistakes < game.turns else "turn"


def values(page: str, tried: Mapping[str, str], is_pair: bool) -> dict[str, object]:
    game = near_the_end() if page in ("turn", "sudden_death", "end") else begun()
    shown: dict[str, object] = {"told": narration, "AGENTS": AGENTS, "game": game}
    if page == "key":
        cards = (HARBOUR, LIGHTHOUSE, CROWN)
        chosen = next((card for card in cards if tried.get(page) == str(card)), HARBOUR)
        return shown | {"cards": cards, "chosen": chosen}
    if page == "clue":
        words, clues = [game.board.label(card) for card in SMALL_BOARD], example_clues()
        clue = tried.get(clues[0]) or clues[0]
        heard = ruling.heard("duet", {"clue": clue, "words": ", ".join(words)}, None, None)
        return shown | {"words": words, "clues": clues, "clue": clue, "heard": heard}
    if page in ("turn", "sudden_death"):
        return shown | _guided(game, page, tried.get(page, ""))
    if page == "end":
        return shown | {"game": reduce(Game.play, (move for _clue, move in script(game)), game)}
    if page == "manners":
        return shown | {"clue": script(game)[0][0]}
    return shown | {"mission": _MISSION, "spell_numbers": spell_numbers}


def _guided(game: Game, page: str, tried: str) -> dict[str, object]:
    """`tried` is how many guided moves were made, and then any other card that was guessed."""
    steps = script(game)
    last = len(steps) - 1
    allowed = range(last + 1) if page == "turn" else range(last, last + 2)
    made, _comma, card = tried.partition(",")
    step = next((n for n in allowed if made == str(n)), allowed[0])
    game = reduce(Game.play, (move for _clue, move in steps[:step]), game)
    clue, move = steps[step] if step < allowed[-1] else (None, None)
    stray = None
    with suppress(ValueError, IllegalMove):
        if move:
            guess = Guess(move.guesser, int(card))
            game, stray = game.play(guess), game.reveal(guess)
    return {
        "game": game,
        "cards": SMALL_BOARD,
        "step": step,
        "clue": clue,
        "move": move,
        "stray": stray,
        "word": lambda n: game.board.label(getattr(steps[n][1], "card", 0)).upper(),
    }
