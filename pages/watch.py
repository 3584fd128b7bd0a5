import streamlit as st

from ui import table
from ui.pad.component import pad
from ui.pad.routes import LATEST

pad(table.journal_in_url().id if "game" in st.query_params else LATEST, watch=True)
