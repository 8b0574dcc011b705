### `tengen stats`.

total-points = Points: { $points }
even-match = With --level auto, your next opponent is { $level }.
stats-columns = Level|Games|Won|Lost|Drawn|Points
