"""Who is good at Two Words, and at what."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

import pandas as pd

from .. import stats
from ..evenings.careers import FEW_GAMES
from ..stats.grouping import best_first
from ..stats.two_words import shared_piles
from ..text.catalogue import _, listed, spell_number
from ..two_words.pieces import LEVELS
from .comparisons import Part, bars, describe_bars, describe_grid, grid, stacked_bars
from .over_time import pile_over_time
from .shaping import (
    Colouring,
    busiest,
    each,
    percent,
    ranking_note,
    sentences,
    with_data,
    with_printed_rates,
    won_text,
)
from .theme import AMBER, BLUE, GREY, Chart, captioned, sentence


def of_history(history: pd.DataFrame, colouring: Colouring) -> list[Chart]:
    return with_data(
        (partial(_standings, colouring), stats.standings(history)),
        (_points, stats.points(history)),
        (partial(_levels, colouring), stats.level_strength(history)),
        (partial(_who_guesses_whom, colouring), stats.who_guesses_whom(history)),
        (partial(pile_over_time, _("Is the shared pile growing?")), shared_piles(history)),
    )


def _standings(colouring: Colouring, standings: pd.DataFrame) -> Chart:
    question = _("Who wins most often?")
    if len(standings) == 1:
        [only] = each(standings)
        opening = _("{name} is the only player named in these games.", name=only.player)
        return sentence(question, sentences(opening, won_text(only.wins, only.games)), standings)
    if standings["wins"].sum() == 1:
        winner = standings["player"][standings["wins"] == 1].iloc[0]
        return sentence(question, _("{name} has the only win so far.", name=winner), standings)
    standings, cut_note = busiest(standings, "player")
    standings = with_printed_rates(standings)
    colours = colouring(standings["player"])
    in_order = [colours[player] for player in standings["player"]]
    chart = bars(standings, "player", "win_rate", in_order, full=1)
    note = sentences(
        _("These are the games with three or more players."),
        _("A shared win counts as a win.") if standings["shared_wins"].any() else "",
        ranking_note(standings["win_rate"]),
        cut_note,
    )
    return captioned(chart, question, note, describe_bars(standings, "player"))


def _points(points: pd.DataFrame) -> Chart:
    points, cut_note = busiest(points, "player")
    # Rounded first, so that the printed parts add up to the printed whole.
    points = points.round(1)
    points["cards"] = (points["guessing"] + points["setting"]).round(1)
    points = best_first(points, "cards")
    rows = each(points)
    points = points.assign(
        figure=[_tenths(row.cards) for row in rows],
        detail=[f"{_tenths(row.guessing)} + {_tenths(row.setting)}" for row in rows],
    )
    parts = [Part("guessing", _("By guessing"), BLUE), Part("setting", _("By setting"), AMBER)]
    example = _(
        "{name} takes {cards} cards a game: {guessing} by guessing and {setting} by setting.",
        name=rows[0].player,
        cards=_tenths(rows[0].cards),
        guessing=_tenths(rows[0].guessing),
        setting=_tenths(rows[0].setting),
    )
    return captioned(
        stacked_bars(points, "player", parts),
        _("Do points come from setting or guessing?"),
        sentences(example, ranking_note(points["cards"]), cut_note),
        describe_bars(points, "player"),
    )


def _tenths(cards: float) -> str:
    return spell_number(cards, "0.0")


def _levels(colouring: Colouring, strength: pd.DataFrame) -> Chart:
    strength, cut_note = busiest(strength, "player")
    is_guest = strength.groupby("player")["games"].transform("max") < FEW_GAMES
    strength = pd.concat([strength[~is_guest], strength[is_guest]], ignore_index=True)
    strength = strength.assign(
        level=[_(level) for level in strength["level"]],
        figure=[_tenths(cards) for cards in strength["cards"]],
    )
    best = each(best_first(strength, "cards"))[0]
    example = _(
        "{name} takes {cards} cards a game on {level}.",
        name=best.player,
        cards=best.figure,
        level=best.level,
    )
    levels = [_(level) for level in LEVELS]
    return captioned(
        grid(strength, "level", levels, "cards", colouring(strength["player"])),
        _("Who is strong on which level?"),
        sentences(example, cut_note),
        describe_grid(strength, "level"),
    )


def _who_guesses_whom(colouring: Colouring, shares: pd.DataFrame) -> Chart:
    shares, cut_note = busiest(shares, "setter")
    colours = colouring([*shares["setter"], *shares["guesser"]])
    best = _best_guessers(shares)
    rows = pd.DataFrame(
        {
            "setter": [row.setter for row in best],
            "guessers": [listed(row.guessers) for row in best],
            "share": [row.share for row in best],
            "label": [_guessers_label(row) for row in best],
            "figure": [percent(row.share) for row in best],
        }
    )
    in_order = [colours[row.guessers[0]] if len(row.guessers) == 1 else GREY for row in best]
    return captioned(
        bars(rows, "label", "share", in_order, full=1),
        _("Who guesses whose clues?"),
        sentences(_guessers_example(best[0]), ranking_note(rows["share"]), cut_note),
        describe_bars(rows, "label"),
    )


class _BestGuessers(NamedTuple):
    """Those who guess the largest share of a setter's quests. None, if nobody has guessed one."""

    setter: str
    guessers: list[str]
    share: float
    has_enough_games: bool


def _best_guessers(shares: pd.DataFrame) -> list[_BestGuessers]:
    """Return each setter's best guessers, the largest share first and those with few games last."""
    by_setter = defaultdict(list)
    for row in each(shares):
        by_setter[row.setter].append(row)
    best = []
    for setter, rows in by_setter.items():
        # One lucky game makes no best guesser, if anyone has played a few.
        regulars = [row for row in rows if row.games >= FEW_GAMES]
        candidates = regulars or rows
        share = max(row.share for row in candidates)
        guessers = [row.guesser for row in candidates if share and row.share == share]
        best.append(_BestGuessers(setter, guessers, share, has_enough_games=bool(regulars)))
    return sorted(best, key=lambda row: (row.has_enough_games, row.share), reverse=True)


def _guessers_label(best: _BestGuessers) -> str:
    if not best.guessers:
        return _("Nobody gets {setter}’s clues", setter=best.setter)
    names = listed(best.guessers)
    if len(best.guessers) == 1:
        return _("{name} gets {setter}’s clues best", name=names, setter=best.setter)
    return _("{names} get {setter}’s clues best", names=names, setter=best.setter)


def _guessers_example(best: _BestGuessers) -> str:
    if not best.guessers:
        return _("No quest has been guessed yet.")
    return _(
        "{name} guesses {share} of {setter}’s quests.",
        name=best.guessers[0],
        share=percent(best.share),
        setter=best.setter,
    )
