"""The first page: the table's Start cards, and the QR code that pairs a tablet."""

from ui.desk import pairing_codes
from ui.server.component import show_table

show_table("home")
pairing_codes.offer_tablet_pairing()
