"""The charts of History's Two Words section: who wins, and who is good at what."""

from collections import defaultdict
from typing import NamedTuple

import pandas as pd

from .. import stats
from ..evenings.careers import ENOUGH_GAMES
from ..stats.grouping import sort_best_first
from ..text.catalogue import _, format_list, format_number
from ..two_words.pieces import LEVELS
from .chart_data import Colouring, add_rate_labels, keep_busiest, row_tuples
from .comparisons import (
    BarSegment,
    bar_chart,
    describe_bars,
    describe_grid,
    player_grid,
    stacked_bar_chart,
)
from .phrases import describe_wins, explain_ranking, format_percent, join_sentences
from .theme import AMBER, BLUE, GREY, Chart, add_caption, sentence_chart
from .two_words_pile_chart import pile_chart


class _BestGuessers(NamedTuple):
    """The players who guess the largest share of one setter's quests."""

    setter: str
    # Several if they tie, and none if nobody has guessed a quest of this setter's.
    guessers: list[str]
    share: float
    has_enough_games: bool


def build_charts(history: pd.DataFrame, colouring: Colouring) -> list[Chart]:
    """Return Two Words' charts, leaving out any for which the history has no data."""
    charts = [
        _standings_chart(history, colouring),
        _points_chart(history),
        _levels_chart(history, colouring),
        _guessers_chart(history, colouring),
        pile_chart(_("Is the shared pile growing?"), history),
    ]
    return [chart for chart in charts if chart is not None]


def _standings_chart(history: pd.DataFrame, colouring: Colouring) -> Chart | None:
    """Return a bar for each player's win rate, or None if no competitive game has a result.

    A single player, or a single win, makes a sentence instead.
    """
    standings = stats.standings(history)
    if standings.empty:
        return None
    question = _("Who wins most often?")
    if len(standings) == 1:
        [only] = row_tuples(standings)
        answer = join_sentences(
            _("{name} is the only player named in these games.", name=only.player),
            describe_wins(only.wins, only.games),
        )
        return sentence_chart(question, answer, standings)
    if standings["wins"].sum() == 1:
        winner = standings["player"][standings["wins"] == 1].iloc[0]
        answer = _("{name} has the only win so far.", name=winner)
        return sentence_chart(question, answer, standings)

    standings, cut_note = keep_busiest(standings, "player")
    standings = add_rate_labels(standings)
    colours = colouring(standings["player"])
    bar_colours = [colours[player] for player in standings["player"]]
    chart = bar_chart(standings, "player", "win_rate", bar_colours, full=1)
    note = join_sentences(
        _("These are the games with three or more players."),
        _("A shared win counts as a win.") if standings["shared_wins"].any() else "",
        explain_ranking(standings["win_rate"]),
        cut_note,
    )
    return add_caption(chart, question, note, describe_bars(standings, "player"))


def _points_chart(history: pd.DataFrame) -> Chart | None:
    """Return a bar for each player's mean cards per game, split into guessing and setting.

    Return None if no competitive game was tracked.
    """
    points = stats.points(history)
    if points.empty:
        return None
    points, cut_note = keep_busiest(points, "player")
    # Rounded first, so that the printed parts add up to the printed whole.
    points = points.round(1)
    points["cards"] = (points["guessing"] + points["setting"]).round(1)
    points = sort_best_first(points, "cards")
    rows = row_tuples(points)
    points = points.assign(
        figure=[_format_cards(row.cards) for row in rows],
        detail=[f"{_format_cards(row.guessing)} + {_format_cards(row.setting)}" for row in rows],
    )
    parts = [
        BarSegment("guessing", _("By guessing"), BLUE),
        BarSegment("setting", _("By setting"), AMBER),
    ]
    best = rows[0]
    example = _(
        "{name} takes {cards} cards a game: {guessing} by guessing and {setting} by setting.",
        name=best.player,
        cards=_format_cards(best.cards),
        guessing=_format_cards(best.guessing),
        setting=_format_cards(best.setting),
    )
    return add_caption(
        stacked_bar_chart(points, "player", parts),
        _("Do points come from setting or guessing?"),
        join_sentences(example, explain_ranking(points["cards"]), cut_note),
        describe_bars(points, "player"),
    )


