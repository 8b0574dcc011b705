### `tengen problems`.

word-again = nochmal
    .label = Noch einmal

title-problem = Aufgabe { $number }: { $topic } (Stufe { $grade })
title-own = Aus deiner Partie { $game }: Zug { $number }
you-play = Du spielst { $color }.

topic-capture = Fangen
topic-escape = Fliehen
topic-double-atari = Doppelatari
topic-chase = Das richtige Atari
topic-ladder = Treppe
topic-net = Netz
topic-snapback = Mausefalle
topic-live = Leben
topic-kill = Töten
topic-own = Eigene Fehler

task-capture = Fange { $count ->
    [one] den weißen Stein auf
   *[other] die weiße Gruppe bei
} { $at }.
task-either = Fange eine der weißen Gruppen bei { $at } und { $other }.
task-escape = Rette { $count ->
    [one] deinen Stein auf
   *[other] deine Gruppe bei
} { $at }.
task-live = Bringe deine Gruppe bei { $at } zum Leben, ohne Ko.
task-kill = Töte die weiße Gruppe bei { $at }, ohne Ko.
task-own = Hier war dein Zug: { $move }. Finde einen besseren.

solved-capture = Du hast die letzte Freiheit genommen.
solved-escape = Weiß kann dich nicht mehr einholen.
solved-double-atari = Weiß konnte nicht beide retten.
solved-chase = Du hast Weiß dorthin getrieben, wo kein Platz war.
solved-ladder = Weiß bekam nie eine dritte Freiheit.
solved-net = Das Netz hat jeden Ausweg versperrt.
solved-snapback = Nach dem Schlagen deines Steins blieb Weiß nur eine Freiheit.
solved-live = Deine Gruppe lebt, was Weiß auch versucht.
solved-kill = Die Gruppe kann keine zwei Augen mehr machen.
solved-own = In der Partie war { $move } ein Fehler.

failed-own = Das ist der Zug aus der Partie.
failed-capture = So entkommt Weiß, mit den markierten Freiheiten.
failed-escape = Das rettet dich nicht: Weiß nimmt deine letzte Freiheit.
failed-live = So kann Weiß deine Gruppe töten: Sie kann keine zwei Augen mehr machen.
failed-kill = So kann Weiß leben: Die Gruppe lässt sich nicht mehr fangen.
failed-ko = Das klappt nur, wenn du ein Ko gewinnst. Es geht sicherer.

problem-go-on = Bis hierher gut.

problems-solved = Gelöst: { $solved } von { $all }
problems-returning = { $count ->
    [one] 1 Aufgabe kommt
   *[other] { $count } Aufgaben kommen
} wieder.
problems-numbers = Die Aufgaben sind von 1 bis { $last } nummeriert.
problems-columns = Stufe|Thema|Option|Gelöst|Kommen wieder
problems-none-left = Für jetzt ist keine Aufgabe übrig, aber du kannst einen Teil wiederholen.
problems-no-own = Es gibt keinen Fehler von dir zum Üben. Spiele zuerst eine Partie.
problems-no-such = Diese Stufe hat keine Aufgabe zu diesem Thema.
