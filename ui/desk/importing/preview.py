"""What an import would add, what differs, and what it would skip."""

from collections.abc import Callable, Sequence

import streamlit as st

from engine.imports.reading import FoundGame, Skipped
from engine.imports.report import REMARKS_AT_FIRST, Answer, Comparison, Report
from engine.storage import disk
from engine.text.catalogue import _, ngettext
from ui.table.templates import render

from ..cards import Card, show, show_cards
from ..markdown import bold, literal
from .upload import Upload

_GAMES_AT_FIRST, _MOST_GAMES = 6, 500
_MOST_DIFFERENCES = 30
_MOST_REASONS, _MOST_PLACES = 200, 50


def show_counts(report: Report) -> None:
    show("editing/import_counts.html", "counts", report=report)


def show_remarks(report: Report) -> None:
    """What a copy changes besides adding games, and what was taken for granted."""
    more_changes = len(report.changes) - REMARKS_AT_FIRST
    more_doubts = len(report.doubts) - REMARKS_AT_FIRST
    _show_folded(
        st.info, report.changes, ngettext("{n} more change", "{n} more changes", more_changes)
    )
    _show_folded(
        st.warning, report.doubts, ngettext("{n} more remark", "{n} more remarks", more_doubts)
    )


def _show_folded(box: Callable[[str], object], sentences: Sequence[str], label: str) -> None:
    """The first few in a box, and all the rest under this label."""
    if lines := [f"- {literal(sentence)}" for sentence in sentences]:
        box("\n".join(lines[:REMARKS_AT_FIRST]))
    if rest := lines[REMARKS_AT_FIRST:]:
        st.expander(label).markdown("\n".join(rest))


def show_names(upload: Upload, report: Report) -> None:
    if report.name_questions:
        st.markdown(bold(_("Is this the same person?")))
        st.caption(_("If so, turn the switch on. If not, they stay two players."))
    for name, known_as, is_same in report.name_questions:
        st.toggle(
            _("{old} is {new}", old=bold(name), new=bold(known_as)),
            is_same,
            key=upload.key("name", name, is_same),
            on_change=upload.decide,
            kwargs={"names": {**upload.decisions.names, name: not is_same}},
        )


def show_comparisons(upload: Upload, games: Sequence[Comparison]) -> None:
    """A page at a time, so that every game of a long list can be decided."""
    if not games:
        return
    st.subheader(_("You may have these games already"))
    labels = {
        Answer.KEEP: _("Keep all my versions"),
        Answer.TAKE: _("Use all the file’s versions"),
        Answer.ADD: _("Add them all as separate games"),
    }
    with st.container(horizontal=True):
        for answer, label in labels.items():
            if len(ids := [game.id for game in games if answer in game.options]) > 1:
                st.button(label, upload.key(answer), on_click=_decide, args=(upload, ids, answer))
    start = 0
    if len(games) > _MOST_DIFFERENCES:
        start = st.selectbox(
            _("Games"),
            range(0, len(games), _MOST_DIFFERENCES),
            format_func=lambda at: f"{at + 1}–{min(at + _MOST_DIFFERENCES, len(games))}",
            key=upload.key("page", games[0].id, len(games)),
        )
    for game in games[start : start + _MOST_DIFFERENCES]:
        _ask_which(upload, game)


def _decide(upload: Upload, ids: Sequence[str], answer: Answer) -> None:
    upload.decide(games={**upload.decisions.games, **dict.fromkeys(ids, answer)})


def _ask_which(upload: Upload, game: Comparison) -> None:
    labels = {
        Answer.KEEP: _("**Here:** {game}", game=literal(game.here)),
        Answer.TAKE: _("**In the file:** {game}", game=literal(game.in_file)),
        Answer.ADD: _("Add as another game"),
    }
    key = upload.key("take", game.id, game.answer)
    st.container(border=True).radio(
        literal(game.title),
        game.options,
        game.options.index(game.answer),
        labels.__getitem__,
        key=key,
        on_change=lambda: _decide(upload, [game.id], st.session_state[key]),
    )


def show_games(upload: Upload, games: Sequence[FoundGame]) -> None:
    cards = [Card(game.rows, game.where) for game in games[:_MOST_GAMES]]
    if cards:
        show_cards(cards[:_GAMES_AT_FIRST], "new-games")
    if (rest := len(games) - _GAMES_AT_FIRST) > 0:
        heading = ngettext("{n} more game", "{n} more games", rest)
        with (folded := st.expander(heading, key=upload.key("more"), on_change="rerun")):
            if folded.open:
                show_cards(cards[_GAMES_AT_FIRST:], "more-games")
            if len(games) > _MOST_GAMES:
                st.caption(_("Only the first {limit} are listed.", limit=_MOST_GAMES))


def show_skipped(skipped: Sequence[Skipped]) -> None:
    if not skipped:
        return
    places: dict[str, list[str]] = {}
    # Plays of other games come last, since a file may hold hundreds.
    for one in sorted(skipped, key=lambda one: one.another_game):
        places.setdefault(one.why, []).append(one.where)
    has_faults = not all(one.another_game for one in skipped)
    with st.expander(_("What was skipped, and why"), expanded=has_faults):
        reasons = list(places.items())[:_MOST_REASONS]
        st.html(render("desk/importing/skipped.html", reasons=reasons, most=_MOST_PLACES))
        whole_list = [(one.where, one.why) for one in skipped]
        header = _("Where"), _("Why")
        st.download_button(
            _("Download the whole list"),
            lambda: disk.as_csv(header, whole_list),
            "skipped.csv",
            icon=":material/download:",
            on_click="ignore",
        )
