from ui.desk.review import story
from ui.server.component import show_table

show_table("story")
story.add_charts()
