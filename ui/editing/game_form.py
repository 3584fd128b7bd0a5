"""The form for entering a game that was played without the app, or correcting one."""

import secrets
from datetime import date, datetime, time

import streamlit as st

from engine import names
from engine.duet.missions import MISSIONS
from engine.games import GAMES, kind_named, title_of
from engine.sheets.dates import NOON
from engine.storage.columns import HistoryRow
from engine.storage.paper_games import PaperGame, Seat

from ..markup import literal

YEARS = date(1971, 1, 1), date(2200, 1, 1)
_RESULTS = {"Won": True, "Lost": False, "Unknown": None}


def game_form(key: str, known: list[str], rows: list[HistoryRow], action: str) -> PaperGame | None:
    """Returns the game once its button is tapped. `rows` fill the form in."""
    old: HistoryRow = rows[0] if rows else {}
    was = old.get("played_at") or datetime.combine(date.today(), time(NOON))
    seats = {row["player"]: row for row in rows if row["player"]}
    with st.grid(min_column_width=200):
        kind = st.selectbox(
            "Game",
            list(GAMES),
            int(old.get("game") == "duet"),
            title_of,
            key=f"{key}-game",
            filter_mode=None,
        )
        day = st.date_input("Date", was, *YEARS, key=f"{key}-day", format="YYYY-MM-DD")
        at = st.time_input("Time", was.time(), key=f"{key}-time")
    players = st.multiselect(
        "Players",
        list(dict.fromkeys([*seats, *known])),
        list(seats),
        accept_new_options=True,
        select_all=False,
        key=f"{key}-players",
    )

    mission = None
    if kind == "duet":
        with st.grid(min_column_width=200):
            result = list(_RESULTS.values()).index(old.get("won", True))
            won = _RESULTS[st.selectbox("Result", list(_RESULTS), result, key=f"{key}-won")]
            score = st.number_input(
                "Score, if known", value=old.get("score"), step=1, key=f"{key}-score"
            )
            city = list(MISSIONS).index(old["mission"]) if old.get("mission") in MISSIONS else None
            mission = st.selectbox(
                "Mission", list(MISSIONS), city, key=f"{key}-city", placeholder="None"
            )
        table = [Seat(player, score, won) for player in players or [""]]
    elif len(players) == 2:
        pile = st.number_input("Shared pile", value=old.get("score"), step=2, key=f"{key}-pile")
        table = [Seat(player, pile, old.get("won")) for player in players]
    else:
        table = _piles(key, players, seats)
    note = st.text_input("Note", old.get("note", ""), key=f"{key}-note")

    if not st.button(action, type="primary", key=f"{key}-save"):
        return None
    if set(players) != set(seats) or not rows:
        kind_named(kind).paper.check_players(players)
    for score in {seat.score for seat in table if seat.score is not None}:
        kind_named(kind).paper.check_score(score, len(table))
    unmoved = (day, at.hour, at.minute) == (was.date(), was.hour, was.minute)
    played_at = was if unmoved else datetime.combine(day, at)
    return PaperGame(
        secrets.token_hex(), "entered", played_at, kind, table, None, mission or "", note
    )


def _piles(key: str, players: list[str], seats: dict[str, HistoryRow]) -> list[Seat]:
    with st.grid(min_column_width=140):
        piles = {
            player: st.number_input(
                f"{literal(player)}'s pile",
                value=seats.get(player, {}).get("score"),
                step=1,
                key=f"{key}-pile-{player}",
            )
            for player in players
        }
    known = [pile for pile in piles.values() if pile is not None]
    winners = [player for player in players if piles[player] == max(known, default=-1)]
    if len(known) < len(players):
        before = [player for player in players if seats.get(player, {}).get("won")]
        winners = st.multiselect(
            "Winners, if the piles are not known", players, before, key=f"{key}-winners"
        )
    elif players:
        st.caption(f"Won by {literal(names.listed(winners))}")
    return [Seat(player, piles[player], player in winners) for player in players]
