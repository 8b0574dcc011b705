//! The flags of `tengen problems`.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::user::SceneFlags;
use crate::app::problems::{self, NothingToSolve, Selection, Session};
use crate::app::review;
use crate::app::scene::Scene;
use crate::engine::Profile;
use crate::study::problems::{GRADES, Topic};
use crate::system::Outcome;
use crate::ui::{self, ProgressLine, tables, texts};

#[derive(Debug, clap::Args)]
pub struct Problems {
    /// Only this grade, from 1 (capture a stone) to 5 (life and death)
    #[arg(long, value_name = "1-5", value_parser = clap::value_parser!(u8).range(1..=i64::from(GRADES)))]
    grade: Option<u8>,
    /// Only this topic
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = topics())]
    topic: Option<Topic>,
    /// Only the mistakes from your own games. Reviews the last three first, if you have not
    #[arg(long, conflicts_with_all = ["grade", "topic"])]
    mine: bool,
    /// Show what there is and how far you are, and leave
    #[arg(long, conflicts_with_all = ["grade", "topic", "mine"])]
    list: bool,
    #[command(flatten)]
    pub scene: SceneFlags,
}

fn topics() -> impl TypedValueParser<Value = Topic> {
    PossibleValuesParser::new(Topic::ALL.map(Topic::name))
        .map(|name| Topic::named(&name.to_lowercase()).expect("clap has checked it"))
}

impl Problems {
    pub fn run(&self) -> Outcome {
        let (language, mut store) = (self.scene.user.language(), self.scene.user.store());
        if self.list {
            let groups = problems::overview(&mut store, language);
            ui::print_warnings(&mut store);
            return ui::print(&tables::problems(&groups, language));
        }
        let engine = self.scene.start_engine(Profile::HARD)?;
        let mut selection = Selection::Matching { grade: self.grade, topic: self.topic };
        if self.mine {
            let mut line = ProgressLine::new(language);
            review::catch_up(&mut store, &engine, language, |progress| line.show(progress))?;
            selection = Selection::Own;
        }
        let plan = match selection.plan(&mut store) {
            Ok(plan) => plan,
            Err(nothing) => {
                ui::print_warnings(&mut store);
                let reason =
                    [nothing.explain(language), texts::instead_of_problems(nothing, language)].join(" ");
                return if nothing.is_error() { Err(reason.into()) } else { ui::print(&reason) };
            }
        };
        let mut session = Session::new(plan, engine, store, language);
        self.scene.open_frontend()?.run(&mut session)?;
        let further =
            session.is_over().then(|| texts::instead_of_problems(NothingToSolve::NoneDue, language));
        ui::print(&session.summary().into_iter().chain(further).collect::<Vec<_>>().join("\n"))
    }
}
