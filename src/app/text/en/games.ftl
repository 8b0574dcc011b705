### `tengen games`.

games-columns = No.|Begun (UTC)|Size|You|Opponent|Moves|Result
games-none = No game is stored yet. Play one with `tengen play`, or add your own with `tengen games import`.
games-usage = `tengen games N` reopens a game, and `tengen review N` reviews it. N is its number, or `last` for the newest.
games-last = last
games-two-players = two players
games-unfinished = unfinished
games-set-aside = set aside
games-won = won, { $result }
games-lost = lost, { $result }
games-drawn = drawn
games-no-result = no result
games-no-last = no game is stored yet
games-no-such = there is no stored game { $number }
games-in-use = game { $number } is open in another tengen
games-only-review = game { $number } was imported, so it can be reviewed but not continued
games-unreadable = the record of game { $number } cannot be read: { $cause }
games-changed-elsewhere = Warning: another program has changed game { $number }. Your moves are saved as a new game, so that none is lost.
game-in-file = { $file }, game { $number } of { $games }

## Importing.

import-none = No new game was imported.
import-added = { $count ->
    [one] Imported 1 game, as number { $numbers }.
   *[other] Imported { $count } games, as numbers { $numbers }.
}
import-known = { $count ->
    [one] 1 game was already stored, as number { $numbers }.
   *[other] { $count } games were already stored, as numbers { $numbers }.
}
import-new-side = Your side was set anew in { $count ->
    [one] game
   *[other] games
} { $numbers }.
import-no-side = { $count ->
    [one] Your side in game { $numbers } is unknown. It is stored and can be reviewed, but does not count for your statistics and problems.
   *[other] Your side is unknown in { $count } games: { $numbers }. They are stored and can be reviewed, but do not count for your statistics and problems.
}
import-names = The most frequent names there: { $names }
import-claim = To make a game yours, import it again with --me NAME or --color.
import-other-record = Game { $number } came with other comments or variations. Both records are kept, the second as { $file }
import-other-files = { $count ->
    [one] 1 file was passed over, as its name does
   *[other] { $count } files were passed over, as their names do
} not end in .sgf, .gib, .ngf, .ugf or .ugi.
cannot-import = cannot import { $game }: { $cause }
import-empty-folder = the folder has no SGF, GIB, NGF or UGF files
import-some-failed = { $count ->
    [one] 1 file or game
   *[other] { $count } files or games
} could not be imported
import-cannot-save = cannot save to { $folder }: { $cause }
import-no-folder = there is no data folder: name one with --data-dir

## Plain `tengen` on a terminal.

front-door =
    New to tengen? `tengen web` opens a board in your browser, `tengen learn` teaches Go here, and `tengen --help` lists the rest.
    This is the engine for Go programs, which now waits for GTP commands. Type `quit` to leave.
