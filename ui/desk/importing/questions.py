"""How a file was read, as controls that change it."""

from collections.abc import Mapping
from dataclasses import replace

import streamlit as st

from engine.imports.logs.mapping import (
    KEEPER,
    OUTCOME,
    Acceptance,
    LogMapping,
    Role,
    Setting,
    worded,
)
from engine.imports.reading import Choices, Reading
from engine.play.games import GAMES, title_of
from engine.players import names
from engine.text.catalogue import N_, _, pgettext
from engine.who_plays import players
from ui.table.templates import render

from .. import games_here
from ..markdown import bold, literal
from .upload import Upload

_COLUMN_WIDTH = 260
_MOST_SETTINGS = 80
_MOST_NAMES = 8
_MOST_TITLES = 1000
_ENCODINGS = {
    "Windows-1252": N_("Western European"),
    "Windows-1250": N_("Central European"),
    "Windows-1251": N_("Cyrillic"),
    "MacRoman": N_("Western, from a Mac"),
}


def _offer(upload: Upload, settings: Mapping[str, Setting]) -> None:
    with st.grid(min_column_width=_COLUMN_WIDTH):
        for key, setting in list(settings.items())[:_MOST_SETTINGS]:
            if key == KEEPER:
                _offer_keepers(upload, setting)
            else:
                _select(upload, key, setting)


def _select(upload: Upload, key: str, setting: Setting) -> None:
    widget = upload.key(key, setting.value, setting.is_open)
    st.selectbox(
        literal(setting.subject),
        setting.options,
        None if setting.is_open else list(setting.options).index(setting.value),
        setting.options.__getitem__,
        key=widget,
        on_change=_take_answer,
        args=(upload, key, widget),
        placeholder=_("Choose"),
        filter_mode=None,  # so that a tablet's keyboard stays down
    )


def _offer_keepers(upload: Upload, setting: Setting) -> None:
    """Offer the history's players, and a field for anyone else."""
    known = {name: name for name in players.regulars(games_here.home())}
    _select(upload, KEEPER, replace(setting, options=known | setting.options))
    widget = upload.key("keeper's name", setting.value)
    st.text_input(
        _("Or type the name"),
        max_chars=names.LONGEST,
        key=widget,
        on_change=_take_answer,
        args=(upload, KEEPER, widget),
    )


def _take_answer(upload: Upload, key: str, widget: str) -> None:
    if value := st.session_state[widget]:
        _answer(upload, key, value)


def _answer(upload: Upload, key: str, value: str) -> None:
    upload.choose(answers={**upload.choices.answers, key: value})


def ask_first(upload: Upload, reading: Reading) -> None:
    """Show what the import waits for, beside the file's own rows."""
    st.info("\n".join(f"- {literal(setting.question)}" for setting in reading.questions.values()))
    if OUTCOME in reading.questions:
        st.markdown(bold(_("Say what each column holds, or carry on if it is right already.")))
    _offer(upload, _to_decide(reading))
    for log in reading.logs:
        if log.failed_rows:
            _show_failed_rows(log)
        else:
            st.html(render("desk/importing/first_rows.html", sheet=log.sheet, rows=log.first_rows))
    if OUTCOME in reading.questions:
        st.button(
            _("It is right, carry on"),
            icon=":material/arrow_forward:",
            on_click=_answer,
            args=(upload, OUTCOME, Acceptance.ACCEPTED.value),
        )


def _to_decide(reading: Reading) -> dict[str, Setting]:
    """The settings that are asked about, and the columns that may explain a bad outcome."""
    settings = {key: setting for key, setting in reading.questions.items() if key != OUTCOME}
    for log in reading.logs:
        for key in (f"column:{name}" for name in log.suspect_columns):
            settings.setdefault(key, log.settings[key])
    return settings


