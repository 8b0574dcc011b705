### `tengen stats`.

total-points = Punkte: { $points }
even-match = Mit --level auto ist dein nächster Gegner { $level }.
stats-columns = Stufe|Partien|Siege|Niederlagen|Remis|Punkte
