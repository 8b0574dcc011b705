### `tengen play`.

word-estimate = schätzen
    .also = schätzung stand
word-warn = warnen
    .label = Vor Patzern warnen

title-computer = Du gegen { $level }, Komi { $komi }
title-two-players = Zwei Spieler, Komi { $komi }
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
record-no-move-0 = die Züge zählen ab 1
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
counting-open = Beide haben gepasst, aber es waren noch Grenzen offen. Du kannst weiterspielen, oder tote Gruppen markieren und annehmen.
dead-stones = Tot: { $points }
no-dead-stones = Keine toten Steine.
no-stone = Auf { $point } liegt kein Stein.
sum = { $color }: { $terms } = { $sum }
sum-stones = { $count ->
    [one] 1 Stein
   *[other] { $count } Steine
}
sum-prisoners = { $count ->
    [one] 1 Gefangener
   *[other] { $count } Gefangene
}
sum-territory = { $count } Gebiet
sum-tax = { $count } Gruppensteuer
sum-komi = { $count } Komi
sum-compensation = { $count } für die Vorgabe
sum-button = { $count } für den Button
neutral = Neutrale Punkte: { $count }
standing = So wie markiert: { $verdict }
disputed = Der Computer sieht die toten Steine anders. Die Partie geht weiter, um das auf dem Brett zu klären.
resumed = Die Partie geht weiter.
wins-by = { $color } gewinnt mit { $points ->
    [one] 1 Punkt
   *[other] { $points } Punkten
} ({ $result }).
draw = Die Partie endet unentschieden.
no-result = Dieselbe Stellung ist zum dritten Mal entstanden, daher endet die Partie nach diesen Regeln ohne Ergebnis. Das zählt als Remis.
resigned = { $loser } gibt auf. { $winner } gewinnt ({ $result }).
earned = Du erhältst { $points ->
    [one] 1 Punkt
   *[other] { $points } Punkte
}.
saved-as = Gespeichert als { $file }
game-over = Die Partie ist zu Ende.
offer-review = Die Partie ist zu Ende. Eine Analyse zeigt, wo Punkte verloren gingen.
ask-review = Die Partie analysieren, um zu sehen, wo Punkte verloren gingen?
