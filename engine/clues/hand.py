from .two_words.hand_editing import make_titles_editable as laid_out

__all__ = [
    "laid_out",
]
