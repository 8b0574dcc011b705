### What only the terminal says, as it names keys, words to type or commands.

keys = Punkt anklicken, Pfeiltasten und Enter, oder Punkt oder Wort tippen.
you-can-type = Du kannst eingeben: { $words }.
a-point = einen Punkt wie { $point }
too-small = Bitte vergrößere das Fenster oder nutze --plain.
keys-timeline = ←→ Züge, ↑↓ Fehler, Pos1, Ende. Klicken, oder Wort oder Zugnummer tippen.
prisoners = { $side }, Gefangene: { $count }
keys-pause = Weiter mit Enter.
yes-or-no = { $question } (ja/nein)
switched-on = { $word } (an)

commands-after-lessons = Üben: tengen problems. Eine Lektion wiederholen: tengen learn --lesson 1
commands-no-such-problem = `tengen problems --list` zeigt, was es gibt.
commands-no-own-mistakes = `tengen play` beginnt eine.
commands-none-due = Wähle ihn mit --grade, --topic oder --mine.
