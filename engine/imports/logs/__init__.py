"""Reading a home-made log. `log.Log.read` has the steps, in order."""
