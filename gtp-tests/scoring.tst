# The area count.

# Neutral points count for nobody.
#   9 . . . . X O . . .
#   8 . . . . X O . . .
#   7 . . . . X . O . .
#   6 . . . . X . O . .
#   5 . . . . X . O . .
#   4 . . . . X O . . .
#   3 . . . . X O . . .
#   2 . . . . X O O . .
#   1 . . . . X X O . .
#     A B C D E F G H J
boardsize 9
clear_board
komi 7.5
gogui-setup b E9 w F9 b E8 w F8 b E7 w G7 b E6 w G6 b E5 w G5 b E4 w F4 b E3 w F3 b E2 w F2 w G2 b E1 b F1 w G1
10 final_score
#? [B\+6\.5]
20 tengen-count
#? [black: stones 10 \+ territory 36 = 46\nwhite: stones 10 \+ territory 22 = 32\nneutral: 3\n.*]

# Dead stones come off, and count only in the comparison with territory scoring.
#   9 . . . . X O X . .
#   8 . . . . X O . . .
#   7 . . X . X O . O .
#   6 . . . . X O . . .
#   5 . . . . X O . . .
#   4 . . . . X O . . .
#   3 . . X . X O . O .
#   2 . . . . X O . . .
#   1 . . . O X O . . .
#     A B C D E F G H J
boardsize 9
clear_board
komi 7.5
gogui-setup b E9 w F9 b G9 b E8 w F8 b C7 b E7 w F7 w H7 b E6 w F6 b E5 w F5 b E4 w F4 b C3 b E3 w F3 w H3 b E2 w F2 w D1 b E1 w F1
30 final_status_list dead
#? [G9\sD1]
40 final_score
#? [B\+1\.5]
50 tengen-count
#? [.*black 34 \+ 1, white 25 \+ 1, result B\+1\.5]
komi 9
60 final_score
#? [0]

# White gets a point for each handicap stone, also for those that were played.
boardsize 5
clear_board
komi 0.5
set_free_handicap B2 D4
70 final_score
#? [B\+22\.5]
clear_board
play b B2
play b D4
80 final_score
#? [B\+22\.5]
