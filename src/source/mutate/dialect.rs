//! The table of how each language writes a mistake, and the switch that turns it on.
//!
//! In a template, `ON` is the test of the switch, `NEW` the mistake, and `ID` its number.

use crate::Syntax;

/// What stands around a node that has mistakes: `open`, `each` for each of them, `otherwise`, the
/// node, and `close`.
pub struct Branching {
    pub open: &'static str,
    pub each: &'static str,
    pub otherwise: &'static str,
    pub close: &'static str,
}

pub struct Dialect {
    pub name: &'static str,
    /// Whether mistake `ID` is on. Where the choice is below zero, the first test of each prints its mark.
    pub test: &'static str,
    pub and: &'static str,
    /// What goes at the top of the text and at its end. `COUNT` is one more than the last `ID`.
    pub head: &'static str,
    pub tail: &'static str,
    /// `None` where no expression chooses between values.
    pub value: Option<Branching>,
    pub condition: Branching,
    pub statement: Branching,
    /// A statement that is run only with the switch on.
    pub extra_statement: &'static str,
    pub empty_statement: &'static str,
    pub break_statement: &'static str,
    pub false_and_true: [&'static str; 2],
    /// The compiler checks types, so a comparison that it takes never fails.
    pub is_typed: bool,
    /// The compiler refuses to read a variable that may not be set.
    pub checks_assignment: bool,
    /// Cuts a number to 32 bits.
    pub narrowing_cast: Option<&'static str>,
    /// The spellings of a type, and the narrower one that replaces them all at once.
    pub narrower: &'static [(&'static [&'static str], &'static str)],
}

impl Dialect {
    pub fn of(syntax: &Syntax) -> Option<&'static Self> {
        ROWS.iter().find(|row| syntax.names.split(' ').next() == Some(row.name))
    }

    pub fn is(&self, name: &str) -> bool {
        self.name == name
    }
}

const TERNARY: Branching =
    Branching { open: "(", each: "ON ? (NEW) :", otherwise: "(", close: "))" };
const LONG: &[&str] = &["long long", "long long int", "long", "long int", "int64_t"];

const C: Dialect = Dialect {
    name: "c",
    test: "SPRAGUE_ON(ID)",
    and: "&&",
    // It needs no header, and has no `int`, which may be a macro.
    head: r#"
extern char *sprague_getenv(const char *) __asm__("getenv");
extern signed sprague_atoi(const char *) __asm__("atoi");
extern signed sprague_dprintf(signed, const char *, ...) __asm__("dprintf");
static char sprague_off[COUNT];
__attribute__((cold, noinline, unused)) static signed sprague_ask(signed id) {
    static const char *text;
    static signed chosen;
    if (!text) chosen = sprague_atoi(text = sprague_getenv("SPRAGUE_MUTANT"));
    if (id == chosen) return 1;
    if (chosen < 0) sprague_dprintf(-chosen, "@sprague:%d;", id);
    sprague_off[id] = 1;
    return 0;
}
#define SPRAGUE_ON(id) (!sprague_off[id] && sprague_ask(id))
"#,
    tail: "",
    value: Some(TERNARY),
    condition: Branching { each: "ON ? !!(NEW) :", otherwise: "!!(", ..TERNARY },
    statement: Branching { open: "{", each: "if (ON) { NEW } else", otherwise: "", close: "}" },
    extra_statement: "if (ON) { NEW }",
    empty_statement: ";",
    break_statement: "break;",
    false_and_true: ["0", "1"],
    is_typed: true,
    checks_assignment: false,
    narrowing_cast: Some("(int)"),
    narrower: &[(LONG, "int"), (&["double", "long double"], "float")],
};

const CPP: Dialect = Dialect { name: "cpp", false_and_true: ["false", "true"], ..C };

const JAVA: Dialect = Dialect {
    name: "java",
    test: "SpragueSwitch.on(ID)",
    head: "",
    tail: r#"
final class SpragueSwitch {
    static final int CHOSEN = java.lang.Integer.parseInt(java.lang.System.getenv("SPRAGUE_MUTANT"));
    static final boolean[] marked = new boolean[COUNT];
    static boolean on(int id) {
        if (CHOSEN < 0 && !marked[id]) {
            marked[id] = true;
            java.lang.System.err.print("@sprague:" + id + ";");
        }
        return id == CHOSEN;
    }
}
"#,
    checks_assignment: true,
    narrower: &[],
    ..CPP
};

const JAVASCRIPT: Dialect = Dialect {
    name: "javascript",
    test: "sprague_on(ID)",
    head: r#"
;const sprague_chosen = +globalThis.process.env.SPRAGUE_MUTANT, sprague_marked = [];
function sprague_on(id) {
    if (sprague_chosen < 0 && !sprague_marked[id]) {
        sprague_marked[id] = true;
        globalThis.process.stderr.write("@sprague:" + id + ";");
    }
    return id === sprague_chosen;
}
function sprague_value(value) { return value; }
"#,
    // A line that started with a parenthesis would continue the one before.
    value: Some(Branching { open: " sprague_value(", ..TERNARY }),
    condition: Branching { open: " sprague_value(", ..TERNARY },
    is_typed: false,
    narrowing_cast: None,
    narrower: &[],
    ..CPP
};

