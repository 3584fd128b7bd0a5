# How home-made logs head their columns. Case, spaces and punctuation do not count.
# Words that only one game uses are in that game's own file, log_NAME.yaml.

# Whole headings, by the column's type. Of two columns with one type, the earlier heading wins.
headings:
  date: [date, date played, played at, played on, play date, game date, played, when, datetime,
         date time, timestamp, дата, дата игры, когда, datum, fecha, data, evening, night, day, день]
  year: [year, год, jahr]
  month: [month, месяц, monat]
  time: [time, start, start time, started, время, начало, uhrzeit]
  game: [game name, game title, game, title, board game, game played, name of game, what, bgg name,
         игра, название, название игры, spiel, jeu, juego, gioco, spel]
  bgg_id: [bgg id, object id, bgg object id, boardgamegeek id, boardgamegeek object id]
  players: [players, player, player names, player name, names, name, who, who played, participants,
            people, played by, played with, with, partner, partners, игроки,
            игрок, имя, участники, участник, кто играл, кто, состав, spieler, mitspieler, joueurs,
            joueur, jugadores, jugador, giocatori, spelers, team, pair, команда, пара]
  head_count: [number of players, no of players, num players, n players, player count, of players,
               players count, head count, количество игроков, число игроков, кол-во игроков,
               игроков, spielerzahl, anzahl spieler, anzahl der spieler]
  winner: [winner, winners, winner name, winner names, won by, who won, winning player, winning players, winning player names,
           victor, champion, 1st,
           1st place, first place, победитель, победители, кто победил, кто выиграл, 1 место,
           gewinner, sieger, gagnant, gagnants, vainqueur, ganador, ganadores, vincitore, winnaar]
  loser: [loser, losers, lost, loss, losses, runner up, 2nd, 3rd, 4th, 5th, 6th, 7th, 2nd place,
          3rd place, 4th place, 5th place, second place, third place, проигравший, проигравшие,
          поражения, 2 место, 3 место, 4 место, verlierer]
  result: [result, results, outcome, won, win, wins, win loss, win lose, won lost, win or loss,
           win or lose, won or lost, w l, victory, success, did we win, we won, is winner, status,
           результат, итог, исход, победа, победы, выиграли, ergebnis, gewonnen, sieg, résultat,
           resultado]
  score: [score, scores, final score, points, pts, vp, pile, cards, total, очки, счет, баллы, карты,
          всего, punkte, puntos, punti]
  place: [place, rank, position, placing, placement, finish, место, platz]
  times: [times played, times, plays, quantity, qty, count, number of plays, of plays, play count,
          games, games played, number of games, количество, партий, количество партий, anzahl]
  play_id: [play id, played game id, match id, play, match, game number, game no, play number,
            game id, session id, session, id, партия, номер партии, partie, round, round number,
            round no, number, "no", nr, num, номер, номер игры, раунд, runde, spiel nr]
  cooperative: [coop, cooperative, is coop, is cooperative, кооператив, кооперативная]
  unfinished: [incomplete, unfinished, abandoned, ignored]
  minutes: [minutes, mins, min, duration, duration min, duration minutes, length, play time,
            playing time, time played, game length, hours, минуты, длительность, dauer, durée]
  note: [note, notes, comment, comments, remarks, заметка, заметки, комментарий, комментарии,
         примечание, notiz, notizen, kommentar]

# Single words. A heading that is not listed above is read by the words in it.
heading_words:
  # With a number these make a seat, as in "Player 2" and "P2 score".
  seat: player p seat name team side игрок команда spieler joueur jugador
  seat_numbers: a b c d e f g one two three four five six seven
  # These stand beside a name, as in "Ann's score".
  score: score scores points pts pile cards vp очки счет баллы punkte
  result: win wins won result outcome победа результат итог исход
  # These add nothing, as in "Total points" and "Co-op outcome".
  filler: co op coop cooperative s the of for our final total team shared game names name utc
  # A column of players with one of these in its heading leaves out the log's author.
  companions: partner partners with mitspieler
  opponents: opponent opponents against соперник соперники противник противники против gegner
  # A heading with one of these may stand over names, though it is no name itself.
  people: player players people winner winning loser losing first last top bottom left
  # A result column that may hold scores, unlike "Won" or "Wins".
  result_or_score: result results outcome результат итог ergebnis resultado
  # Where results are missing, a column with one of these in its heading is asked about.
  about_results: >-
    win wins won winner winners winning lost loss loser losers result outcome score scorer victory
    place rank champion mvp победа победитель результат итог место sieger gewinner ergebnis
  # In place of a player's name, these sum up the rows above.
  totals: total totals sum итого всего сумма summe gesamt
  # Under a heading with one of these, a bare length of time is in hours.
  hours: h hr hrs hour hours ч часы
  # A heading with one of these is never a player's name.
  not_a_name: >-
    and vs or id ids uuid ref index idx no nr num number unnamed column col row line entry
    date day week weekday month year time times minutes min hours duration length round rounds
    level levels turn turns token tokens timer mistake mistakes error errors clue clues guess
    guesses word words found left remaining
    used sum subtotal average avg mean best high low diff difference margin streak running
    rating stars fun weight difficulty age cost price attempt attempts try tries game games play
    plays played player players people count winner winning loser losing lost loss losses tie draw
    new first last starter location where venue host group version edition expansion variant mode
    type coop season bonus penalty percent rate elo bgg location online snacks drinks
    и n номер раунд уровень ход ходы ходов жетоны ошибки сумма итого оценка рейтинг год
    неделя разница где runde summe gesamt runden anzahl züge fehler dauer bewertung tours manches
    rondas раунды раундов уровни уровней ошибок подсказки подсказок количество число
    share ratio pct percentage доля процент
    hints hand hands deck table size seats seat order top bottom highest lowest
    lead gap spread net cumulative total totals beers pizza hour seconds temp temperature mood room
