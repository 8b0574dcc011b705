//! The flags of `tengen review`.

use std::path::PathBuf;

use super::user::{self, SceneFlags};
use crate::app::explore::ReviewScene;
use crate::app::review::{Batch, Explore, PageFormat, Request};
use crate::engine::Profile;
use crate::page::share;
use crate::rules::{Color, Rules};
use crate::system::Outcome;
use crate::ui::{self, review::Form};

#[derive(Debug, clap::Args)]
#[command(mut_arg("seed", |seed| seed.help("The same game and seed give the same review [default: 0]")))]
pub struct Review {
    /// Files in SGF, GIB, NGF or UGF, numbers from `tengen games`, or `last` [default: your last game]
    #[arg(value_name = "GAME")]
    game: Vec<PathBuf>,
    /// Also write the game as SGF, with comments, marks and variations added, or as a page if FILE ends in .html. For several SGF files, a folder
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace an output file that holds anything but this game
    #[arg(long, requires = "output")]
    force: bool,
    /// Print JSON instead of the text
    #[arg(long)]
    json: bool,
    /// Step through the game. Automatic for one game on a terminal, without --plain, --json and --output
    #[arg(long, conflicts_with = "json")]
    explore: bool,
    /// The most mistakes to show [default: 3, or 5 to explore and on a page]
    #[arg(long, value_name = "N")]
    mistakes: Option<usize>,
    /// Only this player's mistakes, black or white [default: both, or yours in a stored game]
    #[arg(long, value_parser = user::color)]
    color: Option<Color>,
    /// chinese, japanese, korean, aga, aga-button, stone-scoring, ancient-territory, new-zealand or tromp-taylor [default: the record's, or else chinese]
    #[arg(long, value_name = "NAME", value_parser = Rules::named)]
    rules: Option<Rules>,
    #[command(flatten)]
    pub scene: SceneFlags,
}

impl Review {
    pub fn run(&self) -> Outcome {
        let explore = match self.explore {
            true => Explore::Yes,
            false if !self.json && self.output.is_none() && self.scene.is_full_screen() => Explore::IfSingle,
            false => Explore::No,
        };
        let request = Request {
            games: self.game.clone(),
            stored: None,
            output: self.output.clone(),
            page: self.output.as_deref().is_some_and(PageFormat::is_asked_by).then_some(share::FORMAT),
            force: self.force,
            mistakes: self.mistakes,
            color: self.color,
            rules: self.rules,
            explore,
        };
        run(request, if self.json { Form::Json } else { Form::Text }, &self.scene)
    }
}

/// Prints the reviews, and opens a single one for exploring if the request says so.
pub fn run(request: Request, form: Form, flags: &SceneFlags) -> Outcome {
    let (language, mut store) = (flags.user.language(), flags.user.store());
    let fills_in = flags.is_full_screen() && request.output.is_none();
    let batch = Batch::new(request, &mut store, language);
    ui::print_warnings(&mut store);
    let batch = batch?;
    let engine = flags.start_engine(Profile::HARD)?;
    if batch.sources().len() > 1 {
        return ui::review::print_several(&batch, form, &engine, &mut store);
    }
    if batch.explores() && fills_in {
        let subject = batch.subject(0)?;
        let mut scene = ReviewScene::new(batch.into_source(), subject, engine, store, language)?;
        flags.open_frontend()?.run(&mut scene)?;
        // The full screen leaves nothing behind when it closes, so the report is printed after it.
        return scene.report().map_or(Ok(()), |report| ui::print(&ui::report::text(report)));
    }
    let report = ui::review::print_one(&batch, form, &engine, &mut store)?;
    if batch.explores() {
        flags.open_frontend()?.run(&mut ReviewScene::finished(batch.into_source(), report, engine, store))?;
    }
    Ok(())
}
