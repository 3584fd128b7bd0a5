"""Two Words in the clue check: the clue, the other quests, and last the secret one."""

from collections.abc import Mapping

from engine import two_words
from engine.play.journal import Journal
from engine.players import names
from engine.text.catalogue import _

from ...check.ruling import Field, Hearing
from ...templates import render
from ...text_fitting import LONGEST_NAME


def fields(journal: Journal | None, cheat_code: bool = False) -> list[Field]:
    if _is_cheat_code(journal, cheat_code):
        others = Field("others", _("The other quest, or its letter"), _("e.g. Halo"))
    else:
        others = Field("others", _("The other three quests, or their letters"), _("e.g. H B P"))
    return [
        Field("clue", _("Your two words"), _("e.g. hidden bombs")),
        others,
        Field(
            "quest", _("Your quest (keep it to yourself)"), _("e.g. Minesweeper"), is_secret=True
        ),
        *([] if journal else [Field("cheat_code", _("Cheat Code"), is_switch=True)]),
    ]


def hear(typed: Mapping[str, str], journal: Journal | None) -> Hearing:
    from engine.clues.hand import laid_out
    from engine.clues.two_words_rules import letters_read, other_quests, two_words_findings

    clue, quest, others = (typed.get(name, "") for name in ("clue", "quest", "others"))
    cheat_code = _is_cheat_code(journal, bool(typed.get("cheat_code")))
    likeliest = next(iter(letters_read(others, quest, cheat_code)), [])
    letters = " ".join(letter.first.upper() for letter in likeliest)
    hand = laid_out([letter.title for letter in likeliest], others, other_quests(cheat_code))
    is_revealed = _is_of_a_finished_go(clue, quest, journal)
    if is_revealed:
        if_illegal = _("The rulebook has no penalty for this, so the table decides.")
    else:
        if_illegal = _(
            "Find other words, or pick another quest. With no clue, the hand is discarded."
        )
    return Hearing(
        two_words_findings(clue, quest, others, cheat_code),
        fields(journal, cheat_code),
        {"others": letters and _("Read as {letters}", letters=letters)},
        if_illegal,
        render("games/two_words/hand.html", hand=hand),
        is_revealed,
    )


def moves(clue: str, is_legal: bool, journal: Journal, choice: int | None) -> str:
    """Whose go it may begin. The quest stays in its field, and is in no answer."""
    game = journal.game
    assert isinstance(game, two_words.Game)
    if not clue or not journal.running:
        return ""
    short = names.shortened(game.players, LONGEST_NAME)
    return render("games/two_words/check.html", game=game, short=short)


def _is_of_a_finished_go(clue: str, quest: str, journal: Journal | None) -> bool:
    game = journal.game if journal else None
    if not isinstance(game, two_words.Game) or not clue.strip():
        return False
    return any((go.clue, go.quest) == (clue.strip(), quest.strip()) for go in game.goes)


def _is_cheat_code(journal: Journal | None, is_ticked: bool) -> bool:
    game = journal.game if journal else None
    return game.cheat_code if isinstance(game, two_words.Game) else is_ticked
