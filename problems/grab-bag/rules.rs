//! A game starts from a position such as `5 standard`. A later one is `5 standard | 1 2 4 | 0 | 3 5 | 0`:
//! the bag, the mover's seeds, the opponent's seeds, and the mover's lead. A move is a seed.

fn numbers(text: &str) -> Vec<i32> {
    text.split_whitespace().map(|word| word.parse().expect("a number")).collect()
}

fn written(numbers: impl IntoIterator<Item = i32>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(" ")
}

fn reply(position: &str) -> String {
    let fields: Vec<&str> = position.split('|').map(str::trim).collect();
    let (n, rules) = fields[0].split_once(' ').expect("a size and the rules, as in `5 standard`");
    let n: i32 = n.parse().ok().filter(|n| *n <= 1000).expect("at most 1000 numbers");
    assert!(["standard", "signed"].contains(&rules), "the rules are `standard` or `signed`");
    let (bag, own, theirs, lead) = match fields[1..] {
        [bag, own, theirs, lead] => (numbers(bag), numbers(own), numbers(theirs), numbers(lead)[0]),
        _ => ((1..=n).collect(), Vec::new(), Vec::new(), 0),
    };
    let left = |seed: i32| -> Vec<i32> {
        bag.iter().copied().filter(|number| !theirs.contains(&(number - seed))).collect()
    };
    let from = |least: i32| -> Vec<(i32, Vec<i32>)> {
        let seeds = (least..=n).map(|seed| (seed, left(seed)));
        seeds.filter(|(_, left)| theirs.is_empty() || left.len() < bag.len()).collect()
    };
    let mut legal = from(if rules == "signed" { -n } else { 0 });
    if legal.is_empty() {
        legal = from(-n);
    }
    let (bag_text, own_text) = (written(bag.clone()), written(own.clone()));
    let their_text = written(theirs.clone());
    let picture = format!(
        "in the bag        {bag_text}\nmover's seeds     {own_text}\n\
         opponent's seeds  {their_text}\nmover's lead      {lead}"
    );
    if legal.is_empty() {
        // With numbers left, the last move blocked the game.
        let result = if bag.is_empty() { lead.signum() } else { 1 };
        let result = ["loss", "draw", "win"][(result + 1) as usize];
        return format!(r#"{{"result": "{result}", "picture": {picture:?}}}"#);
    }
    // A search ends sooner if the best moves come first.
    legal.sort_by_key(|(_, left)| left.len());
    let moves = legal.into_iter().map(|(seed, left)| {
        let lead = -lead - (bag.len() - left.len()) as i32;
        let seeds = written(std::collections::BTreeSet::from_iter([&own[..], &[seed]].concat()));
        format!(r#""{seed}": "{n} {rules} | {} | {their_text} | {seeds} | {lead}""#, written(left))
    });
    format!(r#"{{"moves": {{{}}}, "picture": {picture:?}}}"#, moves.collect::<Vec<_>>().join(", "))
}

fn main() {
    for line in std::io::stdin().lines() {
        println!("{}", reply(&line.unwrap()));
    }
}
