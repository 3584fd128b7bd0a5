from .questions import COUNT_BOTH as BOTH
from .questions import COUNT_BRANCH as SECOND
from .questions import COUNT_ORIGINAL as FIRST

__all__ = ["BOTH", "FIRST", "SECOND"]
