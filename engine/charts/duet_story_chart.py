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
    """Return the chart of the agents found, beside the pace that a bank of `turns` tokens needed.

    It runs along tokens, not turns, since a bystander or an illegal clue can cost an extra one.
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
    """Return a sentence on whether the turns kept up the needed pace, or "" if none has ended."""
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
    ended_on_pace = on_pace[-1]
    last_unlike_the_end = max(turn for turn, was in enumerate(on_pace, 1) if was != ended_on_pace)
    turning_point = last_unlike_the_end + 1
    if ended_on_pace:
        return _("Yes, once we had caught up on turn {number}.", number=turning_point)
    return _("Not to the end: we fell behind on turn {number}.", number=turning_point)
