"""The chart in the story of one game of Two Words: how the piles grew, quest by quest."""

from collections.abc import Mapping, Sequence

import pandas as pd

from ..stats.two_words import piles_by_quest, shared_pile_by_quest
from ..text.catalogue import _, format_list, ngettext
from ..two_words.game import CARDS_A_QUEST
from ..two_words.story import GoChapter
from .races import counting_axis, describe_race, race_chart
from .theme import BLUE, Chart, add_caption


def piles_chart(chapters: Sequence[GoChapter], colours: Mapping[str, str]) -> Chart:
    """Return a line chart of how each pile, or a pair's shared pile, grew during one game.

    `chapters` are the game's goes, arrivals and departures, in order. At least one is a go.
    """
    game = chapters[-1].after
    if game.cooperative:
        question = _("How did the pile grow?")
        piles = shared_pile_by_quest(chapters).assign(player=_("Shared pile"))
        line_colours = {_("Shared pile"): BLUE}
        answer = _describe_quests_guessed(piles)
    else:
        question = _("How did the piles grow?")
        piles = piles_by_quest(chapters)
        line_colours = {player: colours[player] for player in piles["player"].unique()}
        answer = _describe_who_went_ahead(piles, game.over)
    x = counting_axis(piles, "quest", _("Quests"))
    chart = race_chart(piles, x, "player", "cards", line_colours)
    return add_caption(chart, question, answer, describe_race(piles, "player", "cards"))


def _describe_quests_guessed(shared_pile: pd.DataFrame) -> str:
    """Return a sentence on how many quests a pair guessed in one game of Two Words.

    `shared_pile` has their `cards` after each `quest`. Every guessed quest adds the same number of
    cards, so the final pile gives the count.
    """
    final = shared_pile.iloc[-1]
    return ngettext(
        "We guessed {guessed} of {n} quest.",
        "We guessed {guessed} of {n} quests.",
        final["quest"],
        guessed=final["cards"] // CARDS_A_QUEST,
    )


def _describe_who_went_ahead(piles: pd.DataFrame, is_over: bool) -> str:
    """Return a sentence on who has the biggest pile, and since which quest they have led alone."""
    most_cards = int(piles["cards"].max())
    if not most_cards:
        return _("Nobody guessed a quest.")
    is_leading = piles["cards"] == piles.groupby("quest")["cards"].transform("max")
    # The leaders after quest 0, which is the start, after quest 1, and so on.
    leaders_by_quest = piles[is_leading].groupby("quest")["player"].agg(list).tolist()
    final_leaders = leaders_by_quest[-1]
    if len(final_leaders) > 1:
        return ngettext(
            "{names} are level at the top, with {n} card each.",
            "{names} are level at the top, with {n} cards each.",
            most_cards,
            names=format_list(final_leaders),
        )

    leader = final_leaders[0]
    last_quest_not_ahead = max(
        quest for quest, leaders in enumerate(leaders_by_quest) if leaders != [leader]
    )
    ahead_since = last_quest_not_ahead + 1
    if not is_over:
        return _("{name} has been ahead since quest {number}.", name=leader, number=ahead_since)
    if ahead_since == len(leaders_by_quest) - 1:
        return _("{name} went ahead on the very last quest.", name=leader)
    return _("{name} went ahead for good on quest {number}.", name=leader, number=ahead_since)
