panels.check = ClueCheck;
