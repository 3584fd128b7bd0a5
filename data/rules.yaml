# The rules page: Markdown, by game and then by heading.
Two Words:
  A level: |
    The levels are Video Games, Characters and Board Games. Everyone draws two cards, looks at the
    four quests of this level, and picks one to explain. Whoever is ready goes next, once a level.

    - **Guessed:** a card for the guesser, and a card for the setter.
    - **Everyone passes, or there is no clue:** both cards are discarded. The setter still guesses
      at the others' quests.

    After three levels the biggest pile wins. Equal piles share the win.
  Guessing: |
    - There is no order. Guess as often as you like, but let someone else try between two of yours.
    - The setter may accept a near answer, such as a title without its number.
    - The setter gives the two words and nothing more: no gestures, sounds or remarks.
    - If the table agrees, setters may use a search engine.
  A legal clue: |
    1. Exactly two words. Prepositions and conjunctions are words.
    2. They begin with the first letters of two of your three other quests. One letter serves
       twice only if two of those quests begin with it.
    3. Ё counts as Е, and Й as И.
    4. No word of the quest, and none that shares a root with one.
  Two players: |
    You play together, and the guesser has two attempts. Success puts both cards on a shared pile.

    | Shared pile | Tier |
    |---|---|
    | 12 | 100, COMPLETION |
    | 8–11 | RARE ACHIEVEMENT |
    | 4–7 | NORMAL DIFFICULTY |
    | 0–3 | GAME OVER… CONTINUE? |
  Cheat Code: |
    Draw one card, and pick one of its two quests. One word begins with the other quest's first
    letter; the second word is free. On success, the second point card comes off the deck.
  Our rulings: |
    - Two players cooperate, and three to seven compete. The deck serves no more.
    - Cheat Code changes no score, and works for two players too.
    - The two letters may come in either order. Cheat Code's free letter may equal the fixed one.
    - Small words of a quest count: "of" is illegal for Call of Duty.
    - A hyphenated word is one word, and each of its parts is checked for roots.
    - Letters from one alphabet with a clue in another are doubtful: the table decides.
    - In the history, a pair has won on any tier above GAME OVER.
Duet:
  A turn: |
    One side gives a word and a number. The other guesses, and only the giver's side of the key counts.

    - **Agent:** cover it. Guess on as long as you like, for earlier clues too, or stop.
    - **Bystander:** the turn ends. The partner may still guess that word; marked from both sides,
      it is covered.
    - **Assassin:** the game is lost.

    A turn costs one token, whether it ends on a stop or a bystander. You must guess once before
    you stop. Either side starts, and then you alternate; a variant allows two clues running. When a
    side's nine agents are covered it says so, and the partner gives every clue from then on.
  The end: |
    Fifteen agents win. If the tokens run out first, it is **sudden death**: no clues, whoever has
    words left to find guesses in any order, and any miss loses.

    A win scores 3 for each token left and 1 for each stop, less 1 after sudden death. Above 5 is
    very good.
  A legal clue: |
    One word and a number, which may be zero. It may not be a visible word, a form of one or a part
    of one. Covered words no longer count. An illegal clue costs a token, and the turn goes on.
  Missions: |
    A mission is *turns–mistakes*: that many tokens, of which *mistakes* lie bystander side up.
    The standard game is 9–9.

    - A stop takes a check-mark token, or failing that a bystander token.
    - A bystander takes a bystander token, or failing that two check-mark tokens. If only one is
      left, the game is lost.

    A win opens the neighbouring cities. Our map follows one fan's transcription, unchecked, so you
    may play any city, or any numbers.
  Our rulings: |
    - Say when a side is finished. That takes six agents on its clues and nine in all; at nine on
      its clues, Tableside knows.
    - If the giver's side is finished before a guess, the clue passes for free. After a guess, the
      turn ends as a stop. If the guesser's own side is finished, the turn goes on.
    - The winning turn counts as a stop, in tokens and in score. Sudden death has no stops.
    - A penalty takes a token as a stop would, and scores nothing. If it takes the last one, sudden
      death begins.
    - An assassin takes no token.
    - A clue that is only a chance run of letters in a visible word ("art", CARTOON) is doubtful.
      A visible word that lies by chance inside the clue is fine.
