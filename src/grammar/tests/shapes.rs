//! Shapes are legal, grow with their scale, and hurt what they are meant to.

use std::collections::HashSet;

use super::{GRAMMARS, grammar};
use crate::{HashTable, InputShape, Shapes};

const TABLES: &[HashTable] = &[
    HashTable::Libstdcxx,
    HashTable::DotNet,
    HashTable::Java,
    HashTable::PythonDict,
    HashTable::PythonSet,
    HashTable::PyPy,
];

fn largest(shapes: &Shapes, shape: &InputShape) -> Vec<i64> {
    let text = String::from_utf8(shapes.draw_largest(shape).unwrap().input).unwrap();
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

/// The numbers of the classic whose description ends so.
fn classic(text: &str, words: &str) -> Vec<i64> {
    let shapes = grammar(text).shapes(TABLES);
    let shape = shapes.classics().into_iter().find(|it| shapes.describe(it).ends_with(words));
    largest(&shapes, &shape.unwrap_or_else(|| panic!("no classic is {words}")))
}

#[test]
fn most_shapes_can_be_drawn_and_each_is_legal() {
    let (mut wanted, mut made) = (0, 0);
    for text in GRAMMARS {
        let (grammar, usual) = (grammar(text), InputShape::default());
        let shapes = grammar.shapes(TABLES);
        let extents = shapes.draw_largest(&usual).unwrap().extents;
        let all =
            [shapes.classics(), shapes.neighbours(&usual), shapes.proportions(&usual, &extents)];
        let all = all.concat();
        let drawn: Vec<_> =
            all.iter().filter_map(|shape| shapes.draw_largest(shape).ok()).collect();
        (wanted, made) = (wanted + all.len(), made + drawn.len());
        for scale in shapes.scales(&extents) {
            let smaller = shapes.draw(&usual, &scale, scale.most / 2);
            assert!(smaller.iter().all(|it| grammar.validate(&it.input).is_ok()), "{text}");
        }
        drawn.iter().for_each(|drawn| grammar.validate(&drawn.input).unwrap());
    }
    assert!(made * 4 >= wanted * 3, "{made} of {wanted}");
}

#[test]
fn sizes_shrink_in_step_and_values_by_themselves() {
    let text = "n: int(1, 1000), m: int(1, 4000), w: int(1, 10^9)\na: list(n, int(1, 9))\nb: list(m, int(1, 9))";
    let (shapes, usual) = (grammar(text).shapes(&[]), InputShape::default());
    let scales = shapes.scales(&shapes.draw_largest(&usual).unwrap().extents);
    let head = |scale: usize| shapes.draw(&usual, &scales[scale], 400).unwrap().input;
    assert!(head(0).starts_with(b"100 400 1000000000\n"));
    assert!(head(1).starts_with(b"1000 4000 400\n"));
}

#[test]
fn sizes_that_share_a_limit_each_get_all_of_it() {
    let heads = |text: &str| {
        let (shapes, usual) = (grammar(text).shapes(&[]), InputShape::default());
        let mut all = shapes.proportions(&usual, &shapes.draw_largest(&usual).unwrap().extents);
        all.push(usual);
        all.iter().map(|it| largest(&shapes, it)[..2].to_vec()).collect::<HashSet<_>>()
    };
    let grids = heads("r, c: int(1, 900)\ng: grid(r, c, int(0, 1))\nrequire r * c <= 900");
    assert!([[30, 30], [1, 900], [900, 1]].iter().all(|it| grids.contains(&it[..])), "{grids:?}");
    let cases = heads(
        "t: int(1, 100)\nrepeat t:\n  n: int(1, 500)\n  a: list(n, int(0, 1))\nrequire sum(n) <= 500",
    );
    assert!([[1, 500], [100, 5]].iter().all(|it| cases.contains(&it[..])), "{cases:?}");
}

#[test]
fn the_orders_against_a_pivot_make_quicksort_quadratic() {
    /// The items that all partitions go through.
    fn work(mut items: &mut [i64], pivot: fn(&[i64]) -> usize) -> usize {
        let mut total = 0;
        while items.len() > 2 {
            let (value, mut low, mut high) = (items[pivot(items)], 0, items.len() - 1);
            total += items.len();
            while low < high {
                low += items[low..].iter().take_while(|&&it| it < value).count();
                high -= items[..=high].iter().rev().take_while(|&&it| it > value).count();
                items.swap(low, high);
            }
            let (left, right) = items.split_at_mut(low);
            let right = &mut right[1..];
            let (short, long) =
                if left.len() < right.len() { (left, right) } else { (right, left) };
            (total, items) = (total + work(short, pivot), long);
        }
        total
    }
    let middle = |items: &[i64]| (items.len() - 1) / 2;
    let median = |items: &[i64]| {
        let mut three = [0, items.len() / 2, items.len() - 1];
        three.sort_by_key(|&at| items[at]);
        three[1]
    };
    let text = "n: int(1, 2000)\np: permutation(n)";
    for (words, pivot) in [("the middle", middle as fn(&[i64]) -> usize), ("of three", median)] {
        let work = work(&mut classic(text, words)[1..], pivot);
        assert!(work > 2000 * 2000 / 10, "{words}: {work}");
    }
}

#[test]
fn a_grid_makes_a_queue_visit_each_vertex_many_times() {
    let text =
        "n: int(2, 3000), m: int(1, 6000)\ne: graph(n, m, simple, connected, weights=int(1, 10^9))";
    let numbers = classic(text, "grid, shuffled");
    let (edges, mut next) = (numbers[2..].chunks(3), vec![Vec::new(); 3001]);
    for edge in edges {
        next[edge[0] as usize].push((edge[1] as usize, edge[2]));
        next[edge[1] as usize].push((edge[0] as usize, edge[2]));
    }
    let (mut distances, mut visits) = (vec![i64::MAX; 3001], 0);
    let mut queue = std::collections::VecDeque::from([1]);
    distances[1] = 0;
    while let Some(from) = queue.pop_front() {
        visits += 1;
        for &(to, weight) in &next[from] {
            if distances[from] + weight < distances[to] {
                distances[to] = distances[from] + weight;
                queue.extend(Some(to).filter(|to| !queue.contains(to)));
            }
        }
    }
    assert!(visits > 20 * 3000, "{visits}");
}
