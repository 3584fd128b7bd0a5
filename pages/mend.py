from pathlib import Path

import streamlit as st

from engine.text.catalogue import _
from ui.desk import cards, editing
from ui.desk.editing import game_tasks, recent_changes
from ui.desk.editing.rename import rename_form
from ui.desk.review import past

GAME, ADD, RENAME, CHANGES = "game", "add", "rename", "changes"
tasks = {
    GAME: _("Edit a game"),
    ADD: _("Add a game"),
    RENAME: _("Rename or merge"),
    CHANGES: _("Recent changes"),
}

st.html(Path(editing.__file__).with_name("editing.css"))
known = past.own()
games, players = known.everything, known.players
linked = st.query_params.get("game")
# The address says where the page is, so a reload or a link comes back to the same place.
task = GAME if linked else st.query_params.get("task", ADD if games.empty else GAME)
task = task if task in tasks else GAME
if not linked:
    if st.query_params.get("task") != task:
        st.query_params["task"] = task
    cards.show("desk/editing/tasks.html", "tasks", tasks=tasks, task=task)

with st.container(key="edit-task"):
    if linked:
        game_tasks.correct(linked, players)
    elif task == GAME:
        game_tasks.choose(games)
    elif task == ADD:
        game_tasks.add(players)
    elif task == CHANGES:
        recent_changes.draw()
    elif not players:
        st.info(_("Players can be renamed once they have finished a game."))
    else:
        old = asked if (asked := st.query_params.get("player", "")) in players else ""
        cards.show(
            "desk/editing/players.html",
            "players",
            player=old,
            players=players,
            colours=known.colours([old] if old else players),
            games=int((games["player"] == old).sum()),
        )
        if old:
            rename_form(old, players, then=lambda new: st.query_params.pop("player"))
