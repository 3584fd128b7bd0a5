# How home-made logs say who won. Each entry is words or signs between spaces; case does not count.

# Anywhere in a phrase, as in "Narrow win".
won: >-
  win wins won winner winning victory victorious success successful succeeded beat beaten cleared
  победа победили выиграли выигрыш выиграл выиграла победил победила успех
  gewonnen sieg gagné victoire victoria ganado ganamos vinto
lost: >-
  lose loses lost loss losing loser loose defeat defeated fail failed failure
  поражение проиграли проигрыш проиграл проиграла провал
  verloren niederlage perdu défaite derrota perdido perdimos perso
# These count only in a phrase with none of the above.
hints_of_loss: assassin assassins assassinated killed died dead timeout убийца убийцу
phrases_of_loss: [out of time, out of turns, out of tokens, ran out, game over, time out]
# These turn a phrase round, as in "Almost won".
denials: not no never didnt almost nearly не почти nicht fast
unfinished: >-
  unfinished incomplete abandoned aborted cancelled canceled interrupted dnf недоиграли прервана
  abgebrochen

# A whole cell.
everyone: us we both all team everyone everybody players humans мы все оба обе wir alle beide
nobody: nobody noone none neither никто niemand keiner
the_game: game thegame board theboard assassin theassassin игра spiel dasspiel
tie: tie tied draw drawn ничья unentschieden
ticks: ✓ ✔ ✅ ☑ √ 🏆 👍 ⭐ ★ * + v
crosses: ✗ ✘ ❌ ✖ ☒ ☐ 👎 💀 ☠
# A cross on paper is a tick in one log and a loss in another.
either_way: x х ×
absent: dnp absent away out skip skipped нб

# How the titles of well-known cooperative games begin. A log that names their winners leaves the
# winner empty for a loss.
cooperative_titles: [pandemic, hanabi, the crew, the mind, just one, forbidden, spirit island,
                     gloomhaven, frosthaven, arkham horror, eldritch horror, mysterium, sky team,
                     magic maze, so clover, marvel champions, horrified, flash point, zombicide,
                     robinson crusoe, sherlock holmes consulting, exit, unlock, пандемия, ханаби]
