### `tengen games`.

games-columns = Nr.|Beginn (UTC)|Brett|Du|Gegner|Züge|Ergebnis
games-none = Noch ist keine Partie gespeichert. Spiele eine mit `tengen play`, oder füge eigene mit `tengen games import` hinzu.
games-usage = `tengen games N` öffnet eine Partie, und `tengen review N` analysiert sie. N ist ihre Nummer, oder `letzte` für die neueste.
games-last = letzte
games-two-players = zwei Spieler
games-unfinished = unbeendet
games-set-aside = abgebrochen
games-won = Sieg, { $result }
games-lost = Niederlage, { $result }
games-drawn = Remis
games-no-result = ohne Ergebnis
games-no-last = noch ist keine Partie gespeichert
games-no-such = es gibt keine gespeicherte Partie { $number }
games-in-use = Partie { $number } ist in einem anderen tengen geöffnet
games-only-review = Partie { $number } wurde importiert und lässt sich daher analysieren, aber nicht fortsetzen
games-unreadable = die Aufzeichnung von Partie { $number } ist nicht lesbar: { $cause }
games-changed-elsewhere = Warnung: Ein anderes Programm hat Partie { $number } geändert. Deine Züge werden als neue Partie gespeichert, damit keiner verloren geht.
game-in-file = { $file }, Partie { $number } von { $games }

## Importing.

import-none = Keine neue Partie importiert.
import-added = { $count ->
    [one] 1 Partie importiert, als Nummer { $numbers }.
   *[other] { $count } Partien importiert, als Nummern { $numbers }.
}
import-known = { $count ->
    [one] 1 Partie war schon gespeichert, als Nummer { $numbers }.
   *[other] { $count } Partien waren schon gespeichert, als Nummern { $numbers }.
}
import-new-side = Deine Seite wurde in { $count ->
    [one] Partie
   *[other] den Partien
} { $numbers } neu festgelegt.
import-no-side = { $count ->
    [one] Deine Seite in Partie { $numbers } ist unbekannt. Die Partie ist gespeichert und lässt sich analysieren, zählt aber nicht für deine Statistik und Aufgaben.
   *[other] Deine Seite ist in { $count } Partien unbekannt: { $numbers }. Sie sind gespeichert und lassen sich analysieren, zählen aber nicht für deine Statistik und Aufgaben.
}
import-names = Die häufigsten Namen dort: { $names }
import-claim = Damit eine Partie als deine zählt, importiere sie noch einmal mit --me NAME oder --color.
import-other-record = Partie { $number } kam mit anderen Kommentaren oder Varianten. Beide Aufzeichnungen bleiben erhalten, die zweite als { $file }
import-other-files = { $count ->
    [one] 1 Datei wurde übergangen, weil ihr Name nicht auf .sgf, .gib, .ngf, .ugf oder .ugi endet.
   *[other] { $count } Dateien wurden übergangen, weil ihre Namen nicht auf .sgf, .gib, .ngf, .ugf oder .ugi enden.
}
cannot-import = { $game } lässt sich nicht importieren: { $cause }
import-empty-folder = der Ordner enthält keine SGF-, GIB-, NGF- oder UGF-Dateien
import-some-failed = { $count ->
    [one] 1 Datei oder Partie ließ
   *[other] { $count } Dateien oder Partien ließen
} sich nicht importieren
import-cannot-save = Speichern in { $folder } geht nicht: { $cause }
import-no-folder = es gibt keinen Datenordner: Nenne einen mit --data-dir

## Plain `tengen` on a terminal.

front-door =
    Neu hier? `tengen web` öffnet ein Brett im Browser, `tengen learn` bringt dir hier Go bei, und `tengen --help` zeigt alles Weitere.
    Dies ist die Engine für Go-Programme, die jetzt auf GTP-Befehle wartet. Mit `quit` beendest du sie.
