//! The kind of mistake that a program makes, in words for a beginner.

use serde::{Serialize, Serializer};
use sprague_base::verdict::Verdict;
use sprague_judge::check::Mismatch;
use sprague_judge::{Judgement, NearMiss, TestResult};

/// Its texts quote nothing of a test, so a student may read them whichever test showed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mistake {
    pub title: &'static str,
    pub advice: &'static str,
}

impl Serialize for Mistake {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.title)
    }
}

/// What a compiler or a runtime says, then the mistake's title and its advice.
type Sign = (&'static [&'static str], &'static str, &'static str);

const IN_BUILDS: [Sign; 9] = [
    (
        &["which this problem forbids"],
        "uses something that is forbidden",
        "The exercise asks you to do that part yourself.",
    ),
    (
        &["and the problem takes only"],
        "is in a language that is not taken",
        "Write it in one of the languages that are listed.",
    ),
    (
        &["C++ style comments", "mixed declarations", "loop initial declarations"],
        "is not C90",
        "In C90, comments are written /* like this */, and variables are declared at the top of a block.",
    ),
    (
        &["undefined reference to `main'", "undefined reference to 'main'"],
        "has no main",
        "A program starts in a function called `main`. Check its spelling.",
    ),
    (
        &["undeclared", "was not declared", "implicit declaration", "cannot find symbol"],
        "uses a name that is not declared",
        "Check the name's spelling, declare it before you use it, or add the header or import that has it.",
    ),
    (
        &["[-Werror"],
        "has a warning, which counts as an error",
        "This course builds with warnings as errors. Build with the same flags, and mend the first one.",
    ),
    (
        &["expected ‘;’", "expected ';'", "';' expected", "or ‘;’ before"],
        "lacks a semicolon",
        "Look at the end of the line that is named, and of the line before it.",
    ),
    (
        &["IndentationError", "TabError"],
        "is wrongly indented",
        "The lines of one block must start with the same spaces. Do not mix tabs and spaces.",
    ),
    (
        &["Missing parentheses in call to 'print'"],
        "is written for Python 2",
        "In Python 3, write print(x).",
    ),
];

const IN_RUNS: [Sign; 10] = [
    (
        &["EOFError", "NoSuchElementException"],
        "reads more input than there is",
        "Read only what the statement lists. Do not wait for a key at the end, or ask whether to go on.",
    ),
    (
        &[
            "invalid literal",
            "could not convert string",
            "NumberFormatException",
            "InputMismatch",
            "values to unpack",
        ],
        "reads the input in another shape",
        "Check which numbers share a line. In Python, split such a line first: a, b = map(int, input().split()).",
    ),
    (
        &["NameError", "UnboundLocalError"],
        "uses a name that has no value",
        "Check the name's spelling, and that it is set on every way to that line.",
    ),
    (
        &["TypeError"],
        "mixes types",
        "Often text is used as a number: input() gives text, and int(input()) a number.",
    ),
    (
        &["ModuleNotFoundError"],
        "imports a module that is not there",
        "Hand in all of your own files, and use only the standard library.",
    ),
    (
        &["SIGFPE", "ZeroDivisionError", "by zero"],
        "divides by zero",
        "Check what happens when a divisor or a count is 0. That holds for % too.",
    ),
    (
        &["RecursionError", "StackOverflowError"],
        "recurses without end",
        "Check that every call comes nearer to a case that makes no further call.",
    ),
    (
        &["IndexError", "OutOfBounds", "out_of_range", "stack smashing"],
        "goes past the end of an array",
        "The last index of n items is n - 1. Check also that the array is large enough.",
    ),
    (
        &["SIGSEGV"],
        "uses memory that is not its own",
        "Check that scanf gets an address, as in scanf(\"%d\", &n), and that no index passes the end of its array.",
    ),
    (
        &["FileNotFound"],
        "opens a file that is not there",
        "Read from standard input, and print to standard output.",
    ),
];

