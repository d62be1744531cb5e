//! Reads `contest.yaml`, or an ICPC contest folder.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use indexmap::IndexMap;
use jiff::Timestamp;
use serde::Deserialize;
use serde::de::{Deserializer, Error, IgnoredAny, Visitor};
use sprague_base::diagnostic::Document;
use sprague_base::yaml;

use super::keys::{self, KnownKeys};
use super::problems::{self, ContestProblem, WrittenProblem};
use super::{Rules, Style, clics};

const CONTEST_FILES: [&str; 2] = ["contest.yaml", "contest.json"];
const PROBLEM_FILES: [&str; 3] = ["problems.yaml", "problems.json", "problemset.yaml"];

const KEYS: KnownKeys = KnownKeys {
    own: "id name formal_name start_time duration scoreboard_freeze_duration \
    penalty_time scoring scoreboard_type personal_duration problems languages tournament",
    others: "short-name start-time scoreboard-freeze-length scoreboard-freeze-duration \
    penalty-time banner logo location countdown_pause_time scoreboard_thaw_time end_time \
    main_scoreboard_group_id activate_time deactivate_time shortname short_name title subtitle year \
    author license rights_owner source source_url public medals external_id api",
};

/// What a contest's file says.
#[derive(Clone, Debug)]
pub struct Contest {
    pub path: PathBuf,
    /// A CLICS identifier.
    pub id: String,
    pub name: String,
    pub formal_name: Option<String>,
    pub start: Option<Timestamp>,
    pub rules: Rules,
    /// If each team starts its own clock, how long that runs.
    pub personal_duration: Option<Duration>,
    /// Bots are scored by how they do against each other.
    pub is_tournament: bool,
    pub problems: Vec<ContestProblem>,
    /// Keys that were ignored, for whoever wrote them.
    pub warnings: Vec<String>,
}

/// The part of a contest that needs no clock.
#[derive(Clone, Debug)]
pub struct ProblemSet {
    pub name: String,
    pub problems: Vec<ContestProblem>,
    pub warnings: Vec<String>,
    /// Those that it was read from.
    pub files: Vec<PathBuf>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "keys such as `name`, `duration` and `problems`")]
struct ContestYaml {
    #[serde(alias = "short-name")]
    id: Option<String>,
    name: Option<String>,
    formal_name: Option<String>,
    #[serde(alias = "start-time")]
    start_time: Option<ParsedText<Timestamp>>,
    duration: Option<ParsedText<Duration>>,
    #[serde(alias = "scoreboard-freeze-length", alias = "scoreboard-freeze-duration")]
    scoreboard_freeze_duration: Option<ParsedText<Duration>>,
    #[serde(alias = "penalty-time")]
    penalty_time: Option<ParsedText<u32>>,
    personal_duration: Option<ParsedText<Duration>>,
    tournament: bool,
    scoring: Option<Style>,
    scoreboard_type: Option<Style>,
    problems: Option<Vec<WrittenProblem>>,
    /// Names, or in other systems' files, objects that say how to compile.
    languages: Option<serde_json::Value>,
}

impl Contest {
    /// `path` is a contest's file or its folder.
    pub fn read(path: &Path) -> Result<Self> {
        Self::read_with(path, None)
    }

    /// For one person, who has `duration`, or else the time that the file gives each team.
    pub fn read_lasting(path: &Path, duration: Option<Duration>) -> Result<Self> {
        let mut contest = Self::read_with(path, duration)?;
        if let Some(personal) = contest.personal_duration.filter(|_| duration.is_none()) {
            contest.rules.duration = personal;
        }
        Ok(contest)
    }

