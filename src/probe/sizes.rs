//! The one schedule of sizes. A size is about how long each list, string or graph of an input is.

/// Up to here every other size or so is tried, as exponential work shows only in small steps.
const FINE: u64 = 64;
/// The first inputs of a search are tiny, as most bugs show on those.
pub const TINY_INPUTS: u64 = 64;
/// Until here large inputs are frequent, so that a slow language meets some too.
pub const EARLY_INPUTS: u64 = 640;
/// Most inputs of a search are no larger.
pub const SMALL: u32 = 20;
const MEDIUM: u32 = 4000;

/// The next size after `size`.
pub fn above(size: u64) -> u64 {
    match size {
        ..FINE => size + (size / 4).max(1),
        _ => size.saturating_add(size / 5 * 4),
    }
}

/// Rising sizes, from `least` to `most` itself.
pub fn ladder(least: u64, most: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(least.min(most)), move |&size| {
        let next = above(size);
        // One that is nearly the largest tells nothing that the largest does not.
        (size < most).then_some(if next.saturating_add(next / 8) > most { most } else { next })
    })
}

/// The size of input `index` of a search. `None` is as large as can be.
pub fn mixed(index: u64) -> Option<u32> {
    let (large, medium) = if index < EARLY_INPUTS { (16, 4) } else { (512, 16) };
    match index {
        ..TINY_INPUTS => Some(index.div_ceil(8) as u32),
        _ if index % large == large - 1 => None,
        _ if index % medium == 1 => Some(among(2 * SMALL, MEDIUM, index)),
        _ => Some(among(2, SMALL, index)),
    }
}

/// A size of the ladder, scattered so that it keeps step with no other schedule.
fn among(least: u32, most: u32, index: u64) -> u32 {
    let sizes = || ladder(least.into(), most.into());
    let scattered = index.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
    sizes().nth(scattered as usize % sizes().count()).map_or(most, |size| size as u32)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn a_ladder_rises_to_its_end_in_few_steps(least in 0..100u64, more: u64, shift in 0..64) {
            let most = least.saturating_add(more >> shift);
            let sizes: Vec<_> = super::ladder(least, most).collect();
            prop_assert_eq!((sizes[0], sizes[sizes.len() - 1]), (least, most));
            prop_assert!(sizes.is_sorted_by(|a, b| a < b) && sizes.len() < 100);
        }
    }
}
