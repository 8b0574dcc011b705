### `tengen review`.

cannot-review = { $game } lässt sich nicht analysieren: { $cause }
cannot-write = { $file } lässt sich nicht schreiben: { $cause }
review-no-moves = die Partie hat keine Züge
review-too-long = die Partie hat mehr als { $most } Züge
review-other-content = die Datei gibt es schon, und sie enthält nicht diese Partie; wähle einen anderen Namen, oder ersetze sie mit --force
review-other-format = die Ausgabe ist SGF und kann daher keine Datei in einem anderen Format ersetzen
review-needs-folder = bei mehreren Dateien oder gespeicherten Partien muss --output einen vorhandenen Ordner nennen
review-same-output = zwei der Partien würden nach { $file } geschrieben
review-one-to-explore = --explore geht nur mit einer Partie; enthält eine Datei mehrere, speichere sie mit `tengen games import` und nenne eine Nummer
review-some-failed = bei { $failed } von { $games } Partien gelang die Analyse oder das Schreiben nicht
review-nothing-stored = noch ist keine Partie gespeichert: Spiele eine mit `tengen play`, oder nenne eine Datei
reviewing = Analyse der Partie: { $percent } %
reviewing-several = Analyse der Partie { $number } von { $games }: { $percent } %

## The printed report.

course = Der Vorsprung in Punkten, Zug für Zug: oben Schwarz (B), unten Weiß (W).
legend =
    Die teuersten Züge. X ist Schwarz, O Weiß, ( ) der gespielte Zug und A der
    bessere. Das zweite Brett nummeriert die Züge der besseren Folge.
no-mistakes = Kein Zug hat deutlich Punkte gekostet.
grades-columns = Note (Punktverlust)|Eröffn.|Mitte|Ende|alle
grades-best = der beste Zug
percent = { $percent } %

## Sentences that are also written into records.

summary = eine Analyse dieser Partie.
players = { $black } (Schwarz) gegen { $white } (Weiß).
recorded-result = Als Ergebnis ist { $result } vermerkt.
mean-loss = Verlust pro Zug von { $color }: { $all } (Eröffnung { $opening }, Mittelspiel { $middle }, Endspiel { $end }).
built-in-network = tengens eingebautes Netz
judged-by = Bewertet durch { $network }.
grades-of = Noten von { $color } in Eröffnung + Mittelspiel + Endspiel: { $grades }. Der beste Zug: { $best }.
graded = Note: { $grade } (Punktverlust: { $points }).
move-excellent = sehr gut
move-good = gut
move-inaccuracy = ungenau
move-mistake = Fehler
move-big-mistake = schwerer Fehler
move-blunder = Patzer
good-find = Zug { $number } ({ $color }, { $move }) war gut gefunden: Der nächstbeste, { $other }, ist etwa { $points } Punkte schlechter.
leads = { $color } führt mit etwa { $points ->
    [one] 1 Punkt
   *[other] { $points } Punkten
}.
loses = Zug { $number } ({ $color }, { $move }) verliert etwa { $points ->
    [one] 1 Punkt
   *[other] { $points } Punkte
}.
episode = Um dasselbe ging es in { $count ->
    [one] Zug { $first }
   *[other] { $count } anderen Zügen, von { $first } bis { $last }
}.
decided = Die Partie war schon entschieden.
better-move = Besser: { $move }.
better-line = Besser: { $move }, und dann etwa { $rest }.
variation = der bessere Zug und wie es weitergehen könnte.

