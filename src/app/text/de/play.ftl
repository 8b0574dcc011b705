### `tengen play` and `tengen games`.

word-estimate = schätzen
    .also = schätzung stand
word-warn = warnen
    .label = Vor Patzern warnen

title-computer = tengen: du gegen { $level }, Komi { $komi }
title-two-players = tengen: zwei Spieler, Komi { $komi }
title-rules = , Regeln: { $rules }
you = du
hints-left = Tipps übrig: { $count }
prize = Ein Sieg bringt { $points ->
    [one] 1 Punkt
   *[other] { $points } Punkte
}.
undo-costs = Mit Rückgängig bringt eine Partie keine Punkte.
undo-used = Rückgängig benutzt: keine Punkte für diese Partie.
from-record = Eine Partie aus einer Aufzeichnung bringt keine Punkte.
to-move = { $color } ist am Zug.
your-move = Du bist am Zug ({ $color }).
thinking = Der Computer denkt nach ...
played = { $color } spielt { $point }.
captured = { $color } spielt { $point } und fängt { $count ->
    [one] 1 Stein
   *[other] { $count } Steine
}.
passed = { $color } passt.
took-button = { $color } nimmt den Button. Nach zweimaligem Passen endet die Partie.
atari = Atari: Die Gruppe von { $color } auf { $at } hat nur noch eine Freiheit, { $point }.
more-atari = Weitere Gruppen im Atari: { $points }.
atari-on = Gruppen im Atari werden angezeigt.
atari-off = Gruppen im Atari werden nicht mehr angezeigt.
undone = Der Zug wurde rückgängig gemacht.
nothing-to-undo = Es gibt keinen Zug zum Zurücknehmen.
ask-take-handicap = Nach deinen Ergebnissen stehen dir { $stones } Steine Vorgabe zu. Mit ihnen Schwarz spielen?
ask-give-handicap = Nach deinen Ergebnissen stehen dem Computer { $stones } Steine Vorgabe zu. Mit Weiß dagegen spielen?
ask-undo = Mit Rückgängig bringt eine Partie keine Punkte. Trotzdem zurücknehmen?
ask-resign = Diese Partie aufgeben?
ask-continue = Es gibt eine unbeendete Partie (Züge: { $count }). Fortsetzen?
continued = Die gespeicherte Partie geht weiter.
too-much-handicap = die Vorgabe auf { $size } ist höchstens { $most }
cannot-start-from = aus { $file } lässt sich nicht weiterspielen: { $cause }
record-too-short = die Partie endet mit Zug { $last }

## Help.

hint = Was würde ein Meister spielen? { $move }.
next-hint-costs = Nach einem weiteren Tipp bringt ein Sieg noch { $points ->
    [one] 1 Punkt
   *[other] { $points } Punkte
}.
no-hints-left = Keine Tipps mehr: Es gibt drei pro Partie.
estimate = Schätzung: { $lead }
likely-territory = { $color }, Gebiet etwa: { $count }
counts-as-help = Das zählt als Hilfe.
warnings-on = Nach einem groben Fehler wirst du gewarnt.
warnings-off = Nach einem groben Fehler wirst du nicht mehr gewarnt.
warnings-cost = Jede Warnung kostet ein Viertel der Punkte.
ask-take-back = { $move } verliert etwa { $points ->
    [one] 1 Punkt
   *[other] { $points } Punkte
}. Zurücknehmen?
take-back-costs = Nimmst du ihn zurück, bringt diese Partie keine Punkte.

## The end.

counting = Beide haben gepasst. Wähle eine Gruppe, um sie als tot oder lebend zu markieren, dann annehmen.
dead-stones = Tot: { $points }
no-dead-stones = Keine toten Steine.
no-stone = Auf { $point } liegt kein Stein.
territory-sum = { $color }: { $count ->
    [one] 1 Gefangener
   *[other] { $count } Gefangene
} + { $territory } Gebiet = { $sum }
area-sum = { $color }: { $count ->
    [one] 1 Stein
   *[other] { $count } Steine
} + { $territory } Gebiet = { $sum }
neutral-and-komi = Neutrale Punkte: { $neutral }, Komi: { $komi }
compensation = Weiß erhält { $count } dazu für die Vorgabe.
group-tax = Gruppensteuer, schon abgezogen: Schwarz { $black }, Weiß { $white }
button-bonus = { $color } erhält einen halben Punkt für den Button.
standing = So wie markiert: { $verdict }
disputed = Der Computer sieht die toten Steine anders. Die Partie geht weiter, um das auf dem Brett zu klären.
resumed = Die Partie geht weiter.
wins-by = { $color } gewinnt mit { $points ->
    [one] 1 Punkt
   *[other] { $points } Punkten
} ({ $result }).
draw = Die Partie endet unentschieden.
resigned = { $loser } gibt auf. { $winner } gewinnt ({ $result }).
earned = Du erhältst { $points ->
    [one] 1 Punkt
   *[other] { $points } Punkte
}.
saved-as = Gespeichert als { $file }
game-over = Die Partie ist zu Ende.
offer-review = Die Partie ist zu Ende. Eine Analyse zeigt, wo Punkte verloren gingen.
ask-review = Die Partie analysieren, um zu sehen, wo Punkte verloren gingen?

## The stored games.

games-columns = Nr.|Beginn (UTC)|Brett|Du|Gegner|Züge|Ergebnis
games-none = Noch ist keine Partie gespeichert. Spiele eine mit `tengen play`.
games-usage = `tengen games 1` öffnet die neueste, und `tengen review 1` analysiert sie.
games-two-players = zwei Spieler
games-unfinished = unbeendet
games-set-aside = abgebrochen
games-won = Sieg, { $result }
games-lost = Niederlage, { $result }
games-drawn = Remis
games-no-such = es gibt keine gespeicherte Partie { $number }: `tengen games` zeigt { $count }
games-in-use = Partie { $number } ist in einem anderen tengen geöffnet
