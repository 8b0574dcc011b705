# The rule sets.

# A record is counted by its own rules, which end with it.
10 loadsgf records/japanese.sgf
#? [white]
20 final_score
#? [W\+0\.5]
30 tengen-count
#? [black: territory 33 \+ prisoners 0 = 33\nwhite: territory 27 \+ prisoners 0 = 27\n.*]
40 printsgf
#? [.*RU\[Japanese\].*]
clear_board
50 printsgf
#? [.*RU\[Chinese\].*]

# Three handicap stones inside Black's 45 points earn White 3, 2 or no points.
komi 0.5
set_free_handicap C7 C3 B5
gogui-play_sequence w F1 b E1 w F2 b E2 w F3 b E3 w F4 b E4 w F5 b E5 w F6 b E6 w F7 b E7 w F8 b E8 w F9 b E9
60 final_score
#? [B\+5\.5]
kgs-rules aga
70 final_score
#? [B\+6\.5]
kgs-rules new_zealand
80 final_score
#? [B\+8\.5]
kgs-rules japanese
90 final_score
#? [B\+5\.5]

# Several white stones after the black ones set up a position, not a handicap game.
kgs-rules chinese
clear_board
set_free_handicap C7 C3 B5
gogui-play_sequence w H5 w F1 b E1 w F2 b E2 w F3 b E3 w F4 b E4 w F5 b E5 w F6 b E6 w F7 b E7 w F8 b E8 w F9 b E9
100 final_score
#? [B\+8\.5]

# Tromp-Taylor rules may count any stone as alive, so a dead one is captured before the pass.
kgs-rules tromp-taylor
play w A1
play w pass
110 genmove b
#? [A2|B1]
kgs-rules chinese
