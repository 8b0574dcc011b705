### The command line. The English texts are clap's, and the comments on the flags.

error = Fehler
usage-line = Aufruf: tengen { $name } [OPTIONEN]{ $files }
usage-options = Optionen:
usage-commands = Befehle:
usage-default = [Standard: { $value }]
usage-no-value = Zu { $flag } fehlt der Wert.
usage-bad-value = „{ $value }“ ist kein gültiger Wert für { $flag }.
usage-unknown = „{ $flag }“ ist hier unbekannt.
usage-meant = Meintest du { $flag }?
usage-twice = { $flag } darf nur einmal vorkommen.
usage-conflict = { $flag } geht nicht zusammen mit { $other }.
usage-missing = Es fehlt { $flag }.
usage-not-text = Ein Argument ist kein gültiger Text (UTF-8).
usage-other = Diesen Aufruf habe ich nicht verstanden.
usage-more = Mehr dazu zeigt --help.

## `help-FLAG` serves every subcommand that has no `help-SUBCOMMAND-FLAG`. It also follows the
## complaint about a wrong value, so it names the values.

help-help = Diese Hilfe zeigen
help-lang = Die Sprache, en oder de [Standard: die des Systems]
help-data-dir = Der Ordner für Partien, Punkte und Fortschritt [Standard: der Datenordner des Systems]
help-plain = Zeile für Zeile, für Screenreader und Skripte. Ohne Terminal von selbst
help-threads = Threads für die Suche, von 1 bis 256 [Standard: die Kerne]
help-seed = Eine ganze Zahl. Mit einem Thread und --playouts ergibt dieselbe Zahl dieselben Züge
help-playouts = Simulationen pro Zug, mindestens 1, statt der Vorgabe der Stufe
help-time-per-move = Bedenkzeit pro Zug, von 0.001 bis 1000000 Sekunden, statt der Vorgabe der Stufe
help-book = Aus diesem Buch von `tengen book` eröffnen statt aus dem eingebauten
help-no-book = Auch die ersten Züge suchen, statt sie auf der Stufe schwer dem Buch zu entnehmen
help-no-resign = Jede Partie zu Ende spielen
help-memory = Der meiste Speicher für alle Suchen, von 1 bis 32768 MB; belegt wird nur, was gebraucht wird
help-model = Dieses Netz von KataGo (.bin.gz oder .txt.gz), oder `built-in` für das eigene [Standard: TENGEN_MODEL, sonst built-in]
help-human-model = Das Netz von KataGo, das Menschen nachahmt, für --rank
help-weights = Diese Gewichte für das Netz statt der eingebauten

about-play = Eine Partie im Terminal spielen
help-level = leicht, mittel oder schwer (oder easy, medium, hard), oder auto, das deinen Ergebnissen folgt
help-elo = Eine Spielstärke von 200 bis 3400 statt einer Stufe
help-rank = Ein Rang von 20k bis 3d statt einer Stufe, etwa 5k oder 1d
help-color = Deine Farbe, schwarz oder weiß. Schwarz beginnt und bekommt die Vorgabe [Standard: schwarz, mit --from die Seite am Zug]
help-size = Die Brettgröße, von 2 bis 19, oder Breite und Höhe wie in 9x13
help-rules = chinese, japanese, korean, aga, aga-button, stone-scoring, ancient-territory, new-zealand oder tromp-taylor [Standard: chinese, mit --from die der Partie]
help-komi = Punkte für Weiß, von -1000 bis 1000, etwa 6.5 [Standard: wie in den Regeln üblich, mit Vorgabe 0.5]
help-handicap = Die Zahl der Steine, mit denen Schwarz beginnt
help-two-players = Zwei Menschen an einer Tastatur
help-no-atari = Gruppen im Atari nicht anzeigen
help-warn = Nach einem groben Fehler warnen und anbieten, ihn zurückzunehmen
help-from = Am Ende dieser Aufzeichnung oder gespeicherten Partie weiterspielen, ohne Punkte
help-move = Mit --from: vor dem Zug mit dieser Nummer beginnen, um ihn neu zu spielen

about-learn = Die Regeln und erste Techniken in kurzen Lektionen lernen
help-lesson = Mit dieser Lektion beginnen, von 1 bis 11 [Standard: wo du aufgehört hast]

about-problems = Aufgaben lösen, vom Fangen eines Steins bis zu Leben und Tod, und deine eigenen Fehler
help-grade = Nur diese Stufe, von 1 (einen Stein fangen) bis 5 (Leben und Tod)
help-topic = Nur dieses Thema: capture, escape, double-atari, chase, ladder, net, snapback, live oder kill
help-mine = Nur die Fehler aus deinen eigenen Partien. Analysiert zuerst die letzten drei, falls noch nicht geschehen
help-list = Zeigen, was es gibt und wie weit du bist, und beenden

about-games = Deine gespeicherten Partien auflisten, eine wieder öffnen oder Aufzeichnungen importieren
help-games-game = Diese Partie öffnen, zum Weiterspielen oder Analysieren: ihre Nummer, oder `letzte` für die neueste

about-import = Partien speichern, die du anderswo gespielt hast
help-import-files = Dateien in SGF, GIB, NGF oder UGF, und Ordner mit solchen
help-me = Dein Name in den Aufzeichnungen. Mehrere trennst du mit Kommas, oder du wiederholst die Option
help-import-color = Deine Farbe, schwarz oder weiß, in den Partien, in denen --me dich nicht findet

about-web = Im Browser lernen, spielen und analysieren
help-port = Der Port, oder 0 für einen beliebigen freien
help-no-open = Nur die Adresse ausgeben und den Browser nicht öffnen

about-stats = Deine Punkte und Ergebnisse zeigen

about-review = Zeigen, wo eine Partie gewonnen und verloren wurde
help-game = Dateien in SGF, GIB, NGF oder UGF, Nummern aus `tengen games`, oder `letzte` [Standard: deine letzte Partie]
help-output = Die Partie auch als SGF schreiben, mit Kommentaren, Markierungen und Varianten, oder als Seite, wenn der Name auf .html endet. Für mehrere SGF-Dateien ein Ordner
help-force = Eine Ausgabedatei ersetzen, die etwas anderes als diese Partie enthält
help-explore = Zug für Zug durch die Partie gehen. Von selbst bei einer Partie im Terminal, ohne --plain, --json und --output
help-json = JSON statt Text ausgeben
help-mistakes = Die Zahl der Fehler, die höchstens gezeigt werden [Standard: 3, beim Durchgehen und auf einer Seite 5]
help-review-color = Nur die Fehler dieser Seite, schwarz oder weiß [Standard: beide, in einer gespeicherten Partie deine]
help-review-seed = Eine ganze Zahl. Dieselbe Partie und dieselbe Zahl ergeben dieselbe Analyse [Standard: 0]
help-review-rules = chinese, japanese, korean, aga, aga-button, stone-scoring, ancient-territory, new-zealand oder tromp-taylor [Standard: die der Partie, sonst chinese]
