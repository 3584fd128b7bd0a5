"""Who is good at Two Words, and at what."""

import altair as alt
import pandas as pd

from .. import stats
from ..phrases import count
from ..two_words.pieces import FULL_PILE, LEVELS, TIERS
from . import shapes
from .shapes import AMBER, BLUE, GREEN, GREY, RED, VIOLET, Chart

_TIER_COLOURS = dict(zip((tier.title for tier in TIERS), (RED, GREEN, AMBER, VIOLET), strict=True))


def two_words(history: pd.DataFrame) -> list[Chart]:
    return shapes.drawn(
        (_standings, stats.standings(history)),
        (_points, stats.points(history)),
        (_levels, stats.level_strength(history)),
        (_who_guesses_whom, stats.who_guesses_whom(history)),
        (_cooperative, stats.cooperative_scores(history)),
        (_tiers, stats.tiers(history)),
    )


def _standings(table: pd.DataFrame) -> Chart:
    table, cut = shapes.busiest(table, "player")
    parts = table.assign(
        label=shapes.with_games(table, "player"),
        Alone=table["wins"] - table["shared_wins"],
        Shared=table["shared_wins"],
    ).melt(["label", "games"], ["Alone", "Shared"], "win", "times")
    chart = (
        alt.Chart(parts.assign(rate=parts["times"] / parts["games"]))
        .mark_bar()
        .encode(
            x=alt.X("rate:Q", title="Won", axis=alt.Axis(format="%")),
            y=shapes.name_axis("label"),
            color=shapes.colours("win", {"Alone": BLUE, "Shared": AMBER}),
            tooltip=["win:N", "times:Q", "games:Q"],
        )
    )
    return shapes.titled(
        chart, "Who wins most often?", f"Three or more players.{cut}", shapes.per_row()
    )


def _points(table: pd.DataFrame) -> Chart:
    table, cut = shapes.busiest(table, "player")
    table = table.assign(total=table["setting"] + table["guessing"])
    table = table.sort_values("total", ascending=False)
    parts = table.assign(label=shapes.with_games(table, "player"))
    parts = parts.rename(columns={"setting": "Setting", "guessing": "Guessing"})
    parts = parts.melt("label", ["Setting", "Guessing"], "source", "cards")
    chart = (
        alt.Chart(parts)
        .mark_bar()
        .encode(
            x=alt.X("cards:Q", title="Cards a game"),
            y=shapes.name_axis("label"),
            color=shapes.colours("source", {"Guessing": BLUE, "Setting": AMBER}),
            tooltip=["source:N", alt.Tooltip("cards:Q", format=".2f")],
        )
    )
    question = "Do points come from setting or guessing?"
    return shapes.titled(chart, question, f"Games tracked here.{cut}", shapes.per_row())


def _levels(table: pd.DataFrame) -> Chart:
    table, cut = shapes.busiest(table, "player")
    across = alt.X(
        "level:N", sort=list(LEVELS), title=None, axis=alt.Axis(labelAngle=0, labelOverlap=False)
    )
    table = table.assign(label=shapes.with_games(table, "player"))
    chart = shapes.heat_map(table, across, shapes.name_axis("label"), "cards", ".1f")
    return shapes.titled(
        chart, "Who is strong on which level?", f"Cards a game.{cut}", shapes.per_row()
    )


def _who_guesses_whom(table: pd.DataFrame) -> Chart:
    table, cut = shapes.busiest(table, "setter")
    table = table[table["guesser"].isin(table["setter"])]
    axis = alt.Axis(labelAngle=-40, labelOverlap=False, labelLimit=90)
    across, down = alt.X("guesser:N", title="Guesser", axis=axis), shapes.name_axis("setter")
    chart = shapes.heat_map(table, across, down, "share", ".0%")
    fewest, most = table["games"].min(), table["games"].max()
    rests_on = count(most, "game") if fewest == most else f"{fewest:,} to {most:,} games"
    note = f"Share of each row's quests; {rests_on} together.{cut}"
    return shapes.titled(chart, "Who guesses whose clues?", note, shapes.per_row())


def _cooperative(table: pd.DataFrame) -> Chart:
    floors = [tier.least - 0.5 for tier in TIERS]
    bands = pd.DataFrame(
        {"tier": list(_TIER_COLOURS), "low": floors, "high": [*floors[1:], FULL_PILE + 1]}
    )
    scale = alt.Scale(domain=[-0.5, FULL_PILE + 1], nice=False)
    axis = alt.Axis(values=[tier.least for tier in TIERS], format="d", grid=False)
    band = alt.Chart(bands).encode(y=alt.Y("high:Q", scale=scale, axis=axis, title="Shared pile"))
    colour = shapes.colours("tier", _TIER_COLOURS).legend(None)
    names = band.mark_text(align="left", baseline="top", x=4, dy=3, color=GREY, fontSize=11)
    pile = alt.Y("score:Q", scale=scale, axis=axis, title="Shared pile")
    chart = alt.layer(
        band.mark_rect(opacity=0.14).encode(y2="low:Q", color=colour),
        names.encode(text="tier:N"),
        shapes.trend(table, pile, alt.Tooltip("score:Q", format=".1f"), BLUE),
    )
    note = f"Two players, {count(table['games'].sum(), 'game')}"
    return shapes.titled(chart, "Is the shared pile growing?", note, 400)


def _tiers(table: pd.DataFrame) -> Chart:
    colour = shapes.colours("tier", _TIER_COLOURS).legend(None)
    return shapes.count_bars(table, "tier", "Which tiers do pairs reach?", colour)
