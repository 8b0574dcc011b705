### `tengen web`.

web-running = tengen is running at the address above. Ctrl-C ends it.
web-no-browser = No browser could be started. Open the address yourself.
web-cannot-listen = cannot listen on port { $port }: { $cause }

## The frame around every screen.

web-home = Home
web-learn = Learn
web-problems = Problems
web-play = Play
web-games = Games
web-progress = Progress
web-settings = Settings
web-skip = Skip to the content
web-gone = tengen is no longer running. Every move on the board is saved. Start “tengen web” again, and use the new address.
web-sending = Reading the file …
web-not-sent = The file could not be sent.
web-too-large = That file is too large. The limit is { $megabytes } MiB.
web-too-many-tabs = At most { $most } boards can be open at once. Close a tab first.
web-refused = That did not work
web-misfit = { $field }: “{ $value }” is not possible. { $hint }
web-number = Number

## Home.

home-lessons = Learn to play Go
    .button = Start the first lesson
home-lessons-text = Go has only a few rules. Six short lessons show them on a small board, and then you play your first game.
home-more-lessons = Welcome back
    .button = Go on with the lessons
home-game = Your game is waiting
    .button = Continue the game
home-game-text = { $size }, { $opponent }. Moves so far: { $count }.
home-due = Time to practise
    .button = Solve them
home-due-text = { $count ->
    [one] One problem is
   *[other] { $count } problems are
} due to be solved again.
home-new = Ready for a game?
    .button = New game
home-new-text = Choose an opponent of your own strength, or let tengen find one.
home-learned = Lessons done: { $done } of { $all }
home-play = Against the computer, or with a friend
home-review = Review a game
home-review-text = One of yours, or any record
home-progress = Games: { $games }, points: { $points }
home-settings = Language, theme and networks

## A scene.

web-board = The board, { $size }. Choose a point with the arrow keys and Enter.
web-last-move = last move
web-second-tap = Tap the point again to play there.
web-steps = Steps
web-over = That is all for now.
web-overview = Back to the overview
web-download-record = Download as SGF
web-download-page = Download as a page
web-play-from = Play on from here
web-review-again = Review with this network
web-review-stopped = The review was stopped before it was done.

## Lessons and problems.

web-learn-text = The first six lessons teach the rules. The others show the first tactics.
web-go-on = Go on with lesson { $number }
web-steps-done = Steps done: { $done } of { $all }
web-problems-text = A problem that you miss comes back later, until you know it.
web-solve = Solve the next problems
web-grade = Grade { $grade }
web-own-problems = From your own games
web-solved = Solved: { $solved } of { $all }{ $due ->
    [0] {""}
   *[other] , due: { $due }
}
web-wait-own = Your latest games are being reviewed first …

## A new game.

web-new-game = New game
web-opponent = Opponent
web-auto = as strong as you
web-by-rank = by rank
web-by-elo = by rating
web-person = a friend
web-rank = Rank
    .hint = The ranks are meant for 19×19.
web-elo = Rating
    .hint = From 200 to 3400.
web-board-size = Board
web-other = other
web-other-size = Size
    .hint = From 2 to 19, or a width and a height as in 9x13.
web-handicap = Handicap
    .hint = The number of stones that Black starts with.
web-your-color = Your colour
web-side-to-move = the side to move
web-help = Help
web-atari = Point out atari
web-warn = Warn after a blunder
web-further = Rules, komi and starting position
web-rules = Rules
web-usual-rules = Chinese, or those of the record
web-komi = Komi
    .hint = A number such as 6.5. Leave it blank for the usual komi.
web-from = Start from a stored game
    .hint = Its number under Games. Such a game earns no points.
web-move = Just before this move
    .hint = Leave it blank to start at the end of that game.
web-start = Start the game

## The stored games.

web-add-record = Review a record
web-add-record-text = Choose a file, or drop or paste one on any screen. It is added to your games.
web-side = You played
    .hint = Your side counts toward your progress.
web-neither = neither side
web-record-file = File
    .hint = SGF, GIB, NGF or UGF.
web-paste = Paste the text of a record
web-the-record = the record
web-stored-games = Your games
web-no-games = No game is stored yet.
web-moves = { $count ->
    [one] 1 move
   *[other] { $count } moves
}
web-of-game = (game { $number })
web-continue = Continue
web-review = Review
web-page = Page
web-wait-page = The game is being reviewed. The page is downloaded when that is done.
web-newer = Newer games
web-older = Older games

## Progress.

web-no-progress = Finish a game against the computer, and your progress shows here.
web-chart-games = Games played
web-chart-won = Games won, in percent
web-chart-points = Points earned
web-chart-rating = Rating on { $size }
web-chart-loss = Points lost per move on { $size }
web-course = From { $start } to { $end }. Games: { $count }.
web-game-number = game { $number }
web-habit = What to work on
web-results = Results by opponent
web-next-opponent = On 9×9, the opponent that is as strong as you is { $level }.

## Settings.

web-language = Language
web-own-language = English
web-theme = Theme
web-system = as the system
web-light = light
web-dark = dark
web-network = Network for hard and for reviews
web-built-in = built-in
web-save = Save
web-add-network = Add a network
web-add-network-text = One of KataGo's networks plays and reviews better on large boards, and takes longer. Get one from katagotraining.org. tengen keeps it in your data folder.
web-network-file = Network file
    .hint = It ends in .bin.gz or .txt.gz.
