"""Two Words in the clue check, and disputes about a go that is over.

A setter checks a clue against their secret quest, and the letters of their other quests. The rest
of the table learns the quest only when the go is over, so that is when they argue.
"""

from collections.abc import Mapping

from engine import two_words
from engine.play.journal import Journal
from engine.players import names
from engine.text.catalogue import _

from ...check import ruling
from ...check.ruling import CheckField, CheckResult, ClueCheck, RulingView
from ...templates import render
from ...text_fitting import LONGEST_NAME


def _fields(journal: Journal | None, is_cheat_code_ticked: bool = False) -> list[CheckField]:
    """List the clue check's fields: the clue, the setter's other quests, and the quest itself.

    In the variant Cheat Code a setter holds two quests, not four. Outside a game, a checkbox asks
    whether it is played.
    """
    if _plays_cheat_code(journal, is_cheat_code_ticked):
        others = CheckField("others", _("The other quest, or its letter"), _("e.g. Halo"))
    else:
        others = CheckField(
            "others", _("The other three quests, or their letters"), _("e.g. H B P")
        )
    clue = CheckField("clue", _("Your two words"), _("e.g. hidden bombs"))
    quest = CheckField(
        "quest", _("Your quest (keep it to yourself)"), _("e.g. Minesweeper"), is_secret=True
    )
    if journal:
        return [clue, others, quest]
    return [clue, others, quest, CheckField("cheat_code", _("Cheat Code"), is_switch=True)]


def _check(typed: Mapping[str, str], journal: Journal | None) -> CheckResult:
    """Check a typed clue against its quest, and against the other quests that the setter holds.

    The clue's words must begin with the first letters of those others. They are typed as one text,
    so the result also shows how that was split into titles, with buttons to correct it.
    """
    from engine.clues.two_words.hand_editing import make_titles_editable
    from engine.clues.two_words.rules import (
        count_other_quests,
        read_quest_letters,
        two_words_findings,
    )

    clue = typed.get("clue", "")
    quest = typed.get("quest", "")
    others = typed.get("others", "")
    cheat_code = _plays_cheat_code(journal, bool(typed.get("cheat_code")))

    # A list of titles without commas can be split in several ways. The likeliest comes first.
    readings = read_quest_letters(others, quest, cheat_code)
    likeliest_reading = next(iter(readings), [])
    letters = " ".join(letter.first.upper() for letter in likeliest_reading)
    titles = [letter.title for letter in likeliest_reading]
    hand = make_titles_editable(titles, others, count_other_quests(cheat_code))

    is_revealed = _belongs_to_finished_go(clue, quest, journal)
    if is_revealed:
        advice = _("The rulebook has no penalty for this, so the table decides.")
    else:
        advice = _("Find other words, or pick another quest. With no clue, the hand is discarded.")
    return CheckResult(
        findings=two_words_findings(clue, quest, others, cheat_code),
        fields=_fields(journal, cheat_code),
        field_notes={"others": _("Read as {letters}", letters=letters) if letters else ""},
        advice_if_illegal=advice,
        reading_html=render("games/two_words/hand.html", hand=hand),
        is_revealed=is_revealed,
    )


def _draw_move_buttons(clue: str, is_legal: bool, journal: Journal, giver: int | None) -> str:
    """Draw the clue check's buttons that record this clue: one for each player who could give it.

    The secret quest is not in them: the client takes it from its field when one is tapped.
    `is_legal` and `giver` are unused, and are there because every game's function gets them.
    """
    game = journal.game
    assert isinstance(game, two_words.Game)
    if not clue or not journal.running:
        return ""
    short_names = names.short_labels(game.players, LONGEST_NAME)
    return render("games/two_words/check.html", game=game, short=short_names)


def _belongs_to_finished_go(clue: str, quest: str, journal: Journal | None) -> bool:
    """Whether this clue was already played for this quest, which is then no secret any more.

    If so, the clue check shows everyone its full reasons, and offers no button to record the clue.
    """
    game = journal.game if journal else None
    if not isinstance(game, two_words.Game) or not clue.strip():
        return False
    return any(go.clue == clue.strip() and go.quest == quest.strip() for go in game.goes)


def _plays_cheat_code(journal: Journal | None, is_ticked: bool) -> bool:
    """Whether to check a clue by the rules of the variant Cheat Code.

    During a game that is the game's own setting. Outside one, it is whether the checkbox
    `is_ticked`.
    """
    game = journal.game if journal else None
    return game.cheat_code if isinstance(game, two_words.Game) else is_ticked


CLUE_CHECK = ClueCheck(
    all_fields=_fields,
    check=_check,
    draw_move_buttons=_draw_move_buttons,
    styles=("games/two_words/check.css",),
)


def rule_on_finished_go(journal: Journal, go_number: int) -> RulingView:
    """Run the clue check on a finished go's clue and quest, for players who dispute it.

    The rule about first letters goes unchecked, since the setter's other quests are not stored.
    """
    assert isinstance(journal.game, two_words.Game)
    go = journal.game.goes[go_number]
    return ruling.rule_on_clue(CLUE_CHECK, {"clue": go.clue, "quest": go.quest}, journal)


def has_open_dispute(journal: Journal, go_number: int) -> bool:
    """Whether a go scored on an illegal or doubtful clue, and nobody has said yet if it stands.

    If so, the tracker opens the dialog in which the players decide that.
    """
    assert isinstance(journal.game, two_words.Game)
    go = journal.game.goes[go_number]
    if not go.clue or not go.was_guessed or go.decision:
        return False
    return rule_on_finished_go(journal, go_number).status in ("illegal", "doubtful")
