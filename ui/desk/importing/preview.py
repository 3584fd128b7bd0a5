"""What an import would add, what differs, and what it would skip."""

from collections.abc import Sequence

import streamlit as st

from engine.imports.reading import FoundGame, Skipped
from engine.imports.report import Difference, Pairing, Report
from engine.storage import disk
from engine.text.catalogue import _, ngettext, spell_number
from ui.table.templates import render

from ..cards import Card, show, show_cards
from ..markdown import bold, literal
from .upload import Upload

_GAMES_AT_FIRST, _MOST_GAMES = 6, 500
_MOST_DIFFERENCES = 30
_MOST_DOUBTS = 12
_MOST_REASONS, _MOST_PLACES = 200, 50


def show_counts(report: Report) -> None:
    others = []
    if report.replaced and not report.differing:
        others.append(ngettext("{n} changes", "{n} change", len(report.replaced)))
    if report.deleted:
        others.append(_("{n} taken out", n=spell_number(len(report.deleted))))
    if report.differing:
        others.append(ngettext("{n} differs", "{n} differ", len(report.differing)))
    if report.known:
        others.append(_("{n} known already", n=spell_number(len(report.known))))
    if report.skipped:
        others.append(_("{n} skipped", n=spell_number(len(report.skipped))))
    show("desk/importing/counts.html", "counts", added=len(report.added), others=others)


def show_remarks(report: Report) -> None:
    """What a copy changes besides adding games, and what was taken for granted."""
    for box, sentences in ((st.info, report.changes), (st.warning, report.doubts)):
        if lines := [f"- {literal(sentence)}" for sentence in sentences]:
            box("\n".join(lines[:_MOST_DOUBTS]))
        if rest := lines[_MOST_DOUBTS:]:
            with st.expander(ngettext("{n} more remark", "{n} more remarks", len(rest))):
                st.markdown("\n".join(rest[:_MOST_REASONS]))


def show_names(upload: Upload, report: Report) -> None:
    for name in report.new_names[:_MOST_DIFFERENCES]:
        key = upload.key("name", name.old, name.is_taken)
        st.toggle(
            _("{old} is {new}", old=bold(name.old), new=bold(name.new)),
            name.is_taken,
            key=key,
            on_change=upload.decide,
            kwargs={"names": {**upload.decisions.names, name.old: not name.is_taken}},
        )


def show_pairings(upload: Upload, paired: Sequence[Pairing]) -> None:
    if not paired:
        return
    st.subheader(_("Games that seem to be here already"))
    if len(paired) > 1:
        with st.container(horizontal=True):
            every = frozenset(pairing.id for pairing in paired)
            _for_all(upload, _("Keep all as here"), every, False, "paired")
            if differing := frozenset(pairing.id for pairing in paired if pairing.differs):
                _for_all(upload, _("Take all from the file"), differing, True, "paired")
            _for_all(upload, _("Add all as other games"), every, None, "paired")
    _ask_each(upload, paired)


def show_differences(upload: Upload, report: Report) -> None:
    paired = {pairing.id for pairing in report.paired}
    differing = [difference for difference in report.differing if difference.id not in paired]
    if not differing:
        return
    st.subheader(_("What differs"))
    if len(differing) > 1:
        with st.container(horizontal=True):
            every = frozenset(difference.id for difference in differing)
            _for_all(upload, _("Keep all as here"), every, False, "differing")
            _for_all(upload, _("Take all from the file"), every, True, "differing")
    _ask_each(upload, differing)


def _decide(upload: Upload, ids: frozenset[str], taken: bool | None) -> None:
    """With None, they are other games."""
    apart = upload.decisions.apart
    upload.decide(
        take={**upload.decisions.take, **dict.fromkeys(ids, bool(taken))},
        apart=apart | ids if taken is None else apart - ids,
    )


def _for_all(
    upload: Upload, label: str, ids: frozenset[str], taken: bool | None, among: str
) -> None:
    st.button(label, upload.key(among, taken), on_click=_decide, args=(upload, ids, taken))


def _ask_each(upload: Upload, games: Sequence[Difference | Pairing]) -> None:
    """A page at a time, so that every game of a long list can be decided."""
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


def _ask_which(upload: Upload, game: Difference | Pairing) -> None:
    answers: list[tuple[bool | None, str]] = [
        (False, _("**Here:** {game}", game=literal(game.here))),
        (True, _("**In the file:** {game}", game=literal(game.in_file))),
    ]
    if isinstance(game, Difference):
        title, chosen = game.title or game.id, int(game.taken)
    else:
        title = f"{game.title} · {game.where}"
        answers = [*answers[: 1 + game.differs], (None, _("Add as another game"))]
        is_taken = game.differs and upload.decisions.take.get(game.id, False)
        chosen = len(answers) - 1 if game.apart else int(is_taken)
    key = upload.key("take", game.id, chosen)
    st.container(border=True).radio(
        literal(title),
        range(len(answers)),
        chosen,
        lambda at: answers[at][1],
        key=key,
        on_change=lambda: _decide(upload, frozenset([game.id]), answers[st.session_state[key]][0]),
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
            _("The whole list"),
            lambda: disk.as_csv(header, whole_list),
            "skipped.csv",
            icon=":material/download:",
            on_click="ignore",
        )
