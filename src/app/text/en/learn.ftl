### `tengen learn`. The lessons' own texts stand beside their boards, in learn/*.toml.

title-lesson = Lesson { $lesson } of { $lessons }: { $name }
you-are-black = You play Black.
right = Right! { $why }
try-this = Try { $answer }.
title-course-done = All lessons done
title-rules-done = The rules are done
more-lessons = The lessons on tactics come next: after a game, or at once if you prefer.
repeat-lessons = You can practise with the problems, and repeat any lesson.
ask-first-game = You know the rules. Play a game against easy now?
watch = Watch what happens.
try-again = Look at the board, and then try again.
wants-a-move = Answer with a move on the board.
