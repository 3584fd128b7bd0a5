"""Showing what an import would add, what differs from the history, and what would be skipped."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import streamlit as st

from engine.imports.parsed_file import ParsedGame, SkippedEntry
from engine.imports.report import REMARKS_AT_FIRST, Comparison, ImportReport, MatchAnswer
from engine.storage import disk
from engine.text.catalogue import _, ngettext
from engine.who_plays import players
from ui.table.templates import render

from ..markdown import bold, escape_markdown
from ..previews import GamePreview, show_previews, show_template
from .upload import Upload

_GAMES_AT_FIRST = 6
_MAX_GAMES = 500
_MAX_PLAYERS = 24
_COMPARISONS_PER_PAGE = 30
_MAX_REASONS = 200
_MAX_PLACES_PER_REASON = 50


def show_counts(report: ImportReport) -> None:
    """Show the preview's heading: how many games are new, known, skipped and so on."""
    show_template("editing/import_counts.html", "counts", report=report)


def show_player_totals(games: Sequence[ParsedGame], home: Path) -> None:
    """Show each player's games and wins, from which a log's author can tell if it was misread."""
    if not games:
        return
    rows = [row for game in games for row in game.rows if row["player"]]
    game_counts = Counter(row["player"] for row in rows)
    win_counts = Counter(row["player"] for row in rows if row.get("won"))
    shown_counts = dict(game_counts.most_common(_MAX_PLAYERS))
    # In the file's order, which gives newcomers the colours that they will keep.
    colours = players.assign_colours(home, (name for name in game_counts if name in shown_counts))
    show_template(
        "desk/importing/totals.html",
        "totals",
        played=shown_counts,
        wins=win_counts,
        colours=colours,
        others=len(game_counts) - len(shown_counts),
        without_players=sum(not game.rows[0]["player"] for game in games),
        without_result=sum(all(row.get("won") is None for row in game.rows) for game in games),
    )


def show_remarks(report: ImportReport) -> None:
    """Show what a backup changes besides adding games, and the warnings about the file."""
    more_changes = len(report.changes) - REMARKS_AT_FIRST
    expander_label = ngettext("{n} more change", "{n} more changes", more_changes)
    _show_collapsed_list(st.info, report.changes, expander_label)
    more_warnings = len(report.warnings) - REMARKS_AT_FIRST
    expander_label = ngettext("{n} more remark", "{n} more remarks", more_warnings)
    _show_collapsed_list(st.warning, report.warnings, expander_label)


def _show_collapsed_list(
    show_box: Callable[[str], object], sentences: Sequence[str], expander_label: str
) -> None:
    """Show the first few sentences with `show_box`, such as `st.info`, and the rest collapsed."""
    bullets = [f"- {escape_markdown(sentence)}" for sentence in sentences]
    if bullets:
        show_box("\n".join(bullets[:REMARKS_AT_FIRST]))
    if len(bullets) > REMARKS_AT_FIRST:
        st.expander(expander_label).markdown("\n".join(bullets[REMARKS_AT_FIRST:]))


def ask_about_names(upload: Upload, report: ImportReport) -> None:
    """Show a switch for each name in the file that may be a player whom we know by another."""
    if report.name_questions:
        st.markdown(bold(_("Is this the same person?")))
        st.caption(_("If so, turn the switch on. If not, they stay two players."))
    for name, known_as, is_same in report.name_questions:
        st.toggle(
            _("{old} is {new}", old=bold(name), new=bold(known_as)),
            value=is_same,
            key=upload.widget_key("name", name, is_same),
            on_change=upload.decide_name,
            args=(name, not is_same),
        )


def show_new_games(upload: Upload, games: Sequence[ParsedGame]) -> None:
    """Show the first few new games as scorecards. The rest are drawn only when expanded."""
    cards = [GamePreview(game.rows, game.where) for game in games[:_MAX_GAMES]]
    if cards:
        show_previews(cards[:_GAMES_AT_FIRST], "new-games")
    more_games = len(games) - _GAMES_AT_FIRST
    if more_games <= 0:
        return
    heading = ngettext("{n} more game", "{n} more games", more_games)
    expander = st.expander(heading, key=upload.widget_key("more"), on_change="rerun")
    with expander:
        if expander.open:
            show_previews(cards[_GAMES_AT_FIRST:], "more-games")
        if len(games) > _MAX_GAMES:
            st.caption(_("Only the first {limit} are listed.", limit=_MAX_GAMES))


