# Two Words' own words in home-made logs. They join the same group in log_columns.yaml, which says
# what it is for.

heading_words:
  not_a_name: quest quests квесты
