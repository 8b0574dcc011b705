### Exploring a review.

word-back = back
    .label = Previous move
word-previous-mistake = previous
    .label = Previous mistake
word-next-mistake = mistake
    .label = Next mistake
word-first = start
    .also = first
    .label = To the start
word-last = last
    .label = To the end
word-line = better
    .also = line
    .label = Better line
word-territory = territory
word-try = try
    .also = retry
    .label = Play it again
word-explore = explore
    .label = Explore
word-candidates = candidates
word-keep = keep
    .label = Keep as a variation

title-review = tengen: review
title-explore = tengen: review, move { $number } of { $last }
explore-start = The start of the game.
explore-move = Move { $number } ({ $color }, { $move }) loses hardly anything.
explore-rank = mistake { $rank } of { $mistakes }
explore-same-episode = The same was at stake in move { $number }.
explore-line = In place of move { $number } ({ $color }, { $move }):
explore-good-moves = As good: { $moves }.
explore-was-best = That was the best move.
explore-gains = Marked: what the move gave to { $color } ({ $points ->
    [one] 1 point
   *[other] { $points } points
}).
explore-no-change = No territory changed hands with this move.
explore-territory = Marked: the likely territory, and the stones that look dead.
explore-no-move = The moves are numbered from 1 to { $last }.
explore-no-stone = No move of the game has put a stone on { $point }. To play yourself, choose "try".
explore-mistakes-end = That was the last mistake. Here is the first again.

title-trial = tengen: move { $number } once more
trial-good = { $move } is a good move.
trial-loses = { $move } loses about { $points ->
    [one] 1 point
   *[other] { $points } points
}.
trial-in-the-game = In the game, { $move } lost about { $points ->
    [one] 1 point
   *[other] { $points } points
}.
trial-leave = "review" leads back to the game.
trial-over = Both have passed: { $result }.
