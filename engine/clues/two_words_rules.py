from .two_words.rules import count_other_quests as other_quests
from .two_words.rules import read_quest_letters as letters_read
from .two_words.rules import two_words_findings

__all__ = [
    "letters_read",
    "other_quests",
    "two_words_findings",
]
