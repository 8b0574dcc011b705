# A ring of stones without an eye encloses a group with one. Whoever starts wins the race.
# Holds in every orientation.

# A smaller ring with three outer liberties and two shared. Black must fill an outer one.
#  19 . . . . X X X . . . . . . . . . . . .
#  18 . X X X X . X X X X . . . . . . . . .
#  17 . X O O O O O O O X . . . . . . . . .
#  16 . X O . X X X X O X . . . . . O . . .
#  15 . X O X X X X X O X X . . . . . . . .
#  14 . X O X X . X X O . X . . . . . . . .
#  13 . X O X X X X X O X X . . . . . O . .
#  12 . X O X X X X . O X . . . . . . . . .
#  11 . X O O O O O O O X . . . . . . . . .
#  10 . X X X X . X X X X . . . . . O . . .
#   9 . . . . X X X . . . . . . . . . . . .
#   8 . . . . . . . . . . . . . . . . . . .
#   7 . . . . . . . . . . . . . . . . O . .
#   6 . . . . . . . . . . . . . . . . . . .
#   5 . . . . . . . . . . . . . . . . . . .
#   4 . . . O . . . . . O . . . . . O . . .
#   3 . . . . . . O . . . . . O . . . . . .
#   2 . . . . . . . . . . . . . . . . . . .
#   1 . . . . . . . . . . . . . . . . . . .
#     A B C D E F G H J K L M N O P Q R S T
boardsize 19
clear_board
komi 7.5
gogui-setup b E19 b F19 b G19 b B18 b C18 b D18 b E18 b G18 b H18 b J18 b K18 b B17 w C17 w D17 w E17 w F17 w G17 w H17 w J17 b K17 b B16 w C16 b E16 b F16 b G16 b H16 w J16 b K16 w Q16 b B15 w C15 b D15 b E15 b F15 b G15 b H15 w J15 b K15 b L15 b B14 w C14 b D14 b E14 b G14 b H14 w J14 b L14 b B13 w C13 b D13 b E13 b F13 b G13 b H13 w J13 b K13 b L13 w R13 b B12 w C12 b D12 b E12 b F12 b G12 w J12 b K12 b B11 w C11 w D11 w E11 w F11 w G11 w H11 w J11 b K11 b B10 b C10 b D10 b E10 b G10 b H10 b J10 b K10 w Q10 b E9 b F9 b G9 w R7 w D4 w K4 w Q4 w G3 w N3
10 reg_genmove b
#? [F18|K14|F10]

# The same race with the ring to move. It must fill a shared liberty at once.
#  19 . . . . X X X . . . . . . . . . . . .
#  18 . X X X X . X X X X . . . . . . . . .
#  17 . X O O O O O O O X . . . . . . . . .
#  16 . X O . X X X X O X . . . . . O . . .
#  15 . X O X X X X X O X X . . . . . . . .
#  14 . X O X X . X X O . X . . . . . . . .
#  13 . X O X X X X X O X X . . . . . O . .
#  12 . X O X X X X . O X . . . . . . . . .
#  11 . X O O O O O O O X . . . . . . . . .
#  10 . X X X X . X X X X . . . . . O . . .
#   9 . . . . X X X . . . . . . . . . . . .
#   8 . . . . . . . . . . . . . . . . . . .
#   7 . . . . . . . . . . . . . . . . O . .
#   6 . . . . . . . . . . . . . . . . . . .
#   5 . . . . . . . . . . . . . . . . . . .
#   4 . . . O . . . . . O . . . . . O . . .
#   3 . . . . . . O . . . . . O . . . . . .
#   2 . . . . . . . . . . . . . . . . . . .
#   1 . . . . . . . . . . . . . . . . . . .
#     A B C D E F G H J K L M N O P Q R S T
boardsize 19
clear_board
komi 7.5
gogui-setup b E19 b F19 b G19 b B18 b C18 b D18 b E18 b G18 b H18 b J18 b K18 b B17 w C17 w D17 w E17 w F17 w G17 w H17 w J17 b K17 b B16 w C16 b E16 b F16 b G16 b H16 w J16 b K16 w Q16 b B15 w C15 b D15 b E15 b F15 b G15 b H15 w J15 b K15 b L15 b B14 w C14 b D14 b E14 b G14 b H14 w J14 b L14 b B13 w C13 b D13 b E13 b F13 b G13 b H13 w J13 b K13 b L13 w R13 b B12 w C12 b D12 b E12 b F12 b G12 w J12 b K12 b B11 w C11 w D11 w E11 w F11 w G11 w H11 w J11 b K11 b B10 b C10 b D10 b E10 b G10 b H10 b J10 b K10 w Q10 b E9 b F9 b G9 w R7 w D4 w K4 w Q4 w G3 w N3
20 reg_genmove w
#? [D16|H12]

