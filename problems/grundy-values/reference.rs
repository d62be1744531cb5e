//! A spot's value is the mex of those that it leads to, so it is found once all of theirs are.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let n = numbers[0];
    let (mut targets, mut sources) = (vec![Vec::new(); n], vec![Vec::new(); n]);
    for arrow in numbers[2..].chunks(2) {
        let (from, to) = (arrow[0] - 1, arrow[1] - 1);
        targets[from].push(to);
        sources[to].push(from);
    }
    let mut unknown: Vec<usize> = targets.iter().map(Vec::len).collect();
    let mut ready: Vec<usize> = (0..n).filter(|&spot| unknown[spot] == 0).collect();
    let mut values = vec![0; n];
    while let Some(spot) = ready.pop() {
        let mut seen = vec![false; targets[spot].len() + 1];
        for &target in &targets[spot] {
            if let Some(flag) = seen.get_mut(values[target]) {
                *flag = true;
            }
        }
        values[spot] = seen.iter().position(|&flag| !flag).unwrap();
        for &source in &sources[spot] {
            unknown[source] -= 1;
            if unknown[source] == 0 {
                ready.push(source);
            }
        }
    }
    println!("{}", values.iter().map(usize::to_string).collect::<Vec<_>>().join(" "));
}
