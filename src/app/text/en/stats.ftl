### `tengen stats`.

total-points = Points: { $points }
even-match = With --level auto, your next opponent is { $level }.
even-match-on = On { $size } it is { $level }.
stats-columns = Level|Games|Won|Lost|Drawn|Points
stats-imported = imported

trend = Trend, oldest first:
trend-won = Won: { $won } of the last { $count }
trend-won-before = Won before that: { $won } of { $count }
trend-rating = Your rating: { $course }
trend-loss = Points lost per move on { $size }: { $course }
trend-no-review = Review your games, and the points that you lose per move show here too.

habit = { $count ->
    [one] A recent mistake
   *[other] Your most frequent mistake lately, { $count } times
}, as in move { $number } ({ $move }) of game { $game }:
