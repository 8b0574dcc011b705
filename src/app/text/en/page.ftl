### The page of a review, which `tengen web` shows too.

page-title = Review: { $black } against { $white }
page-board = The board
page-slider = Move
page-prisoners = Prisoners: { $count }
page-move = Move { $number }: { $move }
page-mistakes = The largest mistakes
page-finds = Good moves that were hard to find
page-glance = The game at a glance
page-given-away = The move, and what it gave away
page-better-line = The better line
page-keys = ← and → step through the moves, and ↑ and ↓ through the mistakes. On a touch screen, swipe across the board.
page-other-content = it exists and is not a page of this game; choose another name, or give --force to replace it

network-unfit = That file is not a network that tengen can run: { $cause }.
network-missing = There is no such network in the data folder.
