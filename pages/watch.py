import streamlit as st

from ui import navigation
from ui.pad.component import pad
from ui.pad.routes import LATEST

pad(navigation.journal_in_url().id if "game" in st.query_params else LATEST, watch=True)
