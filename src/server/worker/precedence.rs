//! Lets one kind of job take the cores from another.

use tokio::sync::watch;

/// Counts the jobs of one kind.
#[derive(Default)]
pub struct UnderWay(watch::Sender<usize>);

/// Counts as one job until it is dropped.
pub struct Counted<'a>(&'a UnderWay);

impl UnderWay {
    pub fn count(&self) -> Counted<'_> {
        self.0.send_modify(|count| *count += 1);
        Counted(self)
    }

    /// Runs `work` while fewer than `most` of these jobs are under way. If they reach that, `work`
    /// is dropped, and begins again later.
    pub async fn behind<F: Future>(&self, most: usize, work: impl Fn() -> F) -> F::Output {
        let mut counts = self.0.subscribe();
        loop {
            drop(counts.wait_for(|&count| count < most).await);
            let crowded = async { drop(counts.wait_for(|&count| count >= most).await) };
            tokio::select! {
                done = work() => return done,
                () = crowded => {}
            }
        }
    }
}

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.0.send_modify(|count| *count -= 1);
    }
}
