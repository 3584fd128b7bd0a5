"""How to play Duet: a made-up game, which the reader joins near its end and plays out."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from engine.duet import Clue, Game, Guess, Key, Stop, Words, narration
from engine.duet.game import AGENTS
from engine.duet.key import AGENT, ASSASSIN, BYSTANDER
from engine.duet.missions import MISSIONS, format_turns_and_mistakes
from engine.errors import IllegalMove
from engine.text.catalogue import _, pgettext

from ...check import ruling
from ...game_screens import Lesson, TemplateValues
from .check import CLUE_CHECK

_KEY = Key.deal("lesson")
_ROLES = (AGENT, BYSTANDER, ASSASSIN)
# The board's cards, sorted by their role on the first side of the key, and then on the second.
# `_board_words` lists its words in this order, and the numbers below are places in that list.
_CARDS_BY_ROLE = sorted(
    range(len(_KEY.a)), key=lambda card: (_ROLES.index(_KEY.a[card]), _ROLES.index(_KEY.b[card]))
)
CROWN = _CARDS_BY_ROLE[0]
LIGHTHOUSE = _CARDS_BY_ROLE[6]
PENGUIN = _CARDS_BY_ROLE[7]
HARBOUR = _CARDS_BY_ROLE[8]
GLACIER = _CARDS_BY_ROLE[13]
ICICLE = _CARDS_BY_ROLE[22]
# The nine cards that the reader is shown and can tap.
SMALL_BOARD = [_CARDS_BY_ROLE[place] for place in (14, 8, 13, 7, 24, 15, 22, 16, 6)]
# The agents that each turn found before the reader joins. The first side gave the first clue.
_AGENTS_OF_EARLIER_TURNS = ((0, 1), (9, 10), (2, 3), (11,), (4, 5), (12,))
# The first mission that has both kinds of token.
_EXAMPLE_MISSION = MISSIONS["Berlin"]


class GuidedMove(NamedTuple):
    """A move that the lesson asks the reader to make, and the clue that it answers."""

    # None in sudden death.
    clue: Clue | None
    move: Guess | Stop


def _board_words() -> list[str]:
    """Return the 25 words on the board of the lesson's game, row by row.

    They are translated as one list, ordered by their roles on the key, because a translation needs
    words of its own that fit its example clues.
    """
    words_by_role = _(
        "crown, mirror, tunnel, honey, rocket, circus, lighthouse, penguin, harbour, cactus, "
        "pillow, wizard, tulip, glacier, kettle, violin, ladder, acorn, saddle, velvet, biscuit, "
        "chimney, icicle, satchel, volcano"
    ).split(", ")
    word_by_card = dict(zip(_CARDS_BY_ROLE, words_by_role, strict=True))
    return [word_by_card[card] for card in sorted(word_by_card)]


def example_clues() -> list[str]:
    """Return the clues that the lesson's reader can try in the clue check.

    The first is legal. Each of the others breaks one rule: it is two words, or part of the board's
    LIGHTHOUSE, or a form of the board's LADDER.
    """
    return _("sea 2, deep sea 2, light 1, ladders 1").split(", ")


def _game_at_start() -> Game:
    """Return the lesson's game with its board laid out, before the first turn."""
    players = pgettext("players in a lesson", "Ann, Bo, Cy").split(", ")[:2]
    return Game.new(players, key=_KEY).play(Words(_board_words()))


def game_near_the_end() -> Game:
    """Return the lesson's example game after six scripted turns, for the reader to finish.

    The sides take turns. In each, the guesser finds some agents and then stops.
    """
    game = _game_at_start()
    for turn, agent_indexes in enumerate(_AGENTS_OF_EARLIER_TURNS):
        giving_side = turn % 2
        guesser = game.players[1 - giving_side]
        for index in agent_indexes:
            agent_card = _CARDS_BY_ROLE[index]
            game = game.play(Guess(guesser, agent_card))
        game = game.play(Stop(guesser))
    return game


def guided_moves(game: Game) -> list[GuidedMove]:
    """List the moves that the lesson asks its reader to make, each with the clue that it answers.

    They lead from `game_near_the_end` to a win. The last is made in sudden death, so it has no
    clue.
    """
    ann, bo = game.players
    sea_word, cold_word, bird_word = pgettext("three clues", "sea, cold, bird").split(", ")
    sea = Clue(ann, sea_word, 2)
    cold = Clue(bo, cold_word, 2)
    bird = Clue(ann, bird_word, 1)
    return [
        GuidedMove(sea, Guess(bo, HARBOUR)),
        GuidedMove(sea, Guess(bo, LIGHTHOUSE)),
        GuidedMove(sea, Stop(bo)),
        GuidedMove(cold, Guess(ann, GLACIER)),
        GuidedMove(cold, Guess(ann, PENGUIN)),
        GuidedMove(bird, Guess(bo, PENGUIN)),
        GuidedMove(None, Guess(ann, ICICLE)),
    ]


