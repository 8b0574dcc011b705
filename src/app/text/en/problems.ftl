### `tengen problems`.

word-again = again
    .label = Try again

title-problem = Problem { $number }: { $topic } (grade { $grade })
title-own = From your game { $game }: move { $number }
you-play = You play { $color }.

topic-capture = Capture
topic-escape = Escape
topic-double-atari = Double atari
topic-chase = The right atari
topic-ladder = Ladder
topic-net = Net
topic-snapback = Snapback
topic-live = Make life
topic-kill = Kill
topic-own = Your own mistakes

task-capture = Capture the white { $count ->
    [one] stone on
   *[other] group at
} { $at }.
task-either = Capture one of the white groups at { $at } and { $other }.
task-escape = Save your { $count ->
    [one] stone on
   *[other] group at
} { $at }.
task-live = Make your group at { $at } live, without a ko.
task-kill = Kill the white group at { $at }, without a ko.
task-own = Here you played { $move }. Find a better move.

solved-capture = You took the last liberty.
solved-escape = White can no longer chase you down.
solved-double-atari = White could not save both.
solved-chase = You drove White to where there was no room.
solved-ladder = White never got a third liberty.
solved-net = The net closed every way out.
solved-snapback = Taking your stone left White with one liberty.
solved-live = Your group lives, whatever White tries.
solved-kill = The group can no longer make two eyes.
solved-own = In the game, { $move } was a mistake.

failed-own = That is the move of the game.
failed-capture = That lets White get away, with the marked liberties.
failed-escape = That does not save you: White takes your last liberty.
failed-live = That lets White kill your group: it can no longer make two eyes.
failed-kill = That lets White live: the group can no longer be captured.
failed-ko = That works only if you win a ko. There is a surer way.

problem-go-on = Good so far.

problems-solved = Solved: { $solved } of { $all }
problems-returning = { $count ->
    [one] 1 problem
   *[other] { $count } problems
} will come back.
problems-numbers = The problems are numbered from 1 to { $last }.
problems-columns = Grade|Topic|Flag|Solved|To come back
problems-none-left = No problem is left for now, but you can repeat a part.
problems-no-own = There is no mistake of yours to practise. Play a game first.
problems-no-such = That grade has no problem on that topic.
