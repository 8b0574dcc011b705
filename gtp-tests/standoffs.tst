# Fights that look won for one side, but that neither can win outright, and their likenesses that are won.
# Holds in every orientation.

# Whoever captures at A1 is captured in turn: White by a snapback, and Black under the stones.
# . . . X O . . . .
# . . . X O . . . .
# . . . X O . . . .
# . . . X O . . . .
# . . . X O . . . .
# X X X X O . . . .
# O O X X O . . . .
# O O X O O . . . .
# . X O O . . . . .
boardsize 9
set_position b D9 w E9 b D8 w E8 b D7 w E7 b D6 w E6 b D5 w E5 b A4 b B4 b C4 b D4 w E4 w A3 w B3 b C3 b D3 w E3 w A2 w B2 b C2 w D2 w E2 b B1 w C1 w D1
1 final_status_list dead
#? []

# With fewer stones it is a plain snapback.
# . . . X O . . . .
# . . . X O . . . .
# . . . X O . . . .
# . . . X O . . . .
# . . . X O . . . .
# . . . X O . . . .
# X X X X O . . . .
# O O X O O . . . .
# . X O O . . . . .
boardsize 9
set_position b D9 w E9 b D8 w E8 b D7 w E7 b D6 w E6 b D5 w E5 b D4 w E4 b A3 b B3 b C3 b D3 w E3 w A2 w B2 b C2 w D2 w E2 b B1 w C1 w D1
2 final_status_list dead
#? [A2 B2]

# White can kill the corner only through a ko, and Black can start one for its life.
# . . . . . O X . .
# . . . . . O X . .
# . . . . . O X . .
# O O . . . O X . .
# X O O O . O X . .
# X X O O . O X . .
# . X X O O O X . .
# . O X X O O X . .
# O . . X O O X . .
boardsize 9
set_position w F9 b G9 w F8 b G8 w F7 b G7 w A6 w B6 w F6 b G6 b A5 w B5 w C5 w D5 w F5 b G5 b A4 b B4 w C4 w D4 w F4 b G4 b B3 b C3 w D3 w E3 w F3 b G3 w B2 b C2 b D2 w E2 w F2 b G2 w A1 b D1 w E1 w F1 b G1
3 final_status_list dead
#? []

# In this seki, the stones in the eyes are no part of it.
# O . X X X . O X .
# X X X X O O O O O
# O O O O X X X X X
# . . . O X . . . .
# . . . O X . . . .
# . . . O X . . . .
# . . . O X . . . .
# . . . O X . . . .
# . . . O X . . . .
boardsize 9
set_position w A9 b C9 b D9 b E9 w G9 b H9 b A8 b B8 b C8 b D8 w E8 w F8 w G8 w H8 w J8 w A7 w B7 w C7 w D7 b E7 b F7 b G7 b H7 b J7 w D6 b E6 w D5 b E5 w D4 b E4 w D3 b E3 w D2 b E2 w D1 b E1
4 final_status_list dead
#? [A9\nH9]
