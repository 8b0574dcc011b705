# An enclosed L group is dead whoever moves first.
# Holds in every orientation.
# . . . . . O X . .
# . . O . . O X . .
# . . . . . O X . .
# . . . . . O X . .
# . . . . . O X . .
# . O O O O O X . .
# . X X X O O X . .
# . . . X O O X . .
# . . . . . O X . .

boardsize 9
clear_board
komi 7.5
play w F9
play b G9
play w C8
play w F8
play b G8
play w F7
play b G7
play w F6
play b G6
play w F5
play b G5
play w B4
play w C4
play w D4
play w E4
play w F4
play b G4
play b B3
play b C3
play b D3
play w E3
play w F3
play b G3
play b D2
play w E2
play w F2
play b G2
play w F1
play b G1
play b pass
play w pass

1 final_score
#? [W\+34\.5]
