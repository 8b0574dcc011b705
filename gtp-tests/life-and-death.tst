# Which stones are dead at the end.

# Seki lives, and neither side spoils it.
#   9 . . X O . X O . .
#   8 . . X O . X O . .
#   7 . . X O O X O . .
#   6 . . X X X O O . .
#   5 . . . . X O . . .
#   4 . X . . X O . O .
#   3 . . . X X O . . .
#   2 . X . . X O . O .
#   1 . . . . X O . . .
#     A B C D E F G H J
boardsize 9
clear_board
komi 7.5
gogui-setup b C9 w D9 b F9 w G9 b C8 w D8 b F8 w G8 b C7 w D7 w E7 b F7 w G7 b C6 b D6 b E6 w F6 w G6 b E5 w F5 b B4 b E4 w F4 w H4 b D3 b E3 w F3 b B2 b E2 w F2 w H2 b E1 w F1
10 final_status_list dead
#? []
20 final_status_list seki
#? [D9 D8 D7 E7\sF9 F8 F7]
30 final_score
#? [W\+2\.5]
tengen-level medium
40 kgs-genmove_cleanup b
#? [(?i)pass]
50 kgs-genmove_cleanup w
#? [(?i)pass]

# Bent four in the corner is dead.
#   9 X X . O X . X O .
#   8 X O O O X . X O .
#   7 . O X X X X X O .
#   6 O O X . X . X O .
#   5 X X X X . X X O .
#   4 . . . . X X O . .
#   3 . X . . X O O . .
#   2 . . . . X O . O .
#   1 . . X . X O . . .
#     A B C D E F G H J
boardsize 9
clear_board
komi 7.5
gogui-setup b A9 b B9 w D9 b E9 b G9 w H9 b A8 w B8 w C8 w D8 b E8 b G8 w H8 w B7 b C7 b D7 b E7 b F7 b G7 w H7 w A6 w B6 b C6 b E6 b G6 w H6 b A5 b B5 b C5 b D5 b F5 b G5 w H5 b E4 b F4 w G4 b B3 b E3 w F3 w G3 b E2 w F2 w H2 b C1 b E1 w F1
60 final_status_list dead
#? [D9 B8 C8 D8 B7 A6 B6]

# A false eye does not help.
#   9 . O . O X . X O .
#   8 O O O X X . X O .
#   7 X X X X . X X O .
#   6 . . . X . . X O .
#   5 . X . . . X X O .
#   4 . . . . X X O . .
#   3 . X . . X O O . .
#   2 . . . . X O . O .
#   1 . . X . X O . . .
#     A B C D E F G H J
boardsize 9
clear_board
komi 7.5
gogui-setup w B9 w D9 b E9 b G9 w H9 w A8 w B8 w C8 b D8 b E8 b G8 w H8 b A7 b B7 b C7 b D7 b F7 b G7 w H7 b D6 b G6 w H6 b B5 b F5 b G5 w H5 b E4 b F4 w G4 b B3 b E3 w F3 w G3 b E2 w F2 w H2 b C1 b E1 w F1
70 final_status_list dead
#? [B9 A8 B8 C8\sD9]

# One eye is not life, however large.
#   9 . X . O X . X O .
#   8 O O O O X . X O .
#   7 X X X X X X X O .
#   6 . . . X . . X O .
#   5 . X . . . X X O .
#   4 . . . . X X O . .
#   3 . X . . X O O . .
#   2 . . . . X O . O .
#   1 . . X . X O . . .
#     A B C D E F G H J
boardsize 9
clear_board
komi 7.5
gogui-setup b B9 w D9 b E9 b G9 w H9 w A8 w B8 w C8 w D8 b E8 b G8 w H8 b A7 b B7 b C7 b D7 b E7 b F7 b G7 w H7 b D6 b G6 w H6 b B5 b F5 b G5 w H5 b E4 b F4 w G4 b B3 b E3 w F3 w G3 b E2 w F2 w H2 b C1 b E1 w F1
80 final_status_list dead
#? [D9 A8 B8 C8 D8]

# Two eyes live in the midst of the opponent.
#   9 . O . O X . X O .
#   8 O O O O X . X O .
#   7 X X X X X X X O .
#   6 . . . X . . X O .
#   5 . X . . . X X O .
#   4 . . . . X X O . .
#   3 . X . . X O O . .
#   2 . . . . X O . O .
#   1 . . X . X O . . .
#     A B C D E F G H J
boardsize 9
clear_board
komi 7.5
gogui-setup w B9 w D9 b E9 b G9 w H9 w A8 w B8 w C8 w D8 b E8 b G8 w H8 b A7 b B7 b C7 b D7 b E7 b F7 b G7 w H7 b D6 b G6 w H6 b B5 b F5 b G5 w H5 b E4 b F4 w G4 b B3 b E3 w F3 w G3 b E2 w F2 w H2 b C1 b E1 w F1
90 final_status_list dead
#? []

# Nothing is dead in the opening.
boardsize 9
clear_board
komi 7.5
gogui-play_sequence b E5 w C3 b G3 w C7
100 final_status_list dead
#? []
