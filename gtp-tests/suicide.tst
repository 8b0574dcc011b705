# A stone needs a liberty once its captures are off.

# One stone, a chain, and a capture that only looks like suicide.
#   7 . O . O X . .
#   6 O . . O X O O
#   5 . . . . O . .
#   4 . . . . . . .
#   3 X X X . . . .
#   2 O O O X . . .
#   1 O . O X . . .
#     A B C D E F G
boardsize 7
clear_board
komi 7.5
gogui-setup w B7 w D7 b E7 w A6 w D6 b E6 w F6 w G6 w E5 b A3 b B3 b C3 w A2 w B2 w C2 b D2 w A1 w C1 b D1
10 tengen-why b A7
#? [suicide]
20 is_legal w A7
#? [1]
30 tengen-why b B7
#? [occupied]
40 tengen-why w B1
#? [suicide]
50 tengen-why b B1
#? [legal]
play w G7
60 tengen-why b F7
#? [suicide]
70 is_legal b pass
#? [1]
