### `tengen review`.

cannot-review = cannot review { $game }: { $cause }
cannot-write = cannot write { $file }: { $cause }
review-no-moves = it has no moves
review-too-long = it has more than { $most } moves
review-other-content = it exists and does not hold this game; choose another name, or give --force to replace it
review-other-format = the output is SGF, so it cannot replace a file in another format
review-needs-folder = for several files or stored games, --output must name a folder that exists
review-same-output = two of the games would be written to { $file }
review-one-to-explore = --explore takes one game; to explore one of a file's several games, store them with `tengen games import` and give its number
review-some-failed = { $failed } of { $games } games could not be reviewed or written
review-nothing-stored = there is no stored game to review yet: play one with `tengen play`, or name a file
reviewing = Reviewing the game: { $percent }%
reviewing-several = Reviewing game { $number } of { $games }: { $percent }%

## The printed report.

course = The lead in points, move by move: up for Black (B), down for White (W).
legend =
    The moves that lost most. X is Black, O White, ( ) the move played and A the
    better one. The second board numbers the moves of the better line.
no-mistakes = No move clearly lost points.
grades-columns = Grade (points lost)|opening|middle|end|all
grades-best = the best move
percent = { $percent }%

## Sentences that are also written into records.

summary = a review of this game.
players = { $black } (Black) against { $white } (White).
recorded-result = The record gives { $result } as the result.
mean-loss = { $color }'s mean loss per move: { $all } (opening { $opening }, middle game { $middle }, endgame { $end }).
built-in-network = tengen's built-in network
judged-by = Judged by { $network }.
grades-of = { $color }'s grades in the opening + middle game + endgame: { $grades }. The best move: { $best }.
graded = Grade: { $grade } (points lost: { $points }).
move-excellent = excellent
move-good = good
move-inaccuracy = inaccuracy
move-mistake = mistake
move-big-mistake = big mistake
move-blunder = blunder
good-find = Move { $number } ({ $color }, { $move }) was a good find: the next best, { $other }, is about { $points } points worse.
leads = { $color } leads by about { $points ->
    [one] 1 point
   *[other] { $points } points
}.
loses = Move { $number } ({ $color }, { $move }) loses about { $points ->
    [one] 1 point
   *[other] { $points } points
}.
episode = The same was at stake in { $count ->
    [one] move { $first }
   *[other] { $count } other moves, from { $first } to { $last }
}.
decided = The game was already decided.
better-move = Better: { $move }.
better-line = Better: { $move }, and then perhaps { $rest }.
variation = the better move, and how the game might go on.

cause-left-in-atari = It left the group at { $at } in atari ({ $stones }): { $opponent } can take it at { $point }.
cause-missed-capture = It missed the capture of the group at { $at } ({ $stones }), with { $point }.
cause-self-atari = It is self-atari: { $opponent } can take the group ({ $stones }) at { $point }.
cause-ran-in-ladder = It runs in a ladder: { $opponent } plays { $point } and still catches the group ({ $stones }).
cause-allowed-ladder = It lets { $opponent } catch the group at { $at } ({ $stones }) in a ladder, from { $point }.
cause-missed-ladder = It missed a ladder: { $point } would have caught the group at { $at } ({ $stones }).
cause-broken-ladder = It chases the group at { $at } ({ $stones }), but after { $point } the ladder does not work.
cause-allowed-capture = It lets { $opponent } play atari at { $point }, and the group at { $at } ({ $stones }) cannot escape.
cause-missed-atari = It missed the atari at { $point }, from which the group at { $at } ({ $stones }) had no escape.
cause-allowed-double-atari = It allows a double atari at { $point }, on the groups at { $at } and { $other }.
cause-allowed-cut = It lets { $opponent } cut at { $point }, between the groups at { $at } and { $other }.
cause-missed-cut = It missed the cut at { $point }, between the groups at { $at } and { $other }.
cause-group-died = It lets the group at { $at } ({ $stones }) die: { $opponent } can now capture it by force.
cause-missed-kill = It missed a kill: after { $point }, the group at { $at } ({ $stones }) could not have lived.
cause-group-in-danger = It leaves the group at { $at } ({ $stones }) in danger: { $opponent } attacks at { $point }.
cause-missed-attack = It missed the attack at { $point } on the weak group at { $at } ({ $stones }).
cause-filled-eye = It filled an own eye of the group at { $at } ({ $stones }).
cause-added-to-dead = It adds a stone to the group at { $at } ({ $stones }), which was lost in any case.
cause-own-territory = It is inside { $color }'s own territory, where nothing needed defending.
cause-opposing-territory = It is inside { $opponent }'s territory, where the stone cannot live.
cause-too-low = It is close to the edge while the board is still open, and so claims little.
cause-small-move = It is the smaller move: more was at stake around { $point }.
cause-open-border = It leaves the border open: { $opponent } comes in at { $point }.
cause-passed-early = It passed with points still open, such as { $point }.
cause-missed-connection = The better move, { $point }, connects the groups at { $at } and { $other }.
cause-missed-defence = The better move, { $point }, defends the group at { $at } ({ $stones }).
cause-missed-pressure = The better move, { $point }, attacks the group at { $at } ({ $stones }).
cause-missed-corner = The better move, { $point }, takes the corner.
cause-missed-territory = The better move, { $point }, builds { $color }'s area { $where }.
cause-missed-reduction = The better move, { $point }, reduces { $opponent }'s area { $where }.
cause-lost-sente = It ends in gote. { $point } keeps sente: { $opponent } answers, and { $color } is the first to play elsewhere.
cause-lost-area = The largest loss is { $where }, around { $point }.

zone-upper-left = in the upper left corner
zone-top = on the upper side
zone-upper-right = in the upper right corner
zone-left = on the left side
zone-centre = in the centre
zone-right = on the right side
zone-lower-left = in the lower left corner
zone-bottom = on the lower side
zone-lower-right = in the lower right corner

stone-count = { $count ->
    [one] 1 stone
   *[other] { $count } stones
}
