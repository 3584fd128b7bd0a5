"""The questions about a result of Two Words that is entered or corrected by hand.

A pair has one shared pile. Three or more have a pile each, and the biggest wins. If some pile is
not known, the form asks who won instead.
"""

from dataclasses import replace

from engine.rules.results import COOPERATIVE
from engine.text.catalogue import _, format_list, pgettext
from engine.two_words import pieces, results
from engine.two_words.tracking import CHEAT_CODE

from ...editing.result_form import (
    SELECTED_PLAYER,
    UNKNOWN,
    WINNERS,
    AnswerButton,
    FormQuestion,
    ResultForm,
    format_score,
    parse_score,
    score_question,
)


def fill_result_form(form: ResultForm) -> None:
    """Ask for the piles and the variant, and write the answers into the form's play."""
    if results.mode(len(form.play.seats)) == COOPERATIVE:
        _ask_shared_pile(form)
    else:
        _ask_competitive_result(form)
    form.ask_variant(CHEAT_CODE, _("Cheat Code"), option="cheat_code")


def _ask_shared_pile(form: ResultForm) -> None:
    """Ask for a pair's pile. If they do not know it, ask whether they won."""
    stored_pile = format_score(form.play.seats[0].score)
    piles = [str(pile) for pile in results.SHARED_PILES]
    labels = {pile: pile for pile in [*piles, stored_pile]} | {UNKNOWN: "?"}
    default = None if form.is_blank else stored_pile
    answer = form.ask("shared", _("Shared pile"), labels, default, "numbers")
    if answer is None:
        form.still_needed = _("Choose the shared pile.")
    elif answer != stored_pile:
        form.set_shared_score(answer)
    if answer == UNKNOWN:
        form.ask_if_team_won(is_required=False)


def _ask_competitive_result(form: ResultForm) -> None:
    """Ask for everyone's pile. Once all are known, say who won, and until then ask."""
    play = form.play
    seats_before = play.seats
    if play.players:
        _ask_piles(form)
    known_piles = [seat.score for seat in play.seats if seat.score is not None]
    if len(known_piles) < len(play.seats):
        _ask_winners(form)
        return
    # Another app's log may have broken a tie, so its winner stands while its players and piles do.
    if play.seats != seats_before or form.has_other_players:
        seats_and_wins = zip(play.seats, results.wins(known_piles), strict=True)
        play.seats = [replace(seat, won=won) for seat, won in seats_and_wins]
    winners = [seat.name for seat in play.seats if seat.won]
    if winners:
        form.questions.append(
            FormQuestion(_("{names} won", names=format_list(winners, "&")), "", [])
        )


def _ask_piles(form: ResultForm) -> None:
    """Show each player's pile on a button, and one pad of numbers for the selected one."""
    play = form.play
    selected_player = _take_tapped_pile(form)

    seats = []
    for seat in play.seats:
        pile = form.answers.get(score_question(seat.name), format_score(seat.score))
        seats.append(replace(seat, score=parse_score(pile)))
    play.seats = seats

    player_buttons = [
        AnswerButton(
            SELECTED_PLAYER,
            value=seat.name,
            label=format_score(seat.score) or "?",
            is_chosen=seat.name == selected_player,
            player=seat.name,
        )
        for seat in seats
        if seat.name
    ]
    form.questions.append(FormQuestion("", "seats", player_buttons))

    # A player can win a card from every go, and everyone has a go on each level.
    biggest_pile = len(pieces.LEVELS) * len(seats)
    labels = {str(pile): str(pile) for pile in range(biggest_pile + 1)} | {UNKNOWN: "?"}
    heading = _("{name}: pile", name=selected_player)
    form.ask("pile", heading, labels, default=None, look="numbers", may_repeat=True)


def _take_tapped_pile(form: ResultForm) -> str:
    """Give the number that was just tapped, if any, to the selected player.

    The selection then moves on to the first player with no pile. Returns who is selected now.
    """
    answers = form.answers
    selected_player = answers.get(SELECTED_PLAYER, "")
    if selected_player not in form.play.players:
        selected_player = form.play.players[0]
    if "pile" not in answers:
        return selected_player
    answers[score_question(selected_player)] = answers.pop("pile")
    for seat in form.play.seats:
        if seat.name and seat.score is None and score_question(seat.name) not in answers:
            selected_player = seat.name
            break
    answers[SELECTED_PLAYER] = selected_player
    return selected_player


def _ask_winners(form: ResultForm) -> None:
    """Ask who won, with a button that toggles each player, since several can win together."""
    play = form.play
    stored_winners = [seat.name for seat in play.seats if seat.won and seat.name]
    answer = form.answers.get(WINNERS)
    if answer is None:
        winners = stored_winners
    else:
        winners = [name for name in play.players if name in answer.split("\n")]
    # A game that is corrected may stay without a winner. For a blank one, the player must say so.
    is_unknown = not winners and (answer == UNKNOWN or not form.is_blank)

    buttons = []
    for name in play.players:
        winners_once_tapped = "\n".join(sorted(set(winners) ^ {name}))
        buttons.append(AnswerButton(WINNERS, winners_once_tapped, name, name in winners))
    buttons.append(AnswerButton(WINNERS, UNKNOWN, pgettext("winner", "Unknown"), is_unknown))
    form.questions.append(FormQuestion(_("Who won, if the piles are not known"), "", buttons))

    if not winners and not is_unknown:
        form.still_needed = _("Enter every pile, or choose who won.")
    elif winners != stored_winners:
        play.seats = [replace(seat, won=seat.name in winners) for seat in play.seats]
