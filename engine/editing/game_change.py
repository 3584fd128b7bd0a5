from .change_list import GameChange

__all__ = ["GameChange"]
