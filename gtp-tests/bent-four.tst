# Bent four in the corner, no unremovable ko threats: Black's corner is dead.
# Holds in every orientation.
# . . . . O X . . .
# . . O . O X . X .
# . . . . O X . . .
# . . . O O X X . .
# O O O . O O X . .
# X X O . . O X . .
# . X O O O O X . .
# O X X X O O X . .
# O O . X O O X . .

boardsize 9
clear_board
komi 7.5
play w E9
play b F9
play w C8
play w E8
play b F8
play b H8
play w E7
play b F7
play w D6
play w E6
play b F6
play b G6
play w A5
play w B5
play w C5
play w E5
play w F5
play b G5
play b A4
play b B4
play w C4
play w F4
play b G4
play b B3
play w C3
play w D3
play w E3
play w F3
play b G3
play w A2
play b B2
play b C2
play b D2
play w E2
play w F2
play b G2
play w A1
play w B1
play b D1
play w E1
play w F1
play b G1
play b pass
play w pass

1 final_score
#? [W\+26\.5]