# A long ring in the open, with five outer liberties and four shared.
#  19 . . . . . . . . . . . . . . . . . . .
#  18 . . . . . . . . . . . . . . . . . . .
#  17 . . . . . . X . . . O O O . . . . . .
#  16 . . . X . . . O O O O . O O O O . . .
#  15 . . . . . . . O X X X X X X X O . . .
#  14 . . . . . . . O X . O O O . X O . . .
#  13 . . X . . . O O X O O O O O X O O . .
#  12 . . . . . . O . X O O O O O X . O . .
#  11 . . . . . . O O X O O O O O X O O . .
#  10 . . X . . . . O X O O . O O X O . . .
#   9 . . . . . . O O X O O O O O X O . . .
#   8 . . . . . . O . X O O O O O X O . . .
#   7 . . X . . . O O X O O O O O X O . . .
#   6 . . . . . . . O X . O O O . X O . . .
#   5 . . . . . . . O X X X X X X X O . . .
#   4 . . . X . . . O O O O . O O O O . . .
#   3 . . . . . . X . . X O O O . . . . . .
#   2 . . . . . . . . . . . . . . . . . . .
#   1 . . . . . . . . . . . . . . . . . . .
#     A B C D E F G H J K L M N O P Q R S T
boardsize 19
clear_board
komi 7.5
gogui-setup b G17 w L17 w M17 w N17 b D16 w H16 w J16 w K16 w L16 w N16 w O16 w P16 w Q16 w H15 b J15 b K15 b L15 b M15 b N15 b O15 b P15 w Q15 w H14 b J14 w L14 w M14 w N14 b P14 w Q14 b C13 w G13 w H13 b J13 w K13 w L13 w M13 w N13 w O13 b P13 w Q13 w R13 w G12 b J12 w K12 w L12 w M12 w N12 w O12 b P12 w R12 w G11 w H11 b J11 w K11 w L11 w M11 w N11 w O11 b P11 w Q11 w R11 b C10 w H10 b J10 w K10 w L10 w N10 w O10 b P10 w Q10 w G9 w H9 b J9 w K9 w L9 w M9 w N9 w O9 b P9 w Q9 w G8 b J8 w K8 w L8 w M8 w N8 w O8 b P8 w Q8 b C7 w G7 w H7 b J7 w K7 w L7 w M7 w N7 w O7 b P7 w Q7 w H6 b J6 w L6 w M6 w N6 b P6 w Q6 w H5 b J5 b K5 b L5 b M5 b N5 b O5 b P5 w Q5 b D4 w H4 w J4 w K4 w L4 w N4 w O4 w P4 w Q4 b G3 b K3 w L3 w M3 w N3
30 reg_genmove w
#? [M16|Q12|M4|H8|H12]

