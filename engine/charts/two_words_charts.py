"""Who is good at Two Words, and at what."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

import pandas as pd

from .. import stats
from ..evenings import day_of
from ..evenings.careers import FEW_GAMES
from ..stats.two_words import SINGLE_GAMES
from ..text.catalogue import _, listed, ngettext, spell_date, spell_number
from ..two_words.game import Go
from ..two_words.pieces import FULL_PILE, LEVELS, TIERS
from ..two_words.story import Chapter
from .comparisons import Bar, Cell, Part, bars, grid
from .shaping import (
    Colouring,
    busiest,
    each,
    out_of,
    percent,
    period_names,
    ranking_note,
    sentences,
    with_data,
    won_text,
)
from .theme import AMBER, BLUE, GREEN, GREY, RED, VIOLET, Chart, sentence
from .timelines import Band, Lane, Point, race, trend

_TIER_COLOURS = dict(zip((tier.title for tier in TIERS), (RED, GREEN, AMBER, VIOLET), strict=True))


def of_history(history: pd.DataFrame, colouring: Colouring) -> list[Chart]:
    return with_data(
        (partial(_standings, colouring), stats.standings(history)),
        (partial(_points, colouring), stats.points(history)),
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
    standings, cut = busiest(standings, "player")
    if len(standings) == 1:
        only = each(standings)[0]
        opening = _("These games name only {name}.", name=only.player)
        return sentence(question, sentences(opening, won_text(only.wins, only.games)))
    if standings["wins"].sum() == 1:
        winner = standings["player"][standings["wins"] == 1].iloc[0]
        return sentence(question, _("{name} has the only win so far.", name=winner))
    colours = colouring(standings["player"])
    rows = [
        Bar(
            row.player,
            [
                Part((row.wins - row.shared_wins) / row.games, colours[row.player]),
                Part(row.shared_wins / row.games, colours[row.player], pale=True),
            ],
            percent(row.win_rate),
            out_of(row.wins, row.games),
        )
        for row in each(standings)
    ]
    shared = _("Shared wins are pale.") if standings["shared_wins"].any() else ""
    return bars(
        question,
        rows,
        sentences(_("Games of three or more."), shared, ranking_note(standings), cut),
        full=1,
    )


def _points(colouring: Colouring, points: pd.DataFrame) -> Chart:
    question = _("Do points come from setting or guessing?")
    points, cut = busiest(points, "player")
    colours = colouring(points["player"])
    rows = [
        Bar(
            row.player,
            [Part(row.guessing, colours[row.player]), Part(row.setting, colours[row.player], True)],
            _tenths(row.guessing + row.setting),
            f"{_tenths(row.guessing)} + {_tenths(row.setting)}",
        )
        for row in each(points)
    ]
    note = _("Cards per three levels played: from guessing, then from setting, which is pale.")
    return bars(question, sorted(rows, key=lambda bar: -bar.length), sentences(note, cut))


def _tenths(cards: float) -> str:
    return spell_number(cards, "0.0")


def _levels(colouring: Colouring, strength: pd.DataFrame) -> Chart:
    strength, cut = busiest(strength, "player")
    colours = colouring(strength["player"])
    cells = [
        Cell(row.player, _(row.level), row.cards, _tenths(row.cards), colours[row.player])
        for row in each(strength)
    ]
    note = sentences(_("Cards won on that level, in an average game."), cut)
    return grid(_("Who is strong on which level?"), [_(level) for level in LEVELS], cells, note)


def _who_guesses_whom(colouring: Colouring, shares: pd.DataFrame) -> Chart:
    shares, cut = busiest(shares, "setter")
    colours, rows = colouring([*shares["setter"], *shares["guesser"]]), []
    for setter in shares["setter"].unique():
        met = each(shares[shares["setter"] == setter])
        met = [row for row in met if row.games >= FEW_GAMES] or met
        share = max(row.share for row in met)
        best = [row.guesser for row in met if row.share == share]
        label = " → ".join([setter, listed(best) if share else _("Nobody guessed")])
        colour = colours[best[0]] if len(best) == 1 else GREY
        rows.append(Bar(label, [Part(share, colour)], percent(share)))
    note = _("Each setter, who guesses them best, and how many of their quests that is.")
    rows.sort(key=lambda bar: -bar.length)
    return bars(_("Who guesses whose clues?"), rows, sentences(note, cut), full=1)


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
