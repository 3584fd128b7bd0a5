"""Showing how a file was read, as controls that change it.

A log's settings appear in up to three places: those with a question come first and hold up the
preview, those with a warning stand above the games, and all the others stand below them.
"""

from collections.abc import Mapping
from dataclasses import replace

import streamlit as st

from engine.imports.logs.log_mapping import LogMapping, LogSetting
from engine.imports.logs.setting_values import (
    AUTHOR_SETTING,
    COLUMN_PREFIX,
    SANITY_CHECK_SETTING,
    Acceptance,
    LogColumnType,
    as_options,
)
from engine.imports.options import TITLE_PREFIX, ImportOptions
from engine.imports.parsed_file import ParsedFile
from engine.play.games import GAMES, any_game_title, game_title
from engine.players import names
from engine.storage.disk import home_folder
from engine.text.catalogue import N_, _, pgettext
from engine.who_plays import players
from ui.table.templates import render

from ..markdown import bold, escape_markdown
from .upload import Upload

_COLUMN_WIDTH = 260
_MAX_SETTINGS = 80
_MAX_EXAMPLE_NAMES = 8
_MAX_TITLES = 1000
_ENCODINGS = {
    "Windows-1252": N_("Western European"),
    "Windows-1250": N_("Central European"),
    "Windows-1251": N_("Cyrillic"),
    "MacRoman": N_("Western, from a Mac"),
}


def ask_blocking_questions(upload: Upload, parsed: ParsedFile) -> None:
    """Show the questions that the import waits for, with their controls and the file's own rows."""
    bullets = [f"- {escape_markdown(setting.question)}" for setting in parsed.questions.values()]
    st.info("\n".join(bullets))
    has_failed_sanity_check = SANITY_CHECK_SETTING in parsed.questions
    if has_failed_sanity_check:
        st.markdown(bold(_("Say what each column holds, or carry on if it is right already.")))
    _show_settings(upload, _find_blocking_settings(parsed))
    for mapping in parsed.log_mappings:
        if mapping.failed_rows:
            _show_failed_rows(mapping)
        else:
            _show_first_rows(mapping)
    if has_failed_sanity_check:
        st.button(
            _("It is right, carry on"),
            icon=":material/arrow_forward:",
            on_click=upload.add_answers,
            args=({SANITY_CHECK_SETTING: Acceptance.ACCEPTED.value},),
        )


def _find_blocking_settings(parsed: ParsedFile) -> dict[str, LogSetting]:
    """Return, by key, the decisions about how to read a log that the user must make to go on.

    If most games make no sense as read, that question has a button and no drop-down list. The types
    of the columns that may be the cause are returned in its place.
    """
    settings = {
        key: setting for key, setting in parsed.questions.items() if key != SANITY_CHECK_SETTING
    }
    for mapping in parsed.log_mappings:
        for column_name in mapping.suspect_columns:
            key = COLUMN_PREFIX + column_name
            settings.setdefault(key, mapping.settings[key])
    return settings


def _show_first_rows(mapping: LogMapping) -> None:
    """Show the top of a log, so that the user can answer without opening the file."""
    st.html(render("desk/importing/first_rows.html", sheet=mapping.sheet, rows=mapping.first_rows))


def _show_failed_rows(mapping: LogMapping) -> None:
    """Show a log's rows that made no sense as read, with what we took each column to hold."""
    type_labels = as_options(*LogColumnType)
    columns = []
    for column_name in mapping.first_rows[0]:
        column_type = mapping.value(COLUMN_PREFIX + column_name)
        columns.append((column_name, type_labels.get(column_type, "")))
    html = render(
        "desk/importing/failed_rows.html",
        sheet=mapping.sheet,
        columns=columns,
        suspects=mapping.suspect_columns,
        rows=mapping.failed_rows,
    )
    st.html(html)


def ask_optional_questions(upload: Upload, parsed: ParsedFile) -> None:
    """Ask what is unclear but does not hold up the import: the encoding, odd values and titles."""
    if parsed.encoding:
        _ask_for_encoding(upload, parsed)
    all_settings: dict[str, LogSetting] = {}
    for mapping in parsed.log_mappings:
        all_settings |= mapping.settings
    unclear_settings = {
        key: setting
        for key, setting in all_settings.items()
        if setting.is_unresolved and not setting.question
    }
    if unclear_settings:
        st.markdown(bold(_("What do these mean?")))
        _show_settings(upload, unclear_settings)
    if parsed.other_titles or _title_answers(upload):
        label = _("Is {games} in the file under another name?", games=any_game_title())
        with st.expander(label, expanded=not parsed.games):
            for game_name in GAMES:
                _ask_for_titles(upload, parsed, game_name)


def ask_for_date_order(upload: Upload, example: str, day_first: bool | None) -> None:
    """Ask whether the day or the month comes first in an example date. None selects neither."""
    labels = {True: pgettext("date order", "The day"), False: pgettext("date order", "The month")}
    key = upload.widget_key("order", day_first)
    st.segmented_control(
        _("In the date {date}, which comes first?", date=escape_markdown(example)),
        list(labels),
        default=day_first,
        format_func=lambda is_day_first: labels[is_day_first],
        key=key,
        on_change=lambda: upload.update_options(day_first=st.session_state[key]),
    )


