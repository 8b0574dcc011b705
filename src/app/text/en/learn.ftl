### `tengen learn`. The lessons' own texts stand beside their boards, in learn/*.toml.

title-lesson = Lesson { $lesson } of { $lessons }: { $name } ({ $exercise }/{ $exercises })
you-are-black = You play Black.
right = Right! { $why }
try-this = Try { $answer }.
title-course-done = All lessons done
title-rules-done = The rules are done
more-lessons = "no" leads on to the lessons on tactics. They also wait for you after the game, in tengen learn.
repeat-lessons = To practise: tengen problems. To repeat a lesson: tengen learn --lesson 1
ask-first-game = You know the rules. Play a game against easy now?
