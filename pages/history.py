"""History: notices about the home folder, the table's screen, and under it any charts."""

from urllib.parse import urlencode

import streamlit as st

from engine.storage import disk, store
from ui.desk import notices
from ui.server.component import show_table
from ui.server.table_routes import build_host
from ui.table.history.sections import WITH_CHARTS
from ui.table.history.view import View
from ui.table.protocol import Request

home = disk.home_folder()
with st.container():
    notices.show_notices(home)

# A notice's button may have changed the history. The number of changes is part of the screen's
# address, so that the table then opens it afresh.
show_table("history", changes=len(store.read(home).changes))

view = View(Request(f"history?{urlencode(st.query_params.to_dict())}"), build_host())
if view.section in WITH_CHARTS and view.has_games:
    # Imported here, so that only charts wait for pandas and Altair. Measured: they take 1.6 s.
    from ui.desk.review import sections, shown_games

    games = shown_games.for_record(view.record, None if view.is_sample else home)
    sections.show_section(view.section, games, view.filter)
