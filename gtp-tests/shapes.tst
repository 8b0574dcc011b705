# Corner and side shapes whose status does not depend on who moves first.
# Holds in every orientation.

# Square four is dead.
#   9 . . . . . . . . .
#   8 X X X X X X X X X
#   7 O O O O O O O O O
#   6 . . . . . . . . .
#   5 . . . . . . . . .
#   4 O O O O . . . . .
#   3 X X X O . . . . .
#   2 . . X O . . . . .
#   1 . . X O . . . . .
#     A B C D E F G H J
boardsize 9
clear_board
gogui-setup b A8 b B8 b C8 b D8 b E8 b F8 b G8 b H8 b J8 w A7 w B7 w C7 w D7 w E7 w F7 w G7 w H7 w J7 w A4 w B4 w C4 w D4 b A3 b B3 b C3 w D3 b C2 w D2 b C1 w D1
10 final_status_list dead
#? [A3 B3 C3 C2 C1]
11 final_status_list seki
#? []

# The L group is dead, also with a liberty outside.
#   9 . . . . . . . . .
#   8 X X X X X X X X X
#   7 O O O O O O O O O
#   6 . . . . . . . . .
#   5 . . . . . . . . .
#   4 O O O O O O . . .
#   3 . X X X . O . . .
#   2 . . . X O O . . .
#   1 . . . . . . . . .
#     A B C D E F G H J
boardsize 9
clear_board
gogui-setup b A8 b B8 b C8 b D8 b E8 b F8 b G8 b H8 b J8 w A7 w B7 w C7 w D7 w E7 w F7 w G7 w H7 w J7 w A4 w B4 w C4 w D4 w E4 w F4 b B3 b C3 b D3 w F3 b D2 w E2 w F2
20 final_status_list dead
#? [B3 C3 D3 D2]
21 final_status_list seki
#? []

# In the corner, four stones on the second line die.
#   9 . . . . . . . . .
#   8 X X X X X X X X X
#   7 O O O O O O O O O
#   6 . . . . . . . . .
#   5 . . . . . . . . .
#   4 . . . . . . . . .
#   3 O O O O O . . . .
#   2 X X X X O . . . .
#   1 . . . . . . . . .
#     A B C D E F G H J
boardsize 9
clear_board
gogui-setup b A8 b B8 b C8 b D8 b E8 b F8 b G8 b H8 b J8 w A7 w B7 w C7 w D7 w E7 w F7 w G7 w H7 w J7 w A3 w B3 w C3 w D3 w E3 b A2 b B2 b C2 b D2 w E2
30 final_status_list dead
#? [A2 B2 C2 D2]
31 final_status_list seki
#? []

# On the side, five stones on the second line die.
#   9 . . . . . . . . .
#   8 X X X X X X X X X
#   7 O O O O O O O O O
#   6 . . . . . . . . .
#   5 . . . . . . . . .
#   4 . . . . . . . . .
#   3 . O O O O O O O .
#   2 . O X X X X X O .
#   1 . . . . . . . . .
#     A B C D E F G H J
boardsize 9
clear_board
gogui-setup b A8 b B8 b C8 b D8 b E8 b F8 b G8 b H8 b J8 w A7 w B7 w C7 w D7 w E7 w F7 w G7 w H7 w J7 w B3 w C3 w D3 w E3 w F3 w G3 w H3 w B2 b C2 b D2 b E2 b F2 b G2 w H2
40 final_status_list dead
#? [C2 D2 E2 F2 G2]
41 final_status_list seki
#? []

# On the side, six stones on the second line die.
#  11 . . . . . . . . . . .
#  10 X X X X X X X X X X X
#   9 O O O O O O O O O O O
#   8 . . . . . . . . . . .
#   7 . . O . . O . . O . .
#   6 . . . . . . . . . . .
#   5 . . . . . . . . . . .
#   4 . . . . . . . . . . .
#   3 . O O O O O O O O . .
#   2 . O X X X X X X O . .
#   1 . . . . . . . . . . .
#     A B C D E F G H J K L
boardsize 11
clear_board
gogui-setup b A10 b B10 b C10 b D10 b E10 b F10 b G10 b H10 b J10 b K10 b L10 w A9 w B9 w C9 w D9 w E9 w F9 w G9 w H9 w J9 w K9 w L9 w C7 w F7 w J7 w B3 w C3 w D3 w E3 w F3 w G3 w H3 w J3 w B2 b C2 b D2 b E2 b F2 b G2 b H2 w J2
50 final_status_list dead
#? [C2 D2 E2 F2 G2 H2]
51 final_status_list seki
#? []

