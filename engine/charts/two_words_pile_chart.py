"""The shared pile of Two Words for two, through time, over the coloured bands of its tiers."""

import altair as alt
import pandas as pd

from ..stats.trends import Halves, compare_halves
from ..stats.two_words import mean_scores, shared_piles
from ..text.catalogue import _, format_number, ngettext
from ..two_words.pieces import FULL_PILE, TIERS
from . import over_time
from .axes import AT_THE_LEFT, TO_THE_RIGHT
from .chart_data import row_tuples
from .phrases import join_sentences
from .theme import AMBER, BLUE, GREEN, RED, VIOLET, Chart, add_caption, sentence_chart

# What `pile_chart` reads of the history, besides the columns that every game has.
COLUMNS_READ = ("levels",)
# The lowest tier first.
_TIER_COLOURS = (RED, GREEN, AMBER, VIOLET)


def pile_chart(question: str, history: pd.DataFrame) -> Chart | None:
    """Return the shared pile's chart, whose caption answers a `question` like "Is it growing?".

    Return None if no game for two has a score. With a single period, the chart is only a sentence.
    """
    piles = shared_piles(history)
    if piles.empty:
        return None
    scores = over_time.summarise_into_points(piles, mean_scores)
    if len(scores) == 1 or len(piles) < over_time.GAMES_FOR_A_VERDICT:
        so_far = _describe_pile(piles["score"].mean(), len(piles))
        answer = join_sentences(so_far, _("It is too soon to tell."))
    else:
        halves = compare_halves(piles["score"])
        answer = over_time.give_verdict(halves, _describe_piles_by_half(halves))
    if len(scores) == 1:
        return sentence_chart(question, answer, scores)

    points = over_time.lay_out_points(scores, "score")
    points["figure"] = [_format_pile(score) for score in scores["score"]]
    points["phrase"] = [_describe_pile(row.score, row.games) for row in row_tuples(scores)]
    # An imported log may hold any pile, so the scale is clamped.
    scale = alt.Scale(domain=[-0.5, FULL_PILE + 1], nice=False, zero=False, clamp=True)
    axis = alt.Axis(values=[tier.least for tier in TIERS], grid=False)
    y = alt.Y("score:Q", title=None, scale=scale, axis=axis)
    chart = over_time.line_chart(scores, points, y, BLUE, background=[_tier_bands()])
    return add_caption(chart, question, answer, over_time.describe_line(points))


def _tier_bands() -> alt.Chart:
    """Return the layer that tints each tier's range of piles, and names the tiers in a legend."""
    # `least` is the smallest pile that earns a tier. A band begins half a card below it, so that a
    # point lies inside its band and not on the border.
    names = [_(tier.title) + f" ({tier.least}+)" for tier in TIERS]
    floors = [tier.least - 0.5 for tier in TIERS]
    ceilings = [*floors[1:], FULL_PILE + 1]
    bands = pd.DataFrame({"tier": names, "score": floors, "up_to": ceilings})
    top_tier_first = alt.Scale(domain=names[::-1], range=_TIER_COLOURS[::-1])
    colour = alt.Color("tier:N", title=None, scale=top_tier_first, legend=alt.Legend(columns=1))
    band: alt.Chart = alt.Chart(bands).mark_rect(opacity=0.28)
    return band.encode(alt.Y2("up_to"), colour, AT_THE_LEFT, TO_THE_RIGHT)


def _describe_piles_by_half(halves: Halves) -> str:
    """Return a pair's mean pile in the earlier and the later games, as evidence of a trend."""
    return ngettext(
        "the pile averaged {first} in the first {n} game, and {later} in the last {n}",
        "the pile averaged {first} in the first {n} games, and {later} in the last {n}",
        halves.games_in_a_half,
        first=_format_pile(halves.first_total / halves.games_in_a_half),
        later=_format_pile(halves.last_total / halves.games_in_a_half),
    )


def _describe_pile(mean_pile: float, games: int) -> str:
    """Return a sentence on the pile of one game, or on the mean pile of several."""
    if games == 1:
        return _("A shared pile of {pile}.", pile=_format_pile(mean_pile))
    return ngettext(
        "A pile of {pile} on average, in {n} game.",
        "A pile of {pile} on average, in {n} games.",
        games,
        pile=_format_pile(mean_pile),
    )


def _format_pile(cards: float) -> str:
    """Return a number of cards with a decimal only where it needs one: "8" or "4.7"."""
    return format_number(cards, "0.#")
