from .entry_values import recognise_game as game_of
from .options import ImportOptions as Choices

__all__ = ["Choices", "game_of"]