    fn read_with(path: &Path, duration: Option<Duration>) -> Result<Self> {
        let (document, mut written, mut warnings) = open(path)?;
        let own = written.duration.take().map(|it| it.0);
        let Some(duration) = duration.or(own).filter(|it| !it.is_zero()) else {
            let error = yaml::error_at(&document, &["duration"], "the contest has no duration");
            return Err(error.help("write one in contest.yaml, as in `duration: 2:00:00`").into());
        };
        let scoring = written.scoring.or(written.scoreboard_type);
        if written.tournament && scoring == Some(Style::Icpc) {
            let error =
                yaml::error_at(&document, &["tournament"], "a tournament is scored in points");
            return Err(error.help("remove `scoring`, or write `scoring: ioi`").into());
        }
        let plain = Rules::lasting(duration);
        let rules = Rules {
            scoring: scoring.or(written.tournament.then_some(Style::Ioi)).unwrap_or_default(),
            duration,
            freeze: written.scoreboard_freeze_duration.take().map_or(plain.freeze, |it| it.0),
            penalty_minutes: written.penalty_time.take().map_or(plain.penalty_minutes, |it| it.0),
        };
        if own.is_some_and(|own| rules.freeze > own) {
            let message = "the freeze is longer than the contest";
            let error = yaml::error_at(&document, &["scoreboard_freeze_duration"], message);
            return Err(error.help("write how long before the end the scoreboard freezes").into());
        }
        let personal_duration = written.personal_duration.take().map(|it| it.0);
        if personal_duration.is_some_and(|it| it.is_zero() || own.is_some_and(|own| it > own)) {
            let message = "a team's own time must be more than none, and fit in the contest's";
            let error = yaml::error_at(&document, &["personal_duration"], message);
            let help = "write as `duration` how long the contest is open, as in 72:00:00";
            return Err(error.help(help).into());
        }
        let name = name(&document, &written);
        Ok(Self {
            path: document.path.clone(),
            id: clics::identifier(written.id.as_ref().unwrap_or(&name.to_lowercase())),
            name,
            formal_name: written.formal_name,
            start: written.start_time.map(|it| it.0),
            rules,
            personal_duration,
            is_tournament: written.tournament,
            problems: listed(&document, written.problems, written.languages, &mut warnings)?,
            warnings,
        })
    }

    /// Whether `path` is meant as a contest, and not as one problem.
    pub fn is_at(path: &Path) -> bool {
        let names = || CONTEST_FILES.iter().chain(&PROBLEM_FILES);
        if path.is_dir() {
            return names().any(|name| path.join(name).is_file());
        }
        let lists_problems = || {
            let has_key = |text: &str| {
                let found = || text.lines().filter_map(|line| Some(line.split_once(':')?.0));
                let is_spec = found().any(|key| key == "title" || key == "tests");
                let is_hint = |key| key == "duration" || keys::is_misspelling(key, "problems");
                found().any(|key| {
                    key == "problems" || !is_spec && !key.starts_with([' ', '#']) && is_hint(key)
                })
            };
            path.extension()
                .is_some_and(|it| ["yaml", "yml"].iter().any(|end| it.eq_ignore_ascii_case(end)))
                && Document::read(path).is_ok_and(|document| has_key(&document.text))
        };
        names().any(|name| path.ends_with(name)) || lists_problems()
    }
}

impl ProblemSet {
    pub fn read(path: &Path) -> Result<Self> {
        let (document, written, mut warnings) = open(path)?;
        let name = name(&document, &written);
        let problems = listed(&document, written.problems, written.languages, &mut warnings)?;
        let list = document.path.parent().and_then(|folder| find(folder, &PROBLEM_FILES));
        let files = list.into_iter().chain([document.path]).collect();
        Ok(Self { name, problems, warnings, files })
    }
}

fn find(folder: &Path, names: &[&str]) -> Option<PathBuf> {
    names.iter().map(|name| folder.join(name)).find(|path| path.is_file())
}

fn open(path: &Path) -> Result<(Document, ContestYaml, Vec<String>)> {
    let is_list = PROBLEM_FILES.iter().any(|name| path.ends_with(name));
    let folder = if is_list { path.parent().unwrap_or(path) } else { path };
    sprague_base::private::hide(folder);
    let file =
        if is_list || path.is_dir() { find(folder, &CONTEST_FILES) } else { Some(path.into()) };
    let Some(file) = file else {
        let Some(list) = find(folder, &PROBLEM_FILES) else {
            bail!("{} is not a contest: it has no contest.yaml or problems.yaml", path.display());
        };
        return Ok((Document::read(&list)?, ContestYaml::default(), Vec::new()));
    };
    let document = Document::read(&file)?;
    let written = yaml::parse(&document)?;
    let found: IndexMap<String, IgnoredAny> = yaml::parse(&document)?;
    let mut warnings = Vec::new();
    KEYS.check(&document, &[], found.keys(), &mut warnings)?;
    Ok((document, written, warnings))
}

