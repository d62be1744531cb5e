//! The keys that each of a package's files may have, and what becomes of any other.

use anyhow::Result;

use crate::Problem;
use crate::format::foreign::table::Setting;
use crate::format::foreign::{distance, is_like};

/// The keys of one kind of table, with spaces between them.
#[derive(Clone, Copy)]
pub struct Keys {
    /// Those that decide verdicts or scores.
    pub deciding: &'static str,
    others: &'static str,
}

pub const PROBLEM: Keys = Keys {
    deciding: "problem_format_version type limits validation validator_flags grading scoring \
        languages constants",
    others: "name uuid version author credits source source_url license rights_owner embargo_until \
        keywords allow_file_writing",
};
pub const LIMITS: Keys = Keys {
    deciding: "time_limit time_multiplier time_multipliers time_resolution memory output code \
        validation_passes",
    others: "time_safety_margin compilation_time compilation_memory validation_time \
        validation_memory validation_output",
};
pub const GROUP: Keys = Keys {
    deciding: "on_reject grading grader_flags output_validator_flags accept_score reject_score \
        scoring max_score score_aggregation require_pass static_validation_score args \
        output_validator_args",
    others: "range input_validator_flags input_validator_args static_validator_args \
        input_visualizer_args output_visualizer_args full_feedback",
};
pub const CASE: Keys = Keys {
    deciding: "args output_validator_args output_validator_flags",
    others: "input_validator_args input_visualizer_args output_visualizer_args full_feedback hint \
        description",
};

/// What people write for a deciding key, in the words of other judges.
const SYNONYMS: &str = "time memory_limit output_limit checker interactor validator tolerance \
    float_tolerance objective points score";

/// Other tools add keys of their own, which get a warning. One that was meant to decide verdicts,
/// and is misspelled or in the wrong place, refuses the problem.
pub fn check(table: &Setting, keys: Keys, problem: &mut Problem) -> Result<()> {
    let known = || keys.deciding.split(' ').chain(keys.others.split(' '));
    let unknown = table.entries()?.into_iter().filter(|(key, _)| known().all(|it| it != *key));
    for (count, (key, entry)) in unknown.enumerate() {
        let deciding = [PROBLEM, LIMITS, GROUP].map(|keys| keys.deciding).into_iter();
        let deciding = deciding.chain([SYNONYMS]).flat_map(|keys| keys.split(' '));
        let meant = (keys.others.split(' ').map(|other| (other, false)))
            .chain(deciding.map(|deciding| (deciding, true)))
            .filter(|(known, _)| is_like(key, known))
            .min_by_key(|(known, _)| distance(key, known));
        let hint = known()
            .filter(|it| is_like(key, it))
            .min_by_key(|it| distance(key, it))
            .map(|near| format!("is it `{near}`?"));
        if meant.is_some_and(|(_, decides)| decides) && entry.clone().given().is_some() {
            let error = entry.error(format!("the key `{key}` means nothing here"));
            let help = format!(
                "correct it, or move or remove it: the keys here that decide verdicts are {}",
                keys.deciding.replace(' ', ", ")
            );
            problem.refusals.push(error.help(hint.unwrap_or(help)).to_string());
            break;
        } else if count < 20 {
            let hint = hint.map(|hint| format!(": {hint}")).unwrap_or_default();
            let message = format!("the unknown key `{key}` is ignored{hint}");
            problem.warnings.push(entry.warning(&message));
        }
    }
    Ok(())
}
