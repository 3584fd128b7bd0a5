from .duet.rules import duet_findings

__all__ = [
    "duet_findings",
]