# The same race with the ring to move.
#  19 . . . . . . . . . . . . . . . . . . .
#  18 . . . . . . . . . . . . . . . . . . .
#  17 . . . . . . X . . . O O O . . . . . .
#  16 . . . X . . . O O O O . O O O O . . .
#  15 . . . . . . . O X X X X X X X O . . .
#  14 . . . . . . . O X . O O O . X O . . .
#  13 . . X . . . O O X O O O O O X O O . .
#  12 . . . . . . O . X O O O O O X . O . .
#  11 . . . . . . O O X O O O O O X O O . .
#  10 . . X . . . . O X O O . O O X O . . .
#   9 . . . . . . O O X O O O O O X O . . .
#   8 . . . . . . O . X O O O O O X O . . .
#   7 . . X . . . O O X O O O O O X O . . .
#   6 . . . . . . . O X . O O O . X O . . .
#   5 . . . . . . . O X X X X X X X O . . .
#   4 . . . X . . . O O O O . O O O O . . .
#   3 . . . . . . X . . X O O O . . . . . .
#   2 . . . . . . . . . . . . . . . . . . .
#   1 . . . . . . . . . . . . . . . . . . .
#     A B C D E F G H J K L M N O P Q R S T
boardsize 19
clear_board
komi 7.5
gogui-setup b G17 w L17 w M17 w N17 b D16 w H16 w J16 w K16 w L16 w N16 w O16 w P16 w Q16 w H15 b J15 b K15 b L15 b M15 b N15 b O15 b P15 w Q15 w H14 b J14 w L14 w M14 w N14 b P14 w Q14 b C13 w G13 w H13 b J13 w K13 w L13 w M13 w N13 w O13 b P13 w Q13 w R13 w G12 b J12 w K12 w L12 w M12 w N12 w O12 b P12 w R12 w G11 w H11 b J11 w K11 w L11 w M11 w N11 w O11 b P11 w Q11 w R11 b C10 w H10 b J10 w K10 w L10 w N10 w O10 b P10 w Q10 w G9 w H9 b J9 w K9 w L9 w M9 w N9 w O9 b P9 w Q9 w G8 b J8 w K8 w L8 w M8 w N8 w O8 b P8 w Q8 b C7 w G7 w H7 b J7 w K7 w L7 w M7 w N7 w O7 b P7 w Q7 w H6 b J6 w L6 w M6 w N6 b P6 w Q6 w H5 b J5 b K5 b L5 b M5 b N5 b O5 b P5 w Q5 b D4 w H4 w J4 w K4 w L4 w N4 w O4 w P4 w Q4 b G3 b K3 w L3 w M3 w N3
40 reg_genmove b
#? [K14|O6|O14|K6]

# The four outer liberties lie in a row.
#  19 . . . . . . . . . . . . . . . . . . .
#  18 . X X X X X X X X X X X . . . . . . .
#  17 . X O O O O O O O O O X . . . . . . .
#  16 . X O . X X X X X X O X . . . O . . .
#  15 . X O X X X X X X X O X . . . . . . .
#  14 . X O X X X . X X X O X . . . . . . .
#  13 . X O X X X X X X X O X . . . . O . .
#  12 . X O X X X X X X X O X . . . . . . .
#  11 . X O . X X X X X . O X . . . . . . .
#  10 . X O O O O O O O O O X . . . O . . .
#   9 . X X X . . . . X X X X . . . . . . .
#   8 . . . X X X X X X . . . . . . . . . .
#   7 . . . . . . . . . . . . . . . . O . .
#   6 . . . . . . . . . . . . . . . . . . .
#   5 . . . . . . . . . . . . . . . . . . .
#   4 . . . O . . . . . O . . . . . O . . .
#   3 . . . . . . O . . . . . O . . . . . .
#   2 . . . . . . . . . . . . . . . . . . .
#   1 . . . . . . . . . . . . . . . . . . .
#     A B C D E F G H J K L M N O P Q R S T
boardsize 19
clear_board
komi 7.5
gogui-setup b B18 b C18 b D18 b E18 b F18 b G18 b H18 b J18 b K18 b L18 b M18 b B17 w C17 w D17 w E17 w F17 w G17 w H17 w J17 w K17 w L17 b M17 b B16 w C16 b E16 b F16 b G16 b H16 b J16 b K16 w L16 b M16 w Q16 b B15 w C15 b D15 b E15 b F15 b G15 b H15 b J15 b K15 w L15 b M15 b B14 w C14 b D14 b E14 b F14 b H14 b J14 b K14 w L14 b M14 b B13 w C13 b D13 b E13 b F13 b G13 b H13 b J13 b K13 w L13 b M13 w R13 b B12 w C12 b D12 b E12 b F12 b G12 b H12 b J12 b K12 w L12 b M12 b B11 w C11 b E11 b F11 b G11 b H11 b J11 w L11 b M11 b B10 w C10 w D10 w E10 w F10 w G10 w H10 w J10 w K10 w L10 b M10 w Q10 b B9 b C9 b D9 b J9 b K9 b L9 b M9 b D8 b E8 b F8 b G8 b H8 b J8 w R7 w D4 w K4 w Q4 w G3 w N3
50 reg_genmove b
#? [E9|F9|G9|H9]

