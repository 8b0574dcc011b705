# Black's large group could still be attacked by a ko, but the game is over and it counts as alive.
# So the white stones inside it are dead. The answers are model-labelled.
# Holds in every orientation.
# . . X O O . O . .
# O O O O X O . O O
# X X O O X X O O X
# O X X X . X X X X
# . X O O X X X . .
# X X O . O O X O .
# X O O . . O O X .
# X O O O O O O X .
# X O . O . O X X .

boardsize 9
clear_board
komi 7.5
play b C9
play w D9
play b E8
play w E9
play b A7
play w G9
play b B7
play w A8
play b E7
play w B8
play b F7
play w C8
play b J7
play w D8
play b B6
play w F8
play b C6
play w H8
play b D6
play w J8
play b F6
play w C7
play b G6
play w D7
play b H6
play w G7
play b J6
play w H7
play b B5
play w A6
play b E5
play w C5
play b F5
play w D5
play b G5
play w C4
play b A4
play w E4
play b B4
play w F4
play b G4
play w H4
play b A3
play w B3
play b H3
play w C3
play b A2
play w F3
play b H2
play w G3
play b A1
play w B2
play b G1
play w C2
play b H1
play w D2
play w E2
play w F2
play w G2
play w B1
play w D1
play w F1
1 final_status_list dead
#? [A6\nC9\nH4|C9\nA6\nH4]
2 final_score
#? [W\+14\.5]
