"""A player's id: the name that was first typed for them, and a tag, as in "Ann #bcdfghjkmn".

An id holds its own name, so a new player needs no change of their own. A player of release 0.4.0 or
earlier has no tag: their id is the name that it showed. Ids are compared by `names.key`.
"""

import re
from functools import lru_cache

from .hashing import LETTERS, digest, random_letters

_TAG_LENGTH = 10
_TAGGED = re.compile(rf"(.*) #[{LETTERS}]{{{_TAG_LENGTH}}}", re.DOTALL)


def new_id(name: str, seed: str = "") -> str:
    """An id for a new player. Its tag is random, unless a seed is given."""
    tag = digest(seed, name, length=_TAG_LENGTH) if seed else random_letters(_TAG_LENGTH)
    return f"{name} #{tag}"


@lru_cache(maxsize=4096)
def first_name(player_id: str) -> str:
    """The name that was first typed for this player."""
    tagged = _TAGGED.fullmatch(player_id)
    return tagged[1] if tagged else player_id


def has_tag(player_id: str) -> bool:
    return first_name(player_id) != player_id
