"""The page around the table, under either host: its head, its manifest and its oldest browsers."""