# The door group is dead.
#   9 . . . . . . . . .
#   8 X X X X X X X X X
#   7 O O O O O O O O O
#   6 . . . . . . . . .
#   5 . . . . . . . . .
#   4 . O O O O O O . .
#   3 . O X X X X O . .
#   2 . O X . . X O . .
#   1 . . . . . . . . .
#     A B C D E F G H J
boardsize 9
clear_board
gogui-setup b A8 b B8 b C8 b D8 b E8 b F8 b G8 b H8 b J8 w A7 w B7 w C7 w D7 w E7 w F7 w G7 w H7 w J7 w B4 w C4 w D4 w E4 w F4 w G4 w B3 b C3 b D3 b E3 b F3 w G3 w B2 b C2 b F2 w G2
60 final_status_list dead
#? [C3 D3 E3 F3 C2 F2]
61 final_status_list seki
#? []

# Straight three is dead once its middle is taken.
#   9 . . . . . . . . .
#   8 X X X X X X X X X
#   7 O O O O O O O O O
#   6 . . . . . . . . .
#   5 . . . . . . . . .
#   4 . . . . . . . . .
#   3 . O O O O O O O .
#   2 . O X X X X X O .
#   1 . O X . O . X O .
#     A B C D E F G H J
boardsize 9
clear_board
gogui-setup b A8 b B8 b C8 b D8 b E8 b F8 b G8 b H8 b J8 w A7 w B7 w C7 w D7 w E7 w F7 w G7 w H7 w J7 w B3 w C3 w D3 w E3 w F3 w G3 w H3 w B2 b C2 b D2 b E2 b F2 b G2 w H2 w B1 b C1 w E1 b G1 w H1
70 final_status_list dead
#? [C2 D2 E2 F2 G2 C1 G1]
71 final_status_list seki
#? []

# So is pyramid four.
#   9 . . . . . . . . .
#   8 X X X X X X X X X
#   7 O O O O O O O O O
#   6 . . . . . . . . .
#   5 . . . . . . . . .
#   4 . . O O O O O . .
#   3 . O O X X X O O .
#   2 . O X X . X X O .
#   1 . O X . O . X O .
#     A B C D E F G H J
boardsize 9
clear_board
gogui-setup b A8 b B8 b C8 b D8 b E8 b F8 b G8 b H8 b J8 w A7 w B7 w C7 w D7 w E7 w F7 w G7 w H7 w J7 w C4 w D4 w E4 w F4 w G4 w B3 w C3 b D3 b E3 b F3 w G3 w H3 w B2 b C2 b D2 b F2 b G2 w H2 w B1 b C1 w E1 b G1 w H1
80 final_status_list dead
#? [D3 E3 F3 C2 D2 F2 G2 C1 G1]
81 final_status_list seki
#? []

# So is bulky five, on its vital point.
#   9 . . . . . . . . .
#   8 X X X X X X X X X
#   7 O O O O O O O O O
#   6 . . . . . . . . .
#   5 . . . . . . . . .
#   4 . O O O O O O . .
#   3 . O X X X X O O .
#   2 . O X . . X X O .
#   1 . O X . O . X O .
#     A B C D E F G H J
boardsize 9
clear_board
gogui-setup b A8 b B8 b C8 b D8 b E8 b F8 b G8 b H8 b J8 w A7 w B7 w C7 w D7 w E7 w F7 w G7 w H7 w J7 w B4 w C4 w D4 w E4 w F4 w G4 w B3 b C3 b D3 b E3 b F3 w G3 w H3 w B2 b C2 b F2 b G2 w H2 w B1 b C1 w E1 b G1 w H1
90 final_status_list dead
#? [C3 D3 E3 F3 C2 F2 G2 C1 G1]
91 final_status_list seki
#? []

