"""Edit, a screen of the table: correct or enter a result, rename a player, or undo a change."""

from ui.server.component import show_table

show_table("edit")
