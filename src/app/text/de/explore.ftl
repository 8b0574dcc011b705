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

title-explore = Analyse: Zug { $number } von { $last }
explore-start = Der Anfang der Partie.
explore-move = Zug { $number }: { $color }, { $move }.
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
explore-no-stone = Kein Zug der Partie hat einen Stein auf { $point } gesetzt. Selbst einen legen kannst du mit „setzen“.
explore-mistakes-end = Das war der letzte Fehler. Hier ist wieder der erste.
explore-not-yet = So weit ist die Analyse noch nicht.
explore-done = Die Analyse ist fertig.
label-next-move = Nächster Zug
label-to-the-game = Zurück zur Partie

## A line of one's own.

title-line = Analyse: deine Folge { $number ->
    [0] von Anfang an
   *[other] nach Zug { $number }
}
line-to-move = { $color } ist am Zug. Du setzt die Steine beider Seiten.
label-side = { $color } am Zug
live-lead = { $lead } Siegchance für { $color } am Zug: { $percent } % ({ $visits ->
    [one] 1 Besuch
   *[other] { $visits } Besuche
}).
candidates-columns = Zug|Besuche|Stand|Sieg|Verlust|Folge
kept = Als Variante bei Zug { $number } behalten, in { $file }
keep-already = Diese Variante steht schon in { $file }
keep-nothing = Es gibt nichts zu behalten: Setze zuerst einen Stein, der in der Partie nicht gespielt wurde.
keep-no-folder = Die Folge wurde nicht behalten, denn im Datenordner lässt sich nichts speichern.
keep-no-place = Die Folge wurde nicht behalten: So, wie diese Partie notiert ist, kann Zug { $number } keine Variante haben.
cannot-keep = Die Folge wurde nicht behalten: { $file } lässt sich nicht schreiben ({ $cause }).

## Playing a position again.

trial-not-stored = Diese Partie wird nicht gespeichert, und du kannst jederzeit zur Analyse zurück.
title-trial = Analyse: Zug { $number } noch einmal
trial-good = { $move } ist ein guter Zug.
trial-loses = { $move } verliert etwa { $points ->
    [one] 1 Punkt
   *[other] { $points } Punkte
}.
trial-in-the-game = In der Partie verlor { $move } etwa { $points ->
    [one] 1 Punkt
   *[other] { $points } Punkte
}.
trial-over = Beide haben gepasst: { $result }.
