### `tengen learn`. The lessons' own texts stand beside their boards, in learn/lessons.toml.

title-lesson = Lektion { $lesson } von { $lessons }: { $name } ({ $exercise }/{ $exercises })
you-are-black = Du spielst Schwarz.
right = Richtig! { $why }
try-this = Versuche { $answer }.
title-course-done = Alle Lektionen geschafft
repeat-lessons = Eine Lektion wiederholen: tengen learn --lesson 1
ask-first-game = Du kennst die Regeln. Jetzt eine Partie gegen Leicht spielen? (ja/nein)
