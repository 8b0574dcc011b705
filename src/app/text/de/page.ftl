### Die Seite einer Analyse, die auch `tengen web` zeigt.

page-title = Analyse: { $black } gegen { $white }
page-board = Das Brett
page-slider = Zug
page-prisoners = Gefangene: { $count }
page-move = Zug { $number }: { $move }
page-mistakes = Die größten Fehler
page-finds = Gute Züge, die schwer zu finden waren
page-glance = Die Partie auf einen Blick
page-given-away = Der Zug, und was er verschenkt hat
page-better-line = Die bessere Folge
page-keys = ← und → gehen durch die Züge, ↑ und ↓ durch die Fehler. Auf einem Touchscreen wischst du über das Brett.
page-other-content = sie existiert und ist keine Seite zu dieser Partie; wähle einen anderen Namen, oder ersetze sie mit --force

network-unfit = Diese Datei ist kein Netz, das tengen ausführen kann: { $cause }.
network-missing = Ein solches Netz liegt nicht im Datenordner.
