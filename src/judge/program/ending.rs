//! Puts into words why a program failed.

use sprague_base::units::Size;
use sprague_sandbox::{Ending, Resource, hard_stack_limit, signal_cause, signal_name};

use super::{FinishedRun, Program};

impl FinishedRun {
    pub fn succeeded(&self) -> bool {
        self.outcome.ending == Ending::Exited(0) && !self.overflowed && !self.lost_a_thread
    }

    pub fn ran_out_of_memory(&self, program: &Program) -> bool {
        match self.outcome.ending {
            Ending::Exceeded(resource) => resource == Resource::Memory,
            Ending::Exited(0) | Ending::Stopped => false,
            Ending::Exited(_) | Ending::Signalled(_) => self.blames_memory(program),
        }
    }

    /// Whether a hard limit on the stack, below `memory`, may be why it crashed.
    pub(super) fn may_have_lacked_stack(&self, memory: Size) -> bool {
        // Rust and Mono catch the signal. Other runtimes that name the cause have stacks of their own.
        const CAUGHT: [&str; 2] = ["has overflowed its stack", "StackOverflowException"];
        let is_said =
            |words: &&str| memchr::memmem::find(&self.stderr.bytes(), words.as_bytes()).is_some();
        // A crash in little memory had stack to spare.
        hard_stack_limit()
            .is_some_and(|stack| stack < memory && self.outcome.memory.0 >= stack.0 / 2)
            && (matches!(self.outcome.ending, Ending::Signalled(it) if signal_name(it) == "SIGSEGV")
                || CAUGHT.iter().any(is_said))
    }

    pub(crate) fn blames_memory(&self, program: &Program) -> bool {
        let stderr = program.restore(&self.stderr.bytes());
        let last_words = exception(&stderr).unwrap_or(stderr);
        program.toolchain.language.out_of_memory.iter().any(|marker| last_words.contains(marker))
    }

    /// As in `exited with status 1: ZeroDivisionError: …`, with the usual cause where one is known.
    pub fn ending(&self, program: &Program) -> String {
        let (how, cause) = match self.outcome.ending {
            _ if self.overflowed => return "printed more than its output limit".to_owned(),
            Ending::Stopped => return "was stopped".to_owned(),
            Ending::Exceeded(resource) => return exceeded(resource).to_owned(),
            _ if self.lost_a_thread => ("crashed in a thread".to_owned(), None),
            Ending::Exited(code) => (format!("exited with status {code}"), None),
            Ending::Signalled(signal) => {
                (format!("was killed by {}", signal_name(signal)), signal_cause(signal))
            }
        };
        let exception = exception(&program.restore(&self.stderr.bytes()));
        let cause = exception.as_deref().and_then(exception_cause).or(cause);
        let ending = match (exception, cause) {
            (Some(exception), Some(cause)) => format!("{how}: {exception} (usually {cause})"),
            (Some(exception), None) => format!("{how}: {exception}"),
            (None, Some(cause)) => format!("{how}: usually {cause}"),
            (None, None) => how,
        };
        // One large local array overflows the stack in little memory.
        match hard_stack_limit().filter(|_| cause.is_some_and(|it| it.contains("stack overflow"))) {
            Some(stack) => format!("{ending}. `ulimit -s` keeps the stack to {stack}"),
            None => ending,
        }
    }
}

fn exceeded(resource: Resource) -> &'static str {
    match resource {
        Resource::Cpu => "ran out of time",
        Resource::Wall => "hung, and ran out of time",
        Resource::Memory => "ran out of memory",
        Resource::Disk => "wrote more than its scratch folder holds",
        Resource::Processes => "started too many processes or threads",
    }
}

/// The line in which a runtime names what was thrown.
fn exception(stderr: &str) -> Option<String> {
    const NAMED: &str = concat!(
        r"(?m)panicked at [^\n]*\n(?<rust>[^\n]+)",
        r"|^(?<go>(?:panic|fatal error): [^\n]+)",
        r"|throwing an instance of '(?<cpp>[^'\n]+)'",
        r"|(?<assert>Assertion [^\n]+ failed)",
        r#"|^(?:Exception in thread "[^"\n]*" |Unhandled exception\. )?"#,
        r"(?<named>[\w.$]*(?:Error|Exception|StopIteration)(?:[: ][^\n]*)?)$",
    );
    let pattern = regex_lite::Regex::new(NAMED).expect("a valid pattern");
    let found = pattern.captures_iter(stderr).last()?;
    Some(found.iter().skip(1).flatten().next()?.as_str().chars().take(200).collect())
}

fn exception_cause(exception: &str) -> Option<&'static str> {
    const CAUSES: [(&[&str], &str); 8] = [
        (
            &["RecursionError", "StackOverflow", "call stack", "stack overflow"],
            "recursion that is too deep or never ends",
        ),
        (
            &[
                "IndexError",
                "OutOfBounds",
                "OutOfRange",
                "out of bounds",
                "out of range",
                "out_of_range",
            ],
            "an index past the end of an array",
        ),
        (
            &["ZeroDivision", "by zero", "DivideByZero", "divisor of zero"],
            "a divisor or modulus of zero",
        ),
        (&["EOFError", "NoSuchElement", "StopIteration"], "reading past the end of the input"),
        (
            &[
                "NumberFormat",
                "FormatException",
                "InputMismatch",
                "invalid literal",
                "ParseInt",
                "OverflowException",
            ],
            "input read in the wrong shape, or into too small a type",
        ),
        (
            &["NullPointer", "NullReference", "NoneType", "of undefined", "nil pointer", "`None`"],
            "a value that was never set",
        ),
        (&["KeyError", "KeyNotFound"], "a key that is not in the map"),
        (
            &["ModuleNotFound", "Cannot find module"],
            "a file beside it: to judge several files, name their folder",
        ),
    ];
    let matches = |signs: &[&str]| signs.iter().any(|sign| exception.contains(sign));
    CAUSES.iter().find(|(signs, _)| matches(signs)).map(|(_, cause)| *cause)
}
