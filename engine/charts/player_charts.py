"""One player among the others."""

from functools import partial

import pandas as pd

from .. import stats
from ..play.games import GAMES
from ..stats.grouping import PERIOD, by_period, competitive, win_rates
from ..text.catalogue import N_, _
from .comparisons import Bar, Part, bars
from .shaping import (
    Colouring,
    busiest,
    each,
    ranking_note,
    rate_bar,
    sentences,
    wins_over_time,
    with_data,
)
from .theme import AMBER, BLUE, GREY, Chart, sentence

_READ = ["game_id", "played_at", "game", "mode", "player", "score", "won"]
_PLACES = {
    "ahead": (N_("Ahead"), BLUE),
    "level": (N_("Tied"), GREY),
    "behind": (N_("Behind"), AMBER),
}


def of_history(history: pd.DataFrame, name: str, colouring: Colouring) -> list[Chart]:
    history = history[_READ]
    contests = competitive(history[history["player"] == name])
    question = _("Does {name} win competitive games more often?", name=name)
    partners = [
        (partial(_partners, kind.title, colouring), rates)
        for game, kind in GAMES.items()
        # Partners who all stand at one rate tell nothing.
        if (rates := stats.partners(history[history["game"] == game], name))["win_rate"].nunique()
        > 1
    ]
    return with_data(
        (
            partial(wins_over_time, question, colouring([name])[name]),
            by_period(contests, lambda rows: win_rates(rows, PERIOD)),
        ),
        (_rivals, stats.rivals(history, name)),
        *partners,
    )


def _partners(game: str, colouring: Colouring, partners: pd.DataFrame) -> Chart:
    question = _("Which partner brings wins in {game}?", game=game)
    partners, cut = busiest(partners, "partner")
    colours = colouring(partners["partner"])
    rows = [rate_bar(row.partner, row, colours[row.partner]) for row in each(partners)]
    return bars(
        question, rows, sentences(_("Cooperative games won."), ranking_note(partners), cut), full=1
    )


def _rivals(rivals: pd.DataFrame) -> Chart:
    question = _("Ahead of whom, and behind whom?")
    rivals, cut = busiest(rivals, "rival")
    if len(rivals) == 1:
        only = each(rivals)[0]
        opening = _("{name} is the only rival so far.", name=only.rival)
        return sentence(question, sentences(opening, _tally(only.ahead, only.level, only.behind)))
    rows = [
        Bar(
            row.rival,
            [Part(getattr(row, place) / row.games, look[1]) for place, look in _PLACES.items()],
            aside=f"{row.ahead} · {row.level} · {row.behind}",
        )
        for row in each(rivals)
    ]
    note = sentences(_("Competitive games, the closest first."), cut)
    return bars(question, rows, note, 1, {_(name): colour for name, colour in _PLACES.values()})


def _tally(ahead: int, level: int, behind: int) -> str:
    return _(
        "Ahead in {ahead}, tied in {level}, behind in {behind}.",
        ahead=ahead,
        level=level,
        behind=behind,
    )
