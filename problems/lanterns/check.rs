//! Accepts any order that gives the best time.

use std::io::Read;
use std::path::Path;

/// What the team is told, which says nothing of the test, and what only the judges are.
struct Rejection(&'static str, String);

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let [input, answer] = [1, 2].map(|index| std::fs::read_to_string(&args[index]).unwrap());
    let mut output = Vec::new();
    std::io::stdin().read_to_end(&mut output).unwrap();

    let Err(Rejection(fault, detail)) = check(&input, &answer, &String::from_utf8_lossy(&output))
    else {
        std::process::exit(42);
    };
    let feedback = Path::new(&args[3]);
    std::fs::write(feedback.join("teammessage.txt"), format!("{fault}\n")).unwrap();
    std::fs::write(feedback.join("judgemessage.txt"), format!("{fault}: {detail}\n")).unwrap();
    std::process::exit(43);
}

fn check(input: &str, answer: &str, output: &str) -> Result<(), Rejection> {
    // `impossible` counts as no seconds.
    let best: i64 = answer.split_whitespace().next().unwrap().parse().unwrap_or(0);
    let seconds = match output.split_ascii_whitespace().collect::<Vec<_>>()[..] {
        [word] if word.eq_ignore_ascii_case("impossible") => 0,
        [time, ref order @ ..] => checked_time(input, time, order)?,
        [] => return Err(Rejection("expected a time or `impossible`", "got nothing".to_owned())),
    };
    assert!(seconds <= best, "the output gives {seconds} seconds, and the answer only {best}");
    if seconds < best {
        return Err(Rejection("a better order exists", format!("{best} seconds, not {seconds}")));
    }
    Ok(())
}

/// The time that was printed, if the order gives it.
fn checked_time(input: &str, time: &str, order: &[&str]) -> Result<i64, Rejection> {
    let Ok(claimed @ 1..) = time.parse::<i64>() else {
        return Err(Rejection(
            "expected a positive time or `impossible`",
            format!("got {time:.20}"),
        ));
    };
    let numbers: Vec<i64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut unhung: Vec<Option<&[i64]>> = numbers[1..].chunks(2).map(Some).collect();
    let not_each_once = |detail| Rejection("the order must have each lantern once", detail);
    if order.len() != unhung.len() {
        return Err(not_each_once(format!("it has {} of {}", order.len(), unhung.len())));
    }

    let (mut now, mut first_out) = (0, i64::MAX);
    for word in order {
        let index = word.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let Some(&[hanging, burning]) = index.and_then(|index| unhung.get_mut(index)?.take())
        else {
            return Err(not_each_once(format!("{word:.20} is repeated, or is no lantern")));
        };
        now += hanging;
        first_out = first_out.min(now + burning);
    }
    let seconds = (first_out - now).max(0);
    if seconds != claimed {
        let detail = format!("{seconds} seconds, not {claimed}");
        return Err(Rejection("the order does not give the time that was printed", detail));
    }
    Ok(seconds)
}
