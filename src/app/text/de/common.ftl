### What all screens share.

black = Schwarz
white = Weiß
rank-kyu = { $number }. Kyu
rank-dan = { $number }. Dan
japanese = japanisch
korean = koreanisch
points = { $points ->
    [one] 1 Punkt
   *[other] { $points } Punkte
}

## What can be typed. `.also` lists further words for the same, and `.label` is for a button.

word-pass = passen
    .also = passe
word-undo = rückgängig
    .also = zurück zurücknehmen
word-hint = tipp
    .also = hinweis
word-resign = aufgeben
word-accept = annehmen
    .label = Zählung annehmen
word-resume = weiterspielen
word-atari = atari
    .label = Atari zeigen
word-yes = ja
    .also = j
word-no = nein
word-new = neu
    .label = Neue Partie
word-review = analyse
word-next = weiter
word-skip = überspringen
word-board = brett
    .label = Steine auflisten
word-help = hilfe
word-quit = ende
    .also = beenden
    .label = Verlassen

## Answers to what was typed or clicked.

not-understood = „{ $line }“ habe ich nicht verstanden.
not-now = Das geht gerade nicht.
well-done = Gut gemacht.
off-board = { $point } liegt nicht auf dem Brett.
no-column-i = Go-Bretter haben keine Spalte I, weil sie wie eine 1 aussieht: Nach H kommt J.
in-a-square = Steine kommen auf die Schnittpunkte der Linien, nicht in die Felder.
occupied = { $point } ist besetzt: Dort liegt schon ein Stein.
suicide = { $point } ist verboten: Dein Stein hätte keine Freiheit (Selbstmord).
superko = { $point } ist verboten: Die Stellung würde sich wiederholen (Ko). Spiele erst woanders.

## The data folder.

cannot-save = Warnung: Speichern in { $folder } geht nicht ({ $cause }). Es geht ohne Speichern weiter.
no-folder = Warnung: Es gibt keinen Datenordner, daher wird nichts gespeichert. Nenne einen mit --data-dir.
damaged = Warnung: { $file } ist beschädigt oder unlesbar ({ $cause }). Die Datei bleibt unverändert.
newer = Warnung: { $file } stammt von einem neueren tengen (Formatversion { $version }). Die Datei bleibt unverändert.
