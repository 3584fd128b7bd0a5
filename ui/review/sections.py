"""The sections of the history page."""

from itertools import groupby

import pandas as pd
import streamlit as st

from engine import charts, stats
from engine.phrases import count
from engine.stats.grouping import evening_of, per_game

from .. import layout
from ..markup import literal
from . import past

_GAMES_A_PAGE = 10


def sessions(games: pd.DataFrame, player: str | None) -> None:
    calendar, results = charts.sessions(games)
    latest_first = per_game(games)["game_id"].iloc[::-1]
    listing, chart = st.columns([3, 2], gap="medium")
    with listing:
        page_of_games = st.container(gap="xsmall")
        pages = -(-len(latest_first) // _GAMES_A_PAGE)
        start = ((st.pagination(pages) if pages > 1 else 1) - 1) * _GAMES_A_PAGE
    shown = past.games_by_id(games, latest_first.iloc[start : start + _GAMES_A_PAGE].tolist())
    on_those_evenings = games[evening_of(games).isin([game.evening for game in shown])]
    totals = stats.evenings(on_those_evenings).set_index("evening")
    with page_of_games:
        for evening, played in groupby(shown, lambda game: game.evening):
            about = count(totals["games"][evening], "game")
            if minutes := totals["minutes"][evening]:
                about += f", {count(minutes, 'minute')}"
            st.markdown(f"**{evening:%A} {evening.day} {evening:%B %Y}** · {about}")
            for game in played:
                label = literal(past.describe(game))
                if st.button(label, key=f"listed-{game.game_id}", width="stretch", wrap=True):
                    layout.go("story", game=game.game_id)
    with chart:
        past.show_chart(results)
    past.show_chart(calendar)


def two_words(games: pd.DataFrame, player: str | None) -> None:
    _charts_or_word(charts.two_words(games), "Two Words")


def duet(games: pd.DataFrame, player: str | None) -> None:
    _charts_or_word(charts.duet(games), "Duet")


def _charts_or_word(drawn: list[charts.shapes.Chart], title: str) -> None:
    if drawn:
        past.show_charts(drawn)
    else:
        st.info(f"No game of {title} with a result is here yet. Play one, or widen the filters.")


def players(games: pd.DataFrame, player: str | None) -> None:
    known = past.players_of(games)
    if not known:
        st.info("None of these games names its players.")
        return
    if player is None:
        player = st.pills(
            "Whose page?",
            known[:12],
            default=known[0],
            required=True,
            format_func=literal,
            wrap=True,
        )
        if len(known) > 12:
            st.caption("For anyone else, use the Player filter.")
    st.header(literal(player))

    with st.grid(min_column_width=260, border=True):
        for record in stats.records(games, player).to_dict("records"):
            with st.container(gap="xxsmall"):
                rate = f"{record['wins'] / record['decided']:.0%} won" if record["decided"] else "–"
                st.metric(record["kind"], rate)
                best = (
                    ""
                    if pd.isna(record["best_score"])
                    else f"  \nBest score {record['best_score']}"
                )
                st.markdown(
                    f"{record['wins']:,} of {count(record['decided'], 'game')}{best}  \n"
                    f"Winning streak {record['streak']}, longest {record['longest_streak']}"
                )
    for partner in stats.partners(games, player).head(1).to_dict("records"):
        together = f"{partner['wins']:,} won of {count(partner['games'], 'game')} together"
        st.markdown(f"**Best partner:** {literal(partner['partner'])}, {together}")
    for rival in stats.rivals(games, player).head(1).to_dict("records"):
        tally = ", ".join(f"{place} in {rival[place]:,}" for place in ("ahead", "level", "behind"))
        st.markdown(f"**Closest rival:** {literal(rival['rival'])}; {tally}")
    past.show_charts(charts.player(games, player))


SECTIONS = {"Sessions": sessions, "Two Words": two_words, "Duet": duet, "Players": players}
