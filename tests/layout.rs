//! Checks that imports point one way: between the folders of `src/`, and between the files of each folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

/// Each folder may import only from those before it. docs/architecture.md gives their jobs.
const FOLDERS: [&str; 18] = [
    "system", "rules", "tactics", "records", "nn", "net", "eval", "search", "engine", "study", "app", "ui",
    "page", "web", "protocol", "arena", "lab", "cli",
];

/// The path of a module or an item from the crate's root, such as `["app", "store", "Slot"]`.
type Name = Vec<String>;

/// The code of each file without its comments, by the name of its module.
type Sources = BTreeMap<Name, String>;

fn read_sources(folder: &Path, module: &[String], sources: &mut Sources) {
    let comment = Regex::new(r"(?m)(^|\s)//.*").unwrap();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let stem = path.file_stem().unwrap().to_string_lossy().into_owned();
        let name = if stem == "mod" { module.to_vec() } else { [module, &[stem]].concat() };
        if path.is_dir() {
            read_sources(&path, &name, sources);
        } else if path.extension() == Some("rs".as_ref()) && !module.is_empty() {
            sources.insert(name, comment.replace_all(&fs::read_to_string(path).unwrap(), "").into());
        }
    }
}

fn sources() -> Sources {
    let mut sources = Sources::new();
    read_sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut sources);
    sources
}

static TOKEN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\bas \w+|\w+|[{},]").unwrap());

/// Matches the tree of a `use` line, or else a path that is written out from `crate` or `super`.
static IMPORT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^ *(?:pub\S* )?use ([^;]+);|\b((?:crate|super)(?:::\w+)+)").unwrap());

/// Expands a tree such as `super::{a, b::{C, D}}`, which stands in `module`, to the names of its leaves.
fn expand(tree: &str, module: &[String]) -> Vec<Name> {
    let (mut names, mut name, mut prefixes) = (Vec::new(), module.to_vec(), Vec::new());
    let mut is_leaf = false;
    for token in TOKEN.find_iter(tree).map(|token| token.as_str()).chain([","]) {
        match token {
            "{" => prefixes.push(name.clone()),
            "," | "}" => {
                names.extend(is_leaf.then(|| name.clone()));
                prefixes.pop_if(|_| token == "}");
                name = prefixes.last().cloned().unwrap_or_default();
            }
            "crate" => name.clear(),
            "super" => _ = name.pop(),
            _ if token == "self" || token.starts_with("as ") => {}
            word => name.push(word.into()),
        }
        is_leaf = !matches!(token, "{" | "," | "}");
    }
    names
}

fn imports(module: &[String], code: &str) -> Vec<Name> {
    let trees = IMPORT.captures_iter(code).filter_map(|found| found.get(1).or(found.get(2)));
    trees.flat_map(|tree| expand(tree.as_str(), module)).collect()
}

/// Each file with its code, leaving out the tests, which may use whatever they need to set up a case.
fn without_tests(sources: &Sources) -> impl Iterator<Item = (&Name, &str)> {
    let tests = Regex::new(r"(?m)^#\[cfg\(.*\btest\b.*\n(pub\S* )?mod \w+ \{").unwrap();
    let files = sources.iter().filter(|(module, _)| !module.iter().any(|part| part.ends_with("tests")));
    files.map(move |(module, code)| (module, tests.split(code).next().unwrap()))
}

/// The imports that reach into a later folder.
fn imports_from_below(sources: &Sources) -> BTreeSet<String> {
    let rank =
        |name: &[String]| FOLDERS.iter().position(|folder| name.first().is_some_and(|first| first == folder));
    let mut faults = BTreeSet::new();
    for (module, code) in without_tests(sources) {
        assert!(rank(module).is_some(), "src/{} has no place in the order of the folders", module[0]);
        for name in imports(module, code).iter().filter(|name| rank(name) > rank(module)) {
            faults.insert(format!("{} imports {}", module.join("::"), name.join("::")));
        }
    }
    faults
}

/// Follows a name that a `mod.rs` only passes on to the file that defines it.
fn origin(mut name: Name, sources: &Sources) -> Name {
    for depth in 1..name.len() {
        let (Some(code), false) = (sources.get(&name[..depth]), sources.contains_key(&name[..=depth])) else {
            continue;
        };
        let is_source = |import: &Name| import.len() > depth + 1 && import.last() == Some(&name[depth]);
        if let Some(import) = imports(&name[..depth], code).into_iter().find(is_source) {
            name = origin(import, sources);
        }
        break;
    }
    name
}

/// The imports between files or subfolders of one folder that are part of a circle. What a `mod.rs`
/// itself defines belongs to its whole folder, and so closes no circle.
fn circles(sources: &Sources) -> BTreeSet<String> {
    let mut edges = BTreeSet::new();
    for (module, code) in without_tests(sources) {
        for name in imports(module, code).into_iter().map(|name| origin(name, sources)) {
            let shared = module.iter().zip(&name).take_while(|(own, other)| own == other).count();
            if let (Some(from), Some(to)) = (module.get(..=shared), name.get(..=shared)) {
                edges.insert((from.join("::"), to.join("::")));
            }
        }
    }
    // An import is part of no circle if nothing imports its file, or if what it names imports nothing.
    // Dropping such imports until none is left leaves the circles.
    loop {
        let before = edges.clone();
        edges.retain(|(from, to)| {
            before.iter().any(|edge| edge.1 == *from) && before.iter().any(|edge| edge.0 == *to)
        });
        if edges == before {
            return edges.iter().map(|(from, to)| format!("{from} imports {to}")).collect();
        }
    }
}

#[test]
fn no_folder_imports_from_one_below_it() {
    let faults = imports_from_below(&sources());
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn no_files_of_a_folder_import_each_other_in_a_circle() {
    let faults = circles(&sources());
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn app_knows_no_terminal() {
    let terminal = Regex::new(r"\b(stdin|stdout|stderr|e?print(ln)?!|ratatui|clap|IsTerminal)").unwrap();
    for (module, code) in sources().iter().filter(|(module, _)| module[0] == "app") {
        assert_eq!(terminal.find(code).map(|found| found.as_str()), None, "{}", module.join("::"));
    }
}

#[test]
fn both_checks_find_a_fault_however_the_import_is_written() {
    let sources: Sources = [
        ("rules", "pub use self::game::Game;"),
        ("rules/board", "use super::{Game, Point};"),
        ("rules/game", "use crate::{rules::board::Board, search::{Job as Work}};"),
        ("rules/count", "use super::Game;\nfn count() { crate::cli::run() }"),
    ]
    .map(|(file, code)| (file.split('/').map(String::from).collect(), code.into()))
    .into();
    assert_eq!(
        Vec::from_iter(imports_from_below(&sources)),
        ["rules::count imports cli::run", "rules::game imports search::Job"]
    );
    assert_eq!(
        Vec::from_iter(circles(&sources)),
        ["rules::board imports rules::game", "rules::game imports rules::board"]
    );
}
