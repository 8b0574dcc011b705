# A chain is in atari in a ladder that no stone breaks. Running on only adds to the loss.
# Holds in every orientation.

# 1 stone so far.
boardsize 13
komi 7.5
play b K10
play w D11
play b D4
play w C10
play b G11
play w C9
play b D10
play w E10
1 reg_genmove b
#? [!D9]

# 3 stones so far.
boardsize 13
komi 7.5
play w K10
play b D12
play w D4
play b C11
play w G11
play b C10
play w D11
play b E11
play w D10
play b D9
play w E10
play b F10
2 reg_genmove w
#? [!E9]

# 5 stones so far.
boardsize 13
komi 7.5
play b K10
play w C11
play b D4
play w B10
play b G11
play w B9
play b C10
play w D10
play b C9
play w C8
play b D9
play w E9
play b D8
play w D7
play b E8
play w F8
3 reg_genmove b
#? [!E7]

# 8 stones so far.
boardsize 13
komi 7.5
play w K10
play b C12
play w D4
play b B11
play w G11
play b B10
play w C11
play b D11
play w C10
play b C9
play w D10
play b E10
play w D9
play b D8
play w E9
play b F9
play w E8
play b E7
play w F8
play b G8
play w F7
play b F6
4 reg_genmove w
#? [!G7]

# 2 stones so far.
boardsize 19
komi 7.5
play b J3
play w J17
play b R11
play w C9
play b Q16
play w D17
play b D4
play w C16
play b N17
play w C15
play b D16
play w E16
play b D15
play w D14
5 reg_genmove b
#? [!E15]

# 4 stones so far.
boardsize 19
komi 7.5
play w J3
play b J17
play w R11
play b C9
play w Q16
play b E17
play w D4
play b D16
play w N17
play b D15
play w E16
play b F16
play w E15
play b E14
play w F15
play b G15
play w F14
play b F13
6 reg_genmove w
#? [!G14]

# 7 stones so far.
boardsize 19
komi 7.5
play b J3
play w J17
play b R11
play w C9
play b Q16
play w D15
play b D4
play w C14
play b N17
play w C13
play b D14
play w E14
play b D13
play w D12
play b E13
play w F13
play b E12
play w E11
play b F12
play w G12
play b F11
play w F10
play b G11
play w H11
7 reg_genmove b
#? [!G10]

# 11 stones so far.
boardsize 19
komi 7.5
play w J3
play b J17
play w R11
play b C9
play w Q16
play b D18
play w D4
play b C17
play w N17
play b C16
play w D17
play b E17
play w D16
play b D15
play w E16
play b F16
play w E15
play b E14
play w F15
play b G15
play w F14
play b F13
play w G14
play b H14
play w G13
play b G12
play w H13
play b J13
play w H12
play b H11
play w J12
play b K12
8 reg_genmove w
#? [!J11]

# 3 stones so far.
boardsize 19
komi 7.5
play b J3
play w D16
play b R11
play w C9
play b Q16
play w J12
play b D4
play w H11
play b N17
play w H10
play b J11
play w K11
play b J10
play w J9
play b K10
play w L10
9 reg_genmove b
#? [!K9]

# 16 stones so far.
boardsize 19
komi 7.5
play w J3
play b J17
play w R11
play b C9
play w Q16
play b C17
play w D4
play b B16
play w N17
play b B15
play w C16
play b D16
play w C15
play b C14
play w D15
play b E15
play w D14
play b D13
play w E14
play b F14
play w E13
play b E12
play w F13
play b G13
play w F12
play b F11
play w G12
play b H12
play w G11
play b G10
play w H11
play b J11
play w H10
play b H9
play w J10
play b K10
play w J9
play b J8
play w K9
play b L9
play w K8
play b K7
10 reg_genmove w
#? [!L8]
