# Duet's own words in home-made logs. They join the same groups in log_columns.yaml and
# log_results.yaml, which say what each group is for.

headings:
  mission: [mission, city, миссия, город]

heading_words:
  filler: duet
  not_a_name: agent agents assassin assassins bystander bystanders агенты

result_words:
  won: found-all-agents
  lost: >-
    assassin assassins assassinated assassin-won assassin-wins won-by-assassin lost-by-assassin
    defeated-by-assassin hit-assassin killed-by-assassin убийца убийцу
  filler: sudden death mission
  the_game: assassin theassassin
