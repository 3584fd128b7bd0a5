"""How to play Two Words: its examples, and the games that they are shown on."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.text.catalogue import _, pgettext
from engine.two_words import Game, Guessed, Missed, Skipped, pieces

from ...check import ruling

STYLES = tuple(f"games/two_words/{name}.css" for name in ("tracker", "look", "lesson"))


@dataclass(frozen=True)
class Quest:
    title: str
    # The first is legal. The others have a third word, a wrong letter, and a root of the quest.
    clues: list[str]


def hand() -> list[Quest]:
    """A translation needs titles of its own, with four different first letters."""
    spelt = (
        _("Angry Birds: catapult tantrum, catapult and towers, flying catapult, bird catapult"),
        _("Tetris: colourful blocks, a colourful block, falling blocks, classic Tetris"),
        _("Bomberman: ticking charges, tick and crash, maze charges, ticking bombs"),
        _("Crazy Taxi: berserk automobile, a berserk automobile, mad automobile, berserk taxi"),
    )
    return [Quest(title, clues.split(", ")) for title, clues in (s.split(": ") for s in spelt)]


def cheat_code_clue() -> str:
    """For the first quest of the hand, beside the second alone."""
    return _("feathered tantrum")


def pages() -> dict[str, str]:
    return {
        "aim": _("The aim"),
        "set_up": pgettext("of a game on the table", "Set-up"),
        "hand": _("Your hand"),
        "clue": _("A legal clue"),
        "turn": _("A turn"),
        "cards": _("Scoring"),
        "end": _("The end"),
        "manners": _("Table manners"),
        "cheat_code": _("Cheat Code"),
    }


def page_for(game: Game) -> str:
    if game.over:
        return "end"
    return "cheat_code" if game.cheat_code else "turn" if game.goes or game.cooperative else "hand"


def values(page: str, tried: Mapping[str, str], is_pair: bool) -> dict[str, object]:
    players = pgettext("players in a lesson", "Ann, Bo, Cy").split(", ")[: 2 if is_pair else 3]
    quests = hand()
    picked = next((q for n, q in enumerate(quests) if tried.get("quest") == str(n)), quests[0])
    others = [quest.title for quest in quests if quest is not picked]
    # A clue belongs to its quest, and so to its language.
    clue = tried.get(picked.title) or picked.clues[0]
    typed = {"clue": clue, "quest": picked.title, "others": "; ".join(others)}
    outcome = tried.get("outcome", "guessed")
    return {
        "pieces": pieces,
        "players": players,
        "hand": quests,
        "picked": picked,
        "clue": clue,
        "heard": ruling.heard("two_words", typed, None, None) if page == "clue" else None,
        "cheat_code_clue": cheat_code_clue(),
        "outcome": outcome,
        "game": _to_the_end(players) if page == "end" else _one_go(players, outcome),
    }


def _one_go(players: list[str], outcome: str) -> Game:
    setter, guesser = players[:2]
    failures: dict[str, Missed | Skipped] = {"missed": Missed(setter), "skipped": Skipped(setter)}
    return Game.new(players).play(failures.get(outcome) or Guessed(setter, guesser))


def _to_the_end(players: list[str]) -> Game:
    game = Game.new(players)
    while not game.over:
        setter, is_guessed = game.holders[0], len(game.goes) % 4 < 3
        guesser = next(player for player in reversed(players) if player != setter)
        game = game.play(Guessed(setter, guesser) if is_guessed else Missed(setter))
    return game