# The captives have an eye of two points, which is worth a liberty more.
#  19 . . . . . O O O . . . . . . . . . . .
#  18 . O O O O O . O O O O O . . . . . . .
#  17 . O X X X X X X X X X O . . . . . . .
#  16 . O X . O O O O O O X O . . . X . . .
#  15 . O X O O O O O O O X O . . . . . . .
#  14 O O X O O O O O O O X O O . . . . . .
#  13 O . X O O O . . O O X . O . . . X . .
#  12 O O X O O O O O O O X O O . . . . . .
#  11 . O X O O O O O O O X O . . . . . . .
#  10 . O X O O O O O O . X O . . . X . . .
#   9 . O X X X X X X X X X O . . . . . . .
#   8 . O O O O O . O O O O O . . . . . . .
#   7 . . . . . O O O . . . . . . . . X . .
#   6 . . . . . . . . . . . . . . . . . . .
#   5 . . . . . . . . . . . . . . . . . . .
#   4 . . . X . . . . . X . . . . . X . . .
#   3 . . . . . . X . . . . . X . . . . . .
#   2 . . . . . . . . . . . . . . . . . . .
#   1 . . . . . . . . . . . . . . . . . . .
#     A B C D E F G H J K L M N O P Q R S T
boardsize 19
clear_board
komi 7.5
gogui-setup w F19 w G19 w H19 w B18 w C18 w D18 w E18 w F18 w H18 w J18 w K18 w L18 w M18 w B17 b C17 b D17 b E17 b F17 b G17 b H17 b J17 b K17 b L17 w M17 w B16 b C16 w E16 w F16 w G16 w H16 w J16 w K16 b L16 w M16 b Q16 w B15 b C15 w D15 w E15 w F15 w G15 w H15 w J15 w K15 b L15 w M15 w A14 w B14 b C14 w D14 w E14 w F14 w G14 w H14 w J14 w K14 b L14 w M14 w N14 w A13 b C13 w D13 w E13 w F13 w J13 w K13 b L13 w N13 b R13 w A12 w B12 b C12 w D12 w E12 w F12 w G12 w H12 w J12 w K12 b L12 w M12 w N12 w B11 b C11 w D11 w E11 w F11 w G11 w H11 w J11 w K11 b L11 w M11 w B10 b C10 w D10 w E10 w F10 w G10 w H10 w J10 b L10 w M10 b Q10 w B9 b C9 b D9 b E9 b F9 b G9 b H9 b J9 b K9 b L9 w M9 w B8 w C8 w D8 w E8 w F8 w H8 w J8 w K8 w L8 w M8 w F7 w G7 w H7 b R7 b D4 b K4 b Q4 b G3 b N3
60 reg_genmove w
#? [G18|M13|G8|B13]

