# The button, the group tax, and the search's count under rules that are not plain area.

# White leads by 7 points of area. The first pass takes the button, and two more end the game.
# . . X O . . .
# . . X O . . .
# . . X O . . .
# . . X O . . .
# . . X O . . .
# . . X O . . .
# . . X O . . .
boardsize 7
kgs-rules aga-button
komi -7
set_position b C7 w D7 b C6 w D6 b C5 w D5 b C4 w D4 b C3 w D3 b C2 w D2 b C1 w D1
1 final_score
#? [B\+0\.5]
play w pass
2 final_score
#? [W\+0\.5]
undo
3 genmove b
#? [pass]
4 genmove w
#? [pass]
5 tengen-count
#? [.*button: black\nresult: B\+0\.5.*]
play b pass
6 tengen-agree
#? [agreed B\+0\.5]
7 printsgf
#? [.*RU\[AGA-Button\].*]

# A neutral point is worth more than the button.
# . . X . O . .
# . . X O O . .
# . . X O . . .
# . . X O . . .
# . . X O . . .
# . . X O . . .
# . . X O . . .
boardsize 7
kgs-rules aga-button
komi -6
set_position b C7 w E7 b C6 w D6 w E6 b C5 w D5 b C4 w D4 b C3 w D3 b C2 w D2 b C1 w D1
8 genmove b
#? [D7]
9 genmove w
#? [pass]

# Black has 54 points in two groups, and White has 27 in one.
# . . X O . O X . .
# . . X O . O X . .
# . . X O . O X . .
# . . X O . O X . .
# . . X O O O X . .
# . . X O . O X . .
# . . X O . O X . .
# . . X O . O X . .
# . . X O . O X . .
boardsize 9
kgs-rules chinese
komi 25.5
set_position b C9 w D9 w F9 b G9 b C8 w D8 w F8 b G8 b C7 w D7 w F7 b G7 b C6 w D6 w F6 b G6 b C5 w D5 w E5 w F5 b G5 b C4 w D4 w F4 b G4 b C3 w D3 w F3 b G3 b C2 w D2 w F2 b G2 b C1 w D1 w F1 b G1
10 final_score
#? [B\+1\.5]
kgs-rules stone-scoring
11 tengen-count
#? [black: stones 18 \+ territory 36 - group tax 4 = 50\n.*result: W\+0\.5.*]
kata-set-rule scoring TERRITORY
12 final_score
#? [B\+0\.5]
kata-set-rule tax NONE
13 final_score
#? [B\+2\.5]
14 printsgf
#? [.*RU\[koSIMPLEscoreTERRITORYtaxNONEsui0\].*]

# A position from before the button was taken may come back.
boardsize 5
kgs-rules aga
set_position b A2 b B3 b B1 w C3 w C1 w D2 w B2
play b C2
play w pass
play b pass
15 is_legal w B2
#? [0]
kgs-rules aga-button
16 is_legal w B2
#? [1]
