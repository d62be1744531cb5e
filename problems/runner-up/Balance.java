import java.util.Scanner;

public class Balance {
    private static int[] weights;
    private static int left;

    private static void fail(String fault) {
        System.out.println(fault);
        System.exit(0);
    }

    public static boolean heavier(int i, int j) {
        if (Math.min(i, j) < 0 || Math.max(i, j) >= weights.length) fail("there is no such marrow");
        if (left-- == 0) fail("too many weighings");
        return weights[i] > weights[j];
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        weights = new int[input.nextInt()];
        left = weights.length + input.nextInt();
        for (int i = 0; i < weights.length; i++) weights[i] = input.nextInt();
        System.out.println(new RunnerUp().runner_up(weights.length));
    }
}
