"""The questions about a game's result, which each game asks in its own form.py.

The form is built afresh for every request, from the answers so far. A game's `fill_result_form`
asks each of its questions, and writes the answer into `game_to_save`:

    answer = form.ask("score", _("Score"), {"1": "1", "2": "2"}, default=None)
    if answer is None:
        form.still_needed = _("Choose the score.")
    else:
        form.set_shared_score(answer)
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

from engine.play.journal import Journal
from engine.record.result_rows import UntrackedGame
from engine.text.catalogue import _, pgettext

from ..setup.draft import SetUpDraft

# The answer "I don't know".
UNKNOWN = ""
# Questions of these names are answered with players' names, one on each line. A game that uses
# them has its answers kept right when a player is renamed.
SELECTED_PLAYER = "whose"
WINNERS = "winners"

# How entering.html draws a question: as plain buttons, as a pad of numbers, as a button for each
# player, collapsed into one line until it is tapped, or as one switch.
Look = Literal["", "numbers", "seats", "folded", "switched"]

_WON_BY_ANSWER = {"won": True, "lost": False, UNKNOWN: None}


class AnswerButton(NamedTuple):
    """A button that gives the question called `name` the answer `value`."""

    name: str
    value: str
    label: str
    is_chosen: bool
    # The player whose name and colour it bears, if any.
    player: str = ""
    # Whether two quick taps on it are two answers, rather than a double tap.
    may_repeat: bool = False


class FormQuestion(NamedTuple):
    """A heading with its buttons. With no buttons, it is a remark."""

    heading: str
    look: Look
    buttons: list[AnswerButton]


@dataclass
class ResultForm:
    """The form for one game's result: what is known so far, and the questions to show."""

    # The answers so far, by the name of the question. What has no answer is saved as it was.
    answers: dict[str, str]
    # The game as Save would store it.
    game_to_save: UntrackedGame
    # Whether the game is being entered, rather than corrected.
    is_new: bool
    # Whether it began with no result, not even an unknown one: it is new, or has changed its kind.
    starts_without_result: bool
    # Whether its players differ from those whose result was stored.
    has_changed_players: bool
    # The seats, sides and options. A new game's are those of its card on Play.
    draft: SetUpDraft
    # The home folder and its unfinished games, for a question that depends on other games.
    home: Path
    running_games: Sequence[Journal]

    questions: list[FormQuestion] = field(default_factory=list)
    # The labels of the variants that are switched on, which are shown beside the players' names.
    variant_labels: list[str] = field(default_factory=list)
    # A sentence about what the player has still to enter. Save is refused with it.
    still_needed: str = ""

    def ask(
        self,
        name: str,
        heading: str,
        labels: dict[str, str],
        default: str | None,
        look: Look = "",
        may_repeat: bool = False,
    ) -> str | None:
        """Add a question to the form, and return its answer so far, or else `default`.

        `labels` has a button's label for each possible answer. An earlier answer that is no longer
        among them does not count. `look` says how the buttons are drawn. With `may_repeat`, two
        quick taps on one button are two answers and not a double tap, as when two players have the
        same score.
        """
        answer = self.answers.get(name)
        if answer not in labels:
            answer = default
        buttons = [
            AnswerButton(name, value, label, value == answer, may_repeat=may_repeat and bool(value))
            for value, label in labels.items()
        ]
        self.questions.append(FormQuestion(heading, look, buttons))
        return answer

    def ask_variant(self, variant: str, label: str, option: str) -> None:
        """Add a switch for a variant of the rules, and write its state into `game_to_save`.

        `variant` is the name that the history stores, and also the question's. `option` is the name
        of the same switch on the game's Start card, whose state a new game begins with.
        """
        if self.is_new:
            was_on = bool(self.draft.options.get(option))
        else:
            was_on = self.game_to_save.variant == variant
        is_on = bool(self.answers.get(variant, was_on))
        if is_on:
            self.game_to_save.variant = variant
            self.variant_labels.append(label)
        elif was_on:
            self.game_to_save.variant = ""
        answer_when_tapped = "" if is_on else "on"
        switch = AnswerButton(variant, answer_when_tapped, label, is_on)
        self.questions.append(FormQuestion(label, look="switched", buttons=[switch]))

    def ask_if_team_won(self, is_required: bool) -> None:
        """Ask whether players who win or lose together won, and write that into `game_to_save`.

        If an answer `is_required`, no button is chosen at first, and Save waits for one.
        """
        labels = {
            "won": pgettext("result", "Won"),
            "lost": pgettext("result", "Lost"),
            UNKNOWN: pgettext("result", "Unknown"),
        }
        answer_by_won = {won: answer for answer, won in _WON_BY_ANSWER.items()}
        stored_answer = answer_by_won[self.game_to_save.seats[0].won]
        default = None if is_required else stored_answer
        answer = self.ask("won", _("Result"), labels, default)
        if answer is None:
            self.still_needed = _("Choose the result.")
        elif answer != stored_answer:
            won = _WON_BY_ANSWER[answer]
            self.game_to_save.seats = [replace(seat, won=won) for seat in self.game_to_save.seats]

    def set_shared_score(self, answer: str) -> None:
        """Give every player of a cooperative game the score in this answer, such as "7"."""
        score = parse_score(answer)
        self.game_to_save.seats = [replace(seat, score=score) for seat in self.game_to_save.seats]


def score_question(player: str) -> str:
    """Return the name of the form's question about one player's score.

    Devices store unsaved answers under these names, so the wording must stay as it is.
    """
    return f"pile of {player}"


def rename_in_answers(answers: dict[str, str], new_names: dict[str, str]) -> None:
    """Update a half-filled form's answers, in place, after players were renamed.

    `new_names` has each new name by the old one. A name can be in a question, as in "Ann's score",
    and in an answer, such as the list of winners.
    """
    # All old keys go before any new one is added, in case two players have swapped names.
    moved_scores = {}
    for old_name, new_name in new_names.items():
        if score_question(old_name) in answers:
            moved_scores[score_question(new_name)] = answers.pop(score_question(old_name))
    answers.update(moved_scores)
    for question in (SELECTED_PLAYER, WINNERS):
        if question in answers:
            players = answers[question].split("\n")
            answers[question] = "\n".join(new_names.get(name, name) for name in players)


def format_score(score: int | None) -> str:
    """Return a score as text, as the result form holds its answers. None becomes `UNKNOWN`."""
    return UNKNOWN if score is None else str(score)


def parse_score(answer: str) -> int | None:
    """Return the score in one of the result form's answers, or None if it is no whole number."""
    return int(answer) if re.fullmatch("-?[0-9]{1,18}", answer) else None
