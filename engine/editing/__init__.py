"""What a person does to the history: entering, correcting, deleting, renaming and undoing."""
