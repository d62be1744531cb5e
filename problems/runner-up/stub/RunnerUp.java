public class RunnerUp {
    public int runner_up(int n) {
        return Balance.heavier(0, 1) ? 1 : 0;
    }
}
