//! Whether a book stays on the desk between two citations does not depend on the plan, so each
//! plan only has to count the stays that lie inside it.

use std::collections::BTreeSet;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut read = || numbers.next().unwrap();
    let (n, room, plans) = (read(), read(), read());
    let books: Vec<usize> = (0..n).map(|_| read()).collect();
    let mut ending_at = vec![Vec::new(); n + 1];
    for plan in 0..plans {
        let (first, last) = (read(), read());
        ending_at[last].push((plan, first));
    }

    let mut last_cited = vec![0; n + 1];
    // Each book on the desk, as the place where it was last cited.
    let mut desk = BTreeSet::new();
    let mut stays = Fenwick(vec![0; n + 1]);
    let mut trips = vec![0; plans];
    for (now, book) in (1..).zip(books) {
        if desk.remove(&last_cited[book]) {
            stays.mark(last_cited[book]);
        }
        last_cited[book] = now;
        desk.insert(now);
        if desk.len() > room {
            desk.pop_first();
        }
        for &(plan, first) in &ending_at[now] {
            trips[plan] = now - first + 1 - stays.count_from(first);
        }
    }
    println!("{}", trips.iter().map(usize::to_string).collect::<Vec<_>>().join("\n"));
}

/// Counts the marks on the places from 1 that lie at or after a given one.
struct Fenwick(Vec<usize>);

impl Fenwick {
    fn mark(&mut self, mut place: usize) {
        while place > 0 {
            self.0[place] += 1;
            place &= place - 1;
        }
    }

    fn count_from(&self, mut place: usize) -> usize {
        let mut count = 0;
        while place < self.0.len() {
            count += self.0[place];
            place += 1 << place.trailing_zeros();
        }
        count
    }
}
