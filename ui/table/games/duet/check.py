"""Duet in the clue check: the clue against the visible words, and then recording or a penalty."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from engine import duet
from engine.errors import IllegalMove
from engine.play.journal import Journal
from engine.text.catalogue import _, ngettext

from ...check.ruling import CheckField, CheckResult, ClueCheck
from ...templates import render

if TYPE_CHECKING:
    from engine.clues import Verdict


def _fields(journal: Journal | None) -> list[CheckField]:
    """List the fields of Duet's clue check: the clue, and the board's words to check it against.

    If the game has its board's words already, the second field is only for any that are missing.
    """
    game = _game_in_play(journal)
    if game and game.board.words:
        words_label = _("Visible words that the board lacks")
    else:
        words_label = _("Visible words, or just those in doubt")
    return [
        CheckField("clue", _("Clue and number"), _("e.g. wood 3"), records_on_enter=bool(game)),
        CheckField("words", words_label, _("e.g. woodlouse, ice cream"), keeps_its_text=True),
    ]


def check(typed: Mapping[str, str], journal: Journal | None) -> CheckResult:
    """Check a clue of Duet against the board's uncovered words, and any others that were typed.

    If the game knows the word on every uncovered card, the field for more words is hidden and
    ignored.
    """
    from engine.clues import verdict
    from engine.clues.duet.parsing import split_cards
    from engine.clues.duet.rules import duet_findings

    game = _game_in_play(journal)
    clue = typed.get("clue", "")
    board_words = game.board.visible if game else []
    clue_field, words_field = _fields(journal)
    knows_every_word = game and board_words and not game.board.blanks
    if knows_every_word:
        fields = [clue_field]
        typed_words = []
    else:
        fields = [clue_field, words_field]
        typed_words = split_cards(typed.get("words", ""))

    findings = duet_findings(clue, [*board_words, *typed_words])
    number_fault = _fault_in_number(clue)
    if number_fault:
        findings.append(verdict.ask_to_retype(number_fault))
    if game and board_words:
        _add_caveats_about_board(findings, game, len(typed_words))

    field_notes = {}
    if board_words:
        field_notes["clue"] = ngettext("{n} word visible", "{n} words visible", len(board_words))
    if typed_words:
        field_notes["words"] = ngettext("{n} word", "{n} words", len(typed_words))
    advice = _("If it was said aloud, it costs one token and the turn goes on.")
    if game and (game.sudden_death or game.over):
        advice = ""
    return CheckResult(findings, fields, field_notes, advice)


def _add_caveats_about_board(
    findings: list["Verdict"], game: duet.Game, typed_word_count: int
) -> None:
    """Add a warning to a clue's findings wherever the app's board may differ from the real one.

    A card whose word was not entered may hide a fault. An agent that was counted without saying
    which card it was may cover the very word that the clue was faulted for.
    """
    from engine.clues import Ruling, verdict

    cards_without_word = len(game.board.blanks) - typed_word_count
    if cards_without_word > 0:
        sentence = ngettext(
            "{n} card has no word on the board, and was not checked.",
            "{n} cards have no word on the board, and were not checked.",
            cards_without_word,
        )
        findings.append(verdict.unchecked(sentence))
    is_faulted = verdict.combine_so_far(findings).verdict.ruling is not Ruling.LEGAL
    if is_faulted and game.unplaced:
        sentence = _("Not every agent is marked on the board. A covered word does not count.")
        findings.append(verdict.remark(sentence))


def draw_move_buttons(clue: str, is_legal: bool, journal: Journal, chosen_giver: int | None) -> str:
    """Draw the buttons under Duet's clue check, which record the clue or take a penalty for it.

    There are none once clues can no longer be given. `chosen_giver` is the side that the player
    says gave the clue, and counts only if the rules let that side give one now.
    """
    from engine.clues.duet.parsing import split_clue

    game = journal.game
    assert isinstance(game, duet.Game)
    if not journal.running or game.sudden_death:
        return ""
    giver = chosen_giver if chosen_giver in game.givers else game.giver
    word, number = split_clue(clue)
    has_bad_number = bool(_fault_in_number(clue))
    can_record = giver is not None and not has_bad_number and _can_record(game, giver, word)
    # A turn that has a clue and a guess already suggests that the players forgot to end it.
    turn = game.turn
    earlier_clue = ""
    if turn and turn.clues and game.may_stop:
        earlier_clue = turn.clues[-1].word
    return render(
        "games/duet/check.html",
        game=game,
        giver=giver,
        word=word,
        number=number,
        is_legal=is_legal,
        has_bad_number=has_bad_number,
        can_record=can_record,
        earlier_clue=earlier_clue,
    )


def _fault_in_number(clue: str) -> str:
    """Say what is wrong with the number in a typed clue, or return "" if nothing is."""
    from engine.clues.duet.parsing import parse_clue

    try:
        parse_clue(clue)
    except IllegalMove as refusal:
        return str(refusal)
    return ""


def _game_in_play(journal: Journal | None) -> duet.Game | None:
    """Return the journal's game, or None where the check is used outside a game."""
    if journal is None:
        return None
    assert isinstance(journal.game, duet.Game)
    return journal.game


def _can_record(game: duet.Game, giver: int, word: str) -> bool:
    """Whether the rules would take this text as the side's clue, so that Record can be offered.

    They refuse a whole sentence, for example. The clue check then offers only the penalty.
    """
    first_player = game.sides[giver][0]  # A move names a side by its first player.
    try:
        game.play(duet.Clue(first_player, word))
    except IllegalMove:
        return False
    return True


CLUE_CHECK = ClueCheck(
    all_fields=_fields,
    check=check,
    draw_move_buttons=draw_move_buttons,
    styles=("games/duet/check.css",),
)
