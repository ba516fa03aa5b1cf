//! A progress bar on a terminal, for runs that last.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// A run that ends sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(500);

/// A bar with this template, which clears itself when dropped. It stays hidden unless `is_wanted`.
pub fn bar(template: &str, is_wanted: bool) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("our templates are valid");
    let bar = ProgressBar::hidden().with_style(style).with_finish(ProgressFinish::AndClear);
    if is_wanted && io::stderr().is_terminal() {
        let weak = bar.downgrade();
        std::thread::spawn(move || {
            std::thread::sleep(DELAY);
            if let Some(bar) = weak.upgrade().filter(|bar| !bar.is_finished()) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(Duration::from_millis(200));
            }
        });
    }
    bar
}
