//! Moving the hook along a thread changes the tilts of its two beads, and no others.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut read = || numbers.next().unwrap();
    let n = read();
    let mut subtree: Vec<i64> = (0..n).map(|_| read() as i64).collect();
    let mut neighbours = vec![Vec::new(); n];
    for _ in 1..n {
        let (one, other) = (read() - 1, read() - 1);
        neighbours[one].push(other);
        neighbours[other].push(one);
    }

    // Each thread as a parent and a child, from the top down.
    let mut threads = Vec::new();
    let mut stack = vec![(0, 0)];
    while let Some((parent, bead)) = stack.pop() {
        for &child in neighbours[bead].iter().filter(|&&next| next != parent) {
            threads.push((bead, child));
            stack.push((bead, child));
        }
    }
    for &(parent, child) in threads.iter().rev() {
        subtree[parent] += subtree[child];
    }
    let mut loads = vec![Vec::new(); n];
    for &(parent, child) in &threads {
        loads[parent].push(subtree[child]);
        loads[child].push(subtree[0] - subtree[child]);
    }
    loads.iter_mut().for_each(|loads| loads.sort_unstable());

    let child_tilt = |child: usize| tilt_without(&loads[child], subtree[0] - subtree[child]);
    let mut sums = vec![0; n];
    sums[0] = tilt(&loads[0]) + (1..n).map(child_tilt).sum::<i64>();
    for &(parent, child) in &threads {
        let before = tilt(&loads[parent]) + child_tilt(child);
        let after = tilt_without(&loads[parent], subtree[child]) + tilt(&loads[child]);
        sums[child] = sums[parent] - before + after;
    }
    println!("{}", sums.iter().map(i64::to_string).collect::<Vec<_>>().join(" "));
}

fn tilt(sorted_loads: &[i64]) -> i64 {
    match sorted_loads {
        [smallest, .., largest] => largest - smallest,
        _ => 0,
    }
}

/// The tilt when the thread that would carry `load` leads up.
fn tilt_without(sorted_loads: &[i64], load: i64) -> i64 {
    match sorted_loads {
        [smallest, rest @ ..] if *smallest == load => tilt(rest),
        [rest @ .., largest] if *largest == load => tilt(rest),
        _ => tilt(sorted_loads),
    }
}