# The ring lacks a corner stone.
#  19 . . . . . X X X . . . . . . . . . . .
#  18 . X X X X X . X X X X X . . . . . . .
#  17 . X X O O O O O O O O X . . . . . . .
#  16 . X O X X X X X X . O X . . . O . . .
#  15 . X O X X X X X X X O X . . . . . . .
#  14 X X O X X X X X X X O X X . . . . . .
#  13 X . O X X X . X X X O . X . . . O . .
#  12 X X O X X X X X X X O X X . . . . . .
#  11 . X O X X X X X X X O X . . . . . . .
#  10 . X O . X X X X X . O X . . . O . . .
#   9 . X O O O O O O O O O X . . . . . . .
#   8 . X X X X X . X X X X X . . . . . . .
#   7 . . . . . X X X . . . . . . . . O . .
#   6 . . . . . . . . . . . . . . . . . . .
#   5 . . . . . . . . . . . . . . . . . . .
#   4 . . . O . . . . . O . . . . . O . . .
#   3 . . . . . . O . . . . . O . . . . . .
#   2 . . . . . . . . . . . . . . . . . . .
#   1 . . . . . . . . . . . . . . . . . . .
#     A B C D E F G H J K L M N O P Q R S T
boardsize 19
clear_board
komi 7.5
gogui-setup b F19 b G19 b H19 b B18 b C18 b D18 b E18 b F18 b H18 b J18 b K18 b L18 b M18 b B17 b C17 w D17 w E17 w F17 w G17 w H17 w J17 w K17 w L17 b M17 b B16 w C16 b D16 b E16 b F16 b G16 b H16 b J16 w L16 b M16 w Q16 b B15 w C15 b D15 b E15 b F15 b G15 b H15 b J15 b K15 w L15 b M15 b A14 b B14 w C14 b D14 b E14 b F14 b G14 b H14 b J14 b K14 w L14 b M14 b N14 b A13 w C13 b D13 b E13 b F13 b H13 b J13 b K13 w L13 b N13 w R13 b A12 b B12 w C12 b D12 b E12 b F12 b G12 b H12 b J12 b K12 w L12 b M12 b N12 b B11 w C11 b D11 b E11 b F11 b G11 b H11 b J11 b K11 w L11 b M11 b B10 w C10 b E10 b F10 b G10 b H10 b J10 w L10 b M10 w Q10 b B9 w C9 w D9 w E9 w F9 w G9 w H9 w J9 w K9 w L9 b M9 b B8 b C8 b D8 b E8 b F8 b H8 b J8 b K8 b L8 b M8 b F7 b G7 b H7 w R7 w D4 w K4 w Q4 w G3 w N3
70 reg_genmove b
#? [G18|M13|G8|B13]

# Six outer liberties against five shared, with the ring to move.
#  19 . . . X X X . X X X . . . . . . . . .
#  18 . X X X . X X X . X X X X . . . . . .
#  17 . X O O O O O O O O O O X . . . . . .
#  16 . X O . X X X X X X . O X . . O . . .
#  15 . X O X X X X X X X X O X . . . . . .
#  14 X X O X X X X X X X X O X X . . . . .
#  13 X . O . X X X . X X X O . X . . O . .
#  12 X X O X X X X X X X X O X X . . . . .
#  11 . X O X X X X X X X X O X . . . . . .
#  10 . X O . X X X X X X . O X . . O . . .
#   9 . X O O O O O O O O O O X . . . . . .
#   8 . X X X . X X X . X X X X . . . . . .
#   7 . . . X X X . X X X . . . . . . O . .
#   6 . . . . . . . . . . . . . . . . . . .
#   5 . . . . . . . . . . . . . . . . . . .
#   4 . . . O . . . . . O . . . . . O . . .
#   3 . . . . . . O . . . . . O . . . . . .
#   2 . . . . . . . . . . . . . . . . . . .
#   1 . . . . . . . . . . . . . . . . . . .
#     A B C D E F G H J K L M N O P Q R S T
boardsize 19
clear_board
komi 7.5
gogui-setup b D19 b E19 b F19 b H19 b J19 b K19 b B18 b C18 b D18 b F18 b G18 b H18 b K18 b L18 b M18 b N18 b B17 w C17 w D17 w E17 w F17 w G17 w H17 w J17 w K17 w L17 w M17 b N17 b B16 w C16 b E16 b F16 b G16 b H16 b J16 b K16 w M16 b N16 w Q16 b B15 w C15 b D15 b E15 b F15 b G15 b H15 b J15 b K15 b L15 w M15 b N15 b A14 b B14 w C14 b D14 b E14 b F14 b G14 b H14 b J14 b K14 b L14 w M14 b N14 b O14 b A13 w C13 b E13 b F13 b G13 b J13 b K13 b L13 w M13 b O13 w R13 b A12 b B12 w C12 b D12 b E12 b F12 b G12 b H12 b J12 b K12 b L12 w M12 b N12 b O12 b B11 w C11 b D11 b E11 b F11 b G11 b H11 b J11 b K11 b L11 w M11 b N11 b B10 w C10 b E10 b F10 b G10 b H10 b J10 b K10 w M10 b N10 w Q10 b B9 w C9 w D9 w E9 w F9 w G9 w H9 w J9 w K9 w L9 w M9 b N9 b B8 b C8 b D8 b F8 b G8 b H8 b K8 b L8 b M8 b N8 b D7 b E7 b F7 b H7 b J7 b K7 w R7 w D4 w K4 w Q4 w G3 w N3
80 reg_genmove w
#? [D16|L10|D10|L16|D13]

