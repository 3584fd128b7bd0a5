from pathlib import Path

import streamlit as st

from engine.errors import BadFile
from engine.imports import importer, limits
from engine.imports.reading import Reading
from engine.sheets.dates import AmbiguousDate
from engine.text.catalogue import _, pgettext
from ui.desk import frame, games_here, importing
from ui.desk.importing import downloads, preview, questions, totals, upload
from ui.desk.markdown import literal

home = games_here.home()


def show_preview(file: upload.Upload, reading: Reading) -> None:
    plan = importer.plan(reading, home, file.decisions)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        preview.show_counts(plan.report)
        is_confirmed = plan.changes_anything and st.button(
            pgettext("button", "Import"), type="primary", icon=":material/check:"
        )
    with st.container():
        if is_confirmed:
            carry_out(file, reading)
        if reading.logs:
            totals.show_players(plan.new, home)
        if not plan.changes_anything and not plan.report.compared:
            has_games = reading.games or reading.files or not reading.skipped
            st.info(
                _("There is nothing new in this file.")
                if has_games
                else _("No game of Two Words or Duet could be read from this file.")
            )
        preview.show_names(file, plan.report)
        preview.show_remarks(plan.report)
        if reading.swappable_date:
            questions.ask_date_order(file, *reading.swappable_date)
        questions.ask_what_is_open(file, reading)
    with st.container():
        preview.show_games(file, plan.new)
        preview.show_comparisons(file, plan.report.compared)
    show_reading(file, reading)
    preview.show_skipped(plan.report.skipped)


def show_reading(file: upload.Upload, reading: Reading) -> None:
    if reading.logs:
        st.subheader(_("How the file was read"))
        questions.show_reading(file, reading)


def carry_out(file: upload.Upload, reading: Reading) -> None:
    with st.spinner(_("Importing…")):
        report = importer.apply(reading, home, file.name, file.decisions)
    upload.clear()
    st.session_state["has_imported"] = True
    frame.finish(report.summary)


def show_refusal(file: upload.Upload, refusal: BadFile) -> None:
    if isinstance(refusal, AmbiguousDate):
        questions.ask_date_order(file, refusal.cell, None)
    else:
        st.error(literal(refusal))


st.html(Path(importing.__file__).with_name("importing.css"))
with st.container(key="way-in"):
    st.header(pgettext("heading", "Import"))
    file = upload.ask(
        _("Bring in your own log, a backup, or plays from BG Stats or BoardGameGeek"),
        limits.MOST_MEGABYTES,
    )
with st.container(), frame.refusals():
    if file:
        reading = file.reading(home)
        if isinstance(reading, BadFile):
            show_refusal(file, reading)
        elif reading.questions:
            questions.ask_first(file, reading)
            show_reading(file, reading)
        else:
            show_preview(file, reading)
        questions.offer_reset(file)
    elif st.session_state.get("has_imported"):
        st.page_link(
            "pages/edit.py",
            label=_("Undo the import, or see what it skipped"),
            icon=":material/undo:",
            query_params={"task": "changes"},
        )

if not file:
    with st.container(key="way-out"):
        st.header(pgettext("heading", "Export"))
        downloads.offer(home)
