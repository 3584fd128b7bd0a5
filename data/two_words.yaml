deck: 46
levels: [Video Games, Characters, Board Games]
# Lowest first. `least` is the smallest shared pile that earns the tier.
tiers:
  - least: 0
    title: GAME OVER… CONTINUE?
    line: Every hero loses a life or two. Shuffle up and press start.
  - least: 4
    title: NORMAL DIFFICULTY
    line: The credits roll, and there are secrets left to find.
  - least: 8
    title: RARE ACHIEVEMENT
    line: Few pairs get this far on so few words.
  - least: 12
    title: 100, COMPLETION
    line: Platinum. Six quests, twelve words, and not one wasted.
