use proptest::prelude::*;

use super::*;

fn plain(markdown: &str, width: usize) -> String {
    anstream::adapter::strip_str(&to_terminal(markdown, width)).to_string()
}

#[test]
fn formulas_read_as_unicode() {
    for (tex, shown) in [
        (r"1\le n\leq 2 \cdot 10^{5}", "1 ≤ n ≤ 2 · 10⁵"),
        (r"a_1, \ldots, a_{n - 1}", "a₁, …, aₙ₋₁"),
        (r"a_{i,j}^2 + b_y + 2^{q+1}", "aᵢ,ⱼ² + b_y + 2^(q+1)"),
        (r"2^{2^k}", "2^(2ᵏ)"),
        (r"\frac{n(n+1)}{2}", "(n(n+1))/2"),
        (r"\frac1{2n} \ne \frac{1}{2}n", "1/(2n) ≠ (1/2)n"),
        (r"\sqrt{x^2+1} < \sqrt[3]n", "√(x²+1) < ³√n"),
        (r"\sum_{i=1}^{n} \alpha_i \in \mathbb{Z}", "∑ᵢ₌₁ⁿ αᵢ ∈ ℤ"),
        (r"O(n\log n)", "O(n log n)"),
        (r"\operatorname{lcm}(a, b) \bmod \mathit{max\_n}", "lcm(a, b) mod max_n"),
        (r"x \text{ if a_b=c}", "x if a_b=c"),
        (r"\left\lfloor x \right\rfloor \not= \binom nk", "⌊ x ⌋ ≠ C(n, k)"),
        (r"\{1\,000\} \pmod{7}", "{1 000} (mod 7)"),
        (r"\alphabet{x}", r"\alphabet{x}"),
    ] {
        assert_eq!(plain(&format!("${tex}$"), 80), format!("{shown}\n"));
    }
}

#[test]
fn blocks_are_laid_out() {
    let markdown = r"# Title

Some *words* that wrap before $1 \le n$ does. See [this](a.html).<!-- hidden -->

$$f(n) = \begin{cases} 1 & n = 0 \\ n f(n-1) & \text{otherwise} \end{cases}$$

9. An item that is too long for one line
   - inside
10. `code`

> Quoted

```
a  b   and a line of code that is never wrapped
```

| Group | Points | Limits |
|---|--:|---|
| small | 5 | $n \le 10$, and every number is even |
";
    let shown = "Title

Some words that wrap before
1 ≤ n does. See this (a.html).

    f(n) =
    1 n = 0
    n f(n-1) otherwise

9. An item that is too long for
   one line
   • inside
10. code

│ Quoted

    a  b   and a line of code that is never wrapped

Group  Points  Limits
─────  ──────  ─────────────────
small       5  n ≤ 10, and every
               number is even
";
    assert_eq!(plain(markdown, 32), shown);
    assert_eq!(plain(&markdown.replace('\n', "\r\n"), 32), shown);
}

#[test]
fn styles_nest() {
    let (bold, both) = (Style::new().bold(), Style::new().bold().italic());
    assert_eq!(to_terminal("**a *b***", 80), format!("{bold}a{bold:#} {both}b{both:#}\n"));
}

#[test]
fn control_characters_are_shown_escaped() {
    let shown = to_terminal("\x1b[2J &#27;]0;x&#7; $\x1b$", 80);
    assert_eq!(shown, "\\x1b[2J \\x1b]0;x\\x07 \\x1b\n");
}

#[test]
fn deep_nesting_keeps_the_text() {
    let deep = |open: &str, close: &str| format!("{}Z{}", open.repeat(5000), close.repeat(5000));
    let formulas = [deep("{", "}"), deep(r"\sqrt", ""), deep("^", ""), deep(r"\text{", "}")];
    let blocks = [deep("> ", ""), deep("- ", ""), deep("*", "*"), deep("![", "](a)")];
    for markdown in formulas.map(|tex| format!("${tex}$")).iter().chain(&blocks) {
        let shown = plain(markdown, 40);
        assert!(shown.contains('Z') && shown.lines().all(|line| display_width(line) <= 40));
    }
}

proptest! {
    #[test]
    fn any_text_fits_and_holds_no_controls(
        markdown in r"([-*>|#$^_{}\\\[\]é語\x07\r\n]|[a-z]{1,30} |1\. |\\frac|\\text|\n\|-\|-\|\n){0,60}",
        width in 20usize..60,
    ) {
        let shown = to_terminal(&markdown, width);
        prop_assert!(!shown.contains(|c: char| c.is_control() && c != '\n' && c != '\x1b'));
        let is_code = |line: &str| line.contains(&coloured(Style::new()).to_string());
        prop_assert!(shown.lines().all(|line| is_code(line) || display_width(line) <= width));
    }
}
