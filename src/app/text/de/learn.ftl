### `tengen learn`. The lessons' own texts stand beside their boards, in learn/*.toml.

title-lesson = Lektion { $lesson } von { $lessons }: { $name } ({ $exercise }/{ $exercises })
you-are-black = Du spielst Schwarz.
right = Richtig! { $why }
try-this = Versuche { $answer }.
title-course-done = Alle Lektionen geschafft
title-rules-done = Die Regeln sind geschafft
more-lessons = Mit „nein“ geht es zu den Lektionen über Technik. Sie warten auch nach der Partie auf dich, in tengen learn.
repeat-lessons = Üben: tengen problems. Eine Lektion wiederholen: tengen learn --lesson 1
ask-first-game = Du kennst die Regeln. Jetzt eine Partie gegen Leicht spielen?
