### `tengen play`.

word-estimate = estimate
    .also = score
word-warn = warn
    .label = Warn of blunders

title-computer = You against { $level }, komi { $komi }
title-two-players = Two players, komi { $komi }
title-rules = , { $rules } rules
you = you
hints-left = Hints left: { $count }
prize = A win earns { $points ->
    [one] 1 point
   *[other] { $points } points
}.
undo-costs = A game in which you use undo earns no points.
undo-used = Undo was used: no points for this game.
from-record = A game from a record earns no points.
to-move = { $color } to move.
your-move = Your move ({ $color }).
thinking = The computer is thinking ...
played = { $color } plays { $point }.
captured = { $color } plays { $point } and captures { $count ->
    [one] 1 stone
   *[other] { $count } stones
}.
passed = { $color } passes.
took-button = { $color } takes the button. Two more passes end the game.
atari = Atari: { $color }'s group at { $at } has one liberty left, { $point }.
more-atari = More groups in atari: { $points }.
atari-on = Groups in atari are pointed out.
atari-off = Groups in atari are no longer pointed out.
undone = The move was taken back.
nothing-to-undo = There is no move to take back.
ask-take-handicap = By your results, you are due a handicap of { $stones } stones. Take Black with it?
ask-give-handicap = By your results, the computer is due a handicap of { $stones } stones. Take White and give it?
ask-undo = A game in which you use undo earns no points. Undo all the same?
ask-resign = Resign this game?
ask-continue = There is an unfinished game (moves: { $count }). Continue it?
continued = The saved game goes on.
too-much-handicap = the handicap on { $size } is at most { $most }
cannot-start-from = cannot start from { $file }: { $cause }
record-no-move-0 = its moves are numbered from 1
record-too-short = it ends with move { $last }

## Help.

hint = What would a master play? { $move }.
next-hint-costs = Another hint would leave { $points ->
    [one] 1 point
   *[other] { $points } points
} for a win.
no-hints-left = No hints left: there are three a game.
estimate = Estimate: { $lead }
likely-territory = { $color }, likely territory: { $count }
counts-as-help = That counts as help.
warnings-on = You will be warned after a blunder.
warnings-off = You will no longer be warned after a blunder.
warnings-cost = Each warning costs a quarter of the points.
ask-take-back = { $move } loses about { $points ->
    [one] 1 point
   *[other] { $points } points
}. Take it back?
take-back-costs = If you take it back, this game earns no points.

## The end.

counting = Both have passed. Choose a group to mark it dead or alive, then accept.
counting-open = Both have passed, but borders were still open. Resume to play on, or mark any dead groups and accept.
dead-stones = Dead: { $points }
no-dead-stones = No dead stones.
no-stone = There is no stone on { $point }.
sum = { $color }: { $terms } = { $sum }
sum-stones = { $count ->
    [one] 1 stone
   *[other] { $count } stones
}
sum-prisoners = { $count ->
    [one] 1 prisoner
   *[other] { $count } prisoners
}
sum-territory = { $count } territory
sum-tax = { $count } group tax
sum-komi = { $count } komi
sum-compensation = { $count } for the handicap
sum-button = { $count } for the button
neutral = Neutral points: { $count }
standing = As marked: { $verdict }
disputed = The computer sees the dead stones differently. The game resumes, to settle it on the board.
resumed = The game resumes.
wins-by = { $color } wins by { $points ->
    [one] 1 point
   *[other] { $points } points
} ({ $result }).
draw = The game is a draw.
no-result = The same position has come up for the third time, so these rules end the game without a result. That counts as a draw.
resigned = { $loser } resigns. { $winner } wins ({ $result }).
earned = You earn { $points ->
    [one] 1 point
   *[other] { $points } points
}.
saved-as = Saved as { $file }
game-over = The game is over.
offer-review = The game is over. A review shows where points were lost.
ask-review = Review the game, to see where points were lost?
