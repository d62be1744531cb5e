//! Nim and Brussels Sprouts, played move by move.

use super::SeededRng;

/// Whether the mover wins, for each heap up to `most`.
pub fn nim(most: usize) -> Vec<bool> {
    let mut wins: Vec<bool> = Vec::new();
    for stones in 0..=most {
        wins.push((1..=stones.min(3)).any(|taken| !wins[stones - taken]));
    }
    wins
}

/// The boundaries of a region, each as its number of free ends. The ends of a boundary are alike,
/// so that number is all there is to their cyclic list.
type Region = Vec<usize>;

/// How many moves a random game of Brussels Sprouts lasts.
pub fn sprouts(crosses: usize, rng: &mut SeededRng) -> usize {
    let mut regions: Vec<Region> = vec![vec![4; crosses]];
    let mut moves = 0;
    loop {
        regions.retain(|region| region.iter().sum::<usize>() >= 2);
        if regions.is_empty() {
            return moves;
        }
        let mut region = regions.swap_remove(rng.below(regions.len()));
        let on = |(boundary, &ends): (usize, &usize)| (0..ends).map(move |end| (boundary, end));
        let mut ends: Vec<_> = region.iter().enumerate().flat_map(on).collect();
        let mut chosen = [(); 2].map(|()| ends.swap_remove(rng.below(ends.len())));
        chosen.sort();
        let [(first, from), (second, to)] = chosen;
        let others = region.remove(second) - 1;
        if first == second {
            // The curve closes a loop. Each side gets some old ends and one end of the stroke.
            let between = to - from - 1;
            let mut sides = [vec![between + 1], vec![others - 1 - between + 1]];
            region.into_iter().for_each(|boundary| sides[rng.below(2)].push(boundary));
            regions.extend(sides);
        } else {
            // Two boundaries become one, which has both ends of the stroke.
            region[first] = region[first] - 1 + others + 2;
            regions.push(region);
        }
        moves += 1;
    }
}