def _show_failed_rows(log: LogMapping) -> None:
    roles = worded(*Role)
    columns = [(name, roles.get(log.value(f"column:{name}"), "")) for name in log.first_rows[0]]
    table = render(
        "desk/importing/failed_rows.html",
        sheet=log.sheet,
        columns=columns,
        suspects=log.suspect_columns,
        rows=log.failed_rows,
    )
    st.html(table)


def ask_date_order(upload: Upload, cell: str, day_first: bool | None) -> None:
    orders = {True: pgettext("date order", "The day"), False: pgettext("date order", "The month")}
    key = upload.key("order", day_first)
    st.segmented_control(
        _("In the date {date}, which comes first?", date=literal(cell)),
        list(orders),
        default=day_first,
        format_func=orders.__getitem__,
        key=key,
        on_change=lambda: upload.choose(day_first=st.session_state[key]),
    )


def ask_what_is_open(upload: Upload, reading: Reading) -> None:
    """Above the games, what the file does not settle. The whole reading stands below them."""
    if reading.encoding:
        _ask_encoding(upload, reading)
    settings = {key: one for log in reading.logs for key, one in log.settings.items()}
    if unclear := {key: one for key, one in settings.items() if one.is_open and not one.question}:
        st.markdown(bold(_("What do these mean?")))
        _offer(upload, unclear)
    if reading.other_titles or _titles(upload):
        with st.expander(
            _("Is Two Words or Duet in the file under another name?"), expanded=not reading.games
        ):
            _ask_titles(upload, reading)


def _ask_encoding(upload: Upload, reading: Reading) -> None:
    seated = dict.fromkeys(row["player"] for game in reading.games for row in game.rows)
    examples = sorted(filter(None, seated), key=str.isascii)[:_MOST_NAMES]
    key = upload.key("encoding", reading.encoding)
    st.segmented_control(
        _(
            "The names read as {names}. If they look wrong, choose another alphabet.",
            names=bold(", ".join(examples) or "—"),
        ),
        list(_ENCODINGS),
        default=reading.encoding,
        required=True,
        format_func=lambda name: _(_ENCODINGS[name]),
        key=key,
        on_change=lambda: upload.choose(encoding=st.session_state[key]),
    )


def _titles(upload: Upload) -> dict[str, str]:
    answers = upload.choices.answers.items()
    return {key.removeprefix("title:"): game for key, game in answers if key.startswith("title:")}


def _ask_titles(upload: Upload, reading: Reading) -> None:
    chosen = _titles(upload)
    others = [title for title, _plays in reading.other_titles.most_common(_MOST_TITLES)]

    def answer(game: str, key: str) -> None:
        cleared = {f"title:{title}": "" for title in chosen if chosen[title] == game}
        selected = {f"title:{title}": game for title in st.session_state[key]}
        upload.choose(answers={**upload.choices.answers, **cleared, **selected})

    for game in GAMES:
        its_titles = [title for title in chosen if chosen[title] == game]
        key = upload.key("titles", game, *chosen.items())
        st.multiselect(
            _("What does the file call {game}?", game=title_of(game)),
            its_titles + others,
            its_titles,
            key=key,
            on_change=answer,
            args=(game, key),
            placeholder=_("Choose"),
        )


def show_reading(upload: Upload, reading: Reading) -> None:
    """One answer holds for every sheet, so a setting that two share is offered once."""
    shown = {key for log in reading.logs for key, one in log.settings.items() if one.is_open}
    shown |= _to_decide(reading).keys()
    for log in reading.logs:
        if log.sheet:
            st.markdown(bold(_("Sheet “{sheet}”", sheet=log.sheet)))
        _offer(upload, {key: one for key, one in log.settings.items() if key not in shown})
        shown |= log.settings.keys()


def offer_reset(upload: Upload) -> None:
    if upload.choices != Choices():
        st.button(
            _("Start my answers again"),
            icon=":material/restart_alt:",
            on_click=lambda: setattr(upload, "choices", Choices()),
        )
