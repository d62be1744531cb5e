//! From time n on, a faster raft is always ahead, so one binary search finds the speed and another the start.

fn main() {
    let n: u64 = read_line().parse().unwrap();
    let mut time = n;
    // Whether the raft is at least as far as one with this start and speed.
    let mut keeps_up_with = |start: u64, speed: u64| {
        time += 1;
        println!("? {time} {}", start + speed * time);
        read_line() == "yes"
    };
    let speed = largest(n, |speed| keeps_up_with(1, speed));
    let start = largest(n, |start| keeps_up_with(start, speed));
    println!("! {start} {speed}");
}

/// The largest of 1 to `n` that `holds` is true of. It must be true of 1.
fn largest(n: u64, mut holds: impl FnMut(u64) -> bool) -> u64 {
    let (mut low, mut high) = (1, n);
    while low < high {
        let middle = (low + high).div_ceil(2);
        if holds(middle) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    low
}

fn read_line() -> String {
    std::io::stdin().lines().next().unwrap().unwrap()
}
