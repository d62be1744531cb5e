//! Follows `import`s, through the folders that Python would search.

use std::path::{Path, PathBuf};

use anyhow::Result;
use sprague_source::{Code, Import};

use super::{Search, real_file};

/// A solution to a problem called Queue must not stand in for `queue`, as it would not when the
/// file is handed in.
const STANDARD_MODULES: &str = "\
    abc argparse array ast asyncio atexit base64 bdb binascii bisect builtins bz2 cProfile \
    calendar cmath cmd code codecs codeop collections colorsys compileall concurrent \
    configparser contextlib contextvars copy copyreg csv ctypes curses dataclasses datetime \
    dbm decimal difflib dis doctest email encodings ensurepip enum errno faulthandler fcntl \
    filecmp fileinput fnmatch fractions ftplib functools gc genericpath getopt getpass gettext \
    glob graphlib grp gzip hashlib heapq hmac html http imaplib importlib inspect io ipaddress \
    itertools json keyword linecache locale logging lzma mailbox marshal math mimetypes mmap \
    modulefinder multiprocessing netrc ntpath nturl2path numbers opcode operator optparse os \
    pathlib pdb pickle pickletools pkgutil platform plistlib poplib posix posixpath pprint \
    profile pstats pty pwd py_compile pyclbr pydoc pyexpat queue quopri random re readline \
    reprlib resource rlcompleter runpy sched secrets select selectors shelve shlex shutil \
    signal site smtplib socket socketserver sqlite3 sre_compile sre_constants sre_parse ssl \
    stat statistics string stringprep struct subprocess symtable sys sysconfig syslog tabnanny \
    tarfile tempfile termios textwrap this threading time timeit tkinter token tokenize \
    tomllib trace traceback tracemalloc tty turtle types typing unicodedata unittest urllib \
    uuid venv warnings wave weakref webbrowser wsgiref xml xmlrpc zipapp zipfile zipimport \
    zlib zoneinfo";

impl Search<'_> {
    /// In the build, each module lies beside the solution, whichever folder it was found in.
    pub(super) fn follow_imports(&mut self) -> Result<()> {
        let listed = std::env::var_os("PYTHONPATH").unwrap_or_default();
        // An installed package may need more than its Python files.
        let is_own = |it: &PathBuf| it.is_dir() && !it.to_string_lossy().contains("-packages");
        let mut folders = vec![self.home.clone()];
        folders.extend(std::env::split_paths(&listed).filter(is_own));
        let entry = self.sources.entry.clone();
        let mut unread = vec![(entry.clone(), self.home.join(entry))];
        while let Some((file, path)) = unread.pop() {
            let text = self.sources.aligned_text(&file).into_owned();
            if text.contains("sys.path") {
                extend_search_path(
                    &Code::unparsed(self.language.syntax(), &text),
                    &path,
                    &mut folders,
                );
            }
            let imports = self.language.imports(&text);
            for module in imports.iter().flat_map(|import| modules(&text, import, &file)) {
                for (name, real) in files_of(&module, &folders) {
                    if !self.sources.files.contains_key(&name) && !self.is_private(&real) {
                        self.take(&name, &real)?;
                        unread.push((name, real));
                    }
                }
            }
        }
        Ok(())
    }
}

/// The modules that `import` may name, as paths with no extension. `file` has the import.
fn modules(text: &str, import: &Import, file: &Path) -> Vec<PathBuf> {
    let written = text[import.place.clone()].split(',');
    let module = |written: &str| {
        let dotted = written.split_whitespace().next()?;
        let names = dotted.trim_start_matches('.');
        let package = match dotted.len() - names.len() {
            0 => Path::new(""),
            dots => file.ancestors().nth(dots).filter(|it| *it != "")?,
        };
        Some(package.join(names.replace('.', "/")))
    };
    let with_members = |module: PathBuf| {
        let members: Vec<_> = import.members.iter().map(|name| module.join(name)).collect();
        [module].into_iter().chain(members)
    };
    written.filter_map(module).flat_map(with_members).collect()
}

/// The file of `module` and those of the packages around it: their names, and their real paths.
fn files_of(module: &Path, folders: &[PathBuf]) -> Vec<(PathBuf, PathBuf)> {
    let (mut found, mut name, mut folders) = (Vec::new(), PathBuf::new(), folders.to_vec());
    if STANDARD_MODULES.split(' ').any(|standard| module.starts_with(standard)) {
        return found;
    }
    for step in module {
        name.push(step);
        folders.iter_mut().for_each(|folder| folder.push(step));
        let file = |folder: &PathBuf| {
            let package = real_file(&folder.join("__init__.py"), "py");
            let package =
                package.map(|real| (name.join("__init__.py"), real, vec![folder.clone()]));
            let plain = || real_file(&folder.with_extension("py"), "py");
            package.or_else(|| Some((name.with_extension("py"), plain()?, Vec::new())))
        };
        // With no such file, it may be a package that is only a folder.
        if let Some((name, real, inner)) = folders.iter().find_map(file) {
            found.push((name, real));
            folders = inner;
        }
    }
    found
}

/// Reads the usual ways to add to `sys.path`: a path in quotes, or one made from `__file__`.
fn extend_search_path(code: &Code, file: &Path, folders: &mut Vec<PathBuf>) {
    for (at, tail) in code.tails().enumerate() {
        let ["sys", ".", "path", rest @ ..] = tail else { continue };
        let mut depth = 0;
        let in_statement = |(next, token): &(usize, &&str)| {
            let goes_on = depth > 0 || !code.starts_line(at + 3 + next);
            depth += i32::from(**token == "(") - i32::from(**token == ")");
            goes_on
        };
        let words: Vec<&str> =
            rest.iter().enumerate().take_while(in_statement).map(|it| *it.1).collect();
        let start = if words.contains(&"__file__") { file } else { file.parent().unwrap_or(file) };
        let mut folder = start.to_owned();
        for (next, word) in words.iter().enumerate() {
            let steps_up = match words[next..] {
                ["dirname" | "parent", ..] => 1,
                ["parents", "[", count, ..] => count.parse().unwrap_or(0_u8).saturating_add(1),
                _ => 0,
            };
            for _ in 0..steps_up {
                folder.pop();
            }
            if word.starts_with(['"', '\'']) {
                let path = word.trim_matches(['"', '\'']);
                // As in `dirname(__file__) + "/../lib"`.
                folder.push(if start == file { path.trim_start_matches('/') } else { path });
            }
        }
        let place = if words.starts_with(&[".", "insert", "(", "0"]) { 0 } else { folders.len() };
        // A plain path starts from the working folder, which is usually the solution's.
        let from_here =
            folder.strip_prefix(start).ok().filter(|_| start != file).map(Path::to_owned);
        folders.splice(place..place, [folder].into_iter().chain(from_here));
    }
}
