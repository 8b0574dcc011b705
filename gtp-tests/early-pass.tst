# Most of the board is open and Black dominates it. Black passes too soon, and White plays on.
# Holds in every orientation.

boardsize 13
clear_board
komi 7.5
play w C1
play w C2
play w C3
play w C4
play w B4
play w A4
play w F3
play b K4
play b K10
play b D10
play b G10
play b K7
play b G7
play b D7
play b H4
play b pass

1 reg_genmove w
#? [!(pass|PASS)]