def show_comparisons(upload: Upload, comparisons: Sequence[Comparison]) -> None:
    """Show the games that the history may have already, a page at a time, each with its choice."""
    if not comparisons:
        return
    st.subheader(_("You may have these games already"))
    _show_decide_all_buttons(upload, comparisons)
    start = _ask_for_page(upload, comparisons)
    for comparison in comparisons[start : start + _COMPARISONS_PER_PAGE]:
        _ask_which_version(upload, comparison)


def _show_decide_all_buttons(upload: Upload, comparisons: Sequence[Comparison]) -> None:
    """Show buttons such as "Keep all my versions", which answer for many matched games at once."""
    labels = {
        MatchAnswer.KEEP: _("Keep all my versions"),
        MatchAnswer.TAKE: _("Use all the file’s versions"),
        MatchAnswer.ADD: _("Add them all as separate games"),
    }
    with st.container(horizontal=True):
        for answer, label in labels.items():
            game_ids = [comparison.id for comparison in comparisons if answer in comparison.options]
            if len(game_ids) > 1:
                key = upload.widget_key(answer)
                st.button(label, key, on_click=upload.decide_games, args=(game_ids, answer))


def _ask_for_page(upload: Upload, comparisons: Sequence[Comparison]) -> int:
    """Let the user choose a page of the matched games, and return the index of its first one."""
    count = len(comparisons)
    if count <= _COMPARISONS_PER_PAGE:
        return 0
    return st.selectbox(
        _("Games"),
        range(0, count, _COMPARISONS_PER_PAGE),
        format_func=lambda start: f"{start + 1}–{min(start + _COMPARISONS_PER_PAGE, count)}",
        key=upload.widget_key("page", comparisons[0].id, count),
    )


def _ask_which_version(upload: Upload, comparison: Comparison) -> None:
    """Show one matched game, with the choice to keep ours, take the file's, or have both."""
    labels = {
        MatchAnswer.KEEP: _("**Here:** {game}", game=escape_markdown(comparison.here)),
        MatchAnswer.TAKE: _("**In the file:** {game}", game=escape_markdown(comparison.in_file)),
        MatchAnswer.ADD: _("Add as another game"),
    }
    key = upload.widget_key("take", comparison.id, comparison.answer)
    st.container(border=True).radio(
        escape_markdown(comparison.title),
        comparison.options,
        index=comparison.options.index(comparison.answer),
        format_func=lambda answer: labels[answer],
        key=key,
        on_change=lambda: upload.decide_games([comparison.id], st.session_state[key]),
    )


def show_skipped(skipped: Sequence[SkippedEntry]) -> None:
    """List the rows or plays that the import skips, by reason, with a download of the whole list.

    The list starts collapsed if all are of games that Tableside does not keep.
    """
    if not skipped:
        return
    places_by_reason: dict[str, list[str]] = {}
    # Plays of other games come last, since a file may hold hundreds.
    for entry in sorted(skipped, key=lambda entry: entry.is_other_game):
        places_by_reason.setdefault(entry.why, []).append(entry.where)
    has_faults = not all(entry.is_other_game for entry in skipped)
    with st.expander(_("What was skipped, and why"), expanded=has_faults):
        reasons = list(places_by_reason.items())[:_MAX_REASONS]
        template = "desk/importing/skipped.html"
        st.html(render(template, reasons=reasons, max_places=_MAX_PLACES_PER_REASON))
        header = (_("Where"), _("Why"))
        rows = [(entry.where, entry.why) for entry in skipped]
        st.download_button(
            _("Download the whole list"),
            lambda: disk.format_csv(header, rows),
            "skipped.csv",
            icon=":material/download:",
            on_click="ignore",
        )
