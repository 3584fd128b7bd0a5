"""How a game plugs its screens in: it builds one `GameScreens`, which games/__init__.py lists.

The least that a game needs is a folder games/NAME/ with

    screens.py     its GameScreens, with a `SetUp`, a `Tracker` and `fill_result_form`
    face.svg       the picture on its Start card
    tracker.html   its screen during play, which extends tracker/screen.html

Everything else is optional, and the shared screens leave out what a game lacks. Each field below
names the templates that it needs in that folder. Four more templates are included if they exist:

    card_row.html      a row of the Start card, under Start
    card_buttons.html  more buttons at the foot of the Start card
    sides.html         the choice of sides, in the form for a result
    check_away.html    the clue check's buttons while no ruling can be fetched

games/two_words/screens.py is a short example.

The values are named tuples because every launch defines them. Measured: a named tuple's class takes
0.07 ms to define, and a frozen dataclass 0.5 ms.
"""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from engine.play.journal import Action, Journal
from engine.rules.states import GameState

from .check.ruling import ClueCheck
from .protocol import Host, Screen, Tap
from .setup.draft import SetUpDraft

if TYPE_CHECKING:
    from .editing.result_form import ResultForm
    from .history.story import Story

# One game's own class of state, such as duet.Game.
GameT = TypeVar("GameT", bound=GameState)
# The variables that a template is rendered with.
TemplateValues = dict[str, object]
# Players' names, in a list for each side. A game without sides has a single list.
Sides = list[list[str]]


class SetUp(NamedTuple, Generic[GameT]):
    """A game's Start card on Play, and how a game of it begins."""

    # Makes the game that Start begins. Raises IllegalMove if the players or options allow none.
    new_game: Callable[[SetUpDraft], GameT]
    # Says what Start would begin, in a few short phrases: ["3 players compete", "Cheat Code"].
    summarise: Callable[[SetUpDraft], list[str]]
    # Starts the game that follows a finished one, for Play again. Returns its address.
    play_again: Callable[[Host, Journal, Tap], str]
    # Splits the seated players into the sides that Start would give them.
    seated_sides: Callable[[SetUpDraft], Sides] = lambda draft: [draft.seated]
    # Lists the players who are in a game now, without any who have left it.
    present_sides: Callable[[GameT], Sides] = lambda game: [list(game.players)]
    # Whether the card has an Options button, which unfolds options.html.
    has_options: bool = False
    # Gives the card's templates their `game_values`. The journals are the unfinished games'.
    card_values: Callable[[Path, Sequence[Journal], SetUpDraft], TemplateValues] = (
        lambda home, running_games, draft: {}
    )
    # The card's other ways to start a game, by their tap's "do". Each is given the tap's "value",
    # and returns the address of the game.
    other_starts: Mapping[str, Callable[[Host, SetUpDraft, str], str]] = {}
    styles: tuple[str, ...] = ()


class Tracker(NamedTuple, Generic[GameT]):
    """A game's screen during play, tracker.html, and what its buttons mean."""

    # Turns a tap into a move. A LookupError or a TypeError means that the tap is malformed.
    parse_tap: Callable[[Tap, GameT], Action]
    # Gives the seat or side that the next tap is about, such as who gives the clue, or None if the
    # players have yet to say. The client sends it back in each tap, as "choice".
    current_choice: Callable[[GameT], int | None] = lambda game: None
    # Gives what tracker.html needs besides the values of tracker/drawing.py. The path is the home.
    template_values: Callable[[Journal, Path], TemplateValues] = lambda journal, home: {}
    # Draws the first HTML of each panel besides the clue check, by the name of the panel's screen.
    panels: Mapping[str, Callable[[Journal, Host], str]] = {}
    styles: tuple[str, ...] = ()
    # For a phone on its side. They come last in the cascade, after tracker/sideways.css.
    sideways_styles: tuple[str, ...] = ()


class Lesson(NamedTuple, Generic[GameT]):
    """A game's pages under Rules: lesson.html teaches it, and questions.html has the full rules."""

    # Gives the titles of the lesson's pages, in order, by their names in the address.
    page_titles: Callable[[], dict[str, str]]
    # Names the page that explains the present moment of a game.
    page_for: Callable[[GameT], str]
    # Gives the templates' values. It is given the page's name, what the reader has tried in the
    # lesson's examples, and whether the lesson is for two players.
    template_values: Callable[[str, Mapping[str, str], bool], TemplateValues]
    styles: tuple[str, ...] = ()


class Tv(NamedTuple):
    """A game's screen on the TV, tv.html, which extends tv/game.html."""

    # Gives what tv.html needs besides the values of tv/screens.py.
    template_values: Callable[[Journal], TemplateValues]
    styles: tuple[str, ...] = ()


class GameScreens(NamedTuple, Generic[GameT]):
    """All that the shared screens know about one game."""

    # The name of the game's `GameKind` in the engine, and of its folder in games/.
    game_name: str
    set_up: SetUp[GameT]
    tracker: Tracker[GameT]
    # Asks for the result of a game that is entered or corrected by hand.
    fill_result_form: Callable[["ResultForm"], None]
    clue_check: ClueCheck | None = None
    lesson: Lesson[GameT] | None = None
    # Without it, the TV shows the game's title and a line about its progress, and then its result.
    tv: Tv | None = None
    # Draws a game move by move, for History. It is called only if moves were recorded.
    draw_story: Callable[["Story"], str] | None = None
    story_styles: tuple[str, ...] = ()
    # Whether poster.html and poster.css draw the game's panel on an evening's poster.
    has_poster_panel: bool = False
    # Whether clue_card.html and clue_card.css draw its clues in the clue book.
    has_clue_card: bool = False
    # The screens that only this game has, such as Duet's campaign map, by name.
    extra_screens: Mapping[str, Screen] = {}
