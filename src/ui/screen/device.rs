//! Takes the terminal over, and gives it back however the program ends.

use std::io::{self, Stdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use ratatui::crossterm::{cursor, execute, terminal};

pub struct Device {
    pub terminal: Terminal<CrosstermBackend<Stdout>>,
    events: Receiver<io::Result<Event>>,
    signalled: Arc<AtomicBool>,
}

fn restore() {
    _ = execute!(io::stdout(), DisableMouseCapture, terminal::LeaveAlternateScreen, cursor::Show);
    _ = terminal::disable_raw_mode();
}

impl Device {
    pub fn open() -> io::Result<Self> {
        let signalled = Arc::<AtomicBool>::default();
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, signalled.clone())?;
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, signalled.clone())?;
        }
        // The terminal is restored before a panic's message is printed, which would otherwise vanish
        // with the alternate screen.
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |info| {
            restore();
            report_panic(info);
        }));
        let (sender, events) = mpsc::channel();
        let device =
            Self { terminal: Terminal::new(CrosstermBackend::new(io::stdout()))?, events, signalled };
        terminal::enable_raw_mode()?;
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::Clear(terminal::ClearType::All),
            EnableMouseCapture
        )?;
        // Events are read on a thread of their own, because the read never returns once the terminal is
        // closed.
        std::thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
        Ok(device)
    }

    pub fn is_told_to_end(&self) -> bool {
        self.signalled.load(Relaxed)
    }

    pub fn event(&self, wait: Duration) -> io::Result<Option<Event>> {
        match self.events.recv_timeout(wait) {
            Ok(event) => event.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // If ratatui thinks the cursor hidden when it is dropped, it tries to show it, and complains if
        // the terminal has gone.
        _ = self.terminal.show_cursor();
        restore();
    }
}
