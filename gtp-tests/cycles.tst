# Cycles without superko, and suicide where the rules allow it.
# Holds in every orientation.

kata-set-param maxPlayouts 500

# A triple ko. White must repeat the position or lose its group and the game. The second lap ends the game.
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
10 reg_genmove w
#? [F3]
play w F3
11 reg_genmove b
#? [D2]
play b D2
play w B3
play b F2
play w D3
play b B2
play w F3
12 final_score
#? [0]

# The same under AGA rules, whose superko forbids the repetition.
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
kgs-rules aga
komi 7.5
gogui-setup b A8 b B8 b C8 b D8 b E8 b F8 b G8 b H8 b J8 w A7 w B7 w C7 w D7 w E7 w F7 w G7 w H7 w J7 w C6 w G6 w A5 w B5 w C5 w D5 w E5 w F5 w G5 w H5 w J5 b A4 b B4 b C4 b D4 b E4 b F4 b G4 b H4 b J4 b A3 b C3 w D3 b E3 w F3 b G3 b H3 b J3 w A2 b B2 w C2 w E2 w G2 w H2 w J2 w A1 w B1 w C1 w D1 w E1 w F1 w G1 w H1 w J1
play b D2
play w B3
play b F2
play w D3
play b B2
20 reg_genmove w
#? [!F3]

# Black wins even without its stones in the triple ko, so it must not void the game with B2.
#  13 . . . . . . . . . . . . .
#  12 . . . . . . . . . . . . .
#  11 . . X . . X . . X . . X .
#  10 . . . . . . . . . . . . .
#   9 . . . . . . . . . . . . .
#   8 X X X X X X X X X X X X X
#   7 O O O O O O O O X . . . .
#   6 . O . O . O O O X . . X .
#   5 O O O O O O O O X . . . .
#   4 X X X X X X X O X . . . .
#   3 X . X O X . X O X . . X .
#   2 O X O . O X O X X . . . .
#   1 O O O O O O O X . . . . .
#     A B C D E F G H J K L M N
boardsize 13
clear_board
kgs-rules japanese
komi 6.5
gogui-setup b C11 b F11 b J11 b M11 b A8 b B8 b C8 b D8 b E8 b F8 b G8 b H8 b J8 b K8 b L8 b M8 b N8 w A7 w B7 w C7 w D7 w E7 w F7 w G7 w H7 b J7 w B6 w D6 w F6 w G6 w H6 b J6 b M6 w A5 w B5 w C5 w D5 w E5 w F5 w G5 w H5 b J5 b A4 b B4 b C4 b D4 b E4 b F4 b G4 w H4 b J4 b A3 b C3 w D3 b E3 b G3 w H3 b J3 b M3 w A2 b B2 w C2 w E2 b F2 w G2 b H2 b J2 w A1 w B1 w C1 w D1 w E1 w F1 w G1 b H1
play w F3
play b D2
play w B3
play b F2
play w D3
play b B2
play w F3
play b D2
play w B3
play b F2
play w D3
30 reg_genmove b
#? [!B2]

# A quadruple ko. As a seki it loses for Black, who therefore goes round again and does not pass.
#   9 . . . . . . . . .
#   8 X X X X X X X X X
#   7 O O O O O O O O O
#   6 . . O . . . O . .
#   5 O O O O O O O O O
#   4 X X X X X X X X X
#   3 X . X O X O X . X
#   2 O X O . O . O X O
#   1 O O O O O O O O O
#     A B C D E F G H J
boardsize 9
clear_board
kgs-rules japanese
komi 6.5
gogui-setup b A8 b B8 b C8 b D8 b E8 b F8 b G8 b H8 b J8 w A7 w B7 w C7 w D7 w E7 w F7 w G7 w H7 w J7 w C6 w G6 w A5 w B5 w C5 w D5 w E5 w F5 w G5 w H5 w J5 b A4 b B4 b C4 b D4 b E4 b F4 b G4 b H4 b J4 b A3 b C3 w D3 b E3 w F3 b G3 b J3 w A2 b B2 w C2 w E2 w G2 b H2 w J2 w A1 w B1 w C1 w D1 w E1 w F1 w G1 w H1 w J1
play b D2
play w B3
play b F2
play w H3
play b B2
play w D3
play b H2
play w F3
40 reg_genmove b
#? [D2]
play b D2
play w B3
play b F2
play w H3
play b B2
play w D3
play b H2
41 reg_genmove w
#? [B3|F3]

