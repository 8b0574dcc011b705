# Captures and liberties.

# A corner stone, a chain on the edge, and diagonals that give no liberty.
#   5 O X . O X
#   4 . O X O X
#   3 . X . X .
#   2 . . . . .
#   1 . . . . .
#     A B C D E
boardsize 5
clear_board
komi 7.5
gogui-setup w A5 b B5 w D5 b E5 w B4 b C4 w D4 b E4 b B3 b D3
play b A4
10 list_stones white
#? [D5 D4]
play b C5
20 list_stones white
#? []
undo
undo
30 list_stones white
#? [A5 D5 B4 D4]

# One stone takes two chains.
#   5 X O . O X
#   4 . X . X .
#   3 . . . . .
#   2 . . . . .
#   1 . . . . .
#     A B C D E
boardsize 5
clear_board
komi 7.5
gogui-setup b A5 w B5 w D5 b E5 b B4 b D4
play b C5
40 list_stones white
#? []
50 tengen-why w B5
#? [suicide]

# The capture that decides the game.
#   9 . . . X O . . . .
#   8 . . . X O O O O .
#   7 . . . X O X X O .
#   6 . . X O X X X O .
#   5 . . X O X X O . .
#   4 . . X O O . O . .
#   3 . . X X X O O . .
#   2 . . . . X O . . .
#   1 . . . . X O . . .
#     A B C D E F G H J
boardsize 9
clear_board
komi 0.5
gogui-setup b D9 w E9 b D8 w E8 w F8 w G8 w H8 b D7 w E7 b F7 b G7 w H7 b C6 w D6 b E6 b F6 b G6 w H6 b C5 w D5 b E5 b F5 w G5 b C4 w D4 w E4 w G4 b C3 b D3 b E3 w F3 w G3 b E2 w F2 b E1 w F1
tengen-level medium
60 reg_genmove w
#? [F4]
