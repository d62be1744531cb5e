//! Finds the pairs, and ranks them by how much rare code they share.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use indexmap::IndexMap;

use super::{Pair, Template};
use crate::class::{Class, ProblemNames, Student, StudentProgram};

/// The least share of the shorter program that must be in the other, in percent.
const THRESHOLD: usize = 70;
/// About 30 tokens. Programs shorter than that are alike by nature.
const MIN_SHARED: usize = 8;
/// Code that more authors than this have is an idiom. It also keeps the search linear.
const MAX_HOLDERS: usize = 50;

/// A student, or a team.
struct Author<'a> {
    members: Vec<&'a Student>,
    /// The name of the earlier class that it was in.
    earlier: Option<&'a str>,
}

/// A program, with its author's position.
type Work<'a> = (usize, &'a StudentProgram);

/// How close two programs are.
#[derive(Clone, Copy)]
struct Overlap {
    percent: usize,
    rare: f64,
}

/// Over all problems and attempts, the most rare code first. Each of `earlier` has its name.
pub fn pairs(
    class: &Class,
    earlier: &[(String, Class)],
    problems: &[ProblemNames],
    template: &Template,
) -> Vec<Pair> {
    let before = earlier.iter().flat_map(|(name, class)| authors(class, Some(name)));
    let authors: Vec<Author> = authors(class, None).chain(before).collect();
    let with_code = problems.iter().enumerate().filter(|(_, it)| !it.takes_outputs());
    let mut pairs: Vec<Pair> =
        with_code.flat_map(|(at, it)| of_problem(&authors, at, &it.id, template)).collect();
    pairs.sort_by_key(|pair| Reverse((pair.rare, pair.percent)));
    pairs
}

fn authors<'a>(class: &'a Class, earlier: Option<&'a str>) -> impl Iterator<Item = Author<'a>> {
    let mut teams: IndexMap<Result<&String, usize>, Vec<&Student>> = IndexMap::new();
    for (at, student) in class.students.iter().enumerate() {
        teams.entry(student.identity.team.as_ref().ok_or(at)).or_default().push(student);
    }
    teams.into_values().map(move |members| Author { members, earlier })
}

impl Author<'_> {
    fn name(&self) -> String {
        self.placed(&self.members.iter().map(|it| &*it.name).collect::<Vec<_>>().join(" + "))
    }

    fn placed(&self, name: &str) -> String {
        self.earlier.map_or(name.into(), |class| format!("{class}/{name}"))
    }
}

fn of_problem(authors: &[Author], problem: usize, id: &str, template: &Template) -> Vec<Pair> {
    // Programs that are the same throughout go as one, so that no ring is too large to be seen.
    let mut copies: BTreeMap<Vec<u32>, Vec<Work>> = BTreeMap::new();
    for (at, author) in authors.iter().enumerate() {
        let mut seen = HashSet::new();
        let programs = author.members.iter().flat_map(|it| &it.work[problem]);
        for program in programs.filter(|it| seen.insert(&it.main.shown)) {
            copies.entry(template.fingerprints(program)).or_default().push((at, program));
        }
    }
    copies.retain(|hashes, _| hashes.len() >= MIN_SHARED);
    let (programs, works): (Vec<_>, Vec<_>) = copies.into_iter().unzip();
    let index = Index::of(&programs, &works);
    let mut found: Vec<(Work, Work, Overlap)> = Vec::new();
    for (a, all) in works.iter().enumerate() {
        if all.len() > 1 {
            let overlap = index.with_itself(&programs[a]);
            found.extend(all[1..].iter().map(|&other| (all[0], other, overlap)));
        }
        for (b, overlap) in index.close_to(a, &programs[a]) {
            let mut both = all.iter().flat_map(|&a| works[b].iter().map(move |&b| (a, b)));
            let (a, b) = both.find(|(a, b)| a.0 != b.0).unwrap_or((all[0], all[0]));
            found.push(if a.0 < b.0 { (a, b, overlap) } else { (b, a, overlap) });
        }
    }
    found.retain(|((a, one), (b, other), _)| {
        let (one, other) = (&one.main, &other.main);
        // A map, or Canvas, may give several students one file.
        let is_one_file = one.path == other.path
            || one.upload.file_id.is_some() && one.upload.file_id == other.upload.file_id;
        a != b && authors[*a].earlier.is_none() && !(is_one_file && authors[*b].earlier.is_none())
    });
    found.sort_by(|x, y| y.2.rare.total_cmp(&x.2.rare).then((x.0.0, x.1.0).cmp(&(y.0.0, y.1.0))));
    let mut seen = HashSet::new();
    found.retain(|(a, b, _)| seen.insert((a.0, b.0)));
    let pair = |(a, b, Overlap { percent, rare }): (Work, Work, Overlap)| Pair {
        problem: id.into(),
        students: [a, b].map(|(at, _)| authors[at].name()),
        files: [a, b].map(|(at, program)| authors[at].placed(&program.main.shown)),
        percent,
        rare: rare.round() as usize,
        earlier: authors[b.0].earlier.is_some(),
        programs: [a.1, b.1].map(StudentProgram::clone),
    };
    found.into_iter().map(pair).collect()
}

/// Which programs have each hash that is no idiom, and how many authors wrote those.
struct Index {
    holders: HashMap<u32, (Vec<u32>, usize)>,
    /// How many such hashes each program has.
    sizes: Vec<usize>,
}

impl Index {
    fn of(programs: &[Vec<u32>], works: &[Vec<Work>]) -> Self {
        let mut holders: HashMap<u32, (Vec<u32>, usize)> = HashMap::new();
        for (hashes, at) in programs.iter().zip(0..) {
            hashes.iter().for_each(|&hash| holders.entry(hash).or_default().0.push(at));
        }
        let count = |programs: &mut dyn Iterator<Item = usize>| {
            programs.map(|at| works[at][0].0).collect::<HashSet<_>>().len()
        };
        let most = (count(&mut (0..works.len())) / 2).clamp(10, MAX_HOLDERS);
        holders.retain(|_, (programs, authors)| {
            *authors = count(&mut programs.iter().map(|&at| at as usize));
            *authors <= most
        });
        let size = |hashes: &Vec<u32>| hashes.iter().filter(|it| holders.contains_key(it)).count();
        Self { sizes: programs.iter().map(size).collect(), holders }
    }

    fn holders<'a>(&'a self, hashes: &'a [u32]) -> impl Iterator<Item = &'a (Vec<u32>, usize)> {
        hashes.iter().filter_map(|hash| self.holders.get(hash))
    }

    fn with_itself(&self, hashes: &[u32]) -> Overlap {
        let rare = self.holders(hashes).map(|(_, authors)| 1.0 / *authors as f64).sum();
        Overlap { percent: 100, rare }
    }

    /// The later programs that are close to the one at `a`.
    fn close_to(&self, a: usize, hashes: &[u32]) -> Vec<(usize, Overlap)> {
        let mut shared: BTreeMap<usize, (usize, f64)> = BTreeMap::new();
        for (programs, authors) in self.holders(hashes) {
            for b in programs.iter().map(|&b| b as usize).filter(|&b| b > a) {
                let (count, rare) = shared.entry(b).or_default();
                (*count, *rare) = (*count + 1, *rare + 1.0 / (authors - 1).max(1) as f64);
            }
        }
        let close = shared.into_iter().filter_map(|(b, (count, rare))| {
            let percent = 100 * count / self.sizes[a].min(self.sizes[b]);
            (count >= MIN_SHARED && percent >= THRESHOLD).then_some((b, Overlap { percent, rare }))
        });
        close.collect()
    }
}
