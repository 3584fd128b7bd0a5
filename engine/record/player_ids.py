from .roster import has_tag
from .roster import new_player_id as new_id
from .roster import original_name as first_name

__all__ = ["first_name", "has_tag", "new_id"]
