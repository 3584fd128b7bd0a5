import streamlit as st

from ui import navigation
from ui.pad.component import pad
from ui.pad.leaving import follow

journal = navigation.journal_in_url()
follow(pad(journal.id, opened=st.session_state.pop("panel", "")), journal)
