import streamlit as st

from engine.text.catalogue import _
from ui.desk.editing import notices
from ui.desk.review import addresses, filters, past, sections
from ui.desk.review.showing import show
from ui.table.templates import static


def links(key: str) -> None:
    with st.container(horizontal=True, width="content", gap="xsmall", key=key):
        st.page_link("pages/mend.py", label=_("Edit"), icon=":material/edit:")
        st.page_link("pages/transfer.py", label=_("Import and export"), icon=":material/swap_vert:")


st.html(f"<style>{static('desk/review/page.css')}</style>")
bar = st.container(
    horizontal=True, gap="xsmall", wrap=False, vertical_alignment="center", key="history-bar"
)
notices.draw()

known = past.own()
if known.everything.empty:
    st.info(_("No finished games yet. Play one, or bring in a log that you already keep."))
    if not st.toggle(_("Look around with sample games"), key="samples", bind="query-params"):
        links("links")
        st.stop()
    st.warning(_("Sample games: simulated, not yours, and never saved to your history."))
    known = past.samples()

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
    sections.drawer_of(section)(known, chosen)
links("links-below")
