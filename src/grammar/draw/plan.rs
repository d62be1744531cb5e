//! What kind of input to draw: the mix in a set of tests, and in a search for a counterexample.

use super::graph::TreeShape;
use super::pattern::ValueStyle;
use super::rng::Rng;

/// How many values an input has at most, unless its rules call for more.
pub const MAX_VALUES: i128 = 5_000_000;

/// Where in its span a size falls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SizeTarget {
    /// Up to this much above the least.
    Within(i128),
    /// In the upper half of that.
    About(i128),
    /// This, or as near as the rules allow.
    At(i128),
    Largest,
}

/// Which of two sizes gives way where both cannot be large, as under `r * c <= 10^6`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReducedSize {
    Both,
    Earlier,
    Later,
}

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// For the number of cases in an input.
    pub cases: SizeTarget,
    pub sizes: SizeTarget,
    pub style: ValueStyle,
    /// `None` gives each graph a figure of its own.
    pub tree_shape: Option<TreeShape>,
    /// Whether cases share a limited sum evenly. Otherwise each takes what it can.
    pub shares_evenly: bool,
    pub reduced_size: ReducedSize,
    pub max_values: i128,
    /// No value may keep a later size from its largest, unless one of these, which other tests have, lets it be.
    pub sizes_first: Option<&'static [ValueStyle]>,
    /// A `repeat` of one line is no list of cases, whatever sizes that line has.
    pub lines_are_items: bool,
}

const fn plan(
    cases: SizeTarget,
    sizes: SizeTarget,
    style: ValueStyle,
    tree_shape: Option<TreeShape>,
) -> Plan {
    Plan {
        cases,
        sizes,
        style,
        tree_shape,
        shares_evenly: true,
        reduced_size: ReducedSize::Both,
        max_values: MAX_VALUES,
        sizes_first: None,
        lines_are_items: false,
    }
}

use SizeTarget::{About, Largest, Within};

const ONE: SizeTarget = Within(0);
const ANY: SizeTarget = Within(MAX_VALUES);

/// From the most needed to the least, each with its rank by size.
const MIX: [(u8, Plan); 16] = [
    (6, plan(ONE, Largest, ValueStyle::Uniform, Some(TreeShape::Random))),
    (0, plan(ONE, ONE, ValueStyle::Lowest, None)),
    (
        6,
        Plan {
            reduced_size: ReducedSize::Later,
            ..plan(ONE, Largest, ValueStyle::Highest, Some(TreeShape::Path))
        },
    ),
    (1, plan(About(10), About(6), ValueStyle::Small, None)),
    (
        6,
        Plan {
            shares_evenly: false,
            ..plan(Largest, Largest, ValueStyle::Repetitive, Some(TreeShape::Star))
        },
    ),
    (4, plan(Within(10), ANY, ValueStyle::Uniform, Some(TreeShape::Deep))),
    (5, plan(Largest, Within(20), ValueStyle::Mixed, None)),
    (2, plan(About(10), About(12), ValueStyle::Boundary, None)),
    (
        6,
        Plan {
            reduced_size: ReducedSize::Earlier,
            ..plan(ONE, Largest, ValueStyle::Lowest, Some(TreeShape::Star))
        },
    ),
    (3, plan(About(10), About(100), ValueStyle::Repetitive, None)),
    (6, plan(Within(3), Largest, ValueStyle::Monotone, Some(TreeShape::Caterpillar))),
    (1, plan(Within(5), Within(3), ValueStyle::Mixed, None)),
    (3, plan(About(30), About(1000), ValueStyle::Mixed, None)),
    (6, plan(About(30), Largest, ValueStyle::Boundary, Some(TreeShape::Binary))),
    (2, plan(About(30), About(30), ValueStyle::Small, None)),
    (4, plan(ANY, ANY, ValueStyle::Mixed, None)),
];

