from ui.desk.review import story
from ui.server.component import show_table

show_table("story", rerun_on_change=True)
story.add_charts()
