//! The moves of each position, and a picture with the plates in reach between brackets.

mod game;

fn written(plates: &[i32]) -> String {
    plates.iter().map(|plate| format!(" {plate}")).collect()
}

fn main() {
    for belt in game::Belt::all() {
        let moves = (0..belt.reach).map(|at| {
            let next = belt.after(at);
            format!(r#""{}": "{} {}{}""#, at + 1, next.lead, belt.plates[at], written(&next.plates))
        });
        let (near, far) = belt.plates.split_at(belt.reach);
        let far: Vec<_> = far.chunks(26).map(written).collect();
        let picture = format!("lead {:+}\n[{} ]{}", belt.lead, written(near), far.join("\n "));
        let ending = match belt.plates.is_empty() {
            true => format!(
                r#""result": "{}""#,
                ["loss", "draw", "win"][(belt.lead.signum() + 1) as usize]
            ),
            false => format!(r#""moves": {{{}}}"#, moves.collect::<Vec<_>>().join(", ")),
        };
        println!(r#"{{{ending}, "picture": {picture:?}}}"#);
    }
}
