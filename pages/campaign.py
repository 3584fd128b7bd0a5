import streamlit as st

from engine import names
from engine.duet import missions
from engine.storage import campaign
from ui import layout, navigation
from ui.drawing import drawing
from ui.markup import literal, render
from ui.setup import seating

teams = campaign.teams(navigation.home())
if game_id := st.query_params.pop("game", None):
    seating.seat(list(navigation.journals().open(game_id).start.players))
elif teams and not st.session_state.get("seated") and "campaign_seen" not in st.session_state:
    seating.seat([player for side in [*teams.values()][-1].sides for player in side])
st.session_state["campaign_seen"] = True

with st.expander("Players", expanded=len(st.session_state.get("seated", [])) < 2):
    seated = seating.players()

team = teams.get(campaign.team_key(seated))
cities = missions.progress(team.attempts if team else [])
won = sum(city.status == "won" for city in cities.values())
heading, options = st.columns([2, 3], vertical_alignment="center")
if len(seated) < 2:
    heading.subheader("Choose two players")
else:
    heading.subheader(f"{literal(names.listed(seated))}: {won} of {len(cities)} cities won")
with options:
    new_duet = seating.duet_table(seated, [p for p in seated if team and p in team.sides[0]])

refusal = st.container()
if chosen := missions.MISSIONS.get(
    drawing(render("games/duet/map.html", cities=cities), key="map") or ""
):
    with refusal, layout.refusals():
        navigation.start(
            new_duet(chosen.turns, chosen.mistakes), chosen.city, str((seated, chosen))
        )
st.caption(
    "Tap a city to start its game. The numbers are turns–mistakes. The routes come from one fan's "
    "transcription that we could not check, so locked cities can be played too."
)
