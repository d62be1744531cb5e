//! Whether an answer draws with spaces, or only has some to spare.

use anyhow::Result;

use crate::Data;

/// How much of an answer is looked at.
const HEAD: u64 = 4096;

/// A slip, or a habit such as `printf(" %d")`, adds one space. So one extra space draws only on a
/// line of a picture or in columns that line up, and more than one always does.
pub fn draws_with_spaces(answer: &Data) -> Result<bool> {
    let head = answer.head(HEAD)?;
    let text = String::from_utf8_lossy(&head);
    let lines: Vec<&str> = text.lines().map(str::trim_end).filter(|it| !it.is_empty()).collect();
    if let [only] = lines[..] {
        let is_numbers = only.split_whitespace().all(|word| word.parse::<f64>().is_ok());
        let only = if is_picture(only) { only } else { only.trim_start() };
        return Ok(!is_numbers && extra_spaces(only) > usize::from(!is_picture(only)));
    }
    // A margin that every line has comes from where the text was pasted.
    let margin = lines.iter().map(|line| indentation(line)).min().unwrap_or(0);
    let mut padded = 0;
    for line in lines.iter().map(|line| &line[margin..]) {
        match extra_spaces(line) {
            0 => {}
            1 if !is_picture(line) => padded += 1,
            _ => return Ok(true),
        }
    }
    Ok(padded > 1 && lines.iter().all(|line| line.len() == lines[0].len()))
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// The most spaces in one place beyond those that part its words. A tab that indents is several.
fn extra_spaces(line: &str) -> usize {
    let (indent, words) = line.split_at(indentation(line));
    let longest = words.split(|c| c != ' ').map(str::len).max().unwrap_or(0);
    (indent.len() + indent.matches('\t').count()).max(longest.saturating_sub(1))
}

fn is_picture(line: &str) -> bool {
    !line.contains(char::is_alphanumeric)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn draws(answer: &str) -> bool {
        draws_with_spaces(&Data::inline(answer)).unwrap()
    }

    #[test]
    fn pictures_trees_and_tables_draw() {
        for answer in [
            "  1\n1 2 1\n",
            "***\n **\n",
            "  *\n",
            "*  *\n",
            "#####\n#   #\n",
            "root\n\tleaf\n",
            " 1  2\n 9 10\n 3  4\n",
            "Ada      12\nBarbara 100\n",
            "Total:     12\n",
        ] {
            assert!(draws(answer), "{answer:?}");
        }
    }

    #[test]
    fn spare_spaces_do_not() {
        for answer in [
            "",
            "           42\n",
            "1   2 3\n",
            "Case #1:  5\n",
            "1 2 3   \n4 5 6 \n\n  \n",
            " 1\n2\n3\n",
            "YES\n 1 2 3\nYES\n 4 5\n",
            "    YES\n    1 2\n",
            "1\t2\n3\t4\n",
            "* - *\n- * -\n",
            "é\n\u{a0}é\n",
        ] {
            assert!(!draws(answer), "{answer:?}");
        }
    }

    proptest! {
        #[test]
        fn one_slip_in_words_and_numbers_is_no_drawing(
            mut lines in prop::collection::vec("[a-z0-9]{1,3}( -?[0-9]{1,3}){0,3} {0,3}", 1..6),
            (line, is_leading) in any::<(prop::sample::Index, bool)>(),
            margin in " {0,4}",
        ) {
            let line = line.get_mut(&mut lines);
            line.insert(line.find(' ').filter(|_| !is_leading).unwrap_or(0), ' ');
            let answer: String = lines.iter().map(|line| format!("{margin}{line}\n")).collect();
            prop_assert!(!draws(&answer));
        }
    }
}
