import streamlit as st

from engine.storage import store
from engine.text.catalogue import _
from ui.desk import games_here, notices
from ui.desk.review import addresses, filters, sections, shown_games
from ui.desk.review.showing import show
from ui.server.component import show_table
from ui.table.templates import static


def links(key: str) -> None:
    with st.container(horizontal=True, width="content", gap="xsmall", key=key):
        st.page_link("pages/edit.py", label=_("Edit"), icon=":material/edit:")
        st.page_link("pages/import.py", label=_("Import and export"), icon=":material/swap_vert:")


st.html(f"<style>{static('desk/review/page.css')}</style>")
bar = st.container(
    horizontal=True, gap="xsmall", wrap=False, vertical_alignment="center", key="history-bar"
)
notices.draw()

if st.query_params.get("search") or st.query_params.get("section") == "clues":
    show_table("history")
    st.stop()

known = shown_games.own()
if known.everything.empty and st.query_params.get("samples") != "true":
    show_table("history")
    st.stop()
if known.everything.empty:
    show("desk/review/samples.html", "samples")
    known = shown_games.samples()

section = sections.in_address()
with bar:
    show(
        "desk/review/tabs.html",
        "tabs",
        titles=sections.titles(),
        section=section,
        address=addresses.history,
    )
    chosen = filters.choose(known.players, by_player=section != sections.PLAYERS)
    links("links-above")
if parts := filters.in_words(chosen):
    show(
        "desk/review/filtered.html", "filtered", parts=parts, address=addresses.unfiltered(section)
    )

if known.games(chosen).empty:
    st.info(_("No game matches this filter."))
else:
    if section in (sections.EVENINGS, sections.PLAYERS):
        # A notice above may have changed the record, and then the screen is opened afresh.
        show_table("history", changes=len(store.read(games_here.home()).changes))
    if section != sections.EVENINGS:
        sections.drawer_of(section)(known, chosen)
links("links-below")
