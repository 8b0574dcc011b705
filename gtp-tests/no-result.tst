# The chance of a game without a result is reported. Here the triple ko is all that holds White's group.
#   9 . . . . . . . . .
#   8 X X X X X X X X X
#   7 O O O O O O O O O
#   6 . . O . . . O . .
#   5 O O O O O O O O O
#   4 X X X X X X X X X
#   3 X . X O X O X X X
#   2 O X O . O . O O O
#   1 O O O O O O O O O
#     A B C D E F G H J
boardsize 9
clear_board
kgs-rules japanese
komi 6.5
gogui-setup b A8 b B8 b C8 b D8 b E8 b F8 b G8 b H8 b J8 w A7 w B7 w C7 w D7 w E7 w F7 w G7 w H7 w J7 w C6 w G6 w A5 w B5 w C5 w D5 w E5 w F5 w G5 w H5 w J5 b A4 b B4 b C4 b D4 b E4 b F4 b G4 b H4 b J4 b A3 b C3 w D3 b E3 w F3 b G3 b H3 b J3 w A2 b B2 w C2 w E2 w G2 w H2 w J2 w A1 w B1 w C1 w D1 w E1 w F1 w G1 w H1 w J1
play b D2
play w B3
play b F2
play w D3
play b B2
kata-set-param maxPlayouts 500
10 kata-genmove_analyze w 100000 noResultValue true
#? [\s*info move F3 visits \d+ (\w+ \S+ )*?noResultValue 0\.[5-9].*]
