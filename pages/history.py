from urllib.parse import urlencode

import streamlit as st

from engine.storage import store
from ui.desk import games_here, notices
from ui.server.component import show_table
from ui.server.table_routes import host
from ui.table.asking import Request
from ui.table.history.sections import WITH_CHARTS
from ui.table.history.view import View

with st.container():
    notices.draw()

# A notice above may have changed the record, and then the screen is opened afresh.
home = games_here.home()
show_table("history", changes=len(store.read(home).changes))

view = View(Request(f"history?{urlencode(st.query_params.to_dict())}"), host())
if view.section in WITH_CHARTS and view.games():
    from ui.desk.review import sections, shown_games  # Only charts wait for pandas.

    games = shown_games.of(view.record, None if view.is_sample else home)
    sections.drawer_of(view.section)(games, view.filter)
