"""Looking back, in both editions: evenings, a player, and a game's story."""