# A ring on 13x13, with two outer liberties and one shared.
#  13 . . . . X X X . . . . . .
#  12 . X X X X . X X X . . . .
#  11 . X O O O O O O X . O . .
#  10 . X O . X X X O X . . . .
#   9 . X O X X X X O X . . . .
#   8 . X O X X . X O X . . . .
#   7 . X O X X X X O X . O . .
#   6 . X O O O O O O X . . . .
#   5 . X X X . X X X X . . . .
#   4 . . . X X X . . . O . . .
#   3 . . . . . . . . . . . . .
#   2 . . O . . . O . . . . . .
#   1 . . . . . . . . . . . . .
#     A B C D E F G H J K L M N
boardsize 13
clear_board
komi 7.5
gogui-setup b E13 b F13 b G13 b B12 b C12 b D12 b E12 b G12 b H12 b J12 b B11 w C11 w D11 w E11 w F11 w G11 w H11 b J11 w L11 b B10 w C10 b E10 b F10 b G10 w H10 b J10 b B9 w C9 b D9 b E9 b F9 b G9 w H9 b J9 b B8 w C8 b D8 b E8 b G8 w H8 b J8 b B7 w C7 b D7 b E7 b F7 b G7 w H7 b J7 w L7 b B6 w C6 w D6 w E6 w F6 w G6 w H6 b J6 b B5 b C5 b D5 b F5 b G5 b H5 b J5 b D4 b E4 b F4 w K4 w C2 w G2
90 reg_genmove b
#? [F12|E5]

# Another on 13x13, with the ring to move.
#  13 . . . . O O O . . . . . .
#  12 . O O O O . O O O . . . .
#  11 . O X X X X X X O . X . .
#  10 . O X . O O O X O . . . .
#   9 O O X O O O O X O . . . .
#   8 O . X O O . O X O . . . .
#   7 O O X O O O O X O . X . .
#   6 . O X O O O . X O . . . .
#   5 . O X X X X X X O . . . .
#   4 . O O O . O O O O . . . .
#   3 . . . O O O . . . . X . .
#   2 . . . . . . . X . . . . .
#   1 . . . . . . . . . . . . .
#     A B C D E F G H J K L M N
boardsize 13
clear_board
komi 7.5
gogui-setup w E13 w F13 w G13 w B12 w C12 w D12 w E12 w G12 w H12 w J12 w B11 b C11 b D11 b E11 b F11 b G11 b H11 w J11 b L11 w B10 b C10 w E10 w F10 w G10 b H10 w J10 w A9 w B9 b C9 w D9 w E9 w F9 w G9 b H9 w J9 w A8 b C8 w D8 w E8 w G8 b H8 w J8 w A7 w B7 b C7 w D7 w E7 w F7 w G7 b H7 w J7 b L7 w B6 b C6 w D6 w E6 w F6 b H6 w J6 w B5 b C5 b D5 b E5 b F5 b G5 b H5 w J5 w B4 w C4 w D4 w F4 w G4 w H4 w J4 w D3 w E3 w F3 b L3 b H2
100 reg_genmove b
#? [D10|G6]
