import streamlit as st

from engine import shipped
from engine.journal import TITLES, kind_of
from ui import table

rules = shipped.read("rules.yaml")
journal = table.journal_in_url() if "game" in st.query_params else None

with st.container(horizontal=True):
    if journal:
        table.back_button(journal)
    game = st.segmented_control(
        "Game",
        list(rules),
        default=TITLES[kind_of(journal.game) if journal else "two_words"],
        required=True,
        label_visibility="collapsed",
    )

sections = list(rules[game].items())
for column, part in zip(st.columns(2, gap="large"), (sections[:3], sections[3:]), strict=True):
    for heading, text in part:
        column.subheader(heading)
        column.markdown(text)
