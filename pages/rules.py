import streamlit as st

from engine import shipped
from engine.games import kind_of, title_of
from ui import navigation

rules = shipped.read("rules.yaml")
journal = navigation.journal_in_url() if "game" in st.query_params else None

with st.container(horizontal=True):
    if journal:
        navigation.back_button(journal)
    game = st.segmented_control(
        "Game",
        list(rules),
        default=title_of(kind_of(journal.game).name if journal else "two_words"),
        required=True,
        label_visibility="collapsed",
    )

sections = list(rules[game].items())
for column, part in zip(st.columns(2, gap="large"), (sections[:3], sections[3:]), strict=True):
    for heading, text in part:
        column.subheader(heading)
        column.markdown(text)