# So is crossed five.
#  11 . . . . . . . . . . .
#  10 X X X X X X X X X X X
#   9 O O O O O O O O O O O
#   8 . . . . . . . . . . .
#   7 . . O . . O . . O . .
#   6 . . . . . . . . . . .
#   5 . . O O O O O . . . .
#   4 . O O X X X O O . . .
#   3 . O X X . X X O . . .
#   2 . O X . O . X O . . .
#   1 . O X X . X X O . . .
#     A B C D E F G H J K L
boardsize 11
clear_board
gogui-setup b A10 b B10 b C10 b D10 b E10 b F10 b G10 b H10 b J10 b K10 b L10 w A9 w B9 w C9 w D9 w E9 w F9 w G9 w H9 w J9 w K9 w L9 w C7 w F7 w J7 w C5 w D5 w E5 w F5 w G5 w B4 w C4 b D4 b E4 b F4 w G4 w H4 w B3 b C3 b D3 b F3 b G3 w H3 w B2 b C2 w E2 b G2 w H2 w B1 b C1 b D1 b F1 b G1 w H1
100 final_status_list dead
#? [D4 E4 F4 C3 D3 F3 G3 C2 G2 C1 D1 F1 G1]
101 final_status_list seki
#? []

# So is rabbity six.
#  11 . . . . . . . . . . .
#  10 X X X X X X X X X X X
#   9 O O O O O O O O O O O
#   8 . . . . . . . . . . .
#   7 . . O . . O . . O . .
#   6 . . . . . . . . . . .
#   5 . O O O O O O . . . .
#   4 . O X X X X O O . . .
#   3 . O X . . X X O . . .
#   2 . O X . O . X O . . .
#   1 . O X X . X X O . . .
#     A B C D E F G H J K L
boardsize 11
clear_board
gogui-setup b A10 b B10 b C10 b D10 b E10 b F10 b G10 b H10 b J10 b K10 b L10 w A9 w B9 w C9 w D9 w E9 w F9 w G9 w H9 w J9 w K9 w L9 w C7 w F7 w J7 w B5 w C5 w D5 w E5 w F5 w G5 w B4 b C4 b D4 b E4 b F4 w G4 w H4 w B3 b C3 b F3 b G3 w H3 w B2 b C2 w E2 b G2 w H2 w B1 b C1 b D1 b F1 b G1 w H1
110 final_status_list dead
#? [C4 D4 E4 F4 C3 F3 G3 C2 G2 C1 D1 F1 G1]
111 final_status_list seki
#? []

# Rectangular six in the corner dies to the 2-2 point if it has no outside liberty.
#   9 . . . . . . . . .
#   8 X X X X X X X X X
#   7 O O O O O O O O O
#   6 . . . . . . . . .
#   5 . . . . . . . . .
#   4 O O O O O . . . .
#   3 X X X X O . . . .
#   2 . O . X O . . . .
#   1 . . . X O . . . .
#     A B C D E F G H J
boardsize 9
clear_board
gogui-setup b A8 b B8 b C8 b D8 b E8 b F8 b G8 b H8 b J8 w A7 w B7 w C7 w D7 w E7 w F7 w G7 w H7 w J7 w A4 w B4 w C4 w D4 w E4 b A3 b B3 b C3 b D3 w E3 w B2 b D2 w E2 b D1 w E1
120 final_status_list dead
#? [A3 B3 C3 D3 D2 D1]
121 final_status_list seki
#? []

# Bent four in the corner is dead in its straight form too.
#   9 . . . . . . . . .
#   8 X X X X X X X X X
#   7 O O O O O O O O O
#   6 . . . . . . . . .
#   5 . . . . . . . . .
#   4 O O O . . . . . .
#   3 X X O O O O . . .
#   2 . X X X X O . . .
#   1 O O O . X O . . .
#     A B C D E F G H J
boardsize 9
clear_board
gogui-setup b A8 b B8 b C8 b D8 b E8 b F8 b G8 b H8 b J8 w A7 w B7 w C7 w D7 w E7 w F7 w G7 w H7 w J7 w A4 w B4 w C4 b A3 b B3 w C3 w D3 w E3 w F3 b B2 b C2 b D2 b E2 w F2 w A1 w B1 w C1 b E1 w F1
130 final_status_list dead
#? [A3 B3 B2 C2 D2 E2 E1]
131 final_status_list seki
#? []

