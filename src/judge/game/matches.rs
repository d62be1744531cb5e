//! Games between any two bots.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use sprague_base::printable::printable_line;

use super::{Bot, GameRecord, Referee, Start};
use crate::Judge;
use crate::error::{Result, Tries};
use crate::program::{Program, RunOptions, Runner};

/// One job's means to play games. It keeps the sandboxes of the last two bots.
pub struct Matches<'a> {
    pub referee: Referee<'a>,
    runners: Vec<Runner>,
}

impl<'a> Matches<'a> {
    pub fn new(judge: &'a Judge) -> Self {
        Self { referee: Referee::new(judge), runners: Vec::new() }
    }

    /// The bots go by the names of their files.
    pub async fn play(&mut self, bots: [&Arc<Program>; 2], start: &Start) -> Result<GameRecord> {
        self.play_as(bots, bots.map(|bot| printable_line(&bot.name)), start).await
    }

    /// A forfeit that a busy machine may have caused is played again, with the machine to itself.
    #[inline(never)]
    pub fn play_as<'b>(
        &'b mut self,
        bots: [&'b Arc<Program>; 2],
        names: [String; 2],
        start: &'b Start,
    ) -> BoxFuture<'b, Result<GameRecord>> {
        Box::pin(async move {
            let (context, mut tries) = (&self.referee.judge.context, Tries::default());
            loop {
                let slot = context.slot().await;
                let mut result = self.try_once(bots, &names, start, false).await;
                drop(slot);
                if let Ok((_, true)) = result {
                    let _alone = context.alone().await;
                    result = self.try_once(bots, &names, start, true).await;
                }
                if !tries.allow_another(&result) {
                    return result.map(|(record, _)| record);
                }
            }
        })
    }

    /// Also says whether the result is in doubt.
    async fn try_once(
        &mut self,
        bots: [&Arc<Program>; 2],
        names: &[String; 2],
        start: &Start,
        is_patient: bool,
    ) -> Result<(GameRecord, bool)> {
        let (judge, max_moves) = (self.referee.judge, self.referee.game()?.max_moves);
        let mut runners = [self.runner(bots[0]).await?, self.runner(bots[1]).await?];
        self.runners.clear();
        let [first, second] = runners.each_mut().map(|runner| {
            let mut bot = Bot::new(runner, judge)?;
            if is_patient {
                bot.options.wall += RunOptions::problem_program(&bot.limits).cpu;
            }
            Result::<_>::Ok(bot)
        });
        let (record, first, second) =
            self.referee.play(first?, Some(second?), names.clone(), start, max_moves).await?;
        self.runners.extend(runners);
        Ok((record, first.is_doubtful() || second.is_some_and(|run| run.is_doubtful())))
    }

    async fn runner(&mut self, bot: &Arc<Program>) -> Result<Runner> {
        match self.runners.iter().position(|runner| Arc::ptr_eq(&runner.program, bot)) {
            Some(at) => Ok(self.runners.swap_remove(at)),
            None => Ok(Runner::new(self.referee.judge.context.sandbox(), bot.clone()).await?),
        }
    }
}
