"""Home-made logs: what each column is, what shape the log has, and what its results mean."""
