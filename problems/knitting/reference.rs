//! The pattern is only worked whole, so all that matters is how many stitches it uses and makes.

fn stitches_after(stitches: i32, pattern: String) -> i32 {
    let uses = (pattern.len() + pattern.matches('d').count()) as i32;
    let makes = (pattern.len() + pattern.matches('i').count()) as i32;
    stitches / uses * makes + stitches % uses
}
