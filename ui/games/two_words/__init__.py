"""Two Words on screen."""