fn name(document: &Document, written: &ContestYaml) -> String {
    let from_path = || {
        let path = document.path.canonicalize().ok()?;
        let says_nothing = CONTEST_FILES.iter().chain(&PROBLEM_FILES).any(|it| path.ends_with(it));
        let name = if says_nothing { path.parent()?.file_name() } else { path.file_stem() };
        Some(name?.to_string_lossy().into_owned())
    };
    let given = [&written.name, &written.formal_name, &written.id].into_iter().flatten().next();
    given.cloned().or_else(from_path).unwrap_or_else(|| "Contest".into())
}

/// `languages` are those of every problem that lists none of its own.
fn listed(
    document: &Document,
    inline: Option<Vec<WrittenProblem>>,
    languages: Option<serde_json::Value>,
    warnings: &mut Vec<String>,
) -> Result<Vec<ContestProblem>> {
    let mut problems = entries(document, inline, warnings)?;
    let Some(languages) = languages else { return Ok(problems) };
    if languages[0].is_object() {
        warnings.push(format!("{}: the key `languages` is ignored", document.path.display()));
        return Ok(problems);
    }
    let names = Vec::<String>::deserialize(languages).ok().filter(|names| !names.is_empty());
    let Some(names) = names else {
        let error = yaml::error_at(document, &["languages"], "this is no list of languages");
        return Err(error.help("write it as in `languages: [c, python]`").into());
    };
    for problem in problems.iter_mut().filter(|problem| problem.languages.is_empty()) {
        problem.languages.clone_from(&names);
    }
    Ok(problems)
}

fn entries(
    document: &Document,
    inline: Option<Vec<WrittenProblem>>,
    warnings: &mut Vec<String>,
) -> Result<Vec<ContestProblem>> {
    let beside = || find(document.path.parent()?, &PROBLEM_FILES);
    let Some(path) = beside().filter(|_| inline.is_none()) else {
        return problems::resolve(document, &["problems"], inline.unwrap_or_default(), warnings);
    };
    let list = Document::read(&path)?;
    if path.ends_with("problemset.yaml") {
        let entries = yaml::parse::<ContestYaml>(&list)?.problems.unwrap_or_default();
        return problems::resolve(&list, &["problems"], entries, warnings);
    }
    problems::resolve(&list, &[], yaml::parse(&list)?, warnings)
}

/// A value read from a scalar's text, so that an error in it points at its line.
struct ParsedText<T>(T);

trait FromText: Sized {
    fn from_text(text: &str) -> Result<Self, String>;
}

impl FromText for Duration {
    fn from_text(text: &str) -> Result<Self, String> {
        clics::parse_length(text)
    }
}

impl FromText for u32 {
    fn from_text(text: &str) -> Result<Self, String> {
        clics::parse_penalty(text)
    }
}

impl FromText for Timestamp {
    fn from_text(text: &str) -> Result<Self, String> {
        parse_time(text)
    }
}

pub fn parse_time(text: &str) -> Result<Timestamp, String> {
    text.parse().map_err(|_| {
        format!("`{text}` is not a time with a zone: write it as in 2030-03-14T18:00:00+01:00")
    })
}