def _levels_chart(history: pd.DataFrame, colouring: Colouring) -> Chart | None:
    """Return a grid of each player's mean cards per game on each level of Two Words.

    Players with only a game or two come last. Return None if no competitive game was tracked.
    """
    strength = stats.level_strength(history)
    if strength.empty:
        return None
    strength, cut_note = keep_busiest(strength, "player")
    has_few_games = strength.groupby("player")["games"].transform("max") < ENOUGH_GAMES
    strength = pd.concat([strength[~has_few_games], strength[has_few_games]], ignore_index=True)
    strength = strength.assign(
        level=[_(level) for level in strength["level"]],
        figure=[_format_cards(cards) for cards in strength["cards"]],
    )
    best = row_tuples(sort_best_first(strength, "cards"))[0]
    example = _(
        "{name} takes {cards} cards a game on {level}.",
        name=best.player,
        cards=best.figure,
        level=best.level,
    )
    headings = [_(level) for level in LEVELS]
    return add_caption(
        player_grid(strength, "level", headings, "cards", colouring(strength["player"])),
        _("Who is strong on which level?"),
        join_sentences(example, cut_note),
        describe_grid(strength, "level"),
    )


def _format_cards(cards: float) -> str:
    """Return a mean number of cards with one decimal, such as "3.0"."""
    return format_number(cards, "0.0")


def _guessers_chart(history: pd.DataFrame, colouring: Colouring) -> Chart | None:
    """Return a bar for each setter: the share of their quests that their best guesser gets.

    A bar has that guesser's colour, or is grey if there is no single best guesser. Return None if
    no competitive game was tracked.
    """
    shares = stats.who_guesses_whom(history)
    if shares.empty:
        return None
    shares, cut_note = keep_busiest(shares, "setter")
    ranking = _rank_best_guessers(shares)
    rows = pd.DataFrame(
        {
            "setter": [best.setter for best in ranking],
            "guessers": [format_list(best.guessers) for best in ranking],
            "share": [best.share for best in ranking],
            "label": [_label_best_guessers(best) for best in ranking],
            "figure": [format_percent(best.share) for best in ranking],
        }
    )
    colours = colouring([*shares["setter"], *shares["guesser"]])
    bar_colours = [
        colours[best.guessers[0]] if len(best.guessers) == 1 else GREY for best in ranking
    ]
    example = _describe_best_guesser(ranking[0])
    return add_caption(
        bar_chart(rows, "label", "share", bar_colours, full=1),
        _("Who guesses whose clues?"),
        join_sentences(example, explain_ranking(rows["share"]), cut_note),
        describe_bars(rows, "label"),
    )


def _rank_best_guessers(shares: pd.DataFrame) -> list[_BestGuessers]:
    """Return who guesses most of each setter's quests: a bar each in "Who guesses whose clues?".

    `shares` come from `stats.who_guesses_whom`. So that one lucky game does not win, only guessers
    with enough games with the setter are compared. If there are none, all are compared, and that
    setter is listed last. Otherwise the largest share comes first.
    """
    rows_by_setter = defaultdict(list)
    for row in row_tuples(shares):
        rows_by_setter[row.setter].append(row)
    ranking = []
    for setter, rows in rows_by_setter.items():
        regulars = [row for row in rows if row.games >= ENOUGH_GAMES]
        candidates = regulars or rows
        best_share = max(row.share for row in candidates)
        guessers = [row.guesser for row in candidates if row.share == best_share and row.share > 0]
        ranking.append(_BestGuessers(setter, guessers, best_share, has_enough_games=bool(regulars)))
    return sorted(ranking, key=lambda best: (best.has_enough_games, best.share), reverse=True)


def _label_best_guessers(best: _BestGuessers) -> str:
    """Return the text over one setter's bar, such as "Bo gets Ann’s clues best"."""
    if not best.guessers:
        return _("Nobody gets {setter}’s clues", setter=best.setter)
    names = format_list(best.guessers)
    if len(best.guessers) == 1:
        return _("{name} gets {setter}’s clues best", name=names, setter=best.setter)
    return _("{names} get {setter}’s clues best", names=names, setter=best.setter)


def _describe_best_guesser(best: _BestGuessers) -> str:
    """Return one setter's bar as a sentence, which the caption gives as an example of the rest."""
    if not best.guessers:
        return _("No quest has been guessed yet.")
    return _(
        "{name} guesses {share} of {setter}’s quests.",
        name=best.guessers[0],
        share=format_percent(best.share),
        setter=best.setter,
    )
