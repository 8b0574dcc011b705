# Two groups with one eye each live in seki if they share two kos: whoever loses one takes the other.
# Neither the eyes nor the kos are territory, and the stones in the kos are not dead.
# Holds in every orientation.

# In the corner, with a ko on each edge.
# . . . . . . O X .
# . . . . . . O X .
# . . . . . O O X .
# O O O O O O X X .
# X X X X X O X . .
# . X X . X O X . .
# X O O X X O X . .
# O O O X X O X . .
# . O . O X O X . .
boardsize 9
kgs-rules japanese
komi -2.5
set_position w G9 b H9 w G8 b H8 w F7 w G7 b H7 w A6 w B6 w C6 w D6 w E6 w F6 b G6 b H6 b A5 b B5 b C5 b D5 b E5 w F5 b G5 b B4 b C4 b E4 w F4 b G4 b A3 w B3 w C3 b D3 b E3 w F3 b G3 w A2 w B2 w C2 b D2 b E2 w F2 b G2 w B1 w D1 b E1 w F1 b G1
play b pass
play w pass
11 final_score
#? [W\+0\.5]
12 final_status_list dead
#? []
13 final_status_list seki
#? [(.*\s)?A2(\s.*)?]
14 final_status_list seki
#? [(.*\s)?B4(\s.*)?]

# In the centre.
# . . . . . O X . . . . . .
# . . . . . O X . . . . . .
# . . . . . O X . . . . . .
# . O O O O O X X X X X . .
# . O X X X X O O O O X . .
# . O X X X O . O O O X . .
# . O X . X X O O . O X . .
# . O X X X . X O O O X . .
# . O X X X X O O O O X . .
# . O O O O O X X X X X . .
# . . . . . O X . . . . . .
# . . . . . O X . . . . . .
# . . . . . O X . . . . . .
boardsize 13
kgs-rules japanese
komi 13.5
set_position w F13 b G13 w F12 b G12 w F11 b G11 w B10 w C10 w D10 w E10 w F10 b G10 b H10 b J10 b K10 b L10 w B9 b C9 b D9 b E9 b F9 w G9 w H9 w J9 w K9 b L9 w B8 b C8 b D8 b E8 w F8 w H8 w J8 w K8 b L8 w B7 b C7 b E7 b F7 w G7 w H7 w K7 b L7 w B6 b C6 b D6 b E6 b G6 w H6 w J6 w K6 b L6 w B5 b C5 b D5 b E5 b F5 w G5 w H5 w J5 w K5 b L5 w B4 w C4 w D4 w E4 w F4 b G4 b H4 b J4 b K4 b L4 w F3 b G3 w F2 b G2 w F1 b G1
play b pass
play w pass
21 final_score
#? [W\+0\.5]
22 final_status_list dead
#? []
23 final_status_list seki
#? [(.*\s)?C7(\s.*)?]
24 final_status_list seki
#? [(.*\s)?K7(\s.*)?]

# With one ko on the edge, and the other above it.
# . . . O X . . . .
# . . . O X . . . .
# . . . O X . . . .
# . . . O X . . . .
# O O O O X X X X .
# X X X X O O O X .
# . X X O . O O X X
# X X X X O O O O X
# X X X . X O . O X
boardsize 9
kgs-rules japanese
komi 6.5
set_position w D9 b E9 w D8 b E8 w D7 b E7 w D6 b E6 w A5 w B5 w C5 w D5 b E5 b F5 b G5 b H5 b A4 b B4 b C4 b D4 w E4 w F4 w G4 b H4 b B3 b C3 w D3 w F3 w G3 b H3 b J3 b A2 b B2 b C2 b D2 w E2 w F2 w G2 w H2 b J2 b A1 b B1 b C1 b E1 w F1 w H1 b J1
play b pass
play w pass
31 final_score
#? [W\+0\.5]
32 final_status_list dead
#? []
33 final_status_list seki
#? [(.*\s)?A1(\s.*)?]
34 final_status_list seki
#? [(.*\s)?H1(\s.*)?]

# Across the whole board, with the kos on opposite edges.
# X X . X O
# X X X O O
# . X X O .
# X X O O O
# X O . O O
boardsize 5
kgs-rules japanese
komi 0.5
set_position b A5 b B5 b D5 w E5 b A4 b B4 b C4 w D4 w E4 b B3 b C3 w D3 b A2 b B2 w C2 w D2 w E2 b A1 w B1 w D1 w E1
play b pass
play w pass
41 final_score
#? [W\+0\.5]
42 final_status_list dead
#? []
43 final_status_list seki
#? [(.*\s)?A1(\s.*)?]
44 final_status_list seki
#? [(.*\s)?E1(\s.*)?]

# On the side, where the inner group has an eye of two points.
# . . . . . . . . . . . . .
# . . . . . . . . . . . . .
# . . . . . . . . . . . . .
# X X X X X X X X X X X X X
# O O O O O O O O O O O O O
# . . . . . . . . . . . . .
# . . . . . . . . . . . . .
# . . . O O O O O . . . . .
# O O O O X X X O O O O O .
# O X X X X . X X X X X O .
# O X X X X X X X X X X O .
# O X X O O O O O O X X O .
# O X O . O . . O X . X O .
boardsize 13
kgs-rules japanese
komi 0.5
set_position b A10 b B10 b C10 b D10 b E10 b F10 b G10 b H10 b J10 b K10 b L10 b M10 b N10 w A9 w B9 w C9 w D9 w E9 w F9 w G9 w H9 w J9 w K9 w L9 w M9 w N9 w D6 w E6 w F6 w G6 w H6 w A5 w B5 w C5 w D5 b E5 b F5 b G5 w H5 w J5 w K5 w L5 w M5 w A4 b B4 b C4 b D4 b E4 b G4 b H4 b J4 b K4 b L4 w M4 w A3 b B3 b C3 b D3 b E3 b F3 b G3 b H3 b J3 b K3 b L3 w M3 w A2 b B2 b C2 w D2 w E2 w F2 w G2 w H2 w J2 b K2 b L2 w M2 w A1 b B1 w C1 w E1 w H1 b J1 b L1 w M1
play b pass
play w pass
51 final_score
#? [W\+0\.5]
52 final_status_list dead
#? []
53 final_status_list seki
#? [(.*\s)?E1(\s.*)?]
54 final_status_list seki
#? [(.*\s)?B1(\s.*)?]
