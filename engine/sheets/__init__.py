"""Tables as spreadsheets save them: encodings, separators, cells and dates."""
