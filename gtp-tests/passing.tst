# Passing, clean-up and disputes.

# easy: in a settled game both sides pass, the loser too.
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
tengen-level easy
10 genmove w
#? [(?i)pass]
20 genmove b
#? [(?i)pass]

# easy: an open border is closed, although the opponent has passed.
#   9 . . . . X O . . .
#   8 . . . . X O . . .
#   7 . . X . X O . O .
#   6 . . . X X O . . .
#   5 . . . X . O . . .
#   4 . . . X X O . . .
#   3 . . X . X O . O .
#   2 . . . . X O . . .
#   1 . . . . X O . . .
#     A B C D E F G H J
boardsize 9
clear_board
komi 8.5
gogui-setup b E9 w F9 b E8 w F8 b C7 b E7 w F7 w H7 b D6 b E6 w F6 b D5 w F5 b D4 b E4 w F4 b C3 b E3 w F3 w H3 b E2 w F2 b E1 w F1
play w pass
30 genmove b
#? [E5]

# medium: in a settled game both sides pass, the loser too.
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
tengen-level medium
40 genmove w
#? [(?i)pass]
50 genmove b
#? [(?i)pass]

# medium: an open border is closed, although the opponent has passed.
#   9 . . . . X O . . .
#   8 . . . . X O . . .
#   7 . . X . X O . O .
#   6 . . . X X O . . .
#   5 . . . X . O . . .
#   4 . . . X X O . . .
#   3 . . X . X O . O .
#   2 . . . . X O . . .
#   1 . . . . X O . . .
#     A B C D E F G H J
boardsize 9
clear_board
komi 8.5
gogui-setup b E9 w F9 b E8 w F8 b C7 b E7 w F7 w H7 b D6 b E6 w F6 b D5 w F5 b D4 b E4 w F4 b C3 b E3 w F3 w H3 b E2 w F2 b E1 w F1
play w pass
60 genmove b
#? [E5]

# hard: in a settled game both sides pass, the loser too.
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
tengen-level hard
70 genmove w
#? [(?i)pass]
80 genmove b
#? [(?i)pass]

# hard: an open border is closed, although the opponent has passed.
#   9 . . . . X O . . .
#   8 . . . . X O . . .
#   7 . . X . X O . O .
#   6 . . . X X O . . .
#   5 . . . X . O . . .
#   4 . . . X X O . . .
#   3 . . X . X O . O .
#   2 . . . . X O . . .
#   1 . . . . X O . . .
#     A B C D E F G H J
boardsize 9
clear_board
komi 8.5
gogui-setup b E9 w F9 b E8 w F8 b C7 b E7 w F7 w H7 b D6 b E6 w F6 b D5 w F5 b D4 b E4 w F4 b C3 b E3 w F3 w H3 b E2 w F2 b E1 w F1
play w pass
90 genmove b
#? [E5]

# A gap in the wall is no territory yet.
#   9 . . . . X O . . .
#   8 . . . . X O . . .
#   7 . . X . X O . O .
#   6 . . . . X O . . .
#   5 . . . . . O . . .
#   4 . . . . X O . . .
#   3 . . X . X O . O .
#   2 . . . . X O . . .
#   1 . . . . X O . . .
#     A B C D E F G H J
boardsize 9
clear_board
komi 7.5
gogui-setup b E9 w F9 b E8 w F8 b C7 b E7 w F7 w H7 b E6 w F6 w F5 b E4 w F4 b C3 b E3 w F3 w H3 b E2 w F2 b E1 w F1
tengen-level medium
play w pass
100 genmove b
#? [E5]

# The last ko decides the game, so it is filled.
#   9 . . . X . X O . .
#   8 . . . X X O O . .
#   7 . . X . X O . O .
#   6 . . . . X O . . .
#   5 . . . . X O . . .
#   4 . . . . X O . . .
#   3 . . X . X O . O .
#   2 . . . . X O . . .
#   1 . . . . X O . . .
#     A B C D E F G H J
boardsize 9
clear_board
komi 9.5
gogui-setup b D9 b F9 w G9 b D8 b E8 w F8 w G8 b C7 b E7 w F7 w H7 b E6 w F6 b E5 w F5 b E4 w F4 b C3 b E3 w F3 w H3 b E2 w F2 b E1 w F1
play w pass
110 genmove b
#? [E9]

# The player calls nothing dead, so the engine captures first.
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
tengen-level easy
play b pass
play w pass
120 tengen-agree
#? [resume]
130 genmove b
#? [C1|D2]
140 genmove w
#? [G8|H9]
150 genmove b
#? [C1|D2]
160 genmove w
#? [G8|H9]
170 genmove b
#? [(?i)pass]
180 genmove w
#? [(?i)pass]
190 tengen-agree
#? [agreed B\+1\.5]

# A stone after the two passes is a dispute too.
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
play b pass
play w pass
200 tengen-agree G9 D1
#? [agreed B\+1\.5]
play w G8
210 genmove b
#? [C1|D2]

# A lost game with a seki is over too: nothing in Black's territory needs a defence.
#   9 . . . . O X . . .
#   8 . . O . O X X X .
#   7 . . . . O X . X .
#   6 . . . O O X X . .
#   5 . . . . O O X . .
#   4 . . . . . O X X .
#   3 O O O O O O O X .
#   2 X X X X X X O X X
#   1 . O O O . X O X .
#     A B C D E F G H J
boardsize 9
clear_board
komi 7.5
gogui-setup w E9 b F9 w C8 w E8 b F8 b G8 b H8 w E7 b F7 b H7 w D6 w E6 b F6 b G6 w E5 w F5 b G5 w F4 b G4 b H4 w A3 w B3 w C3 w D3 w E3 w F3 w G3 b H3 b A2 b B2 b C2 b D2 b E2 b F2 w G2 b H2 b J2 w B1 w C1 w D1 b F1 w G1 b H1
tengen-level hard
play w pass
220 genmove b
#? [(?i)pass]
