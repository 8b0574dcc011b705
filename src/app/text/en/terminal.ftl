### What only the terminal says, as it names keys, words to type or commands.

keys = Click a point, use the arrows and Enter, or type a point or a word.
you-can-type = You can type: { $words }.
a-point = a point such as { $point }
too-small = Please make the window larger, or use --plain.
keys-timeline = ←→ moves, ↑↓ mistakes, Home, End. Click, or type a word or a move number.
prisoners = { $side }, prisoners: { $count }
keys-pause = Press Enter to go on.
yes-or-no = { $question } (yes/no)
switched-on = { $word } (on)
