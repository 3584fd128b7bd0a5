"""Two Words at the desk: `review.py` has its section of History and the chart in its stories."""
