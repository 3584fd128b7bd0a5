"""Why a pair loses at Duet: findings in plain words, and the figures behind them."""
