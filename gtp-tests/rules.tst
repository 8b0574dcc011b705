# The rule sets.

# A record is counted by its own rules, which end with it.
10 loadsgf records/japanese.sgf
#? [white]
20 final_score
#? [W\+0\.5]
30 tengen-count
#? [black: territory 33 \+ prisoners 0 = 33\nwhite: territory 27 \+ prisoners 0 = 27\n.*]
40 printsgf
#? [.*RU\[Japanese\].*]
clear_board
50 printsgf
#? [.*RU\[Chinese\].*]

# Three handicap stones inside Black's 45 points earn White 3, 2 or no points.
komi 0.5
set_free_handicap C7 C3 B5
gogui-play_sequence w F1 b E1 w F2 b E2 w F3 b E3 w F4 b E4 w F5 b E5 w F6 b E6 w F7 b E7 w F8 b E8 w F9 b E9
60 final_score
#? [B\+5\.5]
kgs-rules aga
70 final_score
#? [B\+6\.5]
kgs-rules new_zealand
80 final_score
#? [B\+8\.5]
kgs-rules japanese
90 final_score
#? [B\+5\.5]

# Several white stones after the black ones set up a position, not a handicap game.
kgs-rules chinese
clear_board
set_free_handicap C7 C3 B5
gogui-play_sequence w H5 w F1 b E1 w F2 b E2 w F3 b E3 w F4 b E4 w F5 b E5 w F6 b E6 w F7 b E7 w F8 b E8 w F9 b E9
100 final_score
#? [B\+8\.5]

# Tromp-Taylor rules may count any stone as alive, so a dead one is captured before the pass.
kgs-rules tromp-taylor
play w A1
play w pass
110 genmove b
#? [A2|B1]
kgs-rules chinese

# Black has taken a ko at H9, and White has passed. White would live by retaking it, so the game is not over.
#   9 . . . O X X O X .
#   8 . . O O O X O O X
#   7 . . O O X X O X .
#   6 . . O X . X O O O
#   5 . . O X X . X O O
#   4 . O X X . . X X X
#   3 . X O X . . X . .
#   2 . O O X X . X . .
#   1 . . O O X O . . .
#     A B C D E F G H J
kgs-rules japanese
clear_board
komi 6.5
tengen-level 1800
gogui-play_sequence b D4 w G6 b G4 w C6 b E7 w E6 b F8 w B4 b D6 w C7 b E5 w C3 b D3 w C2 b D8 w F1 b G3 w C8 b D2 w D1 b G5 w D9 b G2 w D7 b F6 w E8 b E2 w G7 b F7 w G8 b F9 w H5 b H4 w J6 b H7 w H8 b H9 w G9 b E1 w C1 b C4 w C5 b E9 w H6 b D5 w D8 b J4 w J5 b J8 w J9 b B3 w B2 b H9 w pass
120 genmove b
#? [J7]
kgs-rules chinese
