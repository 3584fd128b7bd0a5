"""One game's piles or tokens."""

import altair as alt
import pandas as pd

from .. import duet
from ..journal import Journal
from ..stats.story import story
from . import shapes
from .shapes import AMBER, BLUE, GREEN, GREY, RED, VIOLET, Chart

_COLOURS = (GREEN, AMBER, BLUE, RED, VIOLET, "#2aa9b8", GREY)


def story_chart(journal: Journal, move: int) -> Chart:
    table = story(journal)
    lines = list(table["what"].unique())
    # Equal piles would hide each other, so each line is nudged by a sliver.
    nudge = table["what"].map(
        {what: (n - (len(lines) - 1) / 2) * 0.05 for n, what in enumerate(lines)}
    )
    colour = shapes.colours("what", dict(zip(lines, _COLOURS, strict=False)))
    legend = alt.Legend(orient="bottom", columns=4)
    steps = alt.Chart(table.assign(drawn=table["count"] + nudge)).mark_line(
        interpolate="step-after"
    )
    steps = steps.encode(
        x=alt.X(
            "move:Q",
            title="Move",
            axis=shapes.whole_numbers(len(journal.steps)),
            scale=alt.Scale(nice=False),
        ),
        y=alt.Y(
            "drawn:Q",
            title=None,
            axis=shapes.whole_numbers(table["count"].max()),
            scale=alt.Scale(nice=False),
        ),
        color=colour.legend(legend),
        strokeDash=alt.StrokeDash(
            "what:N", scale=alt.Scale(domain=lines), title=None, legend=legend
        ),
        tooltip=["move:Q", "what:N", "count:Q"],
    )
    here = alt.Chart(pd.DataFrame({"move": [move]})).mark_rule(color=GREY).encode(x="move:Q")
    is_duet = isinstance(journal.game, duet.Game)
    question = "Did the agents outrun the tokens?" if is_duet else "How did the piles grow?"
    return shapes.titled(steps + here, question, height=440)
