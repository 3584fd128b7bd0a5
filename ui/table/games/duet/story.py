"""A game of Duet, turn by turn."""

from collections.abc import Mapping, Sequence

from engine.duet import Game, narration
from engine.duet.story import chapters

from ...templates import render


def drawn(states: Sequence[Game], colours: Mapping[str, str]) -> str:
    if not (told := chapters(states)):
        return ""
    return render(
        "games/duet/story.html", chapters=told, game=states[-1], colours=colours, words=narration
    )
