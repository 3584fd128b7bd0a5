"""The one sentence that opens each section of History. Empty where no game bears one out."""

import pandas as pd

from .. import stats
from ..evenings.careers import FEW_GAMES
from ..stats.duet import ASSASSIN
from ..stats.grouping import competitive, per_game
from ..text.catalogue import _, listed, ngettext, spell_number

_RECENT_GAMES = 10


def two_words(history: pd.DataFrame) -> str:
    if most := _most_wins(history[history["game"] == "two_words"]):
        return most
    piles = per_game(stats.select(history, game="two_words", mode="cooperative"))["score"].dropna()
    if piles.empty:
        return ""
    return ngettext(
        "Your best shared pile is {n} card.",
        "Your best shared pile is {n} cards.",
        int(piles.max()),
    )


def duet(history: pd.DataFrame) -> str:
    endings = stats.duet_endings(history).set_index("ending")
    games, wins = endings["games"].sum(), endings["games"][endings["won"]].sum()
    assassins = endings["games"].get(ASSASSIN, 0)
    if games - wins >= FEW_GAMES and 2 * assassins >= games - wins:
        return ngettext(
            "Assassins ended {some} of your {n} loss.",
            "Assassins ended {some} of your {n} losses.",
            int(games - wins),
            some=spell_number(int(assassins)),
        )
    said = ngettext(
        "You have won {wins} of {n} game.",
        "You have won {wins} of {n} games.",
        int(games),
        wins=spell_number(int(wins)),
    )
    return said if games else ""


def trends(history: pd.DataFrame) -> str:
    latest = per_game(competitive(history).dropna(subset="won"))["game_id"].tail(_RECENT_GAMES)
    lately = _most_wins(history[history["game_id"].isin(latest)])
    return _("Lately: {answer}", answer=lately) if lately else duet(history) or two_words(history)


def _most_wins(history: pd.DataFrame) -> str:
    rows = competitive(history).dropna(subset="won")
    wins = rows.loc[rows["won"].astype(bool), "player"].value_counts()
    if wins.empty:
        return ""
    leaders, most = sorted(wins.index[wins == wins.max()]), spell_number(int(wins.max()))
    games = rows["game_id"].nunique()
    if len(leaders) > 1:
        return ngettext(
            "{names} each won {wins} of {n} game.",
            "{names} each won {wins} of {n} games.",
            games,
            names=listed(leaders),
            wins=most,
        )
    return ngettext(
        "{name} won {wins} of {n} game, more than anyone.",
        "{name} won {wins} of {n} games, more than anyone.",
        games,
        name=leaders[0],
        wins=most,
    )
