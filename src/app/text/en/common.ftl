### What all screens share.

black = Black
white = White
rank-kyu = { $number } kyu
rank-dan = { $number } dan
japanese = Japanese
korean = Korean
points = { $points ->
    [one] 1 point
   *[other] { $points } points
}

## What can be typed. `.also` lists further words for the same, and `.label` is for a button.

word-pass = pass
word-undo = undo
    .also = takeback
word-hint = hint
word-resign = resign
word-accept = accept
    .label = Accept the count
word-resume = resume
    .label = Play on
word-atari = atari
    .label = Show atari
word-yes = yes
    .also = y
word-no = no
word-new = new
    .label = New game
word-review = review
word-next = next
word-skip = skip
word-board = board
    .label = List the stones
word-help = help
    .also = ?
word-quit = quit
    .also = q exit
    .label = Leave

## Answers to what was typed or clicked.

not-understood = I did not understand "{ $line }".
not-now = That is not possible right now.
well-done = Well done.
off-board = { $point } is not on the board.
no-column-i = Go boards have no column I, as it looks like 1: after H comes J.
in-a-square = Stones go on the intersections of the lines, not in the squares.
occupied = { $point } is occupied: there is already a stone.
suicide = { $point } is forbidden: your stone would have no liberty (suicide).
superko = { $point } is forbidden: the position would repeat (ko). Play elsewhere first.

## The data folder.

cannot-save = Warning: cannot save to { $folder } ({ $cause }). Play goes on unsaved.
no-folder = Warning: there is no data folder, so nothing is saved. Name one with --data-dir.
damaged = Warning: { $file } is damaged or unreadable ({ $cause }). It is kept as it is.
newer = Warning: { $file } is from a newer tengen (format version { $version }). It is kept as it is.