def _play_guided(game: Game, moves: Iterable[GuidedMove]) -> Game:
    """Return the lesson's game after these moves, which the lesson has led its reader through."""
    for guided in moves:
        game = game.play(guided.move)
    return game


def _page_titles() -> dict[str, str]:
    """Return the title of each page of Duet's lesson, in order, by its "page" in the address."""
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


def _page_for(game: Game) -> str:
    """Name the lesson's page that players most likely want if they open Rules from this game."""
    if game.over:
        return "end"
    if game.sudden_death:
        return "sudden_death"
    if game.mistakes < game.turns:  # The page on missions explains a limit on mistakes.
        return "missions"
    return "turn"


def _template_values(page: str, tried: Mapping[str, str], is_pair: bool) -> TemplateValues:
    """Return what lesson.html needs to draw a page of Duet's lesson: a game, and an example.

    `tried` has what the reader has tapped in each example so far. `is_pair` is unused, since Duet's
    lesson is the same for any number of players.
    """
    game = game_near_the_end() if page in ("turn", "sudden_death", "end") else _game_at_start()
    values: TemplateValues = {"narration": narration, "AGENTS": AGENTS, "game": game}
    match page:
        case "key":
            cards = (HARBOUR, LIGHTHOUSE, CROWN)
            card_by_text = {str(card): card for card in cards}
            values |= {"cards": cards, "chosen": card_by_text.get(tried.get(page, ""), HARBOUR)}
        case "clue":
            values |= _clue_example(game, tried)
        case "turn" | "sudden_death":
            values |= _guided_example(game, page, tried.get(page, ""))
        case "end":
            values["game"] = _play_guided(game, guided_moves(game))
        case "manners":
            values["clue"] = guided_moves(game)[0].clue
        case _:
            values |= {"mission": _EXAMPLE_MISSION, "format_tokens": format_turns_and_mistakes}
    return values


def _clue_example(game: Game, tried: Mapping[str, str]) -> TemplateValues:
    """Return the lesson's example of the clue check: the clue being tried, and its ruling.

    The reader taps one of a few example clues, and it is checked against the nine words that the
    lesson shows. `tried` has what the reader has tapped.
    """
    words = [game.board.label(card) for card in SMALL_BOARD]
    clues = example_clues()
    # The key is a translated text, so a clue that was tapped in another language is not found.
    storage_key = clues[0]
    clue = tried.get(storage_key) or clues[0]
    clue_ruling = ruling.rule_on_clue(CLUE_CHECK, {"clue": clue, "words": ", ".join(words)})
    return {"words": words, "clues": clues, "clue": clue, "ruling": clue_ruling}


def _guided_example(game: Game, page: str, progress: str) -> TemplateValues:
    """Return the template's values for the lesson's practice game, which the reader plays.

    The lesson asks for a fixed list of moves, one at a time. `progress` is "3" once three are made.
    It is "3,17" if the reader then tapped card 17 instead of the one asked for. That "stray" guess
    is played too, so that the page can show what it leads to. The last move is on the page
    "sudden_death", and all the others are on the page "turn".
    """
    all_moves = guided_moves(game)
    last_move = len(all_moves) - 1
    # The values of `moves_made` that belong to this page. Any other starts the page afresh.
    counts_on_page = range(last_move + 1) if page == "turn" else (last_move, last_move + 1)
    count_text, _comma, stray_card_text = progress.partition(",")
    count_by_text = {str(count): count for count in counts_on_page}
    moves_made = count_by_text.get(count_text, counts_on_page[0])
    game = _play_guided(game, all_moves[:moves_made])

    is_page_done = moves_made == counts_on_page[-1]
    next_guided = None if is_page_done else all_moves[moves_made]
    stray_move = None
    if next_guided:
        try:
            stray_guess = Guess(next_guided.move.guesser, int(stray_card_text))
            game_after_stray = game.play(stray_guess)
            stray_move = game.reveal(stray_guess)
            game = game_after_stray
        except (ValueError, IllegalMove):
            pass  # The reader has not strayed, or not to a card that can be guessed.
    return {
        "game": game,
        "cards": SMALL_BOARD,
        "step": moves_made,
        "clue": next_guided.clue if next_guided else None,
        "move": next_guided.move if next_guided else None,
        "stray": stray_move,
        "word_of_step": {
            number: game.board.label(guided.move.card).upper()
            for number, guided in enumerate(all_moves)
            if isinstance(guided.move, Guess)
        },
    }


LESSON: Lesson[Game] = Lesson(
    page_titles=_page_titles,
    page_for=_page_for,
    template_values=_template_values,
    styles=(
        "games/duet/tracker.css",
        "games/duet/board.css",
        "games/duet/look.css",
        "games/duet/lesson.css",
    ),
)