const PYTHON_CHOICE: Branching = Branching { each: "(NEW) if ON else", ..TERNARY };
const RUST_CHOICE: Branching =
    Branching { open: "(", each: "if ON { NEW } else", otherwise: "{", close: "})" };
const BARE_IF: Branching = Branching { open: "", otherwise: "{", close: "}", ..RUST_CHOICE };

static ROWS: [Dialect; 9] = [
    C,
    CPP,
    JAVA,
    JAVASCRIPT,
    Dialect { name: "typescript", ..JAVASCRIPT },
    Dialect {
        name: "csharp",
        test: "SpragueSwitch.On(ID)",
        tail: r#"
static class SpragueSwitch {
    static readonly int Chosen = int.Parse(System.Environment.GetEnvironmentVariable("SPRAGUE_MUTANT"));
    static readonly bool[] Marked = new bool[COUNT];
    public static bool On(int id) {
        if (Chosen < 0 && !Marked[id]) {
            Marked[id] = true;
            System.Console.Error.Write("@sprague:" + id + ";");
        }
        return id == Chosen;
    }
}
"#,
        ..JAVA
    },
    Dialect {
        name: "go",
        test: "spragueOn(ID)",
        head: "import (spragueOs \"os\"; spragueText \"strconv\")\n",
        tail: r#"
var spragueChosen, _ = spragueText.Atoi(spragueOs.Getenv("SPRAGUE_MUTANT"))
var spragueMarked [COUNT]bool
func spragueOn(id int) bool {
    if spragueChosen < 0 && !spragueMarked[id] {
        spragueMarked[id] = true
        spragueOs.Stderr.WriteString("@sprague:" + spragueText.Itoa(id) + ";")
    }
    return id == spragueChosen
}
"#,
        value: None,
        condition: Branching {
            open: "(func() bool {",
            each: "if ON { return NEW };",
            otherwise: "return (",
            close: ")}())",
        },
        statement: BARE_IF,
        extra_statement: "if ON { NEW };",
        break_statement: "break",
        narrowing_cast: None,
        narrower: &[(&["int64"], "int32"), (&["float64"], "float32")],
        ..CPP
    },
    Dialect {
        name: "python",
        test: "sprague_on[ID]",
        and: "and",
        // Forks share their environment, so the choice is the last argument.
        head: r#"
class SpragueSwitch(dict):
    chosen = int(__import__("sys").argv.pop())
    def __missing__(self, number):
        if self.chosen < 0:
            __import__("os").write(-self.chosen, b"@sprague:%d;" % number)
        return self.setdefault(number, number == self.chosen)
sprague_on = SpragueSwitch()
"#,
        tail: "",
        value: Some(PYTHON_CHOICE),
        condition: PYTHON_CHOICE,
        statement: Branching { open: "", each: "if ON: NEW", otherwise: "se: ", close: "" },
        extra_statement: "if ON: NEW",
        empty_statement: "pass",
        break_statement: "break",
        false_and_true: ["False", "True"],
        ..JAVASCRIPT
    },
    Dialect {
        name: "rust",
        test: "crate::sprague_on(ID)",
        head: "#![allow(warnings, arithmetic_overflow, unconditional_panic, overflowing_literals)]\n",
        tail: r#"
static SPRAGUE_OFF: [::std::sync::atomic::AtomicBool; COUNT] = {
    const UNASKED: ::std::sync::atomic::AtomicBool = ::std::sync::atomic::AtomicBool::new(false);
    [UNASKED; COUNT]
};
#[inline]
fn sprague_on(id: usize) -> bool {
    !SPRAGUE_OFF[id].load(::std::sync::atomic::Ordering::Relaxed) && sprague_ask(id)
}
#[cold]
#[inline(never)]
fn sprague_ask(id: usize) -> bool {
    static CHOSEN: ::std::sync::OnceLock<isize> = ::std::sync::OnceLock::new();
    let chosen = *CHOSEN.get_or_init(|| ::std::env::var("SPRAGUE_MUTANT").unwrap().parse().unwrap());
    if chosen == id as isize {
        return true;
    }
    if chosen < 0 {
        eprint!("@sprague:{};", id);
    }
    SPRAGUE_OFF[id].store(true, ::std::sync::atomic::Ordering::Relaxed);
    false
}
"#,
        value: Some(RUST_CHOICE),
        condition: RUST_CHOICE,
        statement: BARE_IF,
        extra_statement: "if ON { NEW }",
        narrowing_cast: None,
        narrower: &[
            (&["i64"], "i32"),
            (&["u64"], "u32"),
            (&["i128", "u128"], "i64"),
            (&["f64"], "f32"),
        ],
        ..JAVA
    },
];
