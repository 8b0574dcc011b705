# Oblong boards. Half of the orientations swap the width and the height.
# Holds in every orientation.

# Each side has a dead stone in its area.
# . . . . X O . . . . .
# . . . . X O . . . . .
# . . . . X O . . . . .
# . . . . X O O O O . .
# X X X . X O . . O . .
# O . X . X O . X O . .
boardsize 11 6
komi 0.5
gogui-setup b E6 w F6 b E5 w F5 b E4 w F4 b E3 w F3 w G3 w H3 w J3 b A2 b B2 b C2 b E2 w F2 w J2 w A1 b C1 b E1 w F1 b H1 w J1
10 final_status_list dead
#? [A1\nH1]
11 final_score
#? [W\+6\.5]

# On a strip, playouts judge and play.
# . X . X O . O . O
# X X X X O O O O O
# . X . X O . X O .
boardsize 9 3
komi 0.5
gogui-setup b B3 b D3 w E3 w G3 w J3 b A2 b B2 b C2 b D2 w E2 w F2 w G2 w H2 w J2 b B1 b D1 w E1 b G1 w H1
20 final_status_list dead
#? [G1]
21 final_score
#? [W\+3\.5]

# The vital point of a straight three, in the far corner of a long board, decides the game.
# . . . . . . O X . . . . .
# . . . O . . O X . . . . .
# . . . . . . O X . . X . .
# . . O . . . O X . . . . .
# . . . . . . O X X X X X X
# . . . O . . O X X O O O O
# . . . . . . O X X O . . .
boardsize 13 7
komi -14.5
gogui-setup w G7 b H7 w D6 w G6 b H6 w G5 b H5 b L5 w C4 w G4 b H4 w G3 b H3 b J3 b K3 b L3 b M3 b N3 w D2 w G2 b H2 b J2 w K2 w L2 w M2 w N2 w G1 b H1 b J1 w K1
30 reg_genmove b
#? [M1]
