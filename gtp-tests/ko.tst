# Ko and positional superko.

# A ko needs a move elsewhere. Passes do not lift the ban, and undo brings it back.
#   5 . . . . .
#   4 . X O . .
#   3 X O . O .
#   2 . X O . .
#   1 . . . . .
#     A B C D E
boardsize 5
clear_board
komi 7.5
gogui-setup b B4 w C4 b A3 w B3 w D3 b B2 w C2
play b C3
10 tengen-why w B3
#? [superko]
play w pass
play b pass
20 tengen-why w B3
#? [superko]
play w E1
play b E5
30 tengen-why w B3
#? [legal]
undo
undo
40 is_legal w B3
#? [0]

# Sending two and returning one would repeat the position, with the other side to move.
#   5 . O . O .
#   4 X X O . .
#   3 . . . . .
#   2 . . . . .
#   1 . . . . .
#     A B C D E
boardsize 5
clear_board
komi 7.5
gogui-setup w B5 w D5 b A4 b B4 w C4
play w A5
play b C5
50 list_stones white
#? [D5 C4]
60 tengen-why w B5
#? [superko]
kgs-rules aga
70 tengen-why w B5
#? [legal]
kgs-rules chinese
