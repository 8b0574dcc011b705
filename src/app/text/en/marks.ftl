### What the marks on the board mean.

mark-in-atari = in atari
mark-dead = dead stone
mark-concerned = marked stone
mark-spot = marked point
mark-black-territory = Black's territory
mark-white-territory = White's territory
mark-hint = good move
mark-numbered = move { $number } of the line, { $color }
mark-line = moves in their order
mark-candidate = candidate { $rank }
mark-candidates = candidate
mark-liberty = liberty
mark-captured = just captured
mark-ko = ko, not to be retaken at once
mark-suicide = forbidden as suicide
mark-eye = eye
mark-false-eye = false eye
mark-cut = cutting point
