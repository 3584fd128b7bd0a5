from ui.server.component import show_table

show_table("edit")
