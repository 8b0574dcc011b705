# A finished, lost game with a seki on the board. The opponent has passed; nothing is left to defend.
# Holds in every orientation.

boardsize 9
clear_board
komi 7.5
tengen-level 2600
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
play w E5
play w F5
play b G5
play w F4
play b G4
play w A3
play w B3
play w C3
play w D3
play w E3
play w F3
play w G3
play b H3
play b A2
play b B2
play b C2
play b D2
play b E2
play b F2
play w G2
play b H2
play w B1
play w C1
play w D1
play b F1
play w G1
play b H1
play b H4
play b H7
play b G8
play b J2
play w pass

1 reg_genmove b
#? [pass|PASS]
