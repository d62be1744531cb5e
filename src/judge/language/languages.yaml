# The language table. docs/languages.md explains the keys and the placeholders.
# Each self-test reads two numbers and prints their sum.

rust:
  name: Rust
  extensions: [rs]
  build: rustc --edition 2021 -O --crate-name solution --cfg ONLINE_JUDGE -C strip=debuginfo -o program {source}
  debug: rustc --edition 2021 -g --remap-path-prefix {dir}=. -C opt-level=1 -C debug-assertions -C overflow-checks --crate-name solution --cfg ONLINE_JUDGE --cfg LOCAL -o program {source}
  debug_env: {RUST_BACKTRACE: "1"}
  run: "{dir}/program"
  needs: [cc]
  out_of_memory: ["memory allocation of"]
  thread_failure: [" panicked at "]
  install: see https://rustup.rs
  self_test: |
    fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        println!("{}", text.split_whitespace().map(|n| n.parse::<i64>().unwrap()).sum::<i64>());
    }

c:
  name: C
  extensions: [c]
  build: gcc -std=gnu17 -O2 -pipe -fsigned-char -DONLINE_JUDGE -I. -static -o program {sources} -lm -pthread
  # Clang warns of the linker's flags where it does not link.
  object: &object -c -Wno-unused-command-line-argument
  debug: gcc -std=gnu17 -g -fdebug-prefix-map={dir}=. -pipe -fsigned-char -DONLINE_JUDGE -DLOCAL -I. -fsanitize=address,undefined -fno-sanitize-recover=all -o program {sources} -lm -pthread
  debug_env: &sanitizers
    ASAN_OPTIONS: detect_leaks=0:handle_abort=1:print_legend=0
    UBSAN_OPTIONS: print_stacktrace=1
  trace: gcc -std=gnu17 -O1 -pipe -fsigned-char -DONLINE_JUDGE -I. -fsanitize-coverage=trace-pc -o program {sources} -x c sprague-trace -lm -pthread
  files: &gcc_trace
    # Counts each step from one block to the next. src/probe/trace.rs reads the line that it prints.
    sprague-trace: |
      #include <stdio.h>
      #ifdef __cplusplus
      #include <iostream>
      extern "C" void __sanitizer_cov_trace_pc(void);
      #endif
      #if !__has_attribute(no_sanitize_coverage)
      #error this compiler would trace the tracer
      #endif
      static unsigned counts[1 << 16];
      static unsigned short previous;
      __attribute__((no_sanitize_coverage)) void __sanitizer_cov_trace_pc(void) {
          unsigned offset = (char *)__builtin_return_address(0) - (char *)counts;
          unsigned short block = offset * 2654435761u >> 16;
          counts[block ^ previous]++, previous = block >> 1;
      }
      __attribute__((no_sanitize_coverage, destructor)) static void report(void) {
          char left;
          int unread = 0;
      #ifdef __cplusplus
          std::cout.flush(), std::cin.exceptions({}), std::cin.clear();
          unread = !!(std::cin >> std::skipws >> left);
      #endif
          printf("\nsprague-trace %d", unread || scanf(" %c", &left) == 1);
          for (int step = 0; step < 1 << 16; step++)
              if (counts[step]) printf(" %d %u", step, counts[step]);
          printf("\n"), fflush(stdout);
      }
  run: "{dir}/program"
  headers: &headers [h, hh, hpp, hxx, h++, inl, tpp]
  install: install GCC (`apt install gcc`)
  include_path: [C_INCLUDE_PATH, CPATH]
  # A program may define a name that the static C library defines too.
  fallbacks:
    - when: &linking_failed ld returned|linker command failed
      build: gcc -std=gnu17 -O2 -pipe -fsigned-char -DONLINE_JUDGE -I. -o program {sources} -lm -pthread
    # The optimiser finds warnings that a course's own `gcc -Wall -Werror` does not.
    - when: &warning_as_error \[-Werror
      build: gcc -std=gnu17 -pipe -fsigned-char -DONLINE_JUDGE -I. -o program {sources} -lm -pthread
  # Some distributions ship no static C library.
  otherwise:
    build: cc -std=gnu17 -O2 -pipe -fsigned-char -DONLINE_JUDGE -I. -o program {sources} -lm -pthread
    fallbacks:
      - when: *warning_as_error
        build: cc -std=gnu17 -pipe -fsigned-char -DONLINE_JUDGE -I. -o program {sources} -lm -pthread
  self_test: |
    #include <stdio.h>
    int main(void) {
        long a, b;
        if (scanf("%ld %ld", &a, &b) != 2) return 1;
        printf("%ld\n", a + b);
        return 0;
    }

cpp:
  name: C++
  extensions: [cpp, cc, cxx, c++, C]
  build: g++ -std=gnu++23 -O2 -pipe -fsigned-char -DONLINE_JUDGE -I{precompiled} -I. -fuse-ld=gold -o program {sources} -pthread
  # A static link, or the default linker, would cost more than dozens of tests do.
  needs: [ld.gold]
  fallbacks:
    - when: *linking_failed
      build: g++ -std=gnu++23 -O2 -pipe -fsigned-char -DONLINE_JUDGE -I. -o program {sources} -pthread
    # C++23 takes names such as `expected` and `print`, and changes a few rules. An old compiler lacks it.
    - &cpp20
      when: ambiguous|redeclar|conflict|cannot bind|deleted function|subscript|incomplete type|no match|declare_|string literal|internal compiler|unrecognized command|invalid value
      build: g++ -std=gnu++20 -O2 -pipe -fsigned-char -DONLINE_JUDGE -I. -o program {sources} -pthread
    # C++20 took away `cin >> s + 1`.
    - &cpp17
      when: no match for .+operator>>.+ and .+char\*
      build: g++ -std=gnu++17 -O2 -pipe -fsigned-char -DONLINE_JUDGE -I. -o program {sources} -pthread
    - &cpp_unoptimised
      when: *warning_as_error
      build: g++ -std=gnu++23 -pipe -fsigned-char -DONLINE_JUDGE -I. -o program {sources} -pthread
  object: *object
  debug: g++ -std=gnu++23 -g -fdebug-prefix-map={dir}=. -pipe -fsigned-char -DONLINE_JUDGE -DLOCAL -I. -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined -fno-sanitize-recover=all -o program {sources} -pthread
  debug_env: *sanitizers
  trace: g++ -std=gnu++23 -O1 -pipe -fsigned-char -DONLINE_JUDGE -I{precompiled} -I. -fsanitize-coverage=trace-pc -o program {sources} -x c++ sprague-trace -pthread
  files: *gcc_trace
  run: "{dir}/program"
  precompile:
    # Only where the header comes first: a pragma or macro above it changes what it means.
    when: '\A(?:\s|//[^\n]*\n|/\*(?s:.*?)\*/)*#\s*include\s*[<"]bits/stdc\+\+\.h'
    files:
      bits/all.h: "#include <bits/stdc++.h>\n"
      # What every later include of it finds, since only the first can be precompiled.
      bits/stdc++.h: "#include_next <bits/stdc++.h>\n"
    depends: headers.d
    build: g++ -std=gnu++23 -O2 -pipe -fsigned-char -DONLINE_JUDGE -pthread -MD -MF headers.d -x c++-header bits/all.h -o bits/stdc++.h.gch
  headers: *headers
  include_path: [CPLUS_INCLUDE_PATH, CPATH]
  out_of_memory: ["std::bad_alloc"]
  install: install G++ (`apt install g++`)
  otherwise:
    build: g++ -std=gnu++23 -O2 -pipe -fsigned-char -DONLINE_JUDGE -I{precompiled} -I. -o program {sources} -pthread
    fallbacks: [*cpp20, *cpp17, *cpp_unoptimised]
  self_test: |
    #include <iostream>
    int main() { long a, b; std::cin >> a >> b; std::cout << a + b << '\n'; }

java:
  name: Java
  extensions: [java]
  classes: true
  build: javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xss64m -encoding UTF-8 -proc:none -XDstringConcat=inline -d . {sources}
  # The heap is the limit. A small young generation leaves room for one array of most of it.
  run:
    - &jvm java -XX:+UseSerialGC -XX:-UsePerfData -XX:NewRatio=7 -Xms{memory_mib}m -Xmx{memory_mib}m -Xss{stack_kib}k -Dfile.encoding=UTF-8 -Djava.io.tmpdir=. -DONLINE_JUDGE=true
    - -cp {dir} {class}
  extra_memory: 64MiB
  out_of_memory: [java.lang.OutOfMemoryError]
  thread_failure: &jvm_thread ['Exception in thread "']
  install: install a JDK (`apt install default-jdk-headless`)
  self_test: |
    public class Sum {
        public static void main(String[] args) {
            java.util.Scanner in = new java.util.Scanner(System.in);
            System.out.println(in.nextLong() + in.nextLong());
        }
    }

python:
  name: Python
  extensions: [py, py3]
  build: python3 -I -S -m py_compile {sources}
  run: python3 -B -S {dir}/sprague-start {dir}/{source}
  forks: python3 -B -S {dir}/sprague-forks {dir}/{source}
  trace_script: sprague-trace
  files:
    # Counts each step from one line to the next, and prints what C's tracer does.
    sprague-trace: |
      import atexit, os, sys
      del sys.argv[0]
      folder, counts, previous, steps = os.path.dirname(__file__), {}, 0, 0

      def on_line(frame, event, _):
          global previous, steps
          step = previous << 16 | (frame.f_lineno or 0)
          counts[step], previous, steps = counts.get(step, 0) + 1, frame.f_lineno or 0, steps + 1
          return on_line if steps < 20000 else sys.settrace(None)

      @atexit.register
      def report():
          sys.settrace(None)
          try:
              unread = bool(sys.stdin.read().strip())
          except (AttributeError, OSError, ValueError):
              unread = False
          print("\nsprague-trace", int(unread), *(it for pair in counts.items() for it in pair), file=sys.__stdout__, flush=True)

      sys.path[0] = os.path.dirname(sys.argv[0])
      start, main = sys.modules["__main__"], type(sys)("__main__")
      main.__file__, main.__builtins__, sys.modules["__main__"] = sys.argv[0], __builtins__, main
      with open(sys.argv[0], "rb") as source:
          code = compile(source.read(), sys.argv[0], "exec")
      sys.settrace(lambda frame, *_: on_line if frame.f_code.co_filename.startswith(folder) else None)
      exec(code, vars(main))
    sprague-forks: &python_forks |
      import _ast, atexit, gc, os, resource, site, struct, sys
      if sys.flags.no_site:
          site.addpackage = lambda *_: None
          if hasattr(site, "StartupState"):
              site._read_pthstart_file = lambda folder, name, _: (None, name)
          site.main()
      script, path, *starts = sys.argv
      sys.path[0] = os.path.dirname(path)
      with open(path, "rb") as source:
          code = compile(source.read(), path, "exec")
      ended_well, is_cpython = False, hasattr(gc, "freeze")

      @atexit.register
      def leave():
          """Freeing every object takes longer than most runs, and matters only if one of the fork's has a `__del__`."""
          if ended_well and is_cpython and not any(hasattr(it, "__del__") for it in set(map(type, gc.get_objects()))):
              sys.stdout.flush(), sys.__stdout__.flush(), os._exit(0)

      def names_in(code):
          return set(code.co_names).union(*(names_in(it) for it in code.co_consts if type(it) is type(code)))

      # Modules of the standard library that keep nothing from one fork to the next. `random` seeds itself again.
      for name in names_in(code).intersection("""array bisect collections copy dataclasses decimal fractions functools heapq
                                                  itertools json math operator random re string threading typing""".split()):
          __import__(name)

      def has_set(node):
          if isinstance(node, _ast.AST):
              return isinstance(node, (_ast.Set, _ast.SetComp)) or has_set([*vars(node).values()])
          return isinstance(node, list) and any(map(has_set, node))

      def uses_hash(file):
          try:
              with open(file, "rb") as source:
                  text = source.read()
              names = names_in(compile(text, file, "exec"))
              return "hash" in names or is_cpython and (
                  names & {"set", "frozenset", "keys"} or has_set(compile(text, file, "exec", _ast.PyCF_ONLY_AST)))
          except (SyntaxError, ValueError, RecursionError):
              return True

      modules = (os.path.join(folder, name) for folder, _, names in os.walk(os.path.dirname(script))
                 for name in names if name.endswith((".py", ".py3", ".pypy")))
      # Forks share the seed of `hash`, which orders CPython's sets. So this starts again: at first after each run, if that matters.
      starts, runs = [int(it) + 1 for it in starts], 500
      if starts and any(map(uses_hash, {path, *modules})):
          runs = 1 + starts[0] // 32
      requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")
      for stream in 0, 1, 2:
          file = os.open(".stream", os.O_RDWR | os.O_CREAT, 0o600)
          os.dup2(file, stream), os.close(file), os.unlink(".stream")
      files = os.listdir()
      if is_cpython:
          gc.freeze()

      def serve():
          """Returns only in a fork, with its arguments."""
          for _ in range(runs):
              sizes = struct.unpack("<2Q", requests.read(16))
              arguments = requests.read(sizes[0])
              for stream, text in enumerate([requests.read(sizes[1]), b"", b""]):
                  os.pwrite(stream, text, 0), os.ftruncate(stream, len(text)), os.lseek(stream, 0, 0)
              child = os.fork()
              if child == 0:
                  os.setpgid(0, 0), requests.close(), replies.close()
                  return os.fsdecode(arguments).split("\0")[:-1]
              _, status, used = os.wait4(child, 0)
              if os.listdir() != files or has_processes(child):
                  os._exit(1)
              output, said = (os.pread(stream, os.fstat(stream).st_size, 0) for stream in (1, 2))
              microseconds = int((used.ru_utime + used.ru_stime) * 1e6)
              # A thread that crashes leaves the status at 0. Nobody checks a reference's output, so it must run afresh.
              if not starts and b"Traceback (most recent call last)" in said:
                  microseconds = 1 << 62
              replies.write(struct.pack("<4Q", status, microseconds, used.ru_maxrss, len(output)) + output)
              replies.flush()
          os.dup2(requests.fileno(), 0), os.dup2(replies.fileno(), 1)
          flags = ["-B", "-S"] if sys.flags.no_site else ["-B"]
          os.execv(sys.executable, [sys.executable, *flags, script, path, *map(str, starts)])

      def has_processes(group):
          try:
              return os.killpg(group, 0) is None
          except ProcessLookupError:
              return False

      sys.argv[:] = [path, *serve()]
      start, main = sys.modules["__main__"], type(sys)("__main__")
      main.__file__, main.__builtins__, sys.modules["__main__"] = path, __builtins__, main
      try:
          exec(code, vars(main))
      except SystemExit as ending:
          if ending.code not in (None, 0):
              raise
      ended_well = True
      # Python's own way there is slow too, and is needed only for threads and the program's `atexit` calls.
      if is_cpython and "threading" not in sys.modules and atexit._ncallbacks() == 1:
          leave()
    # Starts as Python does, but for the .pth hooks of installed packages: a test would pay for them.
    sprague-start: |
      import site, sys
      site.addpackage = lambda *_: None
      if hasattr(site, "StartupState"):
          site._read_pthstart_file = lambda folder, name, _: (None, name)
      site.main()
      sys.setrecursionlimit(sys.getrecursionlimit() + 2)  # For this script's own calls.
      del sys.argv[0]
      sys.path[0] = sys.argv[0].rpartition("/")[0]
      start, main = sys.modules["__main__"], type(sys)("__main__")
      main.__file__, main.__builtins__, sys.modules["__main__"] = sys.argv[0], __builtins__, main
      sys.excepthook = lambda kind, error, trace: sys.__excepthook__(
          kind, error.with_traceback(trace.tb_next), trace.tb_next)
      with open(sys.argv[0], "rb") as source:
          code = compile(source.read(), sys.argv[0], "exec")
      exec(code, vars(main))
  out_of_memory: [MemoryError]
  thread_failure: &python_thread ["Exception in thread ", " in thread started by", ":\nTraceback (most recent call last):"]
  install: install Python 3 (`apt install python3`)
  self_test: &python_test |
    print(sum(map(int, input().split())))

pypy:
  name: PyPy
  extensions: [pypy, py]
  build: pypy3 -I -m py_compile {sources}
  run: pypy3 -B {dir}/{source}
  forks: pypy3 -B {dir}/sprague-forks {dir}/{source}
  suits: pypy3 -I sprague-imports {sources}
  files:
    sprague-forks: *python_forks
    # Fails on syntax or a module that PyPy lacks. An import under `try` is optional.
    sprague-imports: |
      import ast, importlib.util, sys
      sys.path.append(".")
      def check(node):
          if isinstance(node, ast.Import):
              names = [alias.name for alias in node.names]
          else:
              names = [node.module] if isinstance(node, ast.ImportFrom) and not node.level else []
          for name in names:
              top = name.split(".")[0]
              assert importlib.util.find_spec(top), name
              if isinstance(node, ast.ImportFrom) and top in ("collections", "functools", "itertools", "math", "typing"):
                  exec(compile(ast.Module([node], []), name, "exec"), {})
          for child in ast.iter_child_nodes(node):
              if not isinstance(child, ast.Try):
                  check(child)
      for path in sys.argv[1:]:
          with open(path, "rb") as source:
              check(ast.parse(source.read()))
  # By default the nursery follows the processor's cache, and so would a solution's memory.
  env: {PYPY_GC_NURSERY: 4MB}
  out_of_memory: [MemoryError]
  thread_failure: *python_thread
  install: install PyPy 3 (`apt install pypy3`)
  self_test: *python_test

python2:
  name: Python 2
  extensions: [py2, py]
  build: python2 -m py_compile {sources}
  run: python2 -B {dir}/{source}
  out_of_memory: [MemoryError]
  thread_failure: *python_thread
  install: install Python 2, which only old problem packages need
  self_test: |
    print sum(map(int, raw_input().split()))

javascript:
  name: JavaScript
  extensions: [js, mjs, cjs]
  build: node sprague-check.cjs {source}
  files:
    # Keeps Node from obeying one in a folder above.
    package.json: "{}"
    # `node --check` passes any .js file that has an `import`, whatever follows it.
    sprague-check.cjs: |
      const file = process.argv[2], input = require("fs").readFileSync(file, "utf8");
      try {
        require("vm").compileFunction(input, ["require", "module", "exports"], { filename: file });
      } catch (error) {
        const flags = ["--input-type=module", "--check"];
        const esm = require("child_process").spawnSync(process.execPath, flags, { input, encoding: "utf8" });
        const said = /module|await|export/.test(error.message) ? esm.stderr : error.stack;
        console.error(said.replace("[stdin]", file).split("\n    at ")[0]);
        process.exitCode = esm.status === 0 ? 0 : 1;
      }
  run:
    - &node node --no-warnings --stack-size={stack_kib} --max-old-space-size={memory_mib}
    - "{dir}/{source}"
  # Node will not start if it finds OpenSSL's settings and cannot read them.
  env: &node_env {OPENSSL_CONF: /dev/null}
  out_of_memory: &node_memory [heap out of memory, Array buffer allocation failed, JavaScript OOM]
  install: install Node.js (`apt install nodejs`)
  self_test: |
    const [a, b] = require("fs").readFileSync(0, "utf8").trim().split(" ").map(Number);
    console.log(a + b);

typescript:
  name: TypeScript
  extensions: [ts]
  # Types are not checked: without @types/node, right programs would be refused.
  build: tsc --project . --noCheck --noEmitOnError --pretty false --target es2022 --lib es2022 --module commonjs --esModuleInterop --inlineSourceMap
  # Without one here, tsc looks in every folder above, and objects to any that it finds.
  files: {tsconfig.json: '{"compilerOptions": {"types": []}}', package.json: '{"type": "commonjs"}'}
  # The map makes a trace name the lines that were written.
  run: [*node, "--enable-source-maps {dir}/{stem}.js"]
  env: *node_env
  out_of_memory: *node_memory
  install: install Node.js, then TypeScript 5.6 or later (`npm install -g typescript`)
  self_test: |
    import * as fs from "fs";
    const numbers: number[] = fs.readFileSync(0, "utf8").trim().split(" ").map(Number);
    console.log(numbers[0] + numbers[1]);

csharp:
  name: C#
  extensions: [cs]
  # .NET comes first because Mono's compiler stops at C# 7.
  build: >-
    dotnet exec {csc} -nologo -optimize -unsafe -nostdlib -define:ONLINE_JUDGE -out:program.dll
    -r:{assemblies} usings.g {sources}
  run: dotnet exec {dir}/program.dll
  env:
    DOTNET_EnableDiagnostics: "0"
    DOTNET_EnableWriteXorExecute: "0"
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1"
    DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY: "0"
    # Without it, the collector sizes the heap by the machine's memory.
    DOTNET_GCHeapHardLimit: "{memory_hex}"
    DOTNET_TieredPGO: "0"
    DOTNET_GCgen0size: "0x800000"
  files:
    program.runtimeconfig.json: |
      {"runtimeOptions": {"rollForward": "LatestMajor",
        "framework": {"name": "Microsoft.NETCore.App", "version": "6.0.0"}}}
    usings.g: |
      global using System;
      global using System.Collections.Generic;
      global using System.IO;
      global using System.Linq;
      global using System.Threading;
      global using System.Threading.Tasks;
  extra_memory: 32MiB
  out_of_memory: [OutOfMemoryException, Out of memory]
  install: install the .NET SDK 6 or later, or Mono (`apt install mono-mcs libmono-system-numerics4.0-cil`)
  otherwise:
    build: mcs -optimize+ -unsafe -codepage:utf8 -define:ONLINE_JUDGE -r:System.Numerics -out:program.exe {sources}
    run: mono {dir}/program.exe
    env:
      MONO_DISABLE_SHARED_AREA: "1"
      MONO_CRASH_NOFILE: "1"
      MONO_DEBUG: no-gdb-backtrace
      # The concurrent collector lets garbage pile up past the limit.
      MONO_GC_PARAMS: major=marksweep
    files: {}
  self_test: |
    using System;
    using System.Linq;
    class Sum {
        static void Main() { Console.WriteLine(Console.ReadLine().Split(' ').Sum(n => long.Parse(n))); }
    }

go:
  name: Go
  extensions: [go]
  build: go build -o program {sources}
  run: "{dir}/program"
  # The collector works harder near the limit, so that garbage is not what passes it.
  env: {CGO_ENABLED: "0", GO111MODULE: "off", GOTOOLCHAIN: local, GOMEMLIMIT: "{soft_memory_mib}MiB", GOCACHE: "{dir}/go-cache"}
  # Since Go 1.20 the standard library comes as source.
  precompile:
    when: ""
    files:
      usual.go: |
        package main
        import (_ "bufio"; _ "container/heap"; _ "container/list"; _ "encoding/json"; _ "fmt"; _ "io/ioutil")
        import (_ "log"; _ "math/big"; _ "math/rand"; _ "regexp"; _ "runtime/debug"; _ "sort"; _ "time")
        func main() {}
    build: go build -o /dev/null usual.go
    shares: go-cache
  out_of_memory: [out of memory, "cannot allocate memory"]
  install: install Go (`apt install golang-go`)
  self_test: |
    package main
    import "fmt"
    func main() { var a, b int64; fmt.Scan(&a, &b); fmt.Println(a + b) }

kotlin:
  name: Kotlin
  extensions: [kt]
  build: kotlinc -J-Xmx1g -J-XX:-UsePerfData -J-Djava.io.tmpdir=. -nowarn -include-runtime -d program.jar {sources}
  run: [*jvm, "-jar {dir}/program.jar"]
  extra_memory: 64MiB
  out_of_memory: [java.lang.OutOfMemoryError]
  thread_failure: *jvm_thread
  install: install Kotlin (`apt install kotlin`)
  self_test: |
    fun main(args: Array<String>) { println(readLine()!!.split(" ").map { it.toLong() }.sum()) }

haskell:
  name: Haskell
  extensions: [hs]
  build: ghc -O2 -v0 -o program {source}
  run: "{dir}/program"
  read: [/var/lib/ghc]
  out_of_memory: [out of memory, heap overflow]
  install: install GHC (`apt install ghc`)
  self_test: |
    main = getLine >>= print . sum . map (read :: String -> Integer) . words

ocaml:
  name: OCaml
  extensions: [ml]
  build: ocamlopt -O3 -w -a -I +str -I +unix str.cmxa unix.cmxa -o program {source}
  run: "{dir}/program"
  out_of_memory: [Out_of_memory, Out of memory]
  install: install OCaml (`apt install ocaml`)
  self_test: |
    let () = Scanf.scanf " %d %d" (fun a b -> Printf.printf "%d\n" (a + b))

ruby:
  name: Ruby
  extensions: [rb]
  build: ruby -c {source}
  run: ruby {dir}/{source}
  env: {RUBY_THREAD_VM_STACK_SIZE: "{stack_kib}000"}
  out_of_memory: [NoMemoryError]
  thread_failure: [terminated with exception (report_on_exception]
  install: install Ruby (`apt install ruby`)
  self_test: |
    puts gets.split.sum(&:to_i)

php:
  name: PHP
  extensions: [php]
  build: php -d display_errors=stderr -d log_errors=0 -l {source}
  run: php -d display_errors=stderr -d log_errors=0 -d memory_limit=-1 {dir}/{source}
  read: [/etc/php]
  out_of_memory: [Out of memory]
  install: install PHP (`apt install php-cli`)
  self_test: |
    <?php fscanf(STDIN, "%d %d", $a, $b); echo $a + $b, "\n";

pascal:
  name: Pascal
  extensions: [pas, pp]
  build: fpc -O2 -Sg -XS -l- -v0e -dONLINE_JUDGE -oprogram {source}
  run: "{dir}/program"
  read: [/etc/fpc.cfg]
  out_of_memory: [Runtime error 203, EOutOfMemory]
  install: install Free Pascal (`apt install fp-compiler`)
  self_test: |
    var a, b: int64;
    begin readln(a, b); writeln(a + b) end.

checktestdata:
  name: Checktestdata
  extensions: [ctd]
  validators_only: true
  run: checktestdata {dir}/{source}
  install: build https://github.com/DOMjudge/checktestdata and put `checktestdata` on PATH
  # Another implementation, which Kattis's problemtools installs.
  otherwise:
    run: pyctd {dir}/{source}
    needs: [python3]
