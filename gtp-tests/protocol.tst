# The basic commands. Refusals are in transcripts/, as a suite cannot check their wording.

10 protocol_version
#? [2]
20 name
#? [tengen]
30 known_command genmove
#? [true]
40 known_command GENMOVE
#? [false]
50 list_commands
#? [.*\nboardsize\n.*]
60 tengen-level Mittel
#? []
70 tengen-level
#? [medium]
72 tengen-level 5 Kyu
#? []
74 tengen-level
#? [5k]
76 tengen-level medium
#? []

# Komi is kept in half points, and outlives the board.
boardsize 9
clear_board
komi 6.25
boardsize 5
80 get_komi
#? [6\.5]

# Either case, one colour twice, and undo.
boardsize 2
clear_board
komi 7.5
play BLACK a1
play b B2
90 list_stones black
#? [B2 A1]
100 all_legal white
#? []
undo
110 all_legal white
#? [A2 B2 B1]

# reg_genmove plays nothing.
boardsize 9
clear_board
komi 7.5
120 reg_genmove b
#? [[C-G][3-7]]
130 list_stones b
#? []

# Handicap.
boardsize 9
clear_board
komi 7.5
140 fixed_handicap 5
#? [C3 G7 C7 G3 E5]
150 printsgf
#? [\(;.*HA\[5\].*\)]

# Records.
160 loadsgf records/short-game.sgf
#? [white]
170 list_stones white
#? [C4 C3]
180 loadsgf records/short-game.sgf 2
#? [white]
190 list_stones black
#? [E5]
