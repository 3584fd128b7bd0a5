import streamlit as st

from engine.catalogue import _
from engine.phrases import count
from engine.storage import edits
from ui import layout, navigation
from ui.markup import FOLDER, literal
from ui.review import addresses, filters, past, sections
from ui.review.showing import show


def links(key: str) -> None:
    with st.container(horizontal=True, width="content", gap=None, key=key):
        st.page_link("pages/mend.py", label=_("Edit"), icon=":material/edit:")
        st.page_link("pages/transfer.py", label=_("Import and export"), icon=":material/swap_vert:")


st.html(FOLDER / "review" / "page.css")
bar = st.container(horizontal=True, gap="xsmall", wrap=False, key="history-bar")
for trouble in navigation.journals().unfinished()[1]:
    st.warning(literal(trouble))
games, problems, recorded = past.own_history()
if problems:
    with st.expander(
        f"{count(len(problems), 'row')} of history.csv cannot be read", icon=":material/warning:"
    ):
        st.text("\n".join(["They stay in the file until you mend them there.", *problems[:50]]))
if missing := edits.unrecorded(navigation.home(), recorded):
    st.warning(
        f"history.csv lacks {count(len(missing), 'finished game')}. "
        "A spreadsheet may have saved an older copy over it."
    )
    with st.container(horizontal=True):
        if st.button("Add them back from their journals", type="primary"):
            layout.finish(
                " ".join(edits.record_again(navigation.home(), missing)) or "They are back."
            )
        if st.button("I removed them on purpose"):
            edits.forget(navigation.home(), missing)
            layout.finish("They stay out of the history.")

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
        "review/tabs.html",
        "tabs",
        titles=sections.titles(),
        section=section,
        address=addresses.history,
    )
    chosen = filters.choose(known.players, by_player=section != sections.PLAYERS)
    links("links-above")
if parts := filters.in_words(chosen):
    show("review/filtered.html", "filtered", parts=parts, address=addresses.unfiltered(section))

if known.games(chosen).empty:
    st.info(_("No game matches this filter."))
else:
    sections.drawer_of(section)(known, chosen)
links("links-below")