# Eternal life, in its second lap. Each side in turn must capture two stones, although that repeats the position.
#   9 . . . . . . . . .
#   8 . . X . . . X . .
#   7 X X X X X X X X X
#   6 O O O O O O O O O
#   5 . . . . . . . . .
#   4 O O O O O O . O .
#   3 X X X X X O . . .
#   2 X O O O X X O O .
#   1 . O . X . O X . .
#     A B C D E F G H J
boardsize 9
clear_board
kgs-rules japanese
komi -5.5
gogui-setup b C8 b G8 b A7 b B7 b C7 b D7 b E7 b F7 b G7 b H7 b J7 w A6 w B6 w C6 w D6 w E6 w F6 w G6 w H6 w J6 w A4 w B4 w C4 w D4 w E4 w F4 w H4 b A3 b B3 b C3 b D3 b E3 w F3 b A2 w B2 w C2 w D2 b E2 b F2 w G2 w H2 w B1 b D1 w F1 b G1
play b C1
play w E1
play b D1
play w F1
play b C1
50 reg_genmove w
#? [E1]
play w E1
51 reg_genmove b
#? [D1]
play b D1
play w F1
52 final_score
#? [0]

# A double ko is a seki. Black has been round it twice, with passes, which gained nothing. Now it ends the game.
#   9 . . . . . . . . .
#   8 X X X X X X X X X
#   7 O O O O O O O O O
#   6 . . O . . . O . .
#   5 O O O O O O O O O
#   4 X X X X X X X X X
#   3 X . X O X X X . X
#   2 O X O . O O O X X
#   1 O O O O O . O O X
#     A B C D E F G H J
boardsize 9
clear_board
kgs-rules japanese
komi 6.5
gogui-setup b A8 b B8 b C8 b D8 b E8 b F8 b G8 b H8 b J8 w A7 w B7 w C7 w D7 w E7 w F7 w G7 w H7 w J7 w C6 w G6 w A5 w B5 w C5 w D5 w E5 w F5 w G5 w H5 w J5 b A4 b B4 b C4 b D4 b E4 b F4 b G4 b H4 b J4 b A3 b C3 w D3 b E3 b F3 b G3 b J3 w A2 b B2 w C2 w E2 w F2 w G2 b H2 b J2 w A1 w B1 w C1 w D1 w E1 w G1 w H1 b J1
play b D2
play w B3
play b pass
play w D3
play b B2
play w pass
play b D2
play w B3
play b pass
play w D3
play b B2
play w pass
60 genmove b
#? [pass]

# After Black takes the ko, White's only threat is the suicide of three stones at B9.
#   9 O . O X X X X X X
#   8 X X X X X X X X X
#   7 X X . X . X . X X
#   6 O O O O O O O O O
#   5 X X X X X X O . O
#   4 X . X . X X O O O
#   3 X X X X X X O . O
#   2 O . O X O X O O O
#   1 O O O O . O O O O
#     A B C D E F G H J
boardsize 9
clear_board
kgs-rules new_zealand
komi 15
gogui-setup w A9 w C9 b D9 b E9 b F9 b G9 b H9 b J9 b A8 b B8 b C8 b D8 b E8 b F8 b G8 b H8 b J8 b A7 b B7 b D7 b F7 b H7 b J7 w A6 w B6 w C6 w D6 w E6 w F6 w G6 w H6 w J6 b A5 b B5 b C5 b D5 b E5 b F5 w G5 w J5 b A4 b C4 b E4 b F4 w G4 w H4 w J4 b A3 b B3 b C3 b D3 b E3 b F3 w G3 w J3 w A2 w C2 b D2 w E2 b F2 w G2 w H2 w J2 w A1 w B1 w C1 w D1 w F1 w G1 w H1 w J1
play b E1
70 reg_genmove w
#? [B9]
