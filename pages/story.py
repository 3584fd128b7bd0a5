"""One game's story: the table's screen, and under it the game's chart and its moves."""

from ui.desk.review import story
from ui.server.component import show_table

# Deleting the game on the table's screen must take its chart away too.
show_table("story", rerun_on_change=True)
story.show_chart_and_moves()