# One eye and a false one on the side are dead.
#   9 . . . . . . . . .
#   8 X X X X X X X X X
#   7 O O O O O O O O O
#   6 . . . . . . . . .
#   5 . . . . . . . . .
#   4 . . . . . . . . .
#   3 . O O O O O O . .
#   2 . O X X X X O O .
#   1 . O X . X . X O .
#     A B C D E F G H J
boardsize 9
clear_board
gogui-setup b A8 b B8 b C8 b D8 b E8 b F8 b G8 b H8 b J8 w A7 w B7 w C7 w D7 w E7 w F7 w G7 w H7 w J7 w B3 w C3 w D3 w E3 w F3 w G3 w B2 b C2 b D2 b E2 b F2 w G2 w H2 w B1 b C1 b E1 b G1 w H1
140 final_status_list dead
#? [C2 D2 E2 F2 C1 E1\sG1]
141 final_status_list seki
#? []

# A group without an eye loses to one with an eye.
#   9 . . . X O . . . .
#   8 . X . X O . . O .
#   7 . . . X O . . . .
#   6 . . . X O . . . .
#   5 . X . X O . . O .
#   4 . . . X O . . . .
#   3 X X X X O O O O .
#   2 O O O O X X X O .
#   1 . O O . . X X O .
#     A B C D E F G H J
boardsize 9
clear_board
gogui-setup b D9 w E9 b B8 b D8 w E8 w H8 b D7 w E7 b D6 w E6 b B5 b D5 w E5 w H5 b D4 w E4 b A3 b B3 b C3 b D3 w E3 w F3 w G3 w H3 w A2 w B2 w C2 w D2 b E2 b F2 b G2 w H2 w B1 w C1 b F1 b G1 w H1
150 final_status_list dead
#? [E2 F2 G2 F1 G1]
151 final_status_list seki
#? []

# Straight four lives.
#   9 . . . . . . . . .
#   8 X X X X X X X X X
#   7 O O O O O O O O O
#   6 . . . . . . . . .
#   5 . . . . . . . . .
#   4 . . . . . . . . .
#   3 O O O O O O . . .
#   2 X X X X X O . . .
#   1 . . . . X O . . .
#     A B C D E F G H J
boardsize 9
clear_board
gogui-setup b A8 b B8 b C8 b D8 b E8 b F8 b G8 b H8 b J8 w A7 w B7 w C7 w D7 w E7 w F7 w G7 w H7 w J7 w A3 w B3 w C3 w D3 w E3 w F3 b A2 b B2 b C2 b D2 b E2 w F2 b E1 w F1
160 final_status_list dead
#? []
161 final_status_list seki
#? []

# Bent four lives on the side.
#   9 . . . . . . . . .
#   8 X X X X X X X X X
#   7 O O O O O O O O O
#   6 . . . . . . . . .
#   5 . . . . . . . . .
#   4 . O O O O O . . .
#   3 . O X X X O O O .
#   2 . O X . X X X O .
#   1 . O X . . . X O .
#     A B C D E F G H J
boardsize 9
clear_board
gogui-setup b A8 b B8 b C8 b D8 b E8 b F8 b G8 b H8 b J8 w A7 w B7 w C7 w D7 w E7 w F7 w G7 w H7 w J7 w B4 w C4 w D4 w E4 w F4 w B3 b C3 b D3 b E3 w F3 w G3 w H3 w B2 b C2 b E2 b F2 b G2 w H2 w B1 b C1 b G1 w H1
170 final_status_list dead
#? []
171 final_status_list seki
#? []

# Rectangular six lives on the side.
#   9 . . . . . . . . .
#   8 X X X X X X X X X
#   7 O O O O O O O O O
#   6 . . . . . . . . .
#   5 . . . . . . . . .
#   4 . O O O O O O O .
#   3 . O X X X X X O .
#   2 . O X . . . X O .
#   1 . O X . . . X O .
#     A B C D E F G H J
boardsize 9
clear_board
gogui-setup b A8 b B8 b C8 b D8 b E8 b F8 b G8 b H8 b J8 w A7 w B7 w C7 w D7 w E7 w F7 w G7 w H7 w J7 w B4 w C4 w D4 w E4 w F4 w G4 w H4 w B3 b C3 b D3 b E3 b F3 b G3 w H3 w B2 b C2 b G2 w H2 w B1 b C1 b G1 w H1
180 final_status_list dead
#? []
181 final_status_list seki
#? []

