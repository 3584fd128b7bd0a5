from .chart_data import row_tuples as each
from .phrases import format_out_of as out_of
from .phrases import format_percent as percent
from .phrases import join_sentences as sentences

__all__ = ["each", "out_of", "percent", "sentences"]
