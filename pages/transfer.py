from dataclasses import replace
from datetime import date
from functools import partial

import streamlit as st

from engine import names
from engine.games import GAMES, title_of
from engine.imports import formats, log_columns, merge
from engine.imports.reading import MOST_BYTES, Choices, Reading
from engine.phrases import count
from engine.sheets.csv_sheet import Sheet
from engine.sheets.dates import AmbiguousDate
from engine.storage import backup
from ui import layout, navigation
from ui.markup import literal

PREVIEWED = 200
NONE = "(none)"
home = navigation.home()


def ask_columns(log: Sheet, key: str) -> Choices:
    found = log_columns.recognise(log)
    headings = list(dict.fromkeys(heading.strip() for heading in log.header if heading.strip()))
    columns: dict[str, str | None] = {}
    game = None
    unsure = (
        not {"date", "game", "players"} <= found.keys() or not {"winner", "result"} & found.keys()
    )
    with st.expander("Which column is which?", expanded=unsure), st.grid(min_column_width=170):
        for field in log_columns.FIELDS:
            as_found = ", ".join(log.header[place].strip() for place in found.get(field, []))
            options = list(dict.fromkeys([as_found or NONE, *headings, NONE]))
            choice = st.selectbox(field.capitalize(), options, key=f"{key}-{field}")
            if choice != options[0]:
                columns[field] = None if choice == NONE else choice
        if columns.get("game", found.get("game")) is None:
            game = st.selectbox("Every row is a game of", list(GAMES), None, title_of)
    return Choices(columns=columns, game=game)


def read(data: bytes, choices: Choices, key: str) -> Reading | None:
    try:
        return formats.read(data, choices)
    except AmbiguousDate as doubt:
        order = st.segmented_control(
            f"In the date {literal(doubt.cell)}, which comes first?",
            ["Day", "Month"],
            key=f"{key}-order",
        )
        return formats.read(data, replace(choices, day_first=order == "Day")) if order else None


def preview(reading: Reading) -> None:
    plan = merge.plan(reading, home)
    report = plan.report
    st.markdown(
        f"**{count(len(report.added), 'new game')}**, {len(report.known):,} known already, "
        f"{len(report.skipped):,} skipped."
    )
    if plan.games or plan.files:
        if st.button("Import", type="primary"):
            summary = merge.apply(reading, home).summary
            st.session_state["uploads"] += 1
            layout.finish(summary)
    else:
        st.info("There is nothing new in this file.")
    if plan.games:
        rows = [
            {
                "Date": f"{game[0]['played_at']:%d %b %Y}",
                "Game": title_of(game[0]["game"]),
                "Players": names.listed(row["player"] for row in game),
                "Won by": "Unknown"
                if game[0].get("won") is None
                else names.listed(row["player"] for row in game if row["won"]) or "Nobody",
            }
            for game in plan.games[:PREVIEWED]
        ]
        st.dataframe(rows, hide_index=True)
    places: dict[str, list[str]] = {}
    for skipped in report.skipped:
        places.setdefault(skipped.why, []).append(skipped.where)
    # Plays of other games come last, since a backup may hold hundreds.
    reasons = sorted(places, key=lambda why: why.endswith("another game."))
    lines = [
        f"{', '.join(places[why][:5])}{' and more' * (len(places[why]) > 5)}: {why}"
        for why in reasons
    ]
    if lines:
        with st.expander("What was skipped, and why", expanded=len(lines) <= 8):
            st.text("\n".join(lines))


st.header("Import")
upload = st.file_uploader(
    "A Tableside CSV or backup, your own log (CSV or .xlsx), a BG Stats file, "
    "or BoardGameGeek plays XML",
    key=f"upload{st.session_state.setdefault('uploads', 0)}",
    max_upload_size=MOST_BYTES >> 20,
)
with st.container(), layout.refusals():
    if upload:
        log = formats.log_sheet(upload.getvalue())
        choices = ask_columns(log, upload.file_id) if log else Choices()
        if reading := read(upload.getvalue(), choices, upload.file_id):
            preview(reading)

st.header("Export")
with st.container(horizontal=True), layout.refusals():
    for label, content, ending, icon in (
        ("CSV", partial(backup.as_csv, home), "csv", "table"),
        ("CSV with semicolons", partial(backup.as_csv, home, ";"), "csv", "table"),
        ("Whole backup", partial(backup.as_backup, home), "zip", "archive"),
    ):
        # A rerun on the tap can drop the file before the browser has fetched it.
        name = f"tableside-{date.today()}.{ending}"
        st.download_button(label, content, name, icon=f":material/{icon}:", on_click="ignore")
st.caption(
    "Excel wants semicolons where numbers are written with a decimal comma. "
    "The backup holds every move too: import it on another machine to restore it."
)
