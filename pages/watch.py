"""The scoreboard for a TV, a screen of the table."""

from ui.server.component import show_table

show_table("watch")
