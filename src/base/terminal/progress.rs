//! Spinners and progress bars.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// A spinner on standard error, if that is a terminal. It goes when it is dropped.
pub fn spinner(message: impl Into<String>) -> ProgressBar {
    let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr());
    let bar = bar.with_finish(indicatif::ProgressFinish::AndClear).with_message(message.into());
    bar.set_style(template("  {spinner} {wide_msg}"));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(80));
    }
    bar
}

/// Turns a spinner into a bar that counts to `total`.
pub fn count_to(bar: &ProgressBar, total: usize) {
    bar.set_length(total as u64);
    bar.set_style(template("  {spinner} {bar:24} {pos}/{len} {wide_msg}"));
    bar.set_message("");
}

fn template(text: &str) -> ProgressStyle {
    ProgressStyle::with_template(text).expect("a valid template").progress_chars("━╸ ")
}
