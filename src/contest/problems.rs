//! A contest's list of problems, in `contest.yaml` or in `problems.yaml`.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use indexmap::IndexMap;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Serialize};
use sprague_base::diagnostic::{Diagnostic, Document};
use sprague_base::verdict::Score;
use sprague_base::yaml;
use sprague_problem::{LanguageList, Problem};

use super::keys::KnownKeys;

const MAX_PROBLEMS: usize = 500;
const MAX_POINTS: f64 = 1e9;

const KEYS: KnownKeys = KnownKeys {
    own: "id path label name color rgb ordinal time_limit points languages",
    others: "uuid test_data_count max_score package statement attachments externalid",
};

/// A contest's entry for a problem, which `load` reads.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ContestProblem {
    /// The short name, as in `nim`. Unique within the contest.
    pub id: String,
    /// As in `A`. Unique within the contest.
    pub label: String,
    /// A path from `folder`, a name under its `problems/`, or a bundled name.
    pub reference: PathBuf,
    pub folder: PathBuf,
    /// Replaces the problem's title.
    pub name: Option<String>,
    pub color: Option<String>,
    /// `#` and three or six hexadecimal digits.
    pub rgb: Option<String>,
    /// Replaces the problem's time limit.
    pub time_limit: Option<Duration>,
    /// What a full score on it is worth, in place of the problem's own maximum.
    #[serde(default)]
    pub points: Option<Score>,
    /// The only ones that it takes. Empty allows all.
    #[serde(default)]
    pub languages: Vec<String>,
    /// The file that lists it, and the keys that lead to it there.
    #[serde(skip)]
    pub listed_at: Option<(Arc<Document>, Vec<String>)>,
}

impl ContestProblem {
    /// Problem number `position` of a contest, from 0.
    pub fn new(position: usize, folder: &Path, reference: &Path) -> Self {
        Self {
            id: short_name(&folder.join(reference)),
            label: letters(position),
            reference: reference.into(),
            folder: folder.into(),
            name: None,
            color: None,
            rgb: None,
            time_limit: None,
            points: None,
            languages: Vec::new(),
            listed_at: None,
        }
    }

    pub fn load(&self) -> Result<Problem> {
        let problem = sprague_problem::format::load_from(&self.folder, &self.reference);
        let problem = self.as_listed(problem.map_err(|it| self.located(it))?);
        if self.points.is_some() && problem.scoring.points().is_none() {
            return Err(self.located(anyhow!(
                "{} has no full score to scale to `points`: remove them, or give the problem a \
                 maximum score",
                self.id
            )));
        }
        Ok(problem)
    }

    /// For a stored contest that has no copy of it. It was taken then, so nothing is refused now.
    pub fn load_taken(&self) -> Result<Problem> {
        Ok(self.as_listed(sprague_problem::format::load_taken(&self.folder, &self.reference)?))
    }

    /// `problem`, with what this entry changes in it.
    pub(crate) fn as_listed(&self, mut problem: Problem) -> Problem {
        problem.name.clone_from(&self.id);
        problem.title = self.name.clone().unwrap_or(problem.title);
        if let Some(time) = self.time_limit {
            problem.limits.set_time(time);
        }
        if let Some(points) = self.points {
            problem.scoring.set_points(points);
        }
        if !self.languages.is_empty() {
            let names = self.languages.clone();
            problem.languages.push(match &self.listed_at {
                Some((document, at)) => {
                    LanguageList::at(document, &Vec::from_iter(at.iter().map(|it| &**it)), names)
                }
                None => LanguageList { names, written_at: None },
            });
        }
        problem
    }

    /// An error that has no line of its own gets the one that lists the problem.
    pub fn located(&self, error: anyhow::Error) -> anyhow::Error {
        match &self.listed_at {
            Some((document, at)) if Diagnostic::within(&error).is_none() => {
                let at: Vec<&str> = at.iter().map(String::as_str).collect();
                yaml::error_at(document, &at, format!("{error:#}")).into()
            }
            _ => error,
        }
    }

    /// As [`Self::new`], looking also where ICPC contest folders keep zips. A bare name that is
    /// not in `folder` means what it would on the command line.
    pub fn near(position: usize, folder: &Path, name: &str) -> Self {
        let places = [
            format!("problems/{name}/{name}.zip"),
            name.to_owned(),
            format!("problems/{name}"),
            format!("{name}.zip"),
            format!("problems/{name}.zip"),
        ];
        match places.iter().find(|place| folder.join(place).exists()) {
            Some(zip) if zip.ends_with(".zip") => Self::new(position, folder, zip.as_ref()),
            None if !name.contains(['/', '.']) => Self::new(position, Path::new(""), name.as_ref()),
            _ => Self::new(position, folder, name.as_ref()),
        }
    }
}

/// `A` to `Z`, then `AA`.
fn letters(position: usize) -> String {
    let last = char::from(b'A' + (position % 26) as u8);
    if position < 26 { last.into() } else { format!("{}{last}", letters(position / 26 - 1)) }
}

fn short_name(reference: &Path) -> String {
    let mut path = reference.to_owned();
    if ["spec.yaml", "problem.yaml", "problem.xml"].iter().any(|file| path.ends_with(file)) {
        path.pop();
    }
    if path.file_name().is_none() {
        path = Path::new(".").join(path).canonicalize().unwrap_or_default();
    }
    let is_file =
        ["yaml", "yml", "zip", "kpp"].iter().any(|it| path.extension() == Some(it.as_ref()));
    let name = if is_file { path.file_stem() } else { path.file_name() };
    name.unwrap_or_default().to_string_lossy().into_owned()
}

