### `tengen web`.

web-running = tengen läuft unter der Adresse oben. Strg-C beendet es.
web-no-browser = Es ließ sich kein Browser starten. Öffne die Adresse selbst.
web-cannot-listen = Port { $port } lässt sich nicht öffnen: { $cause }

## Der Rahmen um jede Seite.

web-home = Startseite
web-learn = Lernen
web-problems = Aufgaben
web-play = Spielen
web-games = Partien
web-progress = Verlauf
web-settings = Einstellungen
web-skip = Zum Inhalt springen
web-gone = tengen läuft nicht mehr. Jeder Zug auf dem Brett ist gespeichert. Starte „tengen web“ neu, und nimm die neue Adresse.
web-sending = Die Datei wird gelesen …
web-not-sent = Die Datei ließ sich nicht senden.
web-too-large = Diese Datei ist zu groß. Die Grenze liegt bei { $megabytes } MiB.
web-too-many-tabs = Höchstens { $most } Bretter können zugleich offen sein. Schließe erst einen Tab.
web-refused = Das ging nicht
web-misfit = { $field }: „{ $value }“ ist nicht möglich. { $hint }
web-number = Nummer

## Die Startseite.

home-lessons = Lerne Go
    .button = Die erste Lektion beginnen
home-lessons-text = Go hat nur wenige Regeln. Sechs kurze Lektionen zeigen sie auf einem kleinen Brett, und dann spielst du deine erste Partie.
home-more-lessons = Willkommen zurück
    .button = Weiter mit den Lektionen
home-game = Deine Partie wartet
    .button = Weiterspielen
home-game-text = { $size }, { $opponent }. Bisherige Züge: { $count }.
home-due = Zeit zum Üben
    .button = Aufgaben lösen
home-due-text = { $count ->
    [one] Eine Aufgabe ist
   *[other] { $count } Aufgaben sind
} wieder fällig.
home-new = Lust auf eine Partie?
    .button = Neue Partie
home-new-text = Wähle einen Gegner deiner Stärke, oder lass tengen einen finden.
home-learned = Lektionen geschafft: { $done } von { $all }
home-play = Gegen den Computer oder zu zweit
home-review = Eine Partie analysieren
home-review-text = Eine eigene oder jede andere
home-progress = Partien: { $games }, Punkte: { $points }
home-settings = Sprache, Farben und Netze

## Eine Szene.

web-board = Das Brett, { $size }. Wähle einen Punkt mit den Pfeiltasten und Enter.
web-last-move = letzter Zug
web-second-tap = Tippe den Punkt noch einmal an, um dort zu spielen.
web-steps = Schritte
web-over = Das war alles für jetzt.
web-overview = Zurück zur Übersicht
web-download-record = Als SGF herunterladen
web-download-page = Als Seite herunterladen
web-play-from = Von hier aus spielen
web-review-again = Mit diesem Netz analysieren
web-review-stopped = Die Analyse wurde vor ihrem Ende abgebrochen.

## Lektionen und Aufgaben.

web-learn-text = Die ersten sechs Lektionen erklären die Regeln. Die übrigen zeigen erste Techniken.
web-go-on = Weiter mit Lektion { $number }
web-steps-done = Schritte geschafft: { $done } von { $all }
web-problems-text = Eine Aufgabe, die du verfehlst, kommt später wieder, bis sie sitzt.
web-solve = Die nächsten Aufgaben lösen
web-grade = Stufe { $grade }
web-own-problems = Aus deinen Partien
web-solved = Gelöst: { $solved } von { $all }{ $due ->
    [0] {""}
   *[other] , fällig: { $due }
}
web-wait-own = Zuerst werden deine letzten Partien analysiert …

## Eine neue Partie.

web-new-game = Neue Partie
web-opponent = Gegner
web-auto = So stark wie du
web-by-rank = Nach Rang
web-by-elo = Nach Elo
web-person = Zu zweit
web-rank = Rang
    .hint = Die Ränge gelten für 19×19.
web-elo = Elo-Zahl
    .hint = Von 200 bis 3400.
web-board-size = Brett
web-other = Anderes
web-other-size = Größe
    .hint = Von 2 bis 19, oder Breite und Höhe wie in 9x13.
web-handicap = Vorgabe
    .hint = Die Zahl der Steine, mit denen Schwarz beginnt.
web-your-color = Deine Farbe
web-side-to-move = Wer am Zug ist
web-help = Hilfen
web-atari = Atari anzeigen
web-warn = Nach einem Patzer warnen
web-further = Regeln, Komi und Ausgangsstellung
web-rules = Regeln
web-usual-rules = Chinesisch oder wie in der Partie
web-komi = Komi
    .hint = Eine Zahl wie 6,5. Bleibt das Feld leer, gilt das übliche Komi.
web-from = Aus einer gespeicherten Partie beginnen
    .hint = Ihre Nummer unter Partien. Eine solche Partie bringt keine Punkte.
web-move = Direkt vor diesem Zug
    .hint = Bleibt das Feld leer, geht es am Ende jener Partie los.
web-start = Partie beginnen

## Die gespeicherten Partien.

web-add-record = Eine Partiedatei analysieren
web-add-record-text = Wähle eine Datei, oder ziehe sie auf eine beliebige Seite, oder füge sie dort ein. Sie kommt zu deinen Partien.
web-side = Du hattest
    .hint = Deine Seite zählt für deinen Verlauf.
web-neither = keine der Seiten
web-record-file = Datei
    .hint = SGF, GIB, NGF oder UGF.
web-paste = Den Text einer Partie einfügen
web-the-record = die Partiedatei
web-stored-games = Deine Partien
web-no-games = Noch ist keine Partie gespeichert.
web-moves = { $count ->
    [one] 1 Zug
   *[other] { $count } Züge
}
web-of-game = (Partie { $number })
web-continue = Fortsetzen
web-review = Analyse
web-page = Seite
web-wait-page = Die Partie wird analysiert. Danach wird die Seite heruntergeladen.
web-newer = Neuere Partien
web-older = Ältere Partien

## Der Verlauf.

web-no-progress = Beende eine Partie gegen den Computer, dann erscheint hier dein Verlauf.
web-chart-games = Gespielte Partien
web-chart-won = Gewonnene Partien in Prozent
web-chart-points = Verdiente Punkte
web-chart-rating = Elo-Zahl auf { $size }
web-chart-loss = Verlorene Punkte je Zug auf { $size }
web-course = Von { $start } auf { $end }. Partien: { $count }.
web-game-number = Partie { $number }
web-habit = Woran du arbeiten kannst
web-results = Ergebnisse nach Gegner
web-next-opponent = Auf 9×9 ist { $level } so stark wie du.

## Die Einstellungen.

web-language = Sprache
web-own-language = Deutsch
web-theme = Farben
web-system = Wie das System
web-light = Hell
web-dark = Dunkel
web-network = Netz für Schwer und für Analysen
web-built-in = eingebaut
web-save = Speichern
web-add-network = Ein Netz hinzufügen
web-add-network-text = Ein Netz von KataGo spielt und analysiert auf großen Brettern besser und braucht länger. Du bekommst eines bei katagotraining.org. tengen legt es in deinem Datenordner ab.
web-network-file = Datei des Netzes
    .hint = Sie endet auf .bin.gz oder .txt.gz.
