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

commands-after-lessons = To practise: tengen problems. To repeat a lesson: tengen learn --lesson 1
commands-no-such-problem = `tengen problems --list` shows what there is.
commands-no-own-mistakes = `tengen play` starts one.
commands-none-due = Choose it with --grade, --topic or --mine.
