"""The chart of one game's story."""

from collections.abc import Mapping, Sequence

import altair as alt
import pandas as pd

from ..duet import story as duet_story
from ..duet.game import AGENTS, Turn
from ..stats.stories import agents_by_token, piles_by_quest, shared_pile_by_quest
from ..text.catalogue import _, listed, ngettext, spell_number
from ..two_words import story as two_words_story
from ..two_words.game import CARDS_A_QUEST
from .axes import whole_numbers
from .races import last_counts, race
from .theme import BLUE, GREEN, GREY, Chart, captioned


def two_words(chapters: Sequence[two_words_story.Chapter], colours: Mapping[str, str]) -> Chart:
    """Return the chart of how the piles grew. At least one chapter is a quest."""
    game = chapters[-1].after
    if game.cooperative:
        question = _("How did the pile grow?")
        piles = shared_pile_by_quest(chapters).assign(player=_("Shared pile"))
        colours = {_("Shared pile"): BLUE}
        answer = _quests_guessed(piles)
    else:
        question = _("How did the piles grow?")
        piles = piles_by_quest(chapters)
        colours = {player: colours[player] for player in piles["player"].unique()}
        answer = _who_went_ahead(piles, game.over)
    chart = race(piles, _counter("quest", _("Quests"), piles), "player", "cards", colours)
    return captioned(chart, question, answer, last_counts(piles, "player", "cards"))


def duet(chapters: Sequence[duet_story.Chapter], turns: int) -> Chart:
    """Return the chart of the agents found, beside the pace that a bank of `turns` tokens needed.

    It runs along tokens, not turns, since a bystander or an illegal clue can cost an extra one.
    """
    found = _("Found")
    needed = _("Needed")
    even_pace = pd.DataFrame({"tokens_spent": [0, turns], "agents": [0, AGENTS], "line": needed})
    agents = pd.concat([agents_by_token(chapters).assign(line=found), even_pace], ignore_index=True)
    x = _counter("tokens_spent", _("Tokens spent"), agents)
    chart = race(agents, x, "line", "agents", {found: GREEN, needed: GREY}, dashed=needed)
    pace = _("We needed {pace} agents for each token.", pace=spell_number(AGENTS / turns, "0.#"))
    answer = f"{_whether_on_pace(chapters)} {pace}".strip()
    description = last_counts(agents, "line", "agents")
    return captioned(chart, _("Did we find agents fast enough?"), answer, description)


def _counter(column: str, title: str, rows: pd.DataFrame) -> alt.X:
    axis = whole_numbers(int(rows[column].max()), grid=False)
    return alt.X(f"{column}:Q", title=title, scale=alt.Scale(nice=False), axis=axis)


def _quests_guessed(pile: pd.DataFrame) -> str:
    last = pile.iloc[-1]
    return ngettext(
        "We guessed {guessed} of {n} quest.",
        "We guessed {guessed} of {n} quests.",
        last["quest"],
        guessed=last["cards"] // CARDS_A_QUEST,
    )


def _who_went_ahead(piles: pd.DataFrame, is_over: bool) -> str:
    biggest = piles.groupby("quest")["cards"].transform("max")
    leaders = piles[piles["cards"] == biggest].groupby("quest")["player"].agg(list).tolist()
    cards = int(piles["cards"].max())
    if not cards:
        return _("Nobody guessed a quest.")
    if len(leaders[-1]) > 1:
        return ngettext(
            "{names} are level at the top, with {n} card each.",
            "{names} are level at the top, with {n} cards each.",
            cards,
            names=listed(leaders[-1]),
        )
    name = leaders[-1][0]
    last_quest_behind = max(quest for quest, ahead in enumerate(leaders) if ahead != [name])
    quest = last_quest_behind + 1
    if not is_over:
        return _("{name} has been ahead since quest {number}.", name=name, number=quest)
    if quest == len(leaders) - 1:
        return _("{name} went ahead on the very last quest.", name=name)
    return _("{name} went ahead for good on quest {number}.", name=name, number=quest)


def _whether_on_pace(chapters: Sequence[duet_story.Chapter]) -> str:
    """Judge by the turns that have ended. With none, return an empty text."""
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
    last_change = max(n for n in range(1, len(on_pace)) if on_pace[n] != on_pace[n - 1])
    if on_pace[-1]:
        return _("Yes, once we had caught up on turn {number}.", number=last_change + 1)
    return _("Not to the end: we fell behind on turn {number}.", number=last_change + 1)
