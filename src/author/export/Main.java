public class Main {
    public static void main(String[] args) throws Throwable {
        GRADER.main(args);
    }
}
