import streamlit as st

from engine import evenings
from engine.exports import bgstats
from engine.samples import simulation
from engine.stats.games import records_of
from engine.text.catalogue import _, spell_date
from ui.desk import frame, games_here
from ui.desk.review import addresses, past, story
from ui.desk.review.showing import show

game_id = st.query_params.get("game", "")
sample = simulation.samples().get(game_id) if game_id.startswith("sample-") else None
known = past.samples() if sample else past.own()
rows = records_of(known.everything[known.everything["game_id"] == game_id])
tracked = games_here.journals().has(game_id)
journal = sample or (games_here.journal_in_url() if tracked or not rows else None)
day = evenings.day_of(rows[0]["played_at"]) if rows else None

with st.container(horizontal=True, vertical_alignment="center"):
    address = addresses.history(evening=day, samples=sample and "true")
    show("evening/back.html", "back", "content", address=address)
    if day:
        st.subheader(spell_date(day, "EEEE d MMMM y"), anchor=False)
if sample:
    st.warning(_("A sample game: simulated, and not part of your history."))

colours = known.colours(
    [*(row["player"] for row in rows), *(journal.game.players if journal else ())]
)
story.tell(rows, journal, colours)

if not sample:
    with st.container(horizontal=True, vertical_alignment="center"):
        if rows:
            frame.link("mend", _("Edit"), "edit", game=game_id)
        if journal:
            frame.link("play", _("Open in the tracker"), "casino", game=game_id)
        if address := bgstats.link(games_here.home(), game_id):
            show("tracker/bgstats.html", "bgstats", "content", to_bgstats=address)