impl Mistake {
    pub const EXTRA_TEXT: Self = Self {
        title: "right answer, with extra text",
        advice: "Print only the answer. A program compares your output, and takes prompts such as \
                 \"Enter a number:\" for a part of it.",
    };

    /// Its title, as it is said to the student.
    pub fn sentence(self) -> String {
        let lead = if self == Self::EXTRA_TEXT { "Yours is the" } else { "Your program" };
        format!("{lead} {}.", self.title)
    }

    /// `None` if it is accepted, or if no more can be said than its verdict.
    pub fn of(judgement: &Judgement) -> Option<Self> {
        if judgement.verdict == Verdict::CompileError {
            // Later errors often follow from the first.
            let lines = || judgement.message.lines();
            let first = lines().find(|it| it.contains("error") && !it.starts_with("collect2"));
            return by_signs(&IN_BUILDS, first.unwrap_or(&judgement.message));
        }
        let kinds = judgement.tests.iter().filter(|it| it.verdict.is_failure()).map(Self::in_test);
        // A program is only called right if it is so on every test.
        kinds.reduce(|first, next| if first == Some(Self::EXTRA_TEXT) { next } else { first })?
    }

    pub fn in_test(test: &TestResult) -> Option<Self> {
        let evidence = test.evidence.as_deref()?;
        let (title, advice) = match test.verdict {
            Verdict::TimeLimit => (
                "does not end in time",
                "Look for a loop that never ends, such as one that does not stop when the input does. \
                 If there is none, the method is too slow.",
            ),
            Verdict::OutputLimit => ("prints without end", "Look for a loop that never ends."),
            Verdict::RunTimeError
                if test.message.starts_with("exited with status") && evidence.stderr.is_empty() =>
            {
                (
                    "ends with a status other than 0",
                    "What `main` returns, or `exit` is given, only tells whether the program worked, and \
                     anything but 0 means that it failed. Print your answer, and end with `return 0;`.",
                )
            }
            Verdict::RunTimeError => {
                return by_signs(&IN_RUNS, &format!("{}\n{}", test.message, evidence.stderr));
            }
            _ if evidence.near_miss == Some(NearMiss::ExtraText) => return Some(Self::EXTRA_TEXT),
            _ => in_output(evidence.mismatch.as_ref()?)?,
        };
        Some(Self { title, advice })
    }
}

fn by_signs(signs: &[Sign], said: &str) -> Option<Mistake> {
    let &(_, title, advice) =
        signs.iter().find(|it| it.0.iter().any(|sign| said.contains(sign)))?;
    Some(Mistake { title, advice })
}

fn in_output(Mismatch { expected, got, .. }: &Mismatch) -> Option<(&'static str, &'static str)> {
    let [wanted, printed] = [expected, got].map(|it| it.token.trim());
    let [answer, output] = [wanted, printed].map(|it| it.parse::<f64>().ok());
    let decimals = |number: &str| number.split_once('.').map_or(0, |(_, part)| part.len());
    let is_rounded = answer.zip(output).is_some_and(|(answer, output)| {
        let fewer = decimals(wanted).min(decimals(printed));
        let allowed = if fewer == 0 { 0.0 } else { 0.5 * 10f64.powi(-(fewer.min(30) as i32)) };
        (answer - output).abs() <= allowed
    });
    Some(if got.token.is_empty() && got.before.trim().is_empty() && !wanted.is_empty() {
        ("prints nothing", "Print the answer: a value that is only returned is not seen.")
    } else if wanted == printed {
        (
            "differs in spaces or line breaks",
            "They count in this exercise. Check the end of each line, and the line break after the last.",
        )
    } else if wanted.eq_ignore_ascii_case(printed) {
        ("differs in capital letters", "They count in this exercise.")
    } else if is_rounded {
        (
            "writes a number in another way",
            "Print as many digits as the statement shows: 7, 07, 7.0 and 7.00 all differ.",
        )
    } else {
        return None;
    })
}
