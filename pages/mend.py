import streamlit as st

from engine import names
from engine.phrases import count
from engine.stats.grouping import per_game
from engine.storage import change_wording, changes, edits, undoing
from ui import layout, navigation
from ui.editing.game_form import game_form
from ui.markup import literal
from ui.review import past

LATEST = 200
ENTER, CORRECT, RENAME, RESTORE = TASKS = (
    "Enter a game",
    "Correct or delete",
    "Rename or merge",
    "Way back",
)

home = navigation.home()
games = past.own_history().games
players = past.players_of(games)
linked = st.query_params.get("game")
# Forms start afresh after each change, so that a second tap cannot make it twice.
round_ = st.session_state.setdefault("mended", 0)


def done(message: str) -> None:
    st.session_state["mended"] += 1
    layout.finish(message)


task = st.segmented_control(
    "Task",
    TASKS,
    default=CORRECT if linked else ENTER,
    required=True,
    label_visibility="collapsed",
    wrap=True,
)

if task == ENTER:
    if play := game_form(f"new{round_}", players, [], "Add to the history"):
        edits.enter(home, play)
        done("The game is in the history.")

elif task == CORRECT:
    latest = [*per_game(games)["game_id"].iloc[-LATEST:], linked or ""]
    labels = {game.game_id: past.describe(game, True) for game in past.games_by_id(games, latest)}
    game_id = st.selectbox(
        "Which game? For an older one, open it from the history.",
        list(labels),
        list(labels).index(linked) if linked in labels else None,
        labels.__getitem__,
    )
    if game_id:
        with layout.refusals():
            rows = edits.game_rows(home, game_id)
            if play := game_form(f"{game_id}{round_}", players, rows, "Save the correction"):
                edits.correct(home, game_id, play)
                done("Corrected. “Way back” holds the game as it was.")
            if rows and rows[0]["source"] == "tableside":
                st.caption(
                    "Changing the players or the result leaves this game out of the charts about "
                    "moves. To mend a move, open the game from the history and use Undo."
                )
        st.divider()
        if st.button("Delete this game", icon=":material/delete:"):
            edits.delete(home, game_id)
            done("Deleted. “Way back” can restore it.")

elif task == RENAME:
    old = st.selectbox("Player", players, None, key=f"old{round_}")
    typed = st.text_input(
        "New name, or the player to merge into", key=f"typed{round_}", live=True
    ).strip()
    same = [name for name in players if name != old and names.key(name) == names.key(typed)]
    new = typed if typed in same or not same else same[0]
    if old and same:
        st.warning(literal(f"All of {old}'s games will become {new}'s. A merge cannot be undone."))
    if st.button("Merge" if same else "Rename", type="primary", disabled=not old) and old:
        changed = edits.rename(home, old, new)
        for chips in ("seated", "added"):
            st.session_state.pop(chips, None)
        done(f"{old} is now {new}, in {count(changed, 'game')}.")

else:
    for change in changes.recent(home):
        if st.button(literal(change_wording.heading(change)), key=change.id):
            undoing.undo(home, change.id)
            done("The game is as it was.")
