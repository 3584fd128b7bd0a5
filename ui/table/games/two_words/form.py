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
    """Ask for a Two Words result and its variant, and write them into `form.game_to_save`."""
    if results.mode(len(form.game_to_save.seats)) == COOPERATIVE:
        _ask_shared_pile(form)
    else:
        _ask_competitive_result(form)
    form.ask_variant(CHEAT_CODE, _("Cheat Code"), option="cheat_code")


def _ask_shared_pile(form: ResultForm) -> None:
    """Ask how many cards a pair won together, which is their score in a game entered by hand.

    If they answer "?", ask only whether they won. The answers are written into `form.game_to_save`.
    """
    stored_pile = format_score(form.game_to_save.seats[0].score)
    # A button for each possible size of the pile, by the answer that it gives.
    labels = {str(size): str(size) for size in results.SHARED_PILES}
    labels[stored_pile] = stored_pile  # An imported game may have a size that is not among them.
    labels[UNKNOWN] = "?"
    default = None if form.starts_without_result else stored_pile
    answer = form.ask("shared", _("Shared pile"), labels, default, look="numbers")
    if answer is None:
        form.still_needed = _("Choose the shared pile.")
    elif answer != stored_pile:
        form.set_shared_score(answer)
    if answer == UNKNOWN:
        form.ask_if_team_won(is_required=False)


def _ask_competitive_result(form: ResultForm) -> None:
    """Ask for each player's pile, in a game of three or more that is entered by hand.

    Once all piles are known, the winners follow from them, and the form names them. Until then it
    asks who won.
    """
    game_to_save = form.game_to_save
    seats_before = game_to_save.seats
    if game_to_save.players:
        _ask_piles(form)
    known_piles = [seat.score for seat in game_to_save.seats if seat.score is not None]
    if len(known_piles) < len(game_to_save.seats):
        _ask_winners(form)
        return
    # Another app's log may have broken a tie, so its winner stands while its players and piles do.
    if game_to_save.seats != seats_before or form.has_changed_players:
        seats_and_wins = zip(game_to_save.seats, results.wins(known_piles), strict=True)
        game_to_save.seats = [replace(seat, won=won) for seat, won in seats_and_wins]
    winners = [seat.name for seat in game_to_save.seats if seat.won]
    if winners:
        remark = _("{names} won", names=format_list(winners, "&"))
        form.questions.append(FormQuestion(remark, look="", buttons=[]))


def _ask_piles(form: ResultForm) -> None:
    """Ask for the size of each player's pile, and write the sizes into `form.game_to_save`.

    Each player has a button that shows their pile and selects them. One pad of numbers serves
    whoever is selected.
    """
    game_to_save = form.game_to_save
    selected_player = _take_tapped_pile(form)

    seats = []
    for seat in game_to_save.seats:
        pile = form.answers.get(score_question(seat.name), format_score(seat.score))
        seats.append(replace(seat, score=parse_score(pile)))
    game_to_save.seats = seats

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
    form.questions.append(FormQuestion(heading="", look="seats", buttons=player_buttons))

    # A player can win a card from every go, and everyone has a go on each level.
    biggest_pile = len(pieces.LEVELS) * len(seats)
    labels = {str(pile): str(pile) for pile in range(biggest_pile + 1)} | {UNKNOWN: "?"}
    heading = _("{name}: pile", name=selected_player)
    form.ask("pile", heading, labels, default=None, look="numbers", may_repeat=True)


def _take_tapped_pile(form: ResultForm) -> str:
    """Store the number that was just tapped on the form's pad as the selected player's pile.

    All players share the pad, whose answer is called "pile". The selection then moves on to the
    first player with no pile, so that the piles can be tapped in a row. Returns who is selected
    now.
    """
    answers = form.answers
    selected_player = answers.get(SELECTED_PLAYER, "")
    if selected_player not in form.game_to_save.players:
        selected_player = form.game_to_save.players[0]
    if "pile" not in answers:
        return selected_player
    answers[score_question(selected_player)] = answers.pop("pile")
    for seat in form.game_to_save.seats:
        has_pile = seat.score is not None or score_question(seat.name) in answers
        if seat.name and not has_pile:
            selected_player = seat.name
            break
    answers[SELECTED_PLAYER] = selected_player
    return selected_player


def _ask_winners(form: ResultForm) -> None:
    """Ask who won a game whose piles are not all known, and write that into `form.game_to_save`.

    Several can win together, so the answer is their names, one on each line. Each player's button
    sends that list with the player added or removed.
    """
    game_to_save = form.game_to_save
    stored_winners = [seat.name for seat in game_to_save.seats if seat.won and seat.name]
    answer = form.answers.get(WINNERS)
    if answer is None:
        winners = stored_winners
    else:
        winners = [name for name in game_to_save.players if name in answer.split("\n")]
    # A game that is corrected may stay without a winner. A new one needs "Unknown" to be tapped.
    is_unknown = not winners and (answer == UNKNOWN or not form.starts_without_result)

    buttons = []
    for name in game_to_save.players:
        winners_once_tapped = "\n".join(sorted(set(winners) ^ {name}))
        buttons.append(AnswerButton(WINNERS, winners_once_tapped, name, name in winners))
    buttons.append(AnswerButton(WINNERS, UNKNOWN, pgettext("winner", "Unknown"), is_unknown))
    heading = _("Who won, if the piles are not known")
    form.questions.append(FormQuestion(heading, look="", buttons=buttons))

    if not winners and not is_unknown:
        form.still_needed = _("Enter every pile, or choose who won.")
    elif winners != stored_winners:
        seats = game_to_save.seats
        game_to_save.seats = [replace(seat, won=seat.name in winners) for seat in seats]
