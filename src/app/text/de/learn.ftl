### `tengen learn`. The lessons' own texts stand beside their boards, in learn/*.toml.

title-lesson = Lektion { $lesson } von { $lessons }: { $name }
you-are-black = Du spielst Schwarz.
right = Richtig! { $why }
try-this = Versuche { $answer }.
title-course-done = Alle Lektionen geschafft
title-rules-done = Die Regeln sind geschafft
more-lessons = Es folgen die Lektionen über Technik: nach einer Partie, oder gleich, wenn dir das lieber ist.
repeat-lessons = Du kannst mit den Aufgaben üben und jede Lektion wiederholen.
ask-first-game = Du kennst die Regeln. Jetzt eine Partie gegen Leicht spielen?
watch = Sieh zu, was passiert.
try-again = Sieh dir das Brett an, und versuche es dann noch einmal.
wants-a-move = Antworte mit einem Zug auf dem Brett.
