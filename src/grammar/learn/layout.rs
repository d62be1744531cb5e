//! Which lines an input has, and what counts them. It says nothing of their values.

use super::input::Input;
use super::prior;

/// A word of an earlier line, or of the same one. Lines count through the blocks that are open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub line: usize,
    pub word: usize,
}

/// `At` is how it names an earlier number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Count<At = Place> {
    Fixed(i64),
    Of {
        at: At,
        times: i64,
        plus: i64,
    },
    Product(At, At),
    /// Not in the input.
    Free,
}

/// Some single words, and then perhaps a list.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Words {
    pub head: usize,
    pub list: Option<Count>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Line(Words),
    /// Each first word, and its whole line.
    Either(Vec<(String, Words)>),
    Repeat {
        count: Count,
        body: Vec<Node>,
        terminator: Option<String>,
    },
}

impl<At: Copy> Count<At> {
    pub fn of(at: At) -> Self {
        Self::Of { at, times: 1, plus: 0 }
    }

    /// `None` if it is free, or is no count.
    pub fn value(self, number: impl Fn(At) -> Option<i64>) -> Option<usize> {
        let count = match self {
            Self::Fixed(count) => count,
            Self::Of { at, times, plus } => number(at)?.checked_mul(times)?.checked_add(plus)?,
            Self::Product(a, b) => number(a)?.checked_mul(number(b)?)?,
            Self::Free => return None,
        };
        count.try_into().ok()
    }

    pub fn map<New>(self, new: impl Fn(At) -> New) -> Count<New> {
        match self {
            Self::Fixed(count) => Count::Fixed(count),
            Self::Of { at, times, plus } => Count::Of { at: new(at), times, plus },
            Self::Product(a, b) => Count::Product(new(a), new(b)),
            Self::Free => Count::Free,
        }
    }

    pub fn numbers(self) -> Vec<At> {
        match self {
            Self::Of { at, .. } => vec![at],
            Self::Product(a, b) => vec![a, b],
            Self::Fixed(_) | Self::Free => Vec::new(),
        }
    }

    pub fn is_free(self) -> bool {
        matches!(self, Self::Free)
    }
}

impl Count {
    /// `scope` has the number in `input` of each line that a `Place` can name.
    pub fn within(self, input: &Input, scope: &[usize]) -> Option<usize> {
        self.value(|at| input.line(scope[at.line]).integer(at.word))
    }

    /// Every count that an input could state, from the likeliest on. `heads` has the number of
    /// single words on each line in scope.
    pub fn stated(heads: &[usize]) -> Vec<Self> {
        const MOST_WORDS: usize = 6;
        let of_line = |(line, &head): (usize, &usize)| {
            (0..head.min(MOST_WORDS)).map(move |word| Place { line, word })
        };
        let places: Vec<_> = heads.iter().enumerate().rev().flat_map(of_line).collect();
        let single = prior::layout::COUNTS.into_iter().flat_map(|(times, plus, _)| {
            places.iter().map(move |&at| Self::Of { at, times, plus })
        });
        let products = places
            .windows(2)
            .filter(|pair| pair[0].line == pair[1].line)
            .map(|pair| Self::Product(pair[0], pair[1]));
        single.chain(products).collect()
    }
}

pub fn counts(nodes: &[Node]) -> Vec<Count> {
    let of_node = |node: &Node| match node {
        Node::Line(words) => words.list.into_iter().collect(),
        Node::Either(lines) => lines.iter().filter_map(|(_, words)| words.list).collect(),
        Node::Repeat { count, body, .. } => [vec![*count], counts(body)].concat(),
    };
    nodes.iter().flat_map(of_node).collect()
}

pub fn stated_counts(nodes: &[Node]) -> usize {
    counts(nodes).into_iter().filter(|count| !count.numbers().is_empty()).count()
}
