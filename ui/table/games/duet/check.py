"""Duet in the clue check: the clue against the visible words, then recording or penalising it."""

from collections.abc import Mapping
from typing import cast

from engine import duet
from engine.errors import IllegalMove
from engine.play.journal import Journal
from engine.text.catalogue import _, ngettext

from ...check.ruling import Field, Hearing
from ...templates import render


def fields(journal: Journal | None) -> list[Field]:
    game = _game_of(journal)
    label = (
        _("Visible words that the board lacks")
        if game and game.board.words
        else _("Visible words, or just those in doubt")
    )
    return [
        Field("clue", _("Clue and number"), _("e.g. wood 3"), records=bool(game)),
        Field("words", label, _("e.g. woodlouse, ice cream"), kept=True),
    ]


def hear(typed: Mapping[str, str], journal: Journal | None) -> Hearing:
    from engine.clues import Ruling, verdict
    from engine.clues.duet_rules import duet_findings
    from engine.clues.typed import split_cards

    game, shown = _game_of(journal), fields(journal)
    on_board = game.board.visible if game else []
    blanks = len(game.board.blanks) if game else 0
    if on_board and not blanks:
        shown, added = shown[:1], []
    else:
        added = split_cards(typed.get("words", ""))
    findings = duet_findings(typed.get("clue", ""), [*on_board, *added])
    if request := _about_the_number(typed.get("clue", "")):
        findings.append(verdict.unjudged(request))

    if on_board and (missing := blanks - len(added)) > 0:
        sentence = ngettext(
            "{n} card has no word on the board, and was not checked.",
            "{n} cards have no word on the board, and were not checked.",
            missing,
        )
        findings.append(verdict.unchecked(sentence))
    is_faulted = verdict.so_far(findings).verdict.ruling is not Ruling.LEGAL
    if game and on_board and game.unplaced and is_faulted:
        sentence = _("Not every agent is marked on the board. A covered word does not count.")
        findings.append(verdict.remark(sentence))

    beside = {
        "clue": len(on_board) and ngettext("{n} word visible", "{n} words visible", len(on_board)),
        "words": len(added) and ngettext("{n} word", "{n} words", len(added)),
    }
    penalty = _("If it was said aloud, it costs one token and the turn goes on.")
    return Hearing(
        findings,
        shown,
        {name: text for name, text in beside.items() if text},
        "" if game and (game.sudden_death or game.over) else penalty,
    )


def moves(clue: str, is_legal: bool, journal: Journal, choice: int | None) -> str:
    from engine.clues.typed import split_clue

    game = cast(duet.Game, journal.game)
    if not journal.running or game.sudden_death:
        return ""
    giver = choice if choice in game.givers else game.giver
    word, number = split_clue(clue)
    can_record = giver is not None and _can_record(game, giver, word)
    has_odd_number = bool(_about_the_number(clue))
    turn = game.turn
    return render(
        "games/duet/check.html",
        game=game,
        giver=giver,
        word=word,
        number=number,
        is_legal=is_legal,
        has_odd_number=has_odd_number,
        can_record=can_record and not has_odd_number,
        earlier_clue=turn.clues[-1].word if turn and turn.clues and game.may_stop else "",
    )


def _about_the_number(clue: str) -> str:
    """Say what is wrong with the clue's number, if anything."""
    from engine.clues.duet_numbers import read_clue

    try:
        read_clue(clue)
    except IllegalMove as refusal:
        return str(refusal)
    return ""


def _game_of(journal: Journal | None) -> duet.Game | None:
    return cast(duet.Game, journal.game) if journal else None


def _can_record(game: duet.Game, giver: int, word: str) -> bool:
    """A whole sentence can be penalised, but not written down as a clue."""
    try:
        game.play(duet.Clue(game.sides[giver][0], word))
    except IllegalMove:
        return False
    return True
