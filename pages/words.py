import streamlit as st

from engine import duet
from engine.duet.typed_board import split_board
from ui import layout, navigation

journal, game = navigation.duet_in_url()
navigation.back_button(journal)

st.header("The 25 words")
rows = [game.board.words[start : start + 5] for start in range(0, len(game.board.words), 5)]
with st.form("words", border=False):
    typed = st.text_area(
        "HistoryRow by row, from the top left. If a card has two words, put commas between cards.",
        value="\n".join(", ".join(row) for row in rows),
        height=200,
    )
    save = st.form_submit_button("Put them on the board", type="primary")
if game.unplaced:
    st.caption("Type the covered words too. Back in the game, tap each and then “Found earlier”.")
if save:
    with layout.refusals():
        navigation.play_and_return(journal, duet.Words(split_board(typed)))
