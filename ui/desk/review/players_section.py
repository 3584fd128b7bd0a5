"""One player's page."""

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd
import streamlit as st

from engine import stats
from engine.charts import player_charts
from engine.charts.shaping import each, games_text, percent, won_text
from engine.play.games import GAMES
from engine.stats.grouping import FEW_GAMES
from engine.text.catalogue import _, ngettext

from ..editing.rename import rename_form
from . import addresses, best_clues, cards
from .past import Filter, Past
from .showing import show


@dataclass(frozen=True)
class Tile:
    heading: str
    headline: str
    lines: list[str]
    # Whether the headline is a player.
    names_someone: bool = False


def draw(past: Past, chosen: Filter) -> None:
    if not past.players:
        st.info(_("None of these games names its players."))
        return
    asked = st.query_params.get("player") or st.query_params.get("with")
    player = asked if asked in past.players else past.players[0]
    theirs = replace(chosen, player=player)
    tiles = past.once(("player", theirs), lambda: _tiles(past.games(theirs), player))
    show(
        "desk/review/player.html",
        "player-page",
        player=player,
        players=past.players,
        colours=past.colours(past.players),
        tiles=tiles,
        address=lambda name: addresses.history(section="players", player=name),
    )
    best_clues.draw(past, theirs)
    if past.home:
        _offer_rename(player, past.players)
    shown = past.once(
        ("player's charts", theirs),
        lambda: cards.of(player_charts.of_history(past.games(theirs), player, past.colours)),
    )
    cards.show(shown, "player")


def _offer_rename(player: str, players: list[str]) -> None:
    def follow(new: str) -> None:
        st.query_params["player"] = new

    with st.expander(_("Rename this player"), icon=":material/edit:", key=f"renaming-{player}"):
        rename_form(player, players, then=follow)


def _tiles(games: pd.DataFrame, player: str) -> list[Tile]:
    return [*map(record_tile, each(stats.records(games, player))), *company_tiles(games, player)]


def record_tile(record: Any) -> Tile:
    """A share is a headline only once it rests on a few games, and there is a win to show."""
    if not record.wins:
        headline = games_text(record.games)
        lines = [_("No win yet.") if record.decided else _("No result was recorded.")]
    else:
        lines = [won_text(record.wins, record.decided)]
        headline = ngettext("{n} win", "{n} wins", record.wins)
        if record.decided >= FEW_GAMES:
            headline = _("{share} won", share=percent(record.wins / record.decided))
    if not pd.isna(record.best_score):
        lines.append(_("Best score: {score}.", score=record.best_score))
    if record.longest_streak > 1:
        lines.append(_("Most wins in a row: {most}.", most=record.longest_streak))
    if record.streak > 1:
        lines.append(ngettext("Won the last {n} game.", "Won the last {n} games.", record.streak))
    return Tile(_(record.kind), headline, lines)


def company_tiles(games: pd.DataFrame, player: str) -> list[Tile]:
    tiles = []
    for name, kind in GAMES.items():
        partners = stats.partners(games[games["game"] == name], player)
        for best in each(partners[partners["wins"] > 0].head(1)):
            heading = _("Best partner in {game}", game=kind.title)
            tiles.append(Tile(heading, best.partner, [won_text(best.wins, best.games)], True))
    rivals = stats.rivals(games, player)
    for closest in each(rivals[rivals["games"] >= FEW_GAMES].head(1)):
        tally = player_charts.tally(closest.ahead, closest.level, closest.behind)
        tiles.append(Tile(_("Closest rival"), closest.rival, [tally], True))
    return tiles
