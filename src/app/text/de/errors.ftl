### Errors from outside the screens. The English texts stand with the errors themselves.

io-not-found = Datei oder Ordner nicht gefunden
io-denied = keine Berechtigung
io-read-only = der Datenträger ist schreibgeschützt
io-full = der Datenträger ist voll
io-in-the-way = anstelle eines Ordners liegt dort eine Datei
io-other = das System meldet: { $cause }
not-a-file = das ist ein Ordner oder ein Gerät, keine Datei

json-cut-off = sie bricht mittendrin ab
json-syntax = kein gültiges JSON in Zeile { $line }
json-content = ein Feld fehlt, ist unbekannt oder hat einen falschen Wert

record-too-large = die Datei ist zu groß: Die Grenze liegt bei 16 MiB
record-not-text = keine lesbare SGF-Datei: Sie ist binär oder UTF-16 ohne Byte-Order-Mark; speichere sie als UTF-8
record-no-game = keine SGF-, GIB-, NGF- oder UGF-Datei: keine Partie gefunden
record-cut-off = die Aufzeichnung ist abgeschnitten: Die Datei endet zu früh
record-unexpected = ungültiges SGF: unerwartetes „{ $found }“ in Zeile { $line }
record-unclosed = ungültiges SGF: Einem Wert in Zeile { $line } fehlt die schließende Klammer ]
record-stray-move = ungültiges SGF: Ein Zug in Zeile { $line } steht außerhalb der Partie; eine Klammer fehlt oder ist zu viel
record-line = ungültiges { $format }: „{ $found }“ in Zeile { $line } ist an dieser Stelle nicht möglich
record-moves-missing = die Aufzeichnung ist abgeschnitten: Sie hat { $found } von { $announced ->
    [one] 1 Zug
   *[other] { $announced } Zügen
}
record-not-go = keine Go-Partie: GM ist „{ $value }“
record-size = unspielbare Größe „{ $value }“: jede Seite hat 2 bis 19 Linien
record-komi = das Komi „{ $value }“ ist keine Punktzahl von -1000 bis 1000
record-handicap = die Vorgabe „{ $value }“ ist keine Zahl von Steinen
record-handicap-places = die { $stones } Vorgabesteine sind nicht angegeben und haben auf { $size } keine festen Plätze
record-player = am Zug ist „{ $value }“, also weder B noch W
record-off-board = „{ $value }“ liegt nicht auf dem Brett
record-not-a-point = ungültiges SGF: „{ $value }“ ist kein Punkt
record-no-liberty = unerlaubte Aufstellung: Die Gruppe auf { $point } hat keine Freiheit
record-illegal = unerlaubter Zug { $number } auf { $point }: { $reason }
illegal-occupied = besetzt
illegal-suicide = Selbstmord
illegal-superko = die Stellung wiederholt sich

cannot-start = Für die Suche reichen Speicher oder Threads nicht. Versuche kleinere Werte für --memory und --threads.
bad-model = Die Datei hinter --model oder TENGEN_MODEL ist kein brauchbares Netz von KataGo ({ $cause }).
bad-weights = Die Datei hinter --weights enthält keine brauchbaren Gewichte ({ $cause }).
bad-book = Die Datei hinter --book enthält kein brauchbares Buch ({ $cause }).
