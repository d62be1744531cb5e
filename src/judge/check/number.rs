//! Whether two numbers agree within a tolerance.

use bigdecimal::BigDecimal;
use sprague_problem::Comparison;

/// A decimal number. `nan` and `inf` are words, equal only to themselves.
pub fn parse(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn agree(answer: f64, output: f64, rules: &Comparison) -> bool {
    let within = |tolerance: f64, scale: f64| {
        let (error, allowed) = ((answer - output).abs(), tolerance * scale);
        let rounding = 4.0 * f64::EPSILON * answer.abs().max(output.abs());
        // In binary, 0.300001 is further from 0.3 than 0.000001. On the boundary, ask in decimal.
        let exactly = || {
            Some(
                (decimal(answer)? - decimal(output)?).abs()
                    <= decimal(tolerance)? * decimal(scale)?,
            )
        };
        error <= allowed || error - allowed <= rounding && exactly() == Some(true)
    };
    rules.absolute.is_some_and(|tolerance| within(tolerance, 1.0))
        || rules.relative.is_some_and(|tolerance| within(tolerance, answer.abs()))
}

/// The shortest decimal that reads as `number`, which is what was written unless that was long.
fn decimal(number: f64) -> Option<BigDecimal> {
    format!("{number:e}").parse().ok()
}
