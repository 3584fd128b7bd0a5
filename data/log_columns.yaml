# Headings that home-made logs use. Case, spaces and punctuation do not count.
date: [date, played, played at, played on, date played, play date, game date, when, day, datetime,
       date time, timestamp, дата, дата игры, когда, день, datum, fecha]
game: [game, game name, game title, title, board game, game played, name of game, what, игра,
       название, название игры, spiel, jeu, juego]
players: [players, player, player names, names, who, who played, participants, people, team, pair,
          игроки, участники, кто играл, кто, состав, команда, spieler, joueurs, jugadores]
winner: [winner, winners, won by, who won, victor, победитель, победители, кто победил,
         кто выиграл, gewinner, sieger, gagnant, ganador]
result: [result, outcome, won, win, win loss, won lost, w l, victory, success, результат, итог,
         исход, победа, ergebnis]
score: [score, scores, points, final score, pts, total, очки, счет, баллы, punkte]
time: [time, start, start time, время, начало]
minutes: [minutes, mins, min, duration, duration min, duration minutes, length, play time, минуты,
          длительность]
mission: [mission, city, миссия, город]
note: [note, notes, comment, comments, remarks, заметка, заметки, комментарий, примечание]
