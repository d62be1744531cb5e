//! What a statement's prose tells of the layout, and what it promises.

use super::learning::range;

fn assert_admits(samples: &[&str], statement: &str, legal: &str, illegal: &str) {
    let range = range(samples, statement).unwrap();
    let found = range.described();
    let admits = [legal, illegal].map(|input| found.validate(input.as_bytes()).is_ok());
    assert_eq!((admits, range.are_sizes_stated), ([true, false], true), "{}", found.text());
}

#[test]
fn counts_choose_the_layout_where_all_samples_have_one_size() {
    assert_admits(
        &["3 2 3\n0 0 40\n90 0 40\n70 0 40\n30 0 15\n13 0 15\n"],
        r"The first line has $n$, $m$ and $k$ ($1 \le n, m, k \le 50$).
Each of the next $n$ lines has $x$, $y$ and $r$ ($0 \le x, y \le 99$, $20 \le r \le 99$).
Each of the next $m$ lines has $u$, $v$ and $h$ ($0 \le u, v \le 99$, $1 \le h \le 19$).",
        "1 3 9\n5 6 77\n1 2 3\n9 5 4\n3 3 3\n",
        "2 1 9\n5 6 77\n1 2 3\n9 5 4\n",
    );
}

#[test]
fn lines_that_are_described_once_share_their_bounds() {
    assert_admits(
        &["2\n-5 26 1\n1\n9 0\n", "0\n4\n3\n1 0 0 2\n"],
        r"The first line has the degree $n$ ($0 \le n \le 10$). The next has $n+1$ integers $a_n, \ldots, a_0$.
A second polynomial follows in the same format. All values have an absolute value of at most $1000$.",
        "1\n-1000 7\n5\n1 2 3 4 1000 0\n",
        "1\n-1000 7\n0\n1001\n",
    );
}

#[test]
fn bounds_need_no_names() {
    assert_admits(
        &["3\n1 C\n2 C\n1 D\n"],
        r"The first line has $n$ ($0 \le n \le 52$). Each of the next $n$ lines has one card, given as a number from $1$ to $13$ and its suit.",
        "2\n13 D\n4 C\n",
        "1\n14 C\n",
    );
    assert_admits(
        &["6 3\n0 2\n5 3\n3 1\n"],
        r"The first line has $n$ and $m$ ($2 \le n \le 20$, $1 \le m \le 99$). Then $m$ lines each name two rooms. The rooms are numbered $0$ through $n-1$.",
        "20 1\n19 7\n",
        "5 1\n5 0\n",
    );
}

#[test]
fn a_line_of_text_is_one_string() {
    assert_admits(
        &[
            "2\n1\nthe inn\npea soup\n2\nq\nrice\nrice and  peas\n",
            "1\n3\nbar\nfish\nchips\nhot tea\n",
        ],
        r"The first line has $n$ ($1 \le n \le 10$). Each menu has a line with $k$ ($1 \le k \le 10$), and then $k+1$ lines with a string of at most $100$ characters.
Strings have only lower case letters and spaces. All names are unique.",
        "2\n1\nzz\na b c d e f\n1\nx y\nplums\n",
        "2\n1\nzz\nplums\n1\nzz\nplums\n",
    );
}

#[test]
fn a_number_of_many_digits_is_a_string_and_a_total_bounds_its_count() {
    let long = format!("{}\n", "9".repeat(500));
    assert_admits(&["2\n", "42\n"], r"One integer $1 \le h \le 10^{1000}$.", &long, "042\n");
    assert_admits(
        &["2\nhose\nnose\n", "1\nnoise\n"],
        r"The first line has $n$. The next $n$ lines each have a word of lowercase letters. The total length of all words is at most $20$.",
        "5\nabcd\nzzzz\nabce\nabcf\nabcg\n",
        "2\nabcdefghijk\nabcdefghij\n",
    );
}

#[test]
fn only_a_whole_description_makes_a_weak_order_chance() {
    let (samples, unsorted) = (["3\n1 5 9\n"], b"3\n7 7 2\n");
    let section = r"The first line has $n$ ($1 \le n \le 9$). The second has $n$ integers $a_i$ ($1 \le a_i \le 99$).";
    let admits = |statement: &str| {
        let range = range(&samples, statement).unwrap();
        [range.narrowest(), range.described()].map(|it| it.validate(unsorted).is_ok())
    };
    assert_eq!(admits(section), [false, true]);
    assert_eq!(admits(&format!("You get distinct stones.\n# Input\n{section}")), [false, false]);
    assert_eq!(admits("1 <= n <= 9, 1 <= a_i <= 99"), [false, false]);
    assert_eq!(admits(&format!("{section} They are distinct.")), [false, false]);
    assert_eq!(
        admits(&format!("{section} It is guaranteed that the task has a solution.")),
        [false, false]
    );
}

#[test]
fn a_promise_is_noticed_however_it_is_worded() {
    let unmet = |sentence: &str| {
        let bounds = r"\section*{Input} Two integers $n$ and $m$ ($1 \le n, m \le 99$).";
        range(&["4 7\n", "5 2\n"], &format!("{bounds} {sentence}")).unwrap().unmet.len()
    };
    for promise in [
        "The two gears do not share a factor.",
        "One of them will always be a square.",
        "The product $n m$ is even.",
        "It is guaranteed that the total cost does not exceed 1000.",
        "The rooms are numbered from 1 to n, and it is guaranteed that an answer exists.",
        r"Also $n \le 2 k$ for the $k$ above.",
        r"\section*{Output} It is guaranteed that an answer exists.",
    ] {
        assert_eq!(unmet(promise), 1, "{promise}");
    }
    for other in [
        "Note that the order does not matter.",
        "There are no additional constraints on their sum.",
        "A wall is what you cannot pass through.",
        "Both can be even or odd.",
        "They are not necessarily distinct.",
        "It is not guaranteed that an answer exists.",
        r"\section*{Output} It is guaranteed that the answer fits in 64 bits.",
    ] {
        assert_eq!(unmet(other), 0, "{other}");
    }
}

#[test]
fn a_bound_in_words_is_not_given_to_the_wrong_field() {
    let samples = ["3\n4 4 9\n", "2\n7 1\n"];
    for statement in [
        "The first line has the number of sticks. The second has their lengths, each between 1 and 100.",
        r"The first line has $n$. The second has $n$ integers between 1 and 100.",
    ] {
        let range = range(&samples, statement).unwrap();
        assert!(
            !range.are_sizes_stated && range.narrowest().validate(b"2\n1 100\n").is_ok(),
            "{}",
            range.narrowest().text()
        );
    }
    let product = range(&samples, r"$1 \le n \le 9$. Their product is at most 1000.").unwrap();
    assert!(product.narrowest().validate(b"2\n1000 1000\n").is_err());
}

#[test]
fn what_a_statement_denies_or_a_grammar_cannot_keep_is_not_taken_as_kept() {
    let words = "Two words of at most 9 lowercase letters, with no punctuation or spaces.";
    assert!(
        range(&["abb cdd\n", "ee ff\n"], words).unwrap().narrowest().validate(b"abb\n").is_err()
    );
    assert_eq!(
        range(&["7\n", "42\n"], r"One integer $2 \le h \le 10^{99}$.").unwrap().unmet.len(),
        1
    );
    let crowded = r"The first line has $n$ ($1 \le n \le 10^5$). The second has $n$ integers $a_i$ ($1 \le a_i \le 9$).";
    assert!(range(&["3\n9 1 4\n"], crowded).unwrap().narrowest().validate(b"2\n4 4\n").is_ok());
}
