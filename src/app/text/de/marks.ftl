### What the marks on the board mean.

mark-in-atari = im Atari
mark-dead = toter Stein
mark-concerned = markierter Stein
mark-spot = markierter Punkt
mark-black-territory = Gebiet von Schwarz
mark-white-territory = Gebiet von Weiß
mark-hint = guter Zug
mark-numbered = Zug { $number } der Folge, { $color }
mark-line = Züge in ihrer Reihenfolge
mark-candidate = Kandidat { $rank }
mark-candidates = Kandidat
mark-liberty = Freiheit
mark-captured = gerade gefangen
mark-ko = Ko, nicht sofort zurückzuschlagen
mark-suicide = als Selbstmord verboten
mark-eye = Auge
mark-false-eye = unechtes Auge
mark-cut = Schnittpunkt
