# A false eye that must be filled once the neutral points are is no territory. In each case, the komi is
# such that a wrong count gives the game to the other side.
# Holds in every orientation.

# In the corner: once D1 is filled, White must connect at A1.
# . . . O X . . . .
# . . . O X . . . .
# . . O O X . . . .
# . . O X X . . . .
# . . O X . . . . .
# . . O X . . . . .
# O O O X . . . . .
# O X X X X . . . .
# . O O . X . . . .
boardsize 9
kgs-rules japanese
komi 24.5
set_position w D9 b E9 w D8 b E8 w C7 w D7 b E7 w C6 b D6 b E6 w C5 b D5 w C4 b D4 w A3 w B3 w C3 b D3 w A2 b B2 b C2 b D2 b E2 w B1 w C1 b E1
play b pass
play w pass
11 final_score
#? [B\+0\.5]

# In the centre: once H5 is filled, Black must connect at E5.
# . . . . X O . . .
# . . . . X O . . .
# . . . . X O . . .
# . . . X X O O O .
# . . . X . X X . O
# . . . X X O O O .
# . . . . X O . . .
# . . . . X O . . .
# . . . . X O . . .
boardsize 9
kgs-rules japanese
komi 13.5
set_position b E9 w F9 b E8 w F8 b E7 w F7 b D6 b E6 w F6 w G6 w H6 b D5 b F5 b G5 w J5 b D4 b E4 w F4 w G4 w H4 b E3 w F3 b E2 w F2 b E1 w F1
play b pass
play w pass
21 final_score
#? [W\+0\.5]

# Two in a row: the connection at E1 leaves Black in atari again, so C1 is no territory either.
# . . X O . . . . .
# . . X O . . . . .
# . . X O . . . . .
# . . X O . . . . .
# . . X O . . . . .
# . . X O . . . . .
# . . X O O O O O .
# . . X O X X O O O
# . X . X . X X . O
boardsize 9
kgs-rules japanese
komi -13.5
set_position b C9 w D9 b C8 w D8 b C7 w D7 b C6 w D6 b C5 w D5 b C4 w D4 b C3 w D3 w E3 w F3 w G3 w H3 b C2 w D2 b E2 b F2 w G2 w H2 w J2 b B1 b D1 b F1 b G1 w J1
play b pass
play w pass
31 final_score
#? [W\+0\.5]

# With a dead stone thrown in: White must capture at D9 and then connect at E9, and keeps only the prisoner.
# . . O . X O O . X
# . . O O O X O . X
# . . . O X X X X X
# . . . O X . . . .
# . . . O X . . . .
# . . . O X . . . .
# . . . O X . . . .
# . . . O X . . . .
# . . . O X . . . .
boardsize 9
kgs-rules japanese
komi -2.5
set_position w C9 b E9 w F9 w G9 b J9 w C8 w D8 w E8 b F8 w G8 b J8 w D7 b E7 b F7 b G7 b H7 b J7 w D6 b E6 w D5 b E5 w D4 b E4 w D3 b E3 w D2 b E2 w D1 b E1
play b pass
play w pass
41 final_score
#? [B\+0\.5]

# At the tip of a large territory: once G3 is filled, Black must connect at G5.
# . . . . . . .
# . . X X X . .
# X X O O X X .
# O O . O O O X
# . . . . . O .
# . . . . . O O
# . . . . . . .
boardsize 7
kgs-rules japanese
komi -6.5
set_position b C6 b D6 b E6 b A5 b B5 w C5 w D5 b E5 b F5 w A4 w B4 w D4 w E4 w F4 b G4 w F3 w F2 w G2
play b pass
play w pass
51 final_score
#? [W\+0\.5]

# E1 is a false eye too, but the stones on each side of it have an eye, so it is never filled and counts.
# . . . . . . . . .
# . . . . . . . . .
# . . . . . . . . .
# . . . . . . . . .
# . . . . . . . . .
# O O O O O O O O O
# X X X O O O O O O
# X . X X X O X X X
# X X X X . X X . X
boardsize 9
kgs-rules japanese
komi -42.5
set_position w A4 w B4 w C4 w D4 w E4 w F4 w G4 w H4 w J4 b A3 b B3 b C3 w D3 w E3 w F3 w G3 w H3 w J3 b A2 b C2 b D2 b E2 w F2 b G2 b H2 b J2 b A1 b B1 b C1 b D1 b F1 b G1 b J1
play b pass
play w pass
61 final_score
#? [B\+0\.5]
