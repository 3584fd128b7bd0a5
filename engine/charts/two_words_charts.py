"""Who is good at Two Words, and at what."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import pandas as pd

from .. import stats
from ..evenings import day_of
from ..evenings.careers import FEW_GAMES
from ..stats.two_words import SINGLE_GAMES
from ..text.catalogue import _, listed, ngettext, spell_date, spell_number
from ..two_words.game import Go
from ..two_words.pieces import FULL_PILE, LEVELS, TIERS
from ..two_words.story import Chapter
from .comparisons import Part, bars, describe_bars, describe_grid, grid, stacked_bars
from .shaping import (
    Colouring,
    busiest,
    each,
    percent,
    period_names,
    ranking_note,
    sentences,
    with_data,
    with_printed_rates,
    won_text,
)
from .theme import AMBER, BLUE, GREEN, GREY, RED, VIOLET, Chart, captioned, sentence
from .timelines import Band, Lane, Point, race, trend

_TIER_COLOURS = dict(zip((tier.title for tier in TIERS), (RED, GREEN, AMBER, VIOLET), strict=True))


def of_history(history: pd.DataFrame, colouring: Colouring) -> list[Chart]:
    return with_data(
        (partial(_standings, colouring), stats.standings(history)),
        (_points, stats.points(history)),
        (partial(_levels, colouring), stats.level_strength(history)),
        (partial(_who_guesses_whom, colouring), stats.who_guesses_whom(history)),
        (_cooperative, stats.cooperative_scores(history)),
    )


def of_story(chapters: Sequence[Chapter], colours: Mapping[str, str]) -> Chart:
    states = [chapter.after for chapter in chapters if isinstance(chapter.played, Go)]

    def lane(name: str, colour: str, piles: list[int]) -> Lane:
        return Lane(name, colour, list(enumerate([0, *piles])))

    if states[-1].cooperative:
        lanes = [lane(_("Shared pile"), BLUE, [game.shared_pile or 0 for game in states])]
        return race(_("How did the pile grow?"), _("Quests"), lanes)
    lanes = [
        lane(player, colours[player], [game.piles.get(player, 0) for game in states])
        for player in states[-1].piles
    ]
    return race(_("How did the piles grow?"), _("Quests"), lanes)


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
        ranking_note(standings),
        cut_note,
    )
    return captioned(chart, question, note, describe_bars(standings, "player"))


def _points(points: pd.DataFrame) -> Chart:
    points, cut_note = busiest(points, "player")
    points = points.assign(cards=points["guessing"] + points["setting"])
    points = points.sort_values("cards", ascending=False, kind="stable", ignore_index=True)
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
        sentences(example, cut_note),
        describe_bars(points, "player"),
    )


def _tenths(cards: float) -> str:
    return spell_number(cards, "0.0")


def _levels(colouring: Colouring, strength: pd.DataFrame) -> Chart:
    strength, cut_note = busiest(strength, "player")
    strength = strength.assign(
        level=[_(level) for level in strength["level"]],
        figure=[_tenths(cards) for cards in strength["cards"]],
    )
    best = max(each(strength), key=lambda row: row.cards)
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
        sentences(_guessers_example(best[0]), cut_note),
        describe_bars(rows, "label"),
    )


class _BestGuessers(NamedTuple):
    """Those who guess the largest share of a setter's quests. None, if nobody has guessed one."""

    setter: str
    guessers: list[str]
    share: float


def _best_guessers(shares: pd.DataFrame) -> list[_BestGuessers]:
    """Return each setter's best guessers, the largest share first."""
    by_setter = defaultdict(list)
    for row in each(shares):
        by_setter[row.setter].append(row)
    best = []
    for setter, rows in by_setter.items():
        # One lucky game makes no best guesser, if anyone has played a few.
        candidates = [row for row in rows if row.games >= FEW_GAMES] or rows
        share = max(row.share for row in candidates)
        guessers = [row.guesser for row in candidates if share and row.share == share]
        best.append(_BestGuessers(setter, guessers, share))
    return sorted(best, key=lambda row: -row.share)


def _guessers_label(best: _BestGuessers) -> str:
    if not best.guessers:
        return _("Nobody guesses {setter}", setter=best.setter)
    names = listed(best.guessers)
    if len(best.guessers) == 1:
        return _("{name} guesses {setter} best", name=names, setter=best.setter)
    return _("{names} guess {setter} best", names=names, setter=best.setter)


def _guessers_example(best: _BestGuessers) -> str:
    if not best.guessers:
        return _("No quest has been guessed yet.")
    return _(
        "{name} guesses {some} in 10 of {setter}’s quests.",
        name=best.guessers[0],
        some=spell_number(max(round(10 * best.share), 1)),
        setter=best.setter,
    )


def _cooperative(scores: pd.DataFrame) -> Chart:
    question = _("Is the shared pile growing?")
    if len(scores) == 1:
        pile = _(
            "The shared pile so far: {cards}.", cards=spell_number(scores["score"].iloc[0], "0.#")
        )
        return sentence(question, sentences(pile, _("It is too soon for a trend.")))
    names = _game_names(scores) if scores.attrs["unit"] == SINGLE_GAMES else period_names(scores)
    points = [
        Point(when, row.score, spell_number(row.score, "0.#"), _pile_in_words(row.score, row.games))
        for when, row in zip(names, each(scores), strict=True)
    ]
    floors = [tier.least - 0.5 for tier in TIERS]
    bands = [
        Band(_(tier.title) + f" ({tier.least}+)", low, high, _TIER_COLOURS[tier.title])
        for tier, low, high in zip(TIERS, floors, [*floors[1:], FULL_PILE + 1], strict=True)
    ]
    note = ngettext("{n} game for two.", "{n} games for two.", scores["games"].sum())
    return trend(question, points, BLUE, note, bands)


def _pile_in_words(cards: float, games: int) -> str:
    pile = spell_number(cards, "0.#")
    if games == 1:
        return _("A shared pile of {pile}.", pile=pile)
    return ngettext(
        "An average pile of {pile}, in {n} game.",
        "An average pile of {pile}, in {n} games.",
        games,
        pile=pile,
    )


def _game_names(scores: pd.DataFrame) -> list[str]:
    """The date of its evening, with a number from the second game of that evening on."""
    names, seen = [], Counter[str]()
    for moment in scores["period"]:
        day = spell_date(day_of(moment))
        seen[day] += 1
        names.append(day if seen[day] == 1 else f"{day} ({seen[day]})")
    return names
