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

title-explore = Review: move { $number } of { $last }
explore-start = The start of the game.
explore-move = Move { $number }: { $color }, { $move }.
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
explore-no-stone = No move of the game has put a stone on { $point }. To put one there, choose "explore".
explore-mistakes-end = That was the last mistake. Here is the first again.
explore-not-yet = The review has not got that far yet.
explore-done = The review is done.
label-next-move = Next move
label-to-the-game = Back to the game

## A line of one's own.

title-line = Review: your line { $number ->
    [0] from the start
   *[other] after move { $number }
}
line-to-move = { $color } to move. You put down the stones of both sides.
label-side = { $color } to move
live-lead = { $lead } Win rate for { $color }, who is to move: { $percent }% ({ $visits ->
    [one] 1 visit
   *[other] { $visits } visits
}).
candidates-columns = Move|Visits|Lead|Win|Loss|Line
kept = Kept as a variation at move { $number }, in { $file }
keep-already = That variation is already in { $file }
keep-nothing = There is nothing to keep: first put down a stone that was not played in the game.
keep-no-folder = The line was not kept, as nothing can be saved in the data folder.
keep-no-place = The line was not kept: as this record is written, move { $number } can have no variation.
cannot-keep = The line was not kept: cannot write { $file } ({ $cause }).

## Playing a position again.

trial-not-stored = This game is not stored, and you can go back to the review at any time.
title-trial = Review: move { $number } once more
trial-good = { $move } is a good move.
trial-loses = { $move } loses about { $points ->
    [one] 1 point
   *[other] { $points } points
}.
trial-in-the-game = In the game, { $move } lost about { $points ->
    [one] 1 point
   *[other] { $points } points
}.
trial-over = Both have passed: { $result }.