def _ask_for_encoding(upload: Upload, parsed: ParsedFile) -> None:
    """Offer other encodings, beside some players' names by which to judge the present one."""
    file_names = dict.fromkeys(row["player"] for game in parsed.games for row in game.rows)
    # Only a name that is not ASCII can come out wrong, so those are shown first.
    examples = sorted(filter(None, file_names), key=str.isascii)[:_MAX_EXAMPLE_NAMES]
    key = upload.widget_key("encoding", parsed.encoding)
    st.segmented_control(
        _(
            "The names read as {names}. If they look wrong, choose another alphabet.",
            names=bold(", ".join(examples) or "—"),
        ),
        list(_ENCODINGS),
        default=parsed.encoding,
        required=True,
        format_func=lambda encoding: _(_ENCODINGS[encoding]),
        key=key,
        on_change=lambda: upload.update_options(encoding=st.session_state[key]),
    )


def _title_answers(upload: Upload) -> dict[str, str]:
    """Return the game that the user has said each of the file's titles means: {"CN2": "duet"}.

    A title that was selected and then cleared has "".
    """
    return {
        key.removeprefix(TITLE_PREFIX): game_name
        for key, game_name in upload.options.answers.items()
        if key.startswith(TITLE_PREFIX)
    }


def _ask_for_titles(upload: Upload, parsed: ParsedFile, game_name: str) -> None:
    """Ask which of the titles that we did not recognise in the file stand for one of our games."""
    answers = _title_answers(upload)
    chosen_titles = [title for title in answers if answers[title] == game_name]
    unknown_titles = [title for title, _count in parsed.other_titles.most_common(_MAX_TITLES)]
    key = upload.widget_key("titles", game_name, *answers.items())

    def save_selection() -> None:
        """Clear this game's earlier titles, and assign to it those that are now selected."""
        upload.add_answers({TITLE_PREFIX + title: "" for title in chosen_titles})
        upload.add_answers({TITLE_PREFIX + title: game_name for title in st.session_state[key]})

    st.multiselect(
        _("What does the file call {game}?", game=game_title(game_name)),
        chosen_titles + unknown_titles,
        default=chosen_titles,
        key=key,
        on_change=save_selection,
        placeholder=_("Choose"),
    )


def show_other_settings(upload: Upload, parsed: ParsedFile) -> None:
    """Show, sheet by sheet, the decisions about a log that are not asked about higher on the page.

    One answer holds for every sheet, so a setting that two sheets share is shown once.
    """
    shown_keys = set(_find_blocking_settings(parsed))
    for mapping in parsed.log_mappings:
        shown_keys.update(key for key, setting in mapping.settings.items() if setting.is_unresolved)
    for mapping in parsed.log_mappings:
        if mapping.sheet:
            st.markdown(bold(_("Sheet “{sheet}”", sheet=mapping.sheet)))
        settings = {
            key: setting for key, setting in mapping.settings.items() if key not in shown_keys
        }
        _show_settings(upload, settings)
        shown_keys.update(settings)


def offer_reset(upload: Upload) -> None:
    """Show a button that forgets the user's answers about this file, if there are any."""
    if upload.options != ImportOptions():
        label = _("Start my answers again")
        st.button(label, icon=":material/restart_alt:", on_click=upload.reset_options)


def _show_settings(upload: Upload, settings: Mapping[str, LogSetting]) -> None:
    """Show a grid with a control for each of these decisions about how to read a log."""
    with st.grid(min_column_width=_COLUMN_WIDTH):
        for key, setting in list(settings.items())[:_MAX_SETTINGS]:
            if key == AUTHOR_SETTING:
                _ask_for_author(upload, setting)
            else:
                _show_drop_down(upload, key, setting)


def _show_drop_down(upload: Upload, key: str, setting: LogSetting) -> None:
    """Show one decision about how to read a log, such as a column's type, as a drop-down list.

    If our guess is in doubt, nothing is selected, so that choosing that same value is an answer
    too.
    """
    widget_key = upload.widget_key(key, setting.value, setting.is_unresolved)
    st.selectbox(
        escape_markdown(setting.label),
        setting.options,
        index=None if setting.is_unresolved else list(setting.options).index(setting.value),
        format_func=lambda value: setting.options[value],
        key=widget_key,
        on_change=_save_answer,
        args=(upload, key, widget_key),
        placeholder=_("Choose"),
        filter_mode=None,  # so that a tablet's keyboard stays down
    )


def _ask_for_author(upload: Upload, setting: LogSetting) -> None:
    """Ask who writes the log, with a list of the history's players and a field for anyone else."""
    regulars = {name: name for name in players.regulars(home_folder())}
    _show_drop_down(upload, AUTHOR_SETTING, replace(setting, options=regulars | setting.options))
    widget_key = upload.widget_key("author's name", setting.value)
    st.text_input(
        _("Or type the name"),
        max_chars=names.LONGEST,
        key=widget_key,
        on_change=_save_answer,
        args=(upload, AUTHOR_SETTING, widget_key),
    )


def _save_answer(upload: Upload, setting_key: str, widget_key: str) -> None:
    """Store a widget's new value as the user's answer about a log, unless it was emptied."""
    value = st.session_state[widget_key]
    if value:
        upload.add_answers({setting_key: value})
