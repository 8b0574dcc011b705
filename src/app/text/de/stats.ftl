### `tengen stats`.

total-points = Punkte: { $points }
even-match = Mit --level auto ist dein nächster Gegner { $level }.
even-match-on = Auf { $size } ist es { $level }.
stats-columns = Stufe|Partien|Siege|Niederlagen|Remis|Punkte
stats-imported = Import

trend = Verlauf, von alt nach neu:
trend-won = Siege zuletzt: { $won } von { $count }
trend-won-before = Siege davor: { $won } von { $count }
trend-rating = Deine Wertung: { $course }
trend-loss = Verlust pro Zug auf { $size }: { $course }
trend-no-review = Nach einer Analyse steht hier auch, wie viele Punkte du pro Zug verlierst.

habit = { $count ->
    [one] Ein Fehler aus letzter Zeit
   *[other] Dein häufigster Fehler zuletzt, { $count }-mal
}, wie in Zug { $number } ({ $move }) von Partie { $game }:
