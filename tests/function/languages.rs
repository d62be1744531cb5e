//! What the tests write in each language.

pub struct Language {
    pub id: &'static str,
    pub tool: &'static str,
    pub extension: &'static str,
    /// A statement that returns the parameter `value`.
    pub echo: &'static str,
    /// A bare function for [`DESCRIBE`], which prints and uses a library that it does not import.
    pub describe: &'static str,
    /// A class for [`LOG`], written as on LeetCode.
    pub log: &'static str,
    /// Statements on `value`: the right child becomes the left one too; that child's left one
    /// becomes the root; the second node of a list leads back to the first.
    pub relink: [&'static str; 3],
}

pub const DESCRIBE: &str =
    "describeAll(n: int, big: long, x: double, yes: bool, text: string) -> string";
pub const LOG: &str = "class LRULog(first: list[int])\nadd(x: int) -> void\nmove() -> list[int]";

const ARROWS: [&str; 3] =
    ["value->left = value->right;", "value->right->left = value;", "value->next->next = value;"];
const DOTS: [&str; 3] =
    ["value.left = value.right;", "value.right.left = value;", "value.next.next = value;"];

pub const RUST: Language = Language {
    id: "rust",
    tool: "rustc",
    extension: "rs",
    echo: "value",
    describe: r#"fn describe_all(n: i32, big: i64, x: f64, yes: bool, text: &str) -> String {
    println!("debugging {:?}", HashSet::from([n]));
    format!("{n} {} {x} {} {text}", big + 1, i32::from(yes))
}
fn main() {}
"#,
    log: "struct LRULog { items: RefCell<Vec<i32>> }
/** `&self` will do. */
impl LRULog {
    fn new(first: Vec<i32>) -> Self { LRULog { items: RefCell::new(first) } }
    fn add(&self, x: i32) { self.items.borrow_mut().push(x) }
    fn r#move(&mut self) -> Vec<i32> { self.items.borrow().clone() }
}
/** let obj = LRULog::new(first); */
",
    relink: [
        "{ let mut root = value.as_ref().unwrap().borrow_mut(); root.left = root.right.clone(); }",
        "value.as_ref().unwrap().borrow().right.as_ref().unwrap().borrow_mut().left = value.clone();",
        // A list of boxes can have no cycle.
        "",
    ],
};

pub const C: Language = Language {
    id: "c",
    tool: "gcc",
    extension: "c",
    echo: "return value;",
    describe: r#"char *describeAll(int n, long long big, double x, bool yes, char *text) {
    printf("debugging %d", n);
    char *out = malloc(99);
    sprintf(out, "%d %lld %g %d %s", n, big + 1, x, yes, text);
    return out;
}
int main(void) {}
"#,
    log: "typedef struct { int items[9], count; } LRULog;
LRULog* lRULogCreate(int* first, int firstSize) {
    LRULog* obj = malloc(sizeof *obj);
    memcpy(obj->items, first, (obj->count = firstSize) * sizeof *first);
    return obj;
}
void lRULogAdd(LRULog* obj, int x) { obj->items[obj->count++] = x; }
int* lRULogMove(LRULog* obj, int* retSize) { *retSize = obj->count; return obj->items; }
void lRULogFree(LRULog* obj) { free(obj); }
",
    relink: ARROWS,
};

pub const CPP: Language = Language {
    id: "cpp",
    tool: "g++",
    extension: "cpp",
    echo: "return value;",
    describe: r#"string describeAll(int n, long long big, double x, bool yes, const string &text) {
    ios::sync_with_stdio(false), cout << "debugging";
    ostringstream out;
    out << n << ' ' << big + 1 << ' ' << x << ' ' << yes << ' ' << text;
    return out.str();
}
// No class Solution here.
"#,
    log: "class LRULog {
    vector<int>& items;
public:
    LRULog(vector<int>& first) : items(first) {}
    void add(int x) { items.push_back(x); }
    vector<int> move() { return items; }
};
",
    relink: ARROWS,
};

pub const JAVA: Language = Language {
    id: "java",
    tool: "javac",
    extension: "java",
    echo: "return value;",
    describe: r#"import java.io.*; static String describeAll(int n, long big, double x, boolean yes, String text) {
    System.out.println("debugging " + List.of(new Pair<>(n, x).getKey()));
    return n + " " + (big + 1) + " " + x + " " + (yes ? 1 : 0) + " " + text;
}
"#,
    log: "public class LRULog extends ArrayList<Integer> {
    public LRULog(int[] first) { for (int x : first) add(x); }
    public void add(int x) { super.add(x); }
    public List<Integer> move() { return this; }
}
",
    relink: DOTS,
};

pub const PYTHON: Language = Language {
    id: "python",
    tool: "python3",
    extension: "py",
    echo: "return value",
    describe: r#"def describe_all(n: Optional[int], big, x, yes, text):
    print("debugging", Counter(text), pow(2, 3, 5), bisect.bisect([], n))
    return f"{n} {big + 1} {x} {int(yes)} {text}"
if __name__ == "__main__":
    exit(1)
"#,
    log: r#"class LRULog:
    def __init__(self, first: List[int]): self.items = first
    def add(self, x: int) -> None: return self.items.append(x) or "ignored"
    def move(self) -> List[int]: return self.items
"#,
    relink: DOTS,
};

pub const PYPY: Language = Language { id: "pypy", tool: "pypy3", extension: "pypy", ..PYTHON };

pub const JAVASCRIPT: Language = Language {
    id: "javascript",
    tool: "node",
    extension: "js",
    echo: "return value;",
    describe: r#"const describeAll = (n, big, x, yes, text) => {
  console.log("debugging");
  return [n, big + 1n, x, Number(yes), text].join(" ");
};
console.log("debugging at the top level");
"#,
    log: "var LRULog = function (first) { this.items = first; };
LRULog.prototype.add = function (x) { return this.items.push(x); };
LRULog.prototype.move = function () { return this.items; };
",
    relink: DOTS,
};

pub const TYPESCRIPT: Language = Language {
    id: "typescript",
    tool: "tsc",
    extension: "ts",
    describe: r#"export function describeAll(n: number, big: bigint, x: number, yes: boolean, text: string) {
  process.stdout.write("debugging");
  return [n, big + BigInt(1), x, Number(yes), text].join(" ");
}
"#,
    log: "export class LRULog {
  constructor(private items: number[]) {}
  add(x: number): void { this.items.push(x); }
  move(): number[] { return this.items; }
}
",
    ..JAVASCRIPT
};

pub const CSHARP: Language = Language {
    id: "csharp",
    tool: "mcs",
    extension: "cs",
    echo: "return value;",
    describe: r#"using System; string DescribeAll(int n, long big, double x, bool yes, string text) {
    Console.WriteLine("debugging " + new List<int> { n }.Sum());
    return n + " " + (big + 1) + " " + x + " " + (yes ? 1 : 0) + " " + text;
}
"#,
    log: "public class LRULog {
    List<int> items;
    public LRULog(int[] first) { items = first.ToList(); }
    public void add(int x) { items.Add(x); }
    public IList<int> Move() { return items; }
}
",
    relink: DOTS,
};

pub const GO: Language = Language {
    id: "go",
    tool: "go",
    extension: "go",
    echo: "return value",
    describe: r#"func describeAll(n int, big int64, x float64, yes bool, text string) string {
	fmt.Println("debugging", sort.SearchInts(nil, n))
	return fmt.Sprint(n, big+1, x, map[bool]int{true: 1}[yes], " ", text)
}
"#,
    log: "type LRULog struct{ items []int }
func Constructor(first []int) LRULog { return LRULog{first} }
func (this *LRULog) Add(x int) { this.items = append(this.items, x) }
func (this LRULog) Move() []int { return this.items }
",
    relink: ["value.Left = value.Right;", "value.Right.Left = value;", "value.Next.Next = value;"],
};
