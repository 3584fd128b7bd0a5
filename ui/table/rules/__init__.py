"""Rules: each game's lesson, page by page, and its full rules as questions and answers.

screens.py chooses the game and the page. The pages themselves are in each game's folder.
"""
