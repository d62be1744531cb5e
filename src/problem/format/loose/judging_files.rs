//! Finds what another judge would use beside loose tests: its settings, or a checker, an interactor
//! or a grader. They are known by what they say and do, not by whose they are.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::pairs::words;
use crate::format::{extension, foreign};
use crate::{Checker, Comparison, Data, Input, Mode, Problem, Test};

/// Deeper files belong to some project that happens to lie there.
const DEPTH: usize = 3;
const HEAD: u64 = 64 << 10;

const SETTINGS_EXTENSIONS: &str = "yaml yml json toml ini conf cfg xml properties";
const SETTINGS_NAMES: &str =
    "conf config data info init limits meta metadata problem settings subtasks task timelimit";
/// Prose, data, and what compilers and editors leave.
const NO_PROGRAM: &str = "md txt pdf tex html log csv png jpg o d class pyc in out ans bak";

/// Only a judge's programs have these names.
const ROLES: &str = "checker chk correttore grader interactor scorer spj tpj";
/// A solution may have one of these too.
const LIKELY_ROLES: &str =
    "check cmp comparator compare interact interactive judge manager stub verifier";

/// Why the tests cannot be judged alone, if they cannot. `paths` are all the files under `folder`.
pub fn refusal(folder: &Path, paths: &[PathBuf], tests: &[Test]) -> Option<String> {
    let inputs = tests.iter().filter_map(|test| match &test.input {
        Input::Given(data) => data.path(),
        _ => None,
    });
    let stems: HashSet<PathBuf> = inputs.clone().map(|path| path.with_extension("")).collect();
    let own: HashSet<&Path> =
        inputs.chain(tests.iter().filter_map(|test| test.answer.as_ref()?.path())).collect();
    let is_near = |path: &&PathBuf| path.iter().count() <= folder.iter().count() + DEPTH;
    let others = || paths.iter().filter(is_near).filter(|path| !own.contains(&***path));
    let hidden = Some(folder.join(".timelimit")).filter(|path| path.is_file());
    let arguments = |path: &PathBuf| {
        (has("args cmd", &extension(path)) && stems.contains(&path.with_extension("")))
            .then(|| "has a test's arguments".to_owned())
    };
    let (path, what) = (others().find_map(|path| Some((path, setting(path)?))))
        .or_else(|| {
            others().find_map(|path| Some((path, program(folder, path).or(arguments(path))?)))
        })
        .or_else(|| Some((hidden.as_ref()?, "has a time limit".into())))?;
    Some(format!(
        "{} {what}, and Sprague does not read it, so the tests alone could give wrong verdicts: \
         write a spec.yaml in {} with the limits and the checker, or move that file away if it \
         decides nothing",
        path.display(),
        folder.display(),
    ))
}

/// Why a folder under a package's `data/` cannot be judged apart from the package, if it cannot.
pub fn refusal_in_package(folder: &Path, checker: &Checker) -> Option<String> {
    let whole = folder.canonicalize().ok()?;
    let root = whole.ancestors().find(|above| above.ends_with("data"))?.parent()?;
    let is_alike = |package: Problem| {
        let is_plain = |test| matches!(package.checker_of(test), Checker::Compare(it) if *it == Comparison::default());
        package.tests.iter().all(is_plain)
            && !checker.compares_lines()
            && matches!(package.mode, Mode::Batch(_))
            && package.limits.inference.is_some()
            && package.included.folders.is_empty()
    };
    (!foreign::read(root).transpose()?.is_ok_and(is_alike)).then(|| {
        format!(
            "{} is part of a package, whose settings decide its verdicts: name {} instead",
            folder.display(),
            root.display()
        )
    })
}

fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn head(path: &Path) -> String {
    String::from_utf8_lossy(&Data::Text(path.into()).head(HEAD).unwrap_or_default()).into_owned()
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

/// Says which setting of a judge's the file has, if any.
fn setting(path: &Path) -> Option<String> {
    // `key: value`, `key = value`, `key value` or `<key>`, with the first word of the value.
    static ENTRY: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"(?m)(?:^|[{,<])[ \t-]*["']?([\w.-]+)["']?[ \t]*[:=> \t]"#));
    static SURE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            "^(time|cpu|mem|memory)limit$|^(checker|interactor|interactive|grader|subtasks?|spj|\
             specialjudge|tolerance|scoretype|tasktype|outputonly|(output)?validator(flags|args))$",
        )
    });
    static LIKELY: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            "(time|cpu|mem|memory)limit|checker|interact|subtask|^(time|timeout|timeoutms|memory|\
             points|scores?|precision|infile|outfile|inputfile|outputfile|judgetype)$",
        )
    });
    let extension = extension(path);
    let is_settings = has(SETTINGS_EXTENSIONS, &extension);
    let is_named_so = has(SETTINGS_NAMES, &stem(path).to_lowercase())
        && (is_settings || matches!(&*extension, "" | "txt"));
    if !is_settings && !is_named_so {
        return None;
    }
    let text = head(path);
    let has_key = |key| ENTRY.captures_iter(&text).any(|entry| &entry[1] == key);
    // Sprague's own: a contest, its list of problems, or what `show` or `judge` printed.
    if has("yaml yml", &extension) && (stem(path) == "problems" || has_key("problems"))
        || has_key("time_limit_ms") && (has_key("memory_limit_kib") || has_key("results"))
    {
        return None;
    }
    ENTRY.captures_iter(&text).find_map(|entry| {
        let (key, value) = (&entry[1], &text[entry.get(0)?.end()..]);
        let value = value.trim_start_matches([' ', ':', '=']).to_lowercase();
        let is_off =
            ["false", "null", "no\n", "''", "\"\"", "[]"].iter().any(|off| value.starts_with(off));
        let plain = words(key).concat();
        let decides = SURE.is_match(&plain) || is_named_so && LIKELY.is_match(&plain);
        (decides && !is_off).then(|| format!("has a judge's settings, such as `{key}`"))
    })
}

