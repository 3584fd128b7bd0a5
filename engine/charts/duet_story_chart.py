"""The chart in the story of one game of Duet: the agents found, beside the pace that was needed."""

from collections.abc import Sequence

import pandas as pd

from ..duet.game import AGENTS, Turn
from ..duet.story import TurnChapter
from ..stats.duet import agents_by_token
from ..text.catalogue import _, format_number
from .phrases import join_sentences
from .races import counting_axis, describe_race, race_chart
from .theme import GREEN, GREY, Chart, add_caption


def pace_chart(chapters: Sequence[TurnChapter], turns: int) -> Chart:
    """Return a line chart of the agents found in one game, beside the even pace needed to win.

    `chapters` are the game's turns and its guesses in sudden death, and `turns` the tokens that it
    began with. The chart runs along tokens, not turns, since a bystander or an illegal clue can
    cost an extra one.
    """
    found = _("Found")
    needed = _("Needed")
    actual_pace = agents_by_token(chapters).assign(line=found)
    even_pace = pd.DataFrame({"tokens_spent": [0, turns], "agents": [0, AGENTS], "line": needed})
    agents = pd.concat([actual_pace, even_pace], ignore_index=True)
    x = counting_axis(agents, "tokens_spent", _("Tokens spent"))
    colours = {found: GREEN, needed: GREY}
    chart = race_chart(agents, x, "line", "agents", colours, dashed_name=needed)

    answer = join_sentences(
        _describe_pace(chapters),
        _("We needed {pace} agents for each token.", pace=format_number(AGENTS / turns, "0.#")),
    )
    description = describe_race(agents, "line", "agents")
    return add_caption(chart, _("Did we find agents fast enough?"), answer, description)


def _describe_pace(chapters: Sequence[TurnChapter]) -> str:
    """Answer "Did we find agents fast enough?" for one game, or return "" if no turn has ended.

    A turn is on pace if the agents found by its end are as many as an even pace would have found.
    """
    on_pace = [
        chapter.agents >= chapter.needed
        for chapter in chapters
        if isinstance(chapter.played, Turn) and chapter.played.ending is not None
    ]
    if not on_pace:
        return ""
    if all(on_pace):
        return _("Yes, on every turn.")
    if not any(on_pace):
        return _("No, we were behind from the start.")
    # The pace was mixed. Find the turn since which it has been as it was at the end.
    ended_on_pace = on_pace[-1]
    turns_unlike_the_last = [
        number for number, was_on_pace in enumerate(on_pace, 1) if was_on_pace != ended_on_pace
    ]
    turning_point = turns_unlike_the_last[-1] + 1
    if ended_on_pace:
        return _("Yes, once we had caught up on turn {number}.", number=turning_point)
    return _("Not to the end: we fell behind on turn {number}.", number=turning_point)
