//! Takes the plate that gains most on the opponent's best next plate.

mod game;

fn main() {
    for belt in game::Belt::all() {
        let reply = |next: game::Belt| next.plates[..next.reach].iter().copied().max().unwrap_or(0);
        println!("{}", belt.best(|at| belt.plates[at] - reply(belt.after(at))));
    }
}
