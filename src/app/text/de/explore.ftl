### Exploring a review.

word-back = zurück
    .label = Voriger Zug
word-previous-mistake = voriger
    .label = Voriger Fehler
word-next-mistake = fehler
    .label = Nächster Fehler
word-first = anfang
    .label = Zum Anfang
word-last = schluss
    .label = Zum Ende
word-line = besser
    .also = folge
    .label = Bessere Folge
word-territory = gebiet
word-try = probieren
    .also = versuchen
    .label = Nachspielen
word-explore = setzen
    .label = Frei setzen
word-candidates = kandidaten
word-keep = behalten
    .label = Als Variante behalten

title-review = tengen: Analyse
title-explore = tengen: Analyse, Zug { $number } von { $last }
explore-start = Der Anfang der Partie.
explore-move = Zug { $number } ({ $color }, { $move }) verliert kaum etwas.
explore-rank = Fehler { $rank } von { $mistakes }
explore-same-episode = Um dasselbe ging es in Zug { $number }.
explore-line = Statt Zug { $number } ({ $color }, { $move }):
explore-good-moves = Ebenso gut: { $moves }.
explore-was-best = Das war der beste Zug.
explore-gains = Markiert: was der Zug an { $color } abgab ({ $points ->
    [one] 1 Punkt
   *[other] { $points } Punkte
}).
explore-no-change = Mit diesem Zug hat kein Gebiet die Seite gewechselt.
explore-territory = Markiert: das voraussichtliche Gebiet und die Steine, die tot aussehen.
explore-no-move = Die Züge haben die Nummern 1 bis { $last }.
explore-no-stone = Kein Zug der Partie hat einen Stein auf { $point } gesetzt. Selbst spielen kannst du mit „probieren“.
explore-mistakes-end = Das war der letzte Fehler. Hier ist wieder der erste.

title-trial = tengen: Zug { $number } noch einmal
trial-good = { $move } ist ein guter Zug.
trial-loses = { $move } verliert etwa { $points ->
    [one] 1 Punkt
   *[other] { $points } Punkte
}.
trial-in-the-game = In der Partie verlor { $move } etwa { $points ->
    [one] 1 Punkt
   *[other] { $points } Punkte
}.
trial-leave = „analyse“ führt zurück zur Partie.
trial-over = Beide haben gepasst: { $result }.