impl<'de, T: FromText> Deserialize<'de> for ParsedText<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct TextVisitor<T>(std::marker::PhantomData<T>);

        impl<T: FromText> Visitor<'_> for TextVisitor<T> {
            type Value = ParsedText<T>;

            fn expecting(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.write_str("a time")
            }

            fn visit_str<E: Error>(self, text: &str) -> Result<ParsedText<T>, E> {
                T::from_text(text).map(ParsedText).map_err(E::custom)
            }
        }

        deserializer.deserialize_str(TextVisitor(std::marker::PhantomData))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(files: &[(&str, &str)]) -> Result<Contest> {
        let folder = tempfile::tempdir()?;
        for (name, text) in files {
            std::fs::write(folder.path().join(name), text)?;
        }
        Contest::read(folder.path())
    }

    #[test]
    fn three_keys_are_enough() {
        let text = "\u{feff}name: Club Night!\r\nduration: 5:00:00\r\nproblems: [nim, 1001]\r\n";
        let contest = read(&[("contest.yaml", text)]).unwrap();
        assert_eq!(contest.id, "club-night");
        assert_eq!(contest.rules, Rules::lasting(Duration::from_hours(5)));
        let problems: Vec<_> = contest.problems.iter().map(|it| (&*it.label, &*it.id)).collect();
        assert_eq!(problems, [("A", "nim"), ("B", "1001")]);
    }

    #[test]
    fn with_no_name_it_takes_its_files_or_else_its_folders() {
        let root = tempfile::tempdir().unwrap();
        std::fs::create_dir(root.path().join("club")).unwrap();
        for (file, name) in [("club/week1.yaml", "week1"), ("club/contest.yaml", "club")] {
            let path = root.path().join(file);
            std::fs::write(&path, "problems: [nim]").unwrap();
            assert_eq!(ProblemSet::read(&path).unwrap().name, name);
        }
    }

    #[test]
    fn one_person_has_a_teams_own_time() {
        let folder = tempfile::tempdir().unwrap();
        let text = "duration: 72h\npersonal_duration: 3:00:00\nproblems: [nim]";
        std::fs::write(folder.path().join("contest.yaml"), text).unwrap();
        let hours = |contest: Result<Contest>| contest.unwrap().rules.duration.as_secs() / 3600;
        let lasting = |duration| hours(Contest::read_lasting(folder.path(), duration));
        assert_eq!([lasting(None), lasting(Some(Duration::from_hours(1)))], [3, 1]);
        assert_eq!(hours(Contest::read(folder.path())), 72);
    }

    #[test]
    fn reads_an_icpc_folder() {
        let contest = "id: Finals\nstart_time: 2014-06-25T10:00:00+01\nduration: 90m\npenalty_time: 0:10:00\n\
            scoreboard-freeze-length: 0:30:00\nscoreboard_type: score\nlogo: [{href: x}]\nmascot: owl";
        let problems = "- {id: b, label: Y, ordinal: 2, time_limit: 1.5, uuid: x}\n\
            - {id: a, label: X, ordinal: 1, rgb: 00f, name: {en: Ants}}";
        let files = [("contest.yaml", contest), ("problems.yaml", problems), ("a.zip", "")];
        let Contest { start, rules, problems, warnings, .. } = read(&files).unwrap();
        assert_eq!(start, "2014-06-25T09:00:00Z".parse().ok());
        assert_eq!((rules.scoring, rules.penalty_minutes), (Style::Ioi, 10));
        assert_eq!(rules.freezes_at(), Some(Duration::from_hours(1)));
        assert_eq!(problems[0].reference, Path::new("a.zip"));
        assert_eq!(problems[0].rgb.as_deref(), Some("#00f"));
        assert_eq!(problems[1].time_limit, Some(Duration::from_millis(1500)));
        assert!(matches!(&warnings[..], [only] if only.contains("mascot")));
    }

    #[test]
    fn a_mistake_names_its_line_and_its_fix() {
        for (line, fix) in [
            ("penalty_tme: 5", "did you mean `penalty_time`"),
            ("freeze: 1h", "did you mean `scoreboard_freeze_duration`"),
            ("scoreboard_freeze_duration: 3h", "longer than the contest"),
            ("scoreboard_freeze_duration: 1:30", "h:mm:ss"),
            ("start_time: 2030-01-01 10:00", "with a zone"),
            ("personal_duration: 3h", "fit in the contest's"),
            ("problems: [{id: nim, languages: []}]", "leave the key out"),
            ("scoring: golf", "ioi"),
            ("tournament: true\nscoring: icpc", "scored in points"),
            ("problems: [nim, nim]", "two problems are called `nim`"),
            ("problems: []", "list them"),
        ] {
            let text = format!("name: x\nduration: 2h\n{line}\n");
            let error = read(&[("contest.yaml", &text)]).unwrap_err().to_string();
            assert!(error.contains("contest.yaml:3") && error.contains(fix), "{error}");
        }
    }
}
