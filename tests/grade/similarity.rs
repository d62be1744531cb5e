use super::*;

pub const TEMPLATE: &str = "import sys
def read_numbers(stream):
    numbers = []
    for line in stream:
        for word in line.split():
            if word.lstrip('-').isdigit():
                numbers.append(int(word))
    return numbers
";
pub const ORIGINAL: &str = "def twice(n):
    digits, carry, out = str(n)[::-1], 0, []
    for d in digits:
        carry, low = divmod(int(d) * 2 + carry, 10)
        out.append(str(low))
    if carry > 0:
        out.append(str(carry))
    return ''.join(reversed(out))
print(twice(read_numbers(sys.stdin)[0]))
";
const DISGUISED: &str = "def solve( value ):
  \"\"\"All my own work.\"\"\"
  xs,c,result=str(value)[::-1],0,[]

  for x in xs:  # from the right
    c,r=divmod(int(x)*2+c,
               10)
    result.append(str(r))
  if c>0: result.append(str(c))
  return \"\".join(reversed(result))
print(solve(read_numbers(sys.stdin)[0]))
";
const HONEST: &str = "total = 0
[goal] = read_numbers(sys.stdin)
bit = 1
while bit <= goal:
    if goal & bit != 0:
        total += bit << 1
    bit <<= 1
sys.stdout.write(f'{total}')
";

fn pairs(workspace: &Workspace, args: &[&str]) -> Vec<String> {
    let grades =
        grade(workspace, &[&["double", "class", "--similarity"], args].concat()).exits(0).json();
    let name = |pair: &Value, at: usize| pair["students"][at].as_str().unwrap().to_owned();
    let pairs = grades["similar"].as_array().unwrap().iter();
    pairs.map(|pair| format!("{} {}", name(pair, 0), name(pair, 1))).collect()
}

#[test]
fn a_disguised_copy_is_found_and_the_template_is_ignored() {
    let short = "print(2 * read_numbers(sys.stdin)[0])";
    let workspace = workspace(&[]);
    for (name, own) in
        [("ada", ORIGINAL), ("bo", HONEST), ("cy", DISGUISED), ("di", short), ("ed", short)]
    {
        workspace.write(&format!("class/{name}.py"), format!("{TEMPLATE}{own}"));
    }
    workspace.write("starter/main.py", TEMPLATE);
    assert_eq!(pairs(&workspace, &["--template", "starter"]), ["ada cy"]);
    assert!(pairs(&workspace, &[]).contains(&"di ed".to_owned()));
    workspace.run(&["grade", "double", "class", "--similarity"]).exits(0).says("not proof");
}

#[test]
fn everyone_in_a_large_ring_is_named() {
    let workspace = workspace(&[]);
    for student in 0..60 {
        workspace.write(&format!("class/s{student}.py"), format!("{TEMPLATE}{ORIGINAL}"));
    }
    assert_eq!(pairs(&workspace, &[]).len(), 59);
}

#[test]
fn short_solutions_and_ones_own_attempts_are_not_suspicious() {
    let long = format!("{TEMPLATE}{ORIGINAL}");
    let workspace =
        workspace(&[("ada.py", RIGHT), ("bo.py", RIGHT), ("cy.py", &long), ("cy (2).py", &long)]);
    assert_eq!(pairs(&workspace, &[]), [""; 0]);
}

#[test]
fn the_most_rare_code_comes_first_and_earlier_years_count() {
    let short = format!("{TEMPLATE}print(2 * read_numbers(sys.stdin)[0])");
    let workspace = workspace(&[
        ("ada.py", &short),
        ("bo.py", &short),
        (
            "cy.py",
            &format!("import sys\n{DISGUISED}")
                .replace("read_numbers(sys.stdin)[0]", "int(input())"),
        ),
    ]);
    for name in ["old", "older"] {
        workspace.write(
            &format!("2029/{name}.py"),
            ORIGINAL.replace("read_numbers(sys.stdin)[0]", "int(input())"),
        );
    }
    let found = pairs(&workspace, &["--earlier", "2029"]);
    assert_eq!(found, ["cy 2029/old", "cy 2029/older", "ada bo"]);
}
