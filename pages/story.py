import streamlit as st

from engine import duet, narration, simulation
from engine.charts.story_chart import story_chart
from engine.journal import Journal
from ui import layout, navigation
from ui.drawing import drawing
from ui.markup import literal
from ui.pad.screen import board
from ui.review import past


def replay(journal: Journal) -> None:
    moves, key = len(journal.steps), f"move-{journal.id}-{journal.position}"
    st.session_state.setdefault(key, moves)

    def step(by: int) -> None:
        st.session_state[key] = min(max(st.session_state[key] + by, 0), moves)

    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            "Previous", key="step-back", icon=":material/chevron_left:", on_click=step, args=[-1]
        )
        st.button("Next", key="step-on", icon=":material/chevron_right:", on_click=step, args=[1])
        move = st.slider("Move", 0, moves, key=key, label_visibility="collapsed")
    game = journal.steps[move - 1].after if move else journal.start
    told = [literal(narration.describe(step)) for step in journal.steps]

    picture, words = st.columns([3, 2], gap="medium")
    with picture:
        st.subheader(f"Move {move}: {told[move - 1]}" if move else "Before the first move")
        if isinstance(game, duet.Game) and (game.board.words or game.key):
            drawing(board(game), key="board")
        past.show_chart(story_chart(journal, move))
    lines = [f"{n}. **{line}**" if n == move else f"{n}. {line}" for n, line in enumerate(told, 1)]
    words.markdown("\n".join(lines))


game_id = st.query_params.get("game", "")
sample = simulation.samples().get(game_id) if game_id.startswith("sample-") else None
games = past.sample_history() if sample else past.own_history().games
found = past.games_by_id(games, [game_id])
tracked = navigation.journals().shelf_of(game_id) is not None
journal = sample or (navigation.journal_in_url() if tracked or not found else None)

with st.container(horizontal=True):
    if st.button("History", icon=":material/arrow_back:"):
        layout.go("history")
    if found and not sample and st.button("Correct or delete", icon=":material/edit:"):
        layout.go("mend", game=game_id)
    if journal and not sample and st.button("Open in the tracker", icon=":material/casino:"):
        layout.go("play", game=game_id)
if sample:
    st.warning("A sample game: simulated, and not part of your history.")
if found:
    st.markdown(f"**{literal(past.describe(found[0], dated=True))}**")
    if note := games["note"][games["game_id"] == game_id].iloc[0]:
        st.markdown(literal(note))

if journal and journal.steps:
    replay(journal)
else:
    st.info("No moves were recorded for this game.")
    rows = games[games["game_id"] == game_id]
    st.dataframe(rows[["player", "score", "won", "minutes"]], hide_index=True)