/// A problem as it is written: a name, a path, or an object.
#[derive(Default, Deserialize)]
#[serde(remote = "Self")]
pub struct WrittenProblem {
    #[serde(alias = "short-name")]
    id: Option<String>,
    path: Option<String>,
    #[serde(alias = "letter")]
    label: Option<String>,
    /// Some tools write one name per language here, and then the problem's own title serves.
    name: Option<serde_json::Value>,
    color: Option<String>,
    rgb: Option<String>,
    ordinal: Option<i64>,
    time_limit: Option<f64>,
    points: Option<f64>,
    /// CLICS's name for `points`.
    max_score: Option<f64>,
    languages: Option<Vec<String>>,
    #[serde(flatten)]
    others: IndexMap<String, IgnoredAny>,
}

impl<'de> Deserialize<'de> for WrittenProblem {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NameOrObject;

        impl<'de> Visitor<'de> for NameOrObject {
            type Value = WrittenProblem;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("a problem's name or path, or an object with an `id`")
            }

            fn visit_str<E: de::Error>(self, path: &str) -> Result<WrittenProblem, E> {
                Ok(WrittenProblem { path: Some(path.into()), ..WrittenProblem::default() })
            }

            fn visit_u64<E: de::Error>(self, number: u64) -> Result<WrittenProblem, E> {
                self.visit_str(&number.to_string())
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<WrittenProblem, A::Error> {
                WrittenProblem::deserialize(MapAccessDeserializer::new(map))
            }
        }

        deserializer.deserialize_any(NameOrObject)
    }
}

/// `entries` is the list at `at` in `document`.
pub fn resolve(
    document: &Document,
    at: &[&str],
    entries: Vec<WrittenProblem>,
    warnings: &mut Vec<String>,
) -> Result<Vec<ContestProblem>> {
    if !(1..=MAX_PROBLEMS).contains(&entries.len()) {
        let error =
            yaml::error_at(document, at, format!("a contest has 1 to {MAX_PROBLEMS} problems"));
        return Err(error.help("list them, as in `problems: [nim, sprouts]`").into());
    }
    let folder = document.path.parent().unwrap_or(Path::new(""));
    let mut entries: Vec<(usize, WrittenProblem)> = entries.into_iter().enumerate().collect();
    entries.sort_by_key(|(_, entry)| entry.ordinal.unwrap_or(i64::MAX));
    let mut problems: Vec<ContestProblem> = Vec::new();
    let shared = Arc::new(document.clone());
    for (written_at, entry) in entries {
        let written_at = written_at.to_string();
        let at = [at, &[written_at.as_str()]].concat();
        KEYS.check(document, &at, entry.others.keys(), warnings)?;
        let error = |message: String, help: &str| yaml::error_at(document, &at, message).help(help);
        let Some(path) = entry.path.as_ref().or(entry.id.as_ref()).filter(|it| !it.is_empty())
        else {
            return Err(error("this problem has no name".into(), "add `id` or `path`").into());
        };
        let time_limit =
            entry.time_limit.map(|it| sprague_base::units::parse_duration(&format!("{it}s")));
        let points = entry.points.or(entry.max_score);
        if points.is_some_and(|points| !(0.0..=MAX_POINTS).contains(&points)) {
            let message = format!("a problem is worth from 0 to {MAX_POINTS} points");
            return Err(error(message, "write it as in `points: 3`").into());
        } else if entry.max_score.is_some_and(|max_score| Some(max_score) != points) {
            let message = "`points` and `max_score` differ".into();
            return Err(error(message, "they mean the same: keep one").into());
        }
        if entry.languages.as_ref().is_some_and(Vec::is_empty) {
            let help = "list some, as in `languages: [c, python]`, or leave the key out";
            return Err(error("this problem allows no language".into(), help).into());
        }
        let plain = ContestProblem::near(problems.len(), folder, path);
        let problem = ContestProblem {
            id: entry.id.unwrap_or(plain.id),
            label: entry.label.unwrap_or(plain.label),
            reference: plain.reference,
            folder: plain.folder,
            name: entry.name.as_ref().and_then(|name| name.as_str()).map(Into::into),
            color: entry.color,
            points: points.map(Score::new),
            languages: entry.languages.unwrap_or_default(),
            listed_at: Some((shared.clone(), at.iter().map(|&key| key.into()).collect())),
            rgb: entry.rgb.as_deref().and_then(rgb),
            time_limit: time_limit
                .transpose()
                .map_err(|why| error(why, "`time_limit` is in seconds"))?,
        };
        if problems.iter().any(|other| other.id.eq_ignore_ascii_case(&problem.id)) {
            let message = format!("two problems are called `{}`", problem.id);
            return Err(error(message, "remove one, or write it as `{id: other, path: …}`").into());
        }
        if problems.iter().any(|other| other.label.eq_ignore_ascii_case(&problem.label)) {
            let message = format!("two problems have the label `{}`", problem.label);
            return Err(error(message, "give each its own `label`").into());
        }
        problems.push(problem);
    }
    Ok(problems)
}

fn rgb(text: &str) -> Option<String> {
    let digits = text.trim_start_matches('#');
    (matches!(digits.len(), 3 | 6) && digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
        .then(|| format!("#{digits}"))
}
