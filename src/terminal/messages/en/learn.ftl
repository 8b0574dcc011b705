### `tengen learn`. The lessons' own texts stand beside their boards, in learn/lessons.toml.

title-lesson = Lesson { $lesson } of { $lessons }: { $name } ({ $exercise }/{ $exercises })
you-are-black = You play Black.
right = Right! { $why }
try-this = Try { $answer }.
title-course-done = All lessons done
repeat-lessons = To repeat a lesson: tengen learn --lesson 1
ask-first-game = You know the rules. Play a game against easy now? (yes/no)
