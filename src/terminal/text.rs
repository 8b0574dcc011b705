//! The texts of `play` and `review`.

use super::language::Phrase;

macro_rules! phrases {
    ($($name:ident: $en:literal, $de:literal;)*) => {
        $(pub const $name: Phrase = Phrase { en: $en, de: $de };)*

        #[test]
        fn both_languages_have_every_text_with_the_same_gaps() {
            for Phrase { en, de } in [$($name),*] {
                assert!(!en.is_empty() && !de.is_empty());
                assert_eq!(en.matches("{}").count(), de.matches("{}").count(), "{en}");
            }
        }
    };
}

phrases! {


    NOT_NOW: "That is not possible right now.", "Das geht gerade nicht.";
    IN_A_SQUARE: "Stones go on the intersections of the lines, not in the squares.", "Steine kommen auf die Schnittpunkte der Linien, nicht in die Felder.";

    TITLE_COMPUTER: "tengen: you against {}, komi {}", "tengen: du gegen {}, Komi {}";
    TITLE_TWO_PLAYERS: "tengen: two players, komi {}", "tengen: zwei Spieler, Komi {}";
    TITLE_RULES: ", {} rules", ", Regeln: {}";
    YOU: "you", "du";
    PRISONERS: "{}, prisoners: {}", "{}, Gefangene: {}";
    HINTS_LEFT: "Hints left: {}", "Tipps übrig: {}";
    PRIZE: "A win earns {} points.", "Ein Sieg bringt {} Punkte.";
    UNDO_COSTS: "A game in which you use undo earns no points.", "Mit Rückgängig bringt eine Partie keine Punkte.";
    UNDO_USED: "Undo was used: no points for this game.", "Rückgängig benutzt: keine Punkte für diese Partie.";
    TO_MOVE: "{} to move.", "{} ist am Zug.";
    YOUR_MOVE: "Your move ({}).", "Du bist am Zug ({}).";
    THINKING: "The computer is thinking ...", "Der Computer denkt nach ...";
    PLAYED: "{} plays {}.", "{} spielt {}.";
    CAPTURED: "{} plays {} and captures {}.", "{} spielt {} und fängt {}.";
    PASSED: "{} passes.", "{} passt.";
    ATARI: "Atari: {}'s group at {} has one liberty left, {}.", "Atari: Die Gruppe von {} auf {} hat nur noch eine Freiheit, {}.";
    MORE_ATARI: "More groups in atari: {}.", "Weitere Gruppen im Atari: {}.";
    ATARI_ON: "Groups in atari are pointed out.", "Gruppen im Atari werden angezeigt.";
    ATARI_OFF: "Groups in atari are no longer pointed out.", "Gruppen im Atari werden nicht mehr angezeigt.";
    HINT: "What would a master play? {}.", "Was würde ein Meister spielen? {}.";
    NEXT_HINT_COSTS: "Another hint would leave {} points for a win.", "Nach einem weiteren Tipp bringt ein Sieg noch {} Punkte.";
    NO_HINTS_LEFT: "No hints left: there are three a game.", "Keine Tipps mehr: Es gibt drei pro Partie.";
    UNDONE: "The move was taken back.", "Der Zug wurde rückgängig gemacht.";
    NOTHING_TO_UNDO: "There is no move to take back.", "Es gibt keinen Zug zum Zurücknehmen.";
    ASK_UNDO: "A game in which you use undo earns no points. Undo all the same? (yes/no)", "Mit Rückgängig bringt eine Partie keine Punkte. Trotzdem zurücknehmen? (ja/nein)";
    ASK_RESIGN: "Resign this game? (yes/no)", "Diese Partie aufgeben? (ja/nein)";
    ASK_CONTINUE: "There is an unfinished game (moves: {}). Continue it? (yes/no)", "Es gibt eine unbeendete Partie (Züge: {}). Fortsetzen? (ja/nein)";
    CONTINUED: "The saved game goes on.", "Die gespeicherte Partie geht weiter.";

    COUNTING: "Both have passed. Choose a group to mark it dead or alive, then accept.", "Beide haben gepasst. Wähle eine Gruppe, um sie als tot oder lebend zu markieren, dann annehmen.";
    DEAD_STONES: "Dead: {}", "Tot: {}";
    NO_DEAD_STONES: "No dead stones.", "Keine toten Steine.";
    NO_STONE: "There is no stone on {}.", "Auf {} liegt kein Stein.";
    TERRITORY_SUM: "{}: {} prisoners + {} territory = {}", "{}: {} Gefangene + {} Gebiet = {}";
    AREA_SUM: "{}: {} stones + {} territory = {}", "{}: {} Steine + {} Gebiet = {}";
    NEUTRAL_AND_KOMI: "Neutral points: {}, komi: {}", "Neutrale Punkte: {}, Komi: {}";
    COMPENSATION: "White gets {} more for the handicap.", "Weiß erhält {} dazu für die Vorgabe.";
    STANDING: "As marked: {}", "So wie markiert: {}";
    DISPUTED: "The computer sees the dead stones differently. The game resumes, to settle it on the board.", "Der Computer sieht die toten Steine anders. Die Partie geht weiter, um das auf dem Brett zu klären.";
    RESUMED: "The game resumes.", "Die Partie geht weiter.";
    WINS_BY: "{} wins by {} points ({}).", "{} gewinnt mit {} Punkten ({}).";
    DRAW: "The game is a draw.", "Die Partie endet unentschieden.";
    RESIGNED: "{} resigns. {} wins ({}).", "{} gibt auf. {} gewinnt ({}).";
    EARNED: "You earn {} points.", "Du erhältst {} Punkte.";
    SAVED_AS: "Saved as {}", "Gespeichert als {}";
    GAME_OVER: "The game is over.", "Die Partie ist zu Ende.";
    OFFER_REVIEW: "The game is over. A review shows where points were lost.", "Die Partie ist zu Ende. Eine Analyse zeigt, wo Punkte verloren gingen.";
    ASK_REVIEW: "Review the game, to see where points were lost? (yes/no)", "Die Partie analysieren, um zu sehen, wo Punkte verloren gingen? (ja/nein)";

    TITLE_REVIEW: "tengen: review", "tengen: Analyse";
    REVIEWING: "Reviewing the game: {}%", "Analyse der Partie: {} %";
    COURSE: "The lead in points, move by move: up for Black (B), down for White (W).", "Der Vorsprung in Punkten, Zug für Zug: oben Schwarz (B), unten Weiß (W).";
    LEGEND: "The moves that lost most. X is Black, O White, ( ) the move played and A the better one.", "Die teuersten Züge. X ist Schwarz, O Weiß, ( ) der gespielte Zug und A der bessere.";
    NO_MISTAKES: "No move clearly lost points.", "Kein Zug hat deutlich Punkte gekostet.";
    LEADS: "{} leads by about {} points.", "{} führt mit etwa {} Punkten.";
    LOSES: "Move {} ({}, {}) loses about {} points.", "Zug {} ({}, {}) verliert etwa {} Punkte.";
    LEFT_IN_ATARI: "It left the group at {} in atari.", "Er ließ die Gruppe auf {} im Atari stehen.";
    MISSED_CAPTURE: "It missed the capture of the group at {}.", "Er verpasste es, die Gruppe auf {} zu fangen.";
    SELF_ATARI: "It is self-atari: it leaves its own group one liberty.", "Er ist Selbstatari: Der eigenen Gruppe bleibt nur eine Freiheit.";
    FILLED_EYE: "It filled an own eye.", "Er füllte ein eigenes Auge.";
    PASSED_EARLY: "It passed with points still open.", "Es wurde gepasst, obwohl noch Punkte offen waren.";
    BETTER: "Better: {}.", "Besser: {}.";
    BETTER_AND_THEN: "Better: {}, and then perhaps {}.", "Besser: {}, und dann etwa {}.";
    VARIATION: "tengen: the better move, and how the game might go on.", "tengen: der bessere Zug und wie es weitergehen könnte.";



    PRESS_ENTER: "Press Enter to go on.", "Weiter mit Enter.";
}
