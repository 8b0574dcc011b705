use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::{Buffer, Cell};
use ratatui::crossterm::event::MouseEvent;

use super::*;
use crate::app::learn::Course;
use crate::app::store::Store;
use crate::app::view::Timeline;
use crate::rules::{Game, Komi, Size};

fn render(view: &View, state: &mut State, width: u16, height: u16) -> Buffer {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| state.targets = layout::draw(frame, view, state)).unwrap();
    terminal.backend().buffer().clone()
}

fn empty_view(lines: usize) -> View {
    let view = View::new("title".into(), Game::new(Size::new(lines).unwrap(), Komi::STANDARD));
    View { takes_points: true, actions: vec![Action::Pass, Action::Quit], ..view }
}

fn click(position: Position) -> Event {
    let kind = MouseEventKind::Down(MouseButton::Left);
    Event::Mouse(MouseEvent { kind, column: position.x, row: position.y, modifiers: KeyModifiers::NONE })
}

#[test]
fn every_size_fits_80_by_24_and_every_point_can_be_clicked() {
    let sizes = (2..=19).flat_map(|lines| [Size::new(lines), Size::of(lines, 21 - lines)]).flatten();
    for view in sizes.map(|size| View { game: Game::new(size, Komi::STANDARD), ..empty_view(9) }) {
        let mut state = State::new(Language::En, true);
        render(&view, &mut state, 80, 24);
        let placement = state.targets.board.unwrap();
        for point in view.game.size().points() {
            assert_eq!(state.react(click(placement.position(point)), &view), Some(Action::Point(point)));
        }
    }
}

#[test]
fn a_click_in_a_square_is_no_point() {
    let (view, mut state) = (empty_view(7), State::new(Language::En, true));
    render(&view, &mut state, 80, 24);
    let corner = state.targets.board.unwrap().position(view.game.size().point(0, 0).unwrap());
    assert_eq!(state.react(click(Position::new(corner.x + 2, corner.y + 1)), &view), Some(Action::Square));
}

#[test]
fn a_window_of_any_size_shows_the_board_or_asks_for_room() {
    let (view, mut state) = (empty_view(9), State::new(Language::En, true));
    for (width, height) in (0..70).flat_map(|width| (0..26).map(move |height| (width, height))) {
        render(&view, &mut state, width, height);
        assert_eq!(state.targets.board.is_some(), width >= 49 && height >= 14, "{width}x{height}");
    }
}

#[test]
fn arrows_and_typing_choose_points() {
    let (view, mut state) = (empty_view(9), State::new(Language::En, true));
    let mut press = |keys: &[KeyCode]| {
        keys.iter().filter_map(|&key| state.react(Event::Key(key.into()), &view)).collect::<Vec<_>>()
    };
    let point = |name| Action::Point(Size::NINE.parse_point(name).unwrap());
    assert_eq!(press(&[KeyCode::Up, KeyCode::Left, KeyCode::Enter]), [point("D6")]);
    assert_eq!(
        press(&[
            KeyCode::Char('h'),
            KeyCode::Char('3'),
            KeyCode::Backspace,
            KeyCode::Char('2'),
            KeyCode::Enter
        ]),
        [point("H2")]
    );
    assert_eq!(press(&[KeyCode::Char('p'), KeyCode::Enter, KeyCode::Esc]), [Action::Pass, Action::Quit]);
}

#[test]
fn every_lesson_fits_with_its_explanations_and_its_legend_and_without_colours() {
    for language in [Language::En, Language::De] {
        let folder = tempfile::tempdir().unwrap();
        let mut course = Course::new(Store::new(Some(folder.path().into()), language), language, None);
        while course.view().actions.contains(&Action::Skip) {
            for action in [Action::Number(0), Action::Pass] {
                course.handle(action);
                let mut state = State::new(language, false);
                state.news = course.take_news();
                while course.view().waiting == Waiting::Moment {
                    course.handle(Action::Next);
                    state.news = course.take_news();
                }
                let view = course.view();
                let buffer = render(&view, &mut state, 80, 24);
                let left = state.targets.board.unwrap().area.right();
                let cells = (1..22).flat_map(|y| (left..80).map(move |x| (x, y)));
                let panel: String = cells.map(|at| buffer[at].symbol()).collect();
                let legend = view.legend(language).into_iter().map(|(_, meaning)| meaning);
                let sides = view.sides.iter().map(|(_, line)| line.clone());
                for text in legend.chain(sides).chain([view.prompt.clone()]).chain(state.news) {
                    assert!(panel.replace(' ', "").contains(&text.replace(' ', "")), "{text}");
                }
                let is_plain = |cell: &Cell| cell.fg == Default::default() && cell.bg == Default::default();
                assert!(buffer.content.iter().all(is_plain));
            }
            course.handle(Action::Skip);
            if course.view().title.starts_with(&language.text("title-rules-done")) {
                course.handle(Action::No);
            }
        }
        assert!(course.is_completed());
    }
}

#[test]
fn a_window_that_is_too_small_takes_no_action_but_leaving() {
    let (view, mut state) = (empty_view(9), State::new(Language::En, true));
    render(&view, &mut state, 80, 24);
    let centre = state.targets.board.unwrap().position(Size::NINE.parse_point("E5").unwrap());
    render(&view, &mut state, 40, 12);
    let typed =
        "e5\npass\n\n\n \nquit\n".chars().map(|c| if c == '\n' { KeyCode::Enter } else { KeyCode::Char(c) });
    let keys =
        [KeyCode::Up, KeyCode::Enter].into_iter().chain(typed).chain([KeyCode::Char('e'), KeyCode::Esc]);
    let events = keys.map(|key| Event::Key(key.into())).chain([click(centre)]);
    assert_eq!(events.filter_map(|event| state.react(event, &view)).collect::<Vec<_>>(), [Action::Quit; 2]);
    assert_eq!(state.cursor, None);
}

#[test]
fn a_timeline_is_stepped_through_by_keys_and_by_clicks_on_its_chart() {
    let timeline =
        Timeline { moves: 299, leads: vec![3.0; 200], mistakes: vec![151, 17], ..Timeline::default() };
    let view = View { timeline: Some(timeline), actions: vec![Action::Back], ..empty_view(19) };
    let mut state = State::new(Language::De, true);
    let buffer = render(&view, &mut state, 80, 24);
    let keys = [KeyCode::Left, KeyCode::Right, KeyCode::Down, KeyCode::End];
    assert_eq!(
        keys.map(|key| state.react(Event::Key(key.into()), &view).unwrap()),
        [Action::Back, Action::Next, Action::NextMistake, Action::Last]
    );
    let first = (46..80).find(|&x| buffer[(x, 21)].symbol() == "1").unwrap();
    assert_eq!(state.react(click(Position::new(first, 19)), &view), Some(Action::Number(151)));
}
