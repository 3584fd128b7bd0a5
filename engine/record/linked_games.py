from .changes import TYPED

__all__ = ["TYPED"]