# In the corner, six stones on the second line live.
#   9 . . . . . . . . .
#   8 X X X X X X X X X
#   7 O O O O O O O O O
#   6 . . . . . . . . .
#   5 . . . . . . . . .
#   4 . . . . . . . . .
#   3 O O O O O O O . .
#   2 X X X X X X O . .
#   1 . . . . . . . . .
#     A B C D E F G H J
boardsize 9
clear_board
gogui-setup b A8 b B8 b C8 b D8 b E8 b F8 b G8 b H8 b J8 w A7 w B7 w C7 w D7 w E7 w F7 w G7 w H7 w J7 w A3 w B3 w C3 w D3 w E3 w F3 w G3 b A2 b B2 b C2 b D2 b E2 b F2 w G2
190 final_status_list dead
#? []
191 final_status_list seki
#? []

# On the side, eight stones on the second line live.
#  13 . . . . . . . . . . . . .
#  12 X X X X X X X X X X X X X
#  11 O O O O O O O O O O O O O
#  10 . . . . . . . . . . . . .
#   9 . . O . . O . . O . . O .
#   8 . . . . . . . . . . . . .
#   7 . . . . . . . . . . . . .
#   6 . . O . . O . . O . . O .
#   5 . . . . . . . . . . . . .
#   4 . . . . . . . . . . . . .
#   3 . O O O O O O O O O O . .
#   2 . O X X X X X X X X O . .
#   1 . . . . . . . . . . . . .
#     A B C D E F G H J K L M N
boardsize 13
clear_board
gogui-setup b A12 b B12 b C12 b D12 b E12 b F12 b G12 b H12 b J12 b K12 b L12 b M12 b N12 w A11 w B11 w C11 w D11 w E11 w F11 w G11 w H11 w J11 w K11 w L11 w M11 w N11 w C9 w F9 w J9 w M9 w C6 w F6 w J6 w M6 w B3 w C3 w D3 w E3 w F3 w G3 w H3 w J3 w K3 w L3 w B2 b C2 b D2 b E2 b F2 b G2 b H2 b J2 b K2 w L2
200 final_status_list dead
#? []
201 final_status_list seki
#? []

# The L+2 group lives.
#   9 . . . . . . . . .
#   8 X X X X X X X X X
#   7 O O O O O O O O O
#   6 . . . . . . . . .
#   5 . . . . . . . . .
#   4 O O O O O . . . .
#   3 . X X X O . . . .
#   2 X . . X O . . . .
#   1 . . . X . . . . .
#     A B C D E F G H J
boardsize 9
clear_board
gogui-setup b A8 b B8 b C8 b D8 b E8 b F8 b G8 b H8 b J8 w A7 w B7 w C7 w D7 w E7 w F7 w G7 w H7 w J7 w A4 w B4 w C4 w D4 w E4 b B3 b C3 b D3 w E3 b A2 b D2 w E2 b D1
210 final_status_list dead
#? []
211 final_status_list seki
#? []

# Rectangular six in the corner lives with two outside liberties.
#   9 . . . . . . . . .
#   8 X X X X X X X X X
#   7 O O O O O O O O O
#   6 . . . . . . . . .
#   5 . . . . . . . . .
#   4 O O O O O O . . .
#   3 X X X X . O . . .
#   2 . . . X . O . . .
#   1 . . . X O O . . .
#     A B C D E F G H J
boardsize 9
clear_board
gogui-setup b A8 b B8 b C8 b D8 b E8 b F8 b G8 b H8 b J8 w A7 w B7 w C7 w D7 w E7 w F7 w G7 w H7 w J7 w A4 w B4 w C4 w D4 w E4 w F4 b A3 b B3 b C3 b D3 w F3 b D2 w F2 b D1 w E1 w F1
220 final_status_list dead
#? []
221 final_status_list seki
#? []

