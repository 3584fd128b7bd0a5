"""The form for adding a game that was played without the app, or correcting one."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta

import streamlit as st

from engine.errors import IllegalMove
from engine.play.games import GAMES
from engine.play.journal import now
from engine.players import names
from engine.rules.results import COOPERATIVE
from engine.sheets.dates import NOON, day_of
from engine.storage.columns import mode_of
from engine.storage.players import colours_of
from engine.storage.untracked_games import Seat, UntrackedGame
from engine.text.catalogue import _, spell_date

from .. import games, games_here
from ..markdown import literal
from .forms import Form, Result

# Wider than any game's date. Streamlit drops a date outside its range without a word to us, so
# the engine is left to refuse it.
_ANY_DAY = date(1900, 1, 1), date(9999, 1, 1)
_MOST_CHIPS = 10
# They stand side by side on a phone too.
_DATE_AND_TIME_PX = 360


def game_form(
    key: str, result_key: str, known: Sequence[str], start: UntrackedGame, is_new: bool
) -> tuple[UntrackedGame, str]:
    """The game as it now stands in the form, and a sentence about what it still wants, if any.

    A new `result_key` clears the result, the time and the note, and keeps the rest.
    """
    titles = {name: kind.title for name, kind in GAMES.items()}
    # A correction is mostly of who played or how it ended, so there those come first.
    first, last = st.container(), st.container()
    occasion, outcome = (first, last) if is_new else (last, first)
    with occasion, st.container(horizontal=True):
        game = st.segmented_control(
            _("Game"),
            list(titles),
            default=start.game,
            required=True,
            format_func=titles.__getitem__,
            key=f"{key}-game",
            persist_state="session",
        )
        played_at = _when(key, result_key, start.played_at)
    with outcome:
        seats = _seats(start, _players(key, known, start.players), game)
        result = Result(seats, wanting=_("Choose at least two players."))
        if len(seats) > 1 or (not is_new and seats == start.seats):
            is_blank = is_new or game != start.game
            before = Result(
                seats,
                "" if is_blank else start.mission,
                _("Choose the result.") if is_blank else "",
                is_reseated=seats != start.seats,
            )
            form: Form = games.part(game, "form")
            result = form.result(f"{result_key}-{game}", before)
    note = st.text_input(_("Note"), start.note, key=f"{result_key}-note", persist_state="session")
    play = replace(
        start, played_at=played_at, game=game, seats=result.seats, mission=result.mission, note=note
    )
    return play, result.wanting


def blank(game: str) -> UntrackedGame:
    today = datetime.combine(day_of(now()), time(NOON))
    return UntrackedGame(secrets.token_hex(), "entered", today, game)


def _when(key: str, result_key: str, was: datetime) -> datetime:
    """The date is that of the evening, as in History, so a small hour falls on the day after."""
    clocks = st.container(horizontal=True, wrap=False, width=_DATE_AND_TIME_PX)
    day = clocks.date_input(
        _("Date"),
        day_of(was),
        *_ANY_DAY,
        key=f"{key}-day",
        format="YYYY-MM-DD",
        persist_state="session",
    )
    stored = None if was.time() == time(NOON) else time(was.hour, was.minute)
    at = clocks.time_input(
        _("Time, if known"), stored, key=f"{result_key}-time", persist_state="session"
    )
    moment = datetime.combine(day, was.time() if at == stored else at or time(NOON), was.tzinfo)
    if day_of(moment) != day:
        moment += timedelta(days=1)
        st.caption(_("After midnight, in the first hours of {day}.", day=spell_date(moment)))
    return moment


def _players(key: str, known: Sequence[str], seated: list[str]) -> list[str]:
    chips, typed, added, refused = (f"{key}-{part}" for part in ("at", "typed", "added", "refused"))
    state = st.session_state
    state.setdefault(chips, seated)
    offered = list(
        dict.fromkeys([*seated, *state.setdefault(added, list(known[:_MOST_CHIPS])), *state[chips]])
    )

    def seat_the_typed() -> None:
        if not state[typed].strip():
            return
        try:
            name = names.typed(state[typed])
        except IllegalMove as refusal:
            state[refused] = str(refusal)
            return
        name = next((old for old in [*offered, *known] if names.key(old) == names.key(name)), name)
        state[added], state[typed] = [*offered, name], ""
        state[chips] = list(dict.fromkeys([*state[chips], name]))

    colours = colours_of(games_here.home(), offered)
    rules = (
        f".st-key-edit-players button:nth-of-type({place}) {{ --own: {colours[name]}; }}"
        for place, name in enumerate(offered, 1)
    )
    st.html(f"<style>/* Each player's colour. */ {' '.join(rules)}</style>")
    chosen = st.container(key="edit-players").pills(
        _("Players"),
        offered,
        selection_mode="multi",
        format_func=literal,
        key=chips,
        persist_state="session",
        wrap=True,
    )
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False, width=440):
        st.text_input(
            _("Another player"),
            key=typed,
            on_change=seat_the_typed,
            placeholder=_("Another player"),
            label_visibility="collapsed",
        )
        # Any tap takes the focus from the field, and that is what seats the name.
        st.button(
            _("Add"), key=f"{key}-seat", icon=":material/person_add:", on_click=seat_the_typed
        )
    if refusal := state.pop(refused, None):
        st.error(literal(refusal))
    return [name for name in seated if name in chosen] + [n for n in chosen if n not in seated]


def _seats(start: UntrackedGame, players: list[str], game: str) -> list[Seat]:
    """A log may have counted heads without naming them all. A new name fills such a seat."""
    if game == start.game and players == start.players:
        return start.seats
    seats = [Seat(name) for name in players]
    if len(start.players) < len(start.seats):
        seats += [Seat("")] * (len(start.seats) - len(seats))
    if game != start.game or not start.seats:
        return seats
    is_shared = [mode_of(game, len(table)) == COOPERATIVE for table in (start.seats, seats)]
    if all(is_shared):
        return [replace(start.seats[0], name=seat.name) for seat in seats]
    old = {} if any(is_shared) else {seat.name: seat for seat in start.seats}
    return [old.get(seat.name, seat) for seat in seats]