/// Says so if the file is a program that judges outputs, or that is built with solutions.
fn program(folder: &Path, path: &Path) -> Option<String> {
    static TESTLIB: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"register(TestlibCmd|Interaction|Checker|Manager) *\( *[\x22a]"));
    // People's own scripts have such names too, but they start the solution themselves.
    static RUNS_TESTS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r#"subprocess|(system|popen) *\(|child_process|ProcessBuilder|\*\.in|\./\S+ *<"#)
    });
    static READS_INPUT: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\binput\(|stdin|\bcin\b|\bscanf|getchar|System\.in|open\(0\)"));
    static READS_FILES: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"\barg[sv] *\[ *[^\] ]|argv\.|\bargs *\(|Args|fopen|ifstream|\bopen\([^0]|exit\(4[23]\)",
        )
    });
    // A solution may well open a file, but it is not handed several.
    static IS_CALLED_SO: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?i)arg[sv] *(\[ *([2-9]|1:)|\(\)|\.slice)|args\[1|= *sys\.argv\s|exit\(4[23]\)")
    });
    let extension = extension(path);
    if has(NO_PROGRAM, &extension) || has(SETTINGS_EXTENSIONS, &extension) {
        return None;
    }
    let mut name = words(&stem(path));
    name.retain(|word| !word.starts_with(char::is_numeric));
    let is_role = name.last().is_some_and(|last| has(ROLES, last) || last.ends_with("chk"))
        || name.concat().ends_with("outputvalidator");
    let is_likely = has(LIKELY_ROLES, &name.concat());
    let place = path.strip_prefix(folder).unwrap_or(path).with_extension("");
    let place = words(&place.to_string_lossy());
    let names_role = |word: &str| has(ROLES, word) || has(LIKELY_ROLES, word);
    let hints_at_role = place.concat().contains("outputvalidator")
        || place.iter().any(|word| names_role(word.strip_suffix('s').unwrap_or(word)));
    if !is_role && !is_likely && !hints_at_role && !has("cpp cc cxx", &extension) {
        return None;
    }
    let text = head(path);
    // What was compiled from a source beside it is known by that source.
    let is_built = text.contains('\0')
        && ["c", "cpp", "cc", "rs", "go"].iter().any(|it| path.with_extension(it).exists());
    // `palindrome_checker.py` is an exercise's answer, and `grader.cpp` never is.
    let may_be_solution = !(is_role && name.len() == 1);
    let is_solution =
        may_be_solution && READS_INPUT.is_match(&text) && !READS_FILES.is_match(&text);
    let is_own = is_built || is_solution || RUNS_TESTS.is_match(&text);
    let is_named_so = is_role || is_likely || hints_at_role && IS_CALLED_SO.is_match(&text);
    (TESTLIB.is_match(&text) || is_named_so && !is_own)
        .then(|| "looks like a checker, an interactor or a grader".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_refused(name: &str, text: &str) -> bool {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text).unwrap();
        refusal(folder.path(), &[path], &[]).is_some()
    }

    #[test]
    fn other_judges_settings_and_programs_are_found() {
        for (name, text) in [
            ("task.yaml", "name: sum\ntime_limit: 1.0\n"),
            ("task.yaml", "name: sum\noutput_only: True\n"),
            ("problem.json", r#"{"name": "sum", "memory_limit": 256}"#),
            ("config.yaml", "\u{feff}time: 1s\r\n"),
            ("init.yml", "test_cases:\n- {in: 1.in, out: 1.out, points: 10}\n"),
            ("problem.conf", "n_tests 10\nuse_builtin_checker ncmp\n"),
            ("data.yml", "specialJudge:\n  language: cpp\n"),
            ("config.yml", "1.in:\n  timeLimit: 500\n"),
            ("conf/serve.cfg", "[problem]\ntime_limit = 1\n"),
            ("info", r#"{"spj": true}"#),
            ("unheard-of.xml", "<task><time-limit>1</time-limit></task>"),
            (".timelimit", "1"),
            ("testdata.yaml", "output_validator_flags: float_tolerance 1e-4"),
            ("checker/main.py", "open(sys.argv[2])"),
            ("check_answer.py", "open(sys.argv[2])"),
            ("checker_v2.py", "_, given, answer = sys.argv\n"),
            ("output_validators/v/validate.py", "sys.exit(42)"),
            ("chk.cc", "int main() {}"),
            ("spj", "\x7fELF\0"),
            ("check.dpr", "uses testlib;"),
            ("check.py", "import sys\nsys.exit(open(sys.argv[2]).read() != input())"),
            ("check/manager.cpp", "int main(int argc, char **argv) { cin >> n; fopen(argv[1]); }"),
            ("sol/grader.c", "int main() { scanf(\"%d\", &n); solve(n); }"),
            ("prog/sumchk.cpp", "int main(int argc, char **argv) { fopen(argv[1]); }"),
            ("wcmp.cpp", "int main(int argc, char **argv) { registerTestlibCmd(argc, argv); }"),
        ] {
            assert!(is_refused(name, text), "{name}");
        }
    }

    #[test]
    fn a_persons_own_files_are_not() {
        for (name, text) in [
            ("README.md", "time limit: 1s\nchecker: none"),
            ("problem.txt", "Print the time at which they meet.\n"),
            ("Makefile", "check: sum\n\t./sum < 1.in"),
            ("Cargo.toml", "[dependencies]\ntime = \"0.3\""),
            ("package.json", r#"{"devDependencies": {"ts-checker": "1"}}"#),
            ("results.json", r#"{"time_limit_ms": 2000, "score": 100}"#),
            ("info", r#"{"spj": false, "test_cases": {}}"#),
            ("check.sh", "for t in *.in; do ./sum < $t | diff - ${t%in}out; done"),
            ("checker.py", "import subprocess, sys\nsubprocess.run(sys.argv[1])"),
            ("compare.py", "print(max(input().split()))"),
            ("PalindromeChecker.java", "void main(String args[]) { new Scanner(System.in); }"),
            ("spell_checker.c", "int main(int argc, char *argv[]) { scanf(); }"),
            ("check_prime.py", "print(open('input.txt').read())"),
            ("contest.yaml", "problems:\n  - {path: ., time_limit: 1s}"),
            ("x.json", r#"{"time_limit_ms":2000.0,"memory_limit_kib":1,"checker":"tokens"}"#),
            ("testdata.yaml", "input_validator_flags: small\noutput_validator_flags: ''"),
            ("checkers.cpp", "int main() {}"),
            ("PalindromeChecker.java", "void main(String[] args) { new Scanner(System.in); }"),
            ("gen.cpp", "int main(int argc, char **argv) { registerGen(argc, argv, 1); }"),
            ("venv/lib/site/flakes/checker.py", ""),
        ] {
            assert!(!is_refused(name, text), "{name}");
        }
    }
}
