"""Who plays at this table: the regulars, their last game and their campaigns."""
