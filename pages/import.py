"""The Import and export page: choose a file, answer its questions, check the preview, import."""

from pathlib import Path

import streamlit as st

from engine.errors import BadFile
from engine.imports import importer, limits
from engine.imports.parsed_file import ParsedFile
from engine.play.games import any_game_title
from engine.sheets.dates import AmbiguousDate
from engine.storage.disk import home_folder
from engine.text.catalogue import _, pgettext
from ui.desk import frame, importing
from ui.desk.importing import downloads, preview, questions
from ui.desk.importing.upload import Upload, clear_uploader, show_uploader
from ui.desk.markdown import escape_markdown

home = home_folder()


def show_upload(upload: Upload) -> None:
    """Show how far a chosen file has got: refused, waiting for answers, or ready to import."""
    parsed = upload.parse(home)
    if isinstance(parsed, AmbiguousDate):
        questions.ask_for_date_order(upload, parsed.cell, day_first=None)
    elif isinstance(parsed, BadFile):
        st.error(escape_markdown(parsed))
    elif parsed.questions:
        questions.ask_blocking_questions(upload, parsed)
        show_log_settings(upload, parsed)
    else:
        show_preview(upload, parsed)
    questions.offer_reset(upload)


def show_preview(upload: Upload, parsed: ParsedFile) -> None:
    """Show what importing the file would do, with the Import button that does it."""
    plan = importer.plan_import(parsed, home, upload.decisions)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        preview.show_counts(plan.report)
        is_confirmed = plan.changes_anything and st.button(
            pgettext("button", "Import"), type="primary", icon=":material/check:"
        )
    with st.container():
        if is_confirmed:
            import_and_finish(upload, parsed)
        if parsed.log_mappings:
            preview.show_player_totals(plan.new_games, home)
        if not plan.changes_anything and not plan.report.compared:
            explain_empty_import(parsed)
        preview.ask_about_names(upload, plan.report)
        preview.show_remarks(plan.report)
        if parsed.ambiguous_date:
            example, day_first = parsed.ambiguous_date
            questions.ask_for_date_order(upload, example, day_first)
        questions.ask_optional_questions(upload, parsed)
    with st.container():
        preview.show_new_games(upload, plan.new_games)
        preview.show_comparisons(upload, plan.report.compared)
    show_log_settings(upload, parsed)
    preview.show_skipped(plan.report.skipped)


def explain_empty_import(parsed: ParsedFile) -> None:
    """Say why a file would add nothing: all of it was skipped, or none of it is new."""
    is_all_skipped = parsed.skipped and not parsed.games and not parsed.backup_files
    if is_all_skipped:
        st.info(_("No game of {games} could be read from this file.", games=any_game_title()))
    else:
        st.info(_("There is nothing new in this file."))


def show_log_settings(upload: Upload, parsed: ParsedFile) -> None:
    """Show how a home-made log was read, for the user to change. Other files have no settings."""
    if parsed.log_mappings:
        st.subheader(_("How the file was read"))
        questions.show_other_settings(upload, parsed)


def import_and_finish(upload: Upload, parsed: ParsedFile) -> None:
    """Import the file, and start the page afresh with a summary of what was done."""
    with st.spinner(_("Importing…")):
        report = importer.carry_out_import(parsed, home, upload.name, upload.decisions)
    clear_uploader()
    st.session_state["has_imported"] = True
    frame.rerun_with_message(report.summary)


st.html(Path(importing.__file__).with_name("importing.css"))
with st.container(key="way-in"):
    st.header(pgettext("heading", "Import"))
    chosen_file = show_uploader(
        _("Bring in your own log, a backup, or plays from BG Stats or BoardGameGeek"),
        limits.MAX_MEGABYTES,
    )
with st.container(), frame.showing_refusals():
    if chosen_file:
        show_upload(chosen_file)
    elif st.session_state.get("has_imported"):
        st.page_link(
            "pages/edit.py",
            label=_("Undo the import, or see what it skipped"),
            icon=":material/undo:",
            query_params={"task": "changes"},
        )

if not chosen_file:
    with st.container(key="way-out"):
        st.header(pgettext("heading", "Export"))
        downloads.show_export_buttons(home)