# Straight four lives with a stone inside that has been answered.
#   9 . . . . . . . . .
#   8 X X X X X X X X X
#   7 O O O O O O O O O
#   6 . . . . . . . . .
#   5 . . . . . . . . .
#   4 . . . . . . . . .
#   3 . O O O O O O O O
#   2 . O X X X X X X O
#   1 . O X . O X . X O
#     A B C D E F G H J
boardsize 9
clear_board
gogui-setup b A8 b B8 b C8 b D8 b E8 b F8 b G8 b H8 b J8 w A7 w B7 w C7 w D7 w E7 w F7 w G7 w H7 w J7 w B3 w C3 w D3 w E3 w F3 w G3 w H3 w J3 w B2 b C2 b D2 b E2 b F2 b G2 b H2 w J2 w B1 b C1 w E1 b F1 b H1 w J1
230 final_status_list dead
#? [E1]
231 final_status_list seki
#? []

# Three stones in a straight five are a seki.
#   9 . . . . . . . . .
#   8 X X X X X X X X X
#   7 O O O O O O O O O
#   6 . . . . . . . . .
#   5 . . . . . . . . .
#   4 . . . . . . . . .
#   3 . O O O O O O O O
#   2 . O X X X X X X X
#   1 . O X . O O O . X
#     A B C D E F G H J
boardsize 9
clear_board
gogui-setup b A8 b B8 b C8 b D8 b E8 b F8 b G8 b H8 b J8 w A7 w B7 w C7 w D7 w E7 w F7 w G7 w H7 w J7 w B3 w C3 w D3 w E3 w F3 w G3 w H3 w J3 w B2 b C2 b D2 b E2 b F2 b G2 b H2 b J2 w B1 b C1 w E1 w F1 w G1 b J1
240 final_status_list dead
#? []
241 final_status_list seki
#? [C2 D2 E2 F2 G2 H2 J2 C1 J1\sE1 F1 G1]

# Four in a row inside a group are a seki, since taking them leaves a living shape.
#  11 . . . . . . . . . . .
#  10 X X X X X X X X X X X
#   9 O O O O O O O O O O O
#   8 . . . . . . . . . . .
#   7 . . O . . O . . O . .
#   6 . . . . . . . . . . .
#   5 . . . . . . . . . . .
#   4 . . . . . . . . . . .
#   3 . O O O O O O O O O O
#   2 . O X X X X X X X X O
#   1 . O X . O O O O . X O
#     A B C D E F G H J K L
boardsize 11
clear_board
gogui-setup b A10 b B10 b C10 b D10 b E10 b F10 b G10 b H10 b J10 b K10 b L10 w A9 w B9 w C9 w D9 w E9 w F9 w G9 w H9 w J9 w K9 w L9 w C7 w F7 w J7 w B3 w C3 w D3 w E3 w F3 w G3 w H3 w J3 w K3 w L3 w B2 b C2 b D2 b E2 b F2 b G2 b H2 b J2 b K2 w L2 w B1 b C1 w E1 w F1 w G1 w H1 b K1 w L1
250 final_status_list dead
#? []
251 final_status_list seki
#? [C2 D2 E2 F2 G2 H2 J2 K2 C1 K1\sE1 F1 G1 H1]

# An eye each and one shared liberty are a seki.
#   9 . . . . X O . . .
#   8 . X . . X O . O .
#   7 . . . . X O . . .
#   6 . . X . X O . . .
#   5 . . . . X O . O .
#   4 . . . . X O . . .
#   3 X X X X X O O O O
#   2 X O O O O X X X X
#   1 X O . O . X . X X
#     A B C D E F G H J
boardsize 9
clear_board
gogui-setup b E9 w F9 b B8 b E8 w F8 w H8 b E7 w F7 b C6 b E6 w F6 b E5 w F5 w H5 b E4 w F4 b A3 b B3 b C3 b D3 b E3 w F3 w G3 w H3 w J3 b A2 w B2 w C2 w D2 w E2 b F2 b G2 b H2 b J2 b A1 w B1 w D1 b F1 b H1 b J1
260 final_status_list dead
#? []
261 final_status_list seki
#? [B2 C2 D2 E2 B1 D1\sF2 G2 H2 J2 F1 H1 J1]
