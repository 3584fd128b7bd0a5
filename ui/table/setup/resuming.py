"""The unfinished games that Play offers to resume."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from engine.play.games import kind_of
from engine.play.journal import Journal, now
from engine.sheets.dates import evening_date
from engine.text.catalogue import _, format_date
from engine.who_plays import players

from ..games import screens_for_game

_LETTERS_IN_A_NARROW_BUTTON = 44


class ResumeButton(NamedTuple):
    """What the button of one unfinished game shows."""

    game_id: str
    game_name: str
    title: str
    # How far the game has got, in a few words.
    progress: str
    last_played: str
    # The players who are in the game now, each with their colour.
    colours: dict[str, str]

    @property
    def is_crowded(self) -> bool:
        """Whether the players' names are too long for a narrow button, which then hides them."""
        player_names = self.colours.keys()
        return sum(len(name) for name in player_names) > _LETTERS_IN_A_NARROW_BUTTON


def resume_buttons(home: Path, running_games: list[Journal]) -> list[ResumeButton]:
    """Return a Resume button for each unfinished game. `running_games` has the latest first.

    A game without a single tap is left out if the same players have a later one: it was a false
    start.
    """
    buttons = []
    groups_seen: list[set[str]] = []
    for journal in running_games:
        group = set(journal.game.players)
        if journal.entries or group not in groups_seen:
            buttons.append(_resume_button(home, journal))
        groups_seen.append(group)
    return buttons


def _resume_button(home: Path, journal: Journal) -> ResumeButton:
    """Gather what an unfinished game's Resume button shows. A mission's title is its city."""
    game = journal.game
    kind = kind_of(game)
    colours = players.assign_colours(home, game.players)
    present_sides = screens_for_game(game).set_up.present_sides(game)
    return ResumeButton(
        game_id=journal.id,
        game_name=kind.name,
        title=_(journal.mission) or kind.title,
        progress=kind.narration.progress(game),
        last_played=_format_last_played(journal.last_active),
        colours={name: colours[name] for side in present_sides for name in side},
    )


def _format_last_played(moment: datetime) -> str:
    """Say when a game was last played: "21:30" for this evening, or else "3 May 21:30".

    The date is the evening's, as in History, so 01:00 still belongs to the day before.
    """
    day = evening_date(moment)
    if day == evening_date(now()):
        return f"{moment:%H:%M}"
    return f"{format_date(day, 'd MMM')} {moment:%H:%M}"
