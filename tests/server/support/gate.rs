//! A solution that stays in the middle of its first test until the test lets it go on.

use tempfile::TempDir;

use super::eventually;

pub struct Gate(TempDir);

impl Gate {
    /// A contest that gives such a solution time. It must be served with `--sandbox none`.
    pub const CONTEST: &str =
        "name: Club\nduration: 1h\nproblems: [{id: double, time_limit: 300}, again]\n";

    pub fn closed() -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("closed"), "").unwrap();
        Self(folder)
    }

    pub fn before(&self, source: &str) -> String {
        let [reached, closed] = ["reached", "closed"].map(|name| self.0.path().join(name));
        format!(
            "import os, time\nopen({reached:?}, 'w')\n\
             while os.path.exists({closed:?}): time.sleep(0.01)\n{source}"
        )
    }

    #[track_caller]
    pub fn is_reached(&self) {
        eventually("the solution runs", || self.0.path().join("reached").exists());
    }

    pub fn open(&self) {
        std::fs::remove_file(self.0.path().join("closed")).unwrap();
    }
}