impl Plan {
    /// The plan for test `index` of `count`. Small tests come first.
    pub fn for_test(index: u32, count: u32) -> Self {
        let kinds = MIX.len() as u32;
        let mut by_size: Vec<_> = (0..kinds).zip(MIX).collect();
        by_size.sort_by_key(|(_, (rank, _))| *rank);
        let mut skipped = index;
        for (position, (_, plan)) in by_size {
            let copies = count / kinds + u32::from(position < count % kinds);
            match skipped.checked_sub(copies) {
                Some(rest) => skipped = rest,
                // From five tests on, another one has the most cases.
                None if skipped == 0 && position == 0 => {
                    let others: &[_] = match count {
                        ..3 => &[],
                        3..9 => &[ValueStyle::Highest],
                        _ => &[ValueStyle::Highest, ValueStyle::Lowest],
                    };
                    return Self { sizes_first: Some(others), lines_are_items: count < 5, ..plan };
                }
                None if skipped == 0 => return plan,
                None => return Self { style: ValueStyle::Mixed, tree_shape: None, ..plan },
            }
        }
        MIX[0].1
    }

    /// Any kind of input whose sizes are about `size`. `None` is as large as can be.
    pub fn for_search(size: Option<u32>, rng: &mut Rng) -> Self {
        use ValueStyle::*;
        let style = rng.choose(&[
            Small, Small, Small, Uniform, Uniform, Mixed, Mixed, Mixed, Mixed, Mixed, Repetitive,
            Repetitive, Boundary, Monotone, Highest, Lowest,
        ]);
        let Some(size) = size.map(i128::from) else {
            let cases = rng.choose(&[ONE, ONE, Within(3), Largest]);
            let reduced_size = rng.choose(&[
                ReducedSize::Both,
                ReducedSize::Both,
                ReducedSize::Earlier,
                ReducedSize::Later,
            ]);
            // Many cases show what they can without also being long.
            let max_values = MAX_VALUES / if cases == Largest { 20 } else { 2 };
            return Self {
                shares_evenly: rng.one_in(2),
                reduced_size,
                max_values,
                ..plan(cases, Largest, style, None)
            };
        };
        // The tiniest inputs are tiny in their values too, which may be all the size there is.
        let style = if size <= 1 { Small } else { style };
        let cases = rng.choose(&[ONE, Within(2), About(4), Within(size)]);
        let sizes = rng.choose(&[Within(size), About(size)]);
        Self { max_values: (size * 16).clamp(1024, MAX_VALUES), ..plan(cases, sizes, style, None) }
    }

    /// Every size is as large as the drawer's shape says.
    pub fn for_shape(style: ValueStyle) -> Self {
        Self { lines_are_items: true, ..plan(Largest, Largest, style, Some(TreeShape::Random)) }
    }

    pub fn at_size(self, size: u32) -> Self {
        Self { cases: ONE, sizes: SizeTarget::At(size.into()), lines_are_items: true, ..self }
    }

    pub fn near_zero(self, reach: u32) -> Self {
        Self { style: ValueStyle::Near(reach), ..self }
    }

    /// What to try after `misses` dead ends: the same again, then ever smaller, then anything.
    pub fn after_dead_ends(self, misses: u32, rng: &mut Rng) -> Self {
        let smaller = |size_target| match (size_target, 1 << (2 * (11 - misses))) {
            (Within(size) | About(size) | SizeTarget::At(size), most) if size <= most => {
                size_target
            }
            (_, most) => About(most),
        };
        match misses {
            3..=11 => {
                let (cases, sizes) = (smaller(self.cases), smaller(self.sizes));
                Self { cases, sizes, shares_evenly: true, ..self.after(1, rng) }
            }
            _ => self.after(misses, rng),
        }
    }

    /// What to try after this plan gave nothing new `misses` times.
    pub fn after(self, misses: u32, rng: &mut Rng) -> Self {
        let style = rng.choose(&[ValueStyle::Mixed, ValueStyle::Uniform]);
        match misses {
            0 => self,
            1..4 => Self { style, ..self },
            _ => {
                let size = Within(1 << rng.below(u64::from(misses.min(20))));
                let cases = rng.choose(&[ONE, Within(3), size]);
                Self { cases, sizes: size, style, tree_shape: None, shares_evenly: true, ..self }
            }
        }
    }
}
