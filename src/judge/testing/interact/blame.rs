//! Who is to blame when an interaction ends badly for both sides.

use sprague_sandbox::{Ending, Resource};

/// How the two programs ended, and in which order.
#[derive(Clone, Copy)]
pub struct Endings {
    pub solution: Ending,
    pub solution_succeeded: bool,
    pub interactor: Ending,
    /// The interactor ended before it could know that the solution had.
    pub interactor_first: bool,
    /// It went on talking to a solution that was gone, until the judge closed its pipe.
    pub cut_off: bool,
    /// The bytes from the interactor that the solution never read.
    pub unread: u64,
}

impl Endings {
    /// Whether the interactor's crash is the solution's doing. Few interactors expect their input
    /// to end in mid-game. One that dies of it is not to blame if the solution had failed, or had
    /// left more than a line's end unread.
    pub fn excuses_the_interactor(self) -> bool {
        let died_of_it = !self.interactor_first && !matches!(self.interactor, Ending::Exceeded(_));
        self.cut_off || died_of_it && (!self.solution_succeeded || self.unread > 1)
    }

    /// Whether the interactor's rejection outranks the solution's own ending. A solution that ran
    /// out of time had failed by then, whatever the interactor went on to say.
    pub fn rejection_comes_first(self) -> bool {
        let timed_out = matches!(self.solution, Ending::Exceeded(Resource::Cpu | Resource::Wall));
        self.interactor_first && !timed_out || self.solution == Ending::Stopped
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CRASH: Ending = Ending::Signalled(11);

    fn endings(solution: Ending, interactor: Ending, interactor_first: bool) -> Endings {
        let solution_succeeded = solution == Ending::Exited(0);
        Endings {
            solution,
            solution_succeeded,
            interactor,
            interactor_first,
            cut_off: false,
            unread: 0,
        }
    }

    #[test]
    fn an_interactor_that_crashes_by_itself_is_a_broken_problem() {
        assert!(!endings(CRASH, CRASH, true).excuses_the_interactor());
        assert!(!endings(CRASH, Ending::Exceeded(Resource::Cpu), false).excuses_the_interactor());
        let after_a_whole_game = Endings { unread: 1, ..endings(Ending::Exited(0), CRASH, false) };
        assert!(!after_a_whole_game.excuses_the_interactor());
    }

    #[test]
    fn an_interactor_that_is_left_in_mid_game_is_excused() {
        assert!(endings(CRASH, CRASH, false).excuses_the_interactor());
        let left = endings(Ending::Exited(0), CRASH, false);
        assert!(Endings { unread: 2, ..left }.excuses_the_interactor());
        assert!(Endings { cut_off: true, ..left }.excuses_the_interactor());
    }

    #[test]
    fn whoever_failed_first_decides_the_verdict() {
        let rejects = Ending::Exited(43);
        for (solution, interactor_first, is_wrong_answer) in [
            (CRASH, true, true),
            (CRASH, false, false),
            (Ending::Stopped, false, true),
            (Ending::Exceeded(Resource::Cpu), true, false),
            (Ending::Exceeded(Resource::Wall), true, false),
            (Ending::Exceeded(Resource::Memory), false, false),
        ] {
            let got = endings(solution, rejects, interactor_first).rejection_comes_first();
            assert_eq!(got, is_wrong_answer, "{solution:?}, {interactor_first}");
        }
    }
}
