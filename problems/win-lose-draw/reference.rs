//! Works backwards from the spots with no move, in order of the game's length. The player who
//! starts wins a game of odd length.

use std::collections::VecDeque;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let n = numbers[0];
    let (mut sources, mut undecided) = (vec![Vec::new(); n], vec![0; n]);
    for arrow in numbers[2..].chunks(2) {
        sources[arrow[1] - 1].push(arrow[0] - 1);
        undecided[arrow[0] - 1] += 1;
    }
    let mut lengths: Vec<Option<u32>> =
        undecided.iter().map(|&arrows| (arrows == 0).then_some(0)).collect();
    let mut queue: VecDeque<usize> = (0..n).filter(|&spot| lengths[spot].is_some()).collect();
    while let Some(spot) = queue.pop_front() {
        let length = lengths[spot].unwrap();
        for &source in &sources[spot] {
            undecided[source] -= 1;
            if lengths[source].is_none() && (length & 1 == 0 || undecided[source] == 0) {
                lengths[source] = Some(length + 1);
                queue.push_back(source);
            }
        }
    }
    let lines = lengths.iter().map(|length| match length {
        Some(length) if length & 1 == 0 => format!("lose {length}"),
        Some(length) => format!("win {length}"),
        None => "draw".to_owned(),
    });
    println!("{}", lines.collect::<Vec<_>>().join("\n"));
}
