import streamlit as st

from engine import duet, names, two_words
from engine.duet.missions import MISSIONS
from engine.games import GAMES, kind_of, title_of
from engine.journal import Journal
from engine.phrases import count
from ui import layout, navigation
from ui.markup import literal
from ui.server import lan
from ui.setup import seating

SHOWN_AT_ONCE = 3


def resume_button(journal: Journal) -> None:
    game = journal.game
    if isinstance(game, duet.Game):
        left = "sudden death" if game.sudden_death else count(game.tokens, "token")
        state = f"{game.agents_found} of 15 agents, {left}"
    else:
        state = f"level {game.level}"
    about = f"{names.listed(game.players)} · {state} · {journal.started_at:%d %b %H:%M}"
    label = (
        f"**Resume {literal(journal.mission or title_of(kind_of(game).name))}** · {literal(about)}"
    )
    if st.button(label, key=f"listed-{journal.id}", icon=":material/play_arrow:", width="stretch"):
        layout.go("play", game=journal.id)


with st.container(gap="xsmall"), layout.refusals():
    unfinished, troubles = navigation.journals().unfinished()
    # A set-up that was never played gives way to the same table's later game.
    tables = [set(journal.start.players) for journal in unfinished]
    unfinished = [j for n, j in enumerate(unfinished) if j.steps or tables[n] not in tables[:n]]
    for trouble in troubles:
        st.warning(literal(trouble))
    for journal in unfinished[:SHOWN_AT_ONCE]:
        resume_button(journal)
    if older := unfinished[SHOWN_AT_ONCE:]:
        with st.expander(count(len(older), "older unfinished game")):
            for journal in older:
                resume_button(journal)

st.header("New game")
who, what = st.columns(2, gap="medium")
with who:
    seated = seating.players()
with what:
    kind = st.segmented_control(
        "Game",
        list(GAMES),
        format_func=title_of,
        default="two_words",
        required=True,
        key="kind",
        persist_state="session",
        width="stretch",
    )
    city = None
    if kind == "two_words":
        cheat_code = st.toggle("Cheat Code: one card each", key="cheat", persist_state="session")
        st.caption("Two players cooperate. Three to seven compete.")
    else:
        tokens = st.segmented_control(
            "Timer tokens",
            ["9", "10", "11", "Mission"],
            default="9",
            required=True,
            width="stretch",
        )
        if tokens != "Mission":
            turns = mistakes = int(tokens)
        else:
            city = st.selectbox(
                "Mission",
                ["", *MISSIONS],
                format_func=lambda c: (
                    f"{c} {m.turns}–{m.mistakes}"
                    if (m := MISSIONS.get(c))
                    else "Any turns and mistakes"
                ),
                filter_mode=None,
            )
            if city:
                turns, mistakes = MISSIONS[city].turns, MISSIONS[city].mistakes
            else:
                with st.container(horizontal=True):
                    turns = st.number_input("Turns", value=9)
                    mistakes = st.number_input("Mistakes", value=5)
        new_duet = seating.duet_table(seated)

    if st.button("Start", type="primary", width="stretch"):
        with layout.refusals():
            if kind == "two_words":
                navigation.start(two_words.Game.new(seated, cheat_code), "", str(seated))
            navigation.start(new_duet(turns, mistakes), city or "", str((seated, city)))

if lan.is_serving() and lan.is_on_the_server():
    with st.expander("Play on a tablet: scan this code", expanded=not unfinished):
        lan.show_code(lan.pairing_link(lan.choose_origin()), "pair a device")
