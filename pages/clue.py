import threading

import streamlit as st

from engine import clues, duet
from engine.clues.typed import split_clue
from engine.duet.board import LONGEST_WORD
from engine.games import GAMES, kind_of, title_of
from engine.journal import Journal
from engine.phrases import count
from ui import layout, navigation
from ui.markup import literal, render

SECRETS = ("quest", "others", "clue")

if not st.session_state.get("clues_warm"):
    st.session_state["clues_warm"] = True
    threading.Thread(target=clues.warm_up, daemon=True).start()


def field(label: str, key: str, example: str) -> str:
    return st.text_input(label, key=key, placeholder=example, live=True, autocomplete="off")


def clear() -> None:
    st.session_state.update(dict.fromkeys(SECRETS, ""))


def offer_moves(journal: Journal, game: duet.Game, clue: str, legal: bool) -> None:
    side = game.givers[0]
    if len(game.givers) > 1:
        side = st.segmented_control(
            "Whose clue?",
            [0, 1],
            default={"0": 0, "1": 1}.get(st.query_params.get("giver", ""), side),
            format_func=lambda side: literal(game.side_name(side)),
            required=True,
        )
    giver = game.sides[side][0]
    # A tap belongs to the screen that was drawn before it, not to the one being drawn now.
    seen = st.session_state.get("clue_position", journal.position)
    with st.container(horizontal=True):
        penalty = not legal and st.button("Take the one-token penalty", type="primary")
        label = "Record the clue" if legal else "Allow it, and record it"
        record = st.button(label, type="primary" if legal else "secondary")
    said = duet.Clue(giver, *split_clue(clue))
    with layout.refusals():
        if penalty:
            # The turn goes on with this clue, so the log shows it. A whole sentence is left out.
            shown = [said] if len(said.word) <= LONGEST_WORD else []
            navigation.play_and_return(journal, *shown, duet.InvalidClue(giver), seen=seen)
        if record:
            navigation.play_and_return(journal, said, seen=seen)


journal = navigation.journal_in_url() if "game" in st.query_params else None
game = journal.game if journal else None

with st.container(horizontal=True, vertical_alignment="center"):
    if journal:
        navigation.back_button(journal)
        kind = kind_of(journal.game).name
    else:
        kind = st.segmented_control(
            "Game",
            list(GAMES),
            format_func=title_of,
            default="two_words",
            required=True,
            label_visibility="collapsed",
        )
    st.button("Clear", icon=":material/backspace:", on_click=clear)

no_words = False
asking, answer = st.columns(2, gap="medium")
with asking:
    if kind == "duet":
        clue = field("Clue and number", "clue", "wood 3")
        words: str | list[str]
        if isinstance(game, duet.Game) and game.board.words:
            words = game.board.visible
            st.caption(f"Checked against the {count(len(words), 'word')} still visible.")
        else:
            words = st.text_area(
                "Visible words: all of them, or just those in doubt",
                key=f"visible-{journal.id if journal else ''}",
                placeholder="woodlouse, ice cream",
                persist_state="session",
            )
            no_words = not words.strip()
        verdict = clues.check_duet(clue, words) if clue.strip() else None
    else:
        if game is None or isinstance(game, duet.Game):
            cheat_code = st.toggle("Cheat Code")
        else:
            cheat_code = game.cheat_code
        quest = field("Your quest (keep it to yourself)", "quest", "Minesweeper")
        if cheat_code:
            others = field("Cheat Code: the other quest, or its first letter", "others", "H")
        else:
            others = field("The other three quests, or their first letters", "others", "H B P")
        clue = field("Your two words", "clue", "hidden bombs")
        verdict = clues.check_two_words(clue, quest, others, cheat_code) if clue.strip() else None

with answer:
    if verdict is None:
        st.info("Type a clue, and the ruling appears here.")
    else:
        unchecked = no_words and verdict.ruling is clues.Ruling.DOUBTFUL
        if unchecked:
            st.info(literal(" ".join(verdict.reasons)))
        else:
            st.html(render("pad/panels/check/verdict.html", verdict=verdict, clue=clue[:300]))
        if journal and journal.running and isinstance(game, duet.Game) and not game.sudden_death:
            offer_moves(journal, game, clue, unchecked or verdict.ruling is clues.Ruling.LEGAL)

if journal:
    st.session_state["clue_position"] = journal.position