cause-left-in-atari = Er ließ die Gruppe auf { $at } im Atari ({ $stones }): { $opponent } kann sie auf { $point } fangen.
cause-missed-capture = Er verpasste es, die Gruppe auf { $at } ({ $stones }) mit { $point } zu fangen.
cause-self-atari = Er ist Selbstatari: { $opponent } kann die Gruppe ({ $stones }) auf { $point } fangen.
cause-ran-in-ladder = Er läuft in eine Treppe: { $opponent } spielt { $point } und fängt die Gruppe ({ $stones }) doch.
cause-allowed-ladder = Nun fängt { $opponent } die Gruppe auf { $at } ({ $stones }) in einer Treppe, ab { $point }.
cause-missed-ladder = Er verpasste eine Treppe: { $point } hätte die Gruppe auf { $at } ({ $stones }) gefangen.
cause-broken-ladder = Er jagt die Gruppe auf { $at } ({ $stones }), doch nach { $point } läuft die Treppe nicht.
cause-allowed-capture = Nun gibt { $opponent } auf { $point } Atari, und die Gruppe auf { $at } ({ $stones }) entkommt nicht.
cause-missed-atari = Er verpasste das Atari auf { $point }, dem die Gruppe auf { $at } ({ $stones }) nicht entkommen wäre.
cause-allowed-double-atari = Er erlaubt auf { $point } ein Doppelatari gegen die Gruppen auf { $at } und { $other }.
cause-allowed-cut = Nun schneidet { $opponent } auf { $point }, zwischen den Gruppen auf { $at } und { $other }.
cause-missed-cut = Er verpasste den Schnitt auf { $point }, zwischen den Gruppen auf { $at } und { $other }.
cause-group-died = Er lässt die Gruppe auf { $at } ({ $stones }) sterben: { $opponent } kann sie nun sicher fangen.
cause-missed-kill = Er verpasste es zu töten: Nach { $point } hätte die Gruppe auf { $at } ({ $stones }) nicht leben können.
cause-group-in-danger = Er lässt die Gruppe auf { $at } ({ $stones }) in Gefahr: { $opponent } greift auf { $point } an.
cause-missed-attack = Er verpasste den Angriff mit { $point } auf die schwache Gruppe auf { $at } ({ $stones }).
cause-filled-eye = Er füllte ein eigenes Auge der Gruppe auf { $at } ({ $stones }).
cause-added-to-dead = Er verlängert die Gruppe auf { $at } ({ $stones }), die ohnehin verloren war.
cause-own-territory = Er liegt im eigenen Gebiet von { $color }, wo nichts zu verteidigen war.
cause-opposing-territory = Er liegt im Gebiet von { $opponent }, wo der Stein nicht leben kann.
cause-too-low = Er liegt nah am Rand, obwohl das Brett noch offen ist, und bringt daher wenig.
cause-small-move = Er ist der kleinere Zug: Rund um { $point } ging es um mehr.
cause-open-border = Er lässt die Grenze offen: { $opponent } dringt auf { $point } ein.
cause-passed-early = Es wurde gepasst, obwohl noch Punkte offen waren, etwa { $point }.
cause-missed-connection = Der bessere Zug, { $point }, verbindet die Gruppen auf { $at } und { $other }.
cause-missed-defence = Der bessere Zug, { $point }, verteidigt die Gruppe auf { $at } ({ $stones }).
cause-missed-pressure = Der bessere Zug, { $point }, greift die Gruppe auf { $at } ({ $stones }) an.
cause-missed-corner = Der bessere Zug, { $point }, nimmt die Ecke.
cause-missed-territory = Der bessere Zug, { $point }, baut das Gebiet von { $color } { $where } aus.
cause-missed-reduction = Der bessere Zug, { $point }, verkleinert das Gebiet von { $opponent } { $where }.
cause-lost-sente = Er endet in Nachhand. { $point } behält die Vorhand: { $opponent } antwortet, und { $color } spielt zuerst woanders.
cause-lost-area = Der größte Verlust entsteht { $where }, rund um { $point }.

zone-upper-left = in der linken oberen Ecke
zone-top = am oberen Rand
zone-upper-right = in der rechten oberen Ecke
zone-left = am linken Rand
zone-centre = in der Mitte
zone-right = am rechten Rand
zone-lower-left = in der linken unteren Ecke
zone-bottom = am unteren Rand
zone-lower-right = in der rechten unteren Ecke

stone-count = { $count ->
    [one] 1 Stein
   *[other] { $count } Steine
}
