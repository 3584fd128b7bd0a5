"""How to play Two Words: the lesson's pages, its examples, and the games that they are shown on."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.text.catalogue import _, pgettext
from engine.two_words import Game, Guessed, Missed, Skipped, pieces

from ...check import ruling
from ...game_screens import Lesson, TemplateValues
from .check import CLUE_CHECK


class ExampleQuest(NamedTuple):
    """A quest in the lesson's hand, with clues to try on it."""

    title: str
    # The first is legal. The others have a third word, a wrong letter, and a root of the quest.
    clues: list[str]


def example_hand() -> list[ExampleQuest]:
    """Return the four quests that the lesson's player holds, each with clues to try on it.

    Each is translated as one line, "title: clue, clue, …", because a translation needs titles of
    its own, with four different first letters, and clues that fit them.
    """
    lines = (
        _("Angry Birds: catapult tantrum, catapult and towers, flying catapult, bird catapult"),
        _("Tetris: colourful blocks, a colourful block, falling blocks, classic Tetris"),
        _("Bomberman: ticking charges, tick and crash, maze charges, ticking bombs"),
        _("Crazy Taxi: berserk automobile, a berserk automobile, mad automobile, berserk taxi"),
    )
    hand = []
    for line in lines:
        title, clues = line.split(": ")
        hand.append(ExampleQuest(title, clues.split(", ")))
    return hand


def cheat_code_clue() -> str:
    """Return the lesson's example of a legal clue in the variant Cheat Code.

    A setter holds only two quests there. The clue is for the first of `example_hand`, and its
    letters suit the second.
    """
    return _("feathered tantrum")


def _page_titles() -> dict[str, str]:
    """Return the title of each page of the lesson, in order, by its "page" in the address."""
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


def _page_for(game: Game) -> str:
    """Name the lesson's page that players most likely want if they open Rules from this game."""
    if game.over:
        return "end"
    if game.cheat_code:
        return "cheat_code"
    if game.goes or game.cooperative:  # That page also says how a pair's guessing differs.
        return "turn"
    return "hand"  # Nobody has had a go yet, so they are about to draw their first cards.


def _template_values(page: str, tried: Mapping[str, str], is_pair: bool) -> TemplateValues:
    """Return what lesson.html needs to draw a page of the Two Words lesson, with its example.

    `tried` has what the reader has tapped in the examples: a quest by its number, a clue for it,
    and how a go ends. `is_pair` chooses the lesson for two players.
    """
    three_players = pgettext("players in a lesson", "Ann, Bo, Cy").split(", ")
    players = three_players[:2] if is_pair else three_players[:3]
    hand = example_hand()
    quest_by_number = {str(number): quest for number, quest in enumerate(hand)}
    picked = quest_by_number.get(tried.get("quest", ""), hand[0])
    # `tried` holds each quest's tapped clue under the quest's translated title, so that a clue is
    # never shown for another quest or in another language.
    clue = tried.get(picked.title) or picked.clues[0]

    clue_ruling = None
    if page == "clue":
        other_titles = [quest.title for quest in hand if quest is not picked]
        typed = {"clue": clue, "quest": picked.title, "others": "; ".join(other_titles)}
        clue_ruling = ruling.rule_on_clue(CLUE_CHECK, typed)

    outcome = tried.get("outcome", "guessed")
    return {
        "pieces": pieces,
        "players": players,
        "hand": hand,
        "picked": picked,
        "clue": clue,
        "ruling": clue_ruling,
        "cheat_code_clue": cheat_code_clue(),
        "outcome": outcome,
        "game": _finished_game(players) if page == "end" else _game_after_one_go(players, outcome),
    }


def _game_after_one_go(players: list[str], outcome: str) -> Game:
    """Return a game of one go, on which the lesson shows how that go is scored.

    `outcome` is "missed" or "skipped". With any other, the second player guessed the first's quest.
    """
    setter, guesser = players[:2]
    game = Game.new(players)
    if outcome == "missed":
        return game.play(Missed(setter))
    if outcome == "skipped":
        return game.play(Skipped(setter))
    return game.play(Guessed(setter, guesser))


def _finished_game(players: list[str]) -> Game:
    """Play a whole game for the lesson's page about the end. Three quests in four are guessed."""
    game = Game.new(players)
    while not game.over:
        setter = game.players_with_cards[0]
        others = [player for player in players if player != setter]
        is_guessed = len(game.goes) % 4 < 3
        game = game.play(Guessed(setter, others[-1]) if is_guessed else Missed(setter))
    return game


LESSON: Lesson[Game] = Lesson(
    page_titles=_page_titles,
    page_for=_page_for,
    template_values=_template_values,
    styles=(
        "games/two_words/tracker.css",
        "games/two_words/look.css",
        "games/two_words/lesson.css",
    ),
)
