from .setting_values import LogColumnType as Role
from .setting_values import NumberMeaning as Numbers

__all__ = ["Numbers", "Role"]
