"""The result of a Two Words that was played without the app, or that is being corrected."""

from dataclasses import replace

from engine.rules.results import COOPERATIVE
from engine.text.catalogue import _, listed, pgettext
from engine.two_words import pieces, results
from engine.two_words.record import CHEAT_CODE

from ...editing.sheet import UNKNOWN, Choice, Sheet, number, score_key, spelt


def fill(sheet: Sheet) -> None:
    _result(sheet)
    sheet.ask_variant(CHEAT_CODE, _("Cheat Code"), option="cheat_code")


def _result(sheet: Sheet) -> None:
    play, before = sheet.play, sheet.play.seats
    if results.mode(len(before)) == COOPERATIVE:
        _shared_pile(sheet)
        return
    if play.players:
        _piles(sheet)
    piles = [seat.score for seat in play.seats if seat.score is not None]
    if len(piles) < len(before):
        _winners(sheet)
        return
    # Another app's log may have broken a tie, so its winner stands while its table and piles do.
    if play.seats != before or sheet.is_reseated:
        wins = zip(play.seats, results.wins(piles), strict=True)
        play.seats = [replace(seat, won=won) for seat, won in wins]
    if winners := [seat.name for seat in play.seats if seat.won]:
        sheet.questions.append((_("{names} won", names=listed(winners, "&")), "", []))


def _shared_pile(sheet: Sheet) -> None:
    stored = spelt(sheet.play.seats[0].score)
    labels = {pile: pile for pile in [*map(str, results.SHARED_PILES), stored]} | {UNKNOWN: "?"}
    usual = None if sheet.is_blank else stored
    chosen = sheet.ask("shared", _("Shared pile"), labels, usual, "numbers")
    if chosen is None:
        sheet.wanting = _("Choose the shared pile.")
    elif chosen != stored:
        sheet.share_score(chosen)
    if chosen == UNKNOWN:
        sheet.ask_who_won(must_say=False)


def _piles(sheet: Sheet) -> None:
    """One pad of numbers serves everyone: it moves on to the next player who has no pile."""
    play, typed = sheet.play, sheet.typed
    whose = typed["whose"] if typed.get("whose") in play.players else play.players[0]
    if "pile" in typed:
        typed[score_key(whose)] = typed.pop("pile")
        empty = [s.name for s in play.seats if s.name and s.score is None]
        whose = typed["whose"] = next((n for n in empty if score_key(n) not in typed), whose)
    piles = [typed.get(score_key(seat.name), spelt(seat.score)) for seat in play.seats]
    play.seats = [replace(s, score=number(p)) for s, p in zip(play.seats, piles, strict=True)]
    shown = {seat.name: spelt(seat.score) or "?" for seat in play.seats if seat.name}
    seats = [Choice("whose", name, pile, name == whose, name) for name, pile in shown.items()]
    sheet.questions.append(("", "seats", seats))
    labels = {str(pile): str(pile) for pile in range(len(pieces.LEVELS) * len(piles) + 1)}
    sheet.ask("pile", _("{name}: pile", name=whose), labels | {UNKNOWN: "?"}, None, "numbers")


def _winners(sheet: Sheet) -> None:
    play = sheet.play
    stored = [seat.name for seat in play.seats if seat.won and seat.name]
    said = sheet.typed.get("winners")
    won = stored if said is None else [name for name in play.players if name in said.split("\n")]
    is_unknown = not won and (said == UNKNOWN or not sheet.is_blank)
    toggled = {name: "\n".join(sorted({*won} ^ {name})) for name in play.players}
    choices = [Choice("winners", then, name, name in won) for name, then in toggled.items()]
    choices.append(Choice("winners", UNKNOWN, pgettext("winner", "Unknown"), is_unknown))
    sheet.questions.append((_("Who won, if the piles are not known"), "", choices))
    if not won and not is_unknown:
        sheet.wanting = _("Enter every pile, or choose who won.")
    elif won != stored:
        play.seats = [replace(seat, won=seat.name in won) for seat in play.seats]
