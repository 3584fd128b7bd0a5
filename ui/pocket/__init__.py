"""The pocket edition: a second host for the table, which runs in the browser alone."""
