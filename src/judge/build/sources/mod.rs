//! Every file that a build may read, in memory: what is hashed is exactly what is compiled.

mod entry;
mod grader;
mod libraries;
mod neighbours;
mod own_library;
mod project;
mod tree;

use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, anyhow, bail, ensure};
use sprague_base::cache::Key;
use sprague_base::diagnostic::nearest;
use sprague_base::files;
use sprague_base::text::{Decoded, decode};
use sprague_base::units::Size;
use sprague_problem::{Data, Neighbours, Signature, Source};
use sprague_source::JavaClasses;

use self::libraries::Libraries;
pub use self::neighbours::normalise;
pub(crate) use self::own_library::ABOVE;
pub use self::own_library::LibraryKind;
use crate::driver;
use crate::language::{Language, Languages};

const MAX_SIZE: Size = Size::mib(32);
const MAX_FILES: usize = 1000;

/// A program's files, and which of them it starts from.
#[derive(Clone, Debug)]
pub struct Sources {
    /// The file's or folder's name as the user knows it.
    pub name: String,
    /// Put before its files' names in messages. It is no part of a build, or of its key.
    pub(crate) shown_folder: Option<PathBuf>,
    /// A language id.
    pub language: String,
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// Where each file of the user's own library was read.
    pub origins: BTreeMap<PathBuf, PathBuf>,
    /// The files that are given to the compiler.
    pub compiled: Vec<PathBuf>,
    pub entry: PathBuf,
    pub class: String,
    /// The id of a language that the problem would rather run it in.
    pub preferred: Option<String>,
    pub libraries: Libraries,
    /// What its problem adds to the build command.
    pub flags: Vec<String>,
    /// The folder of its Cargo project, if Cargo builds it.
    pub project: Option<PathBuf>,
    /// What its working directory must be called.
    pub(crate) working_dir: Option<String>,
    /// The grader's sources among `files`, which the solution's author must not be shown.
    pub(crate) secret: Vec<PathBuf>,
    /// The grader's sources that are compiled apart, and only linked with it.
    pub(super) objects: Vec<Sources>,
    /// It is one of those.
    pub(super) is_object: bool,
    /// It brings its own `build` and `run` scripts.
    pub(super) scripted: bool,
    /// The user's own file, where the entry is a driver.
    pub(super) written: Option<PathBuf>,
    /// How many lines the user wrote, where a driver may have added more to the file.
    pub(crate) own_lines: Option<usize>,
    /// Why it cannot compile, where that is known without trying.
    pub(super) refusal: Option<String>,
    /// The user's files that it imports and may not have, as it names them, and why.
    pub(super) withheld: Vec<(String, String)>,
}

impl Sources {
    /// `included` gives the folder, if any, whose files are laid over a source in that language.
    pub fn load(
        source: &Source,
        languages: &Languages,
        included: impl Fn(&str) -> Option<PathBuf>,
    ) -> Result<Self> {
        let path = &source.path;
        let metadata = path.metadata().map_err(|error| unreadable(path, &error))?;
        if matches!(source.neighbours, Neighbours::Headers | Neighbours::Library) {
            // Several may be judged together. Whoever reads a submission or a problem hides that.
            sprague_base::private::hide(path);
        }
        if let Some(tree) = &source.tree {
            return Self::of_tree(source, tree, languages.of_file(path)?);
        }
        if let Some(project) = Self::of_project(source, languages)? {
            return Ok(project);
        }
        if source.neighbours == Neighbours::Modules
            && has_extension(path, &["sh".into()])
            && metadata.is_file()
        {
            return Self::of_script(source, languages);
        }
        let mut own = BTreeMap::new();
        if metadata.is_dir() {
            add_folder(&mut own, source.package.as_deref().unwrap_or(path), path)?;
        } else {
            add(&mut own, source.file_name().into(), path)?;
        }
        let scripted = metadata.is_dir()
            && source.neighbours == Neighbours::Modules
            && ["build", "run"].iter().any(|script| own.contains_key(Path::new(script)));
        let language = match &source.language {
            // Such scripts may count on Python, and on the system's compilers.
            _ if scripted => languages.named("python")?,
            Some(id) => languages.named(id)?,
            None if metadata.is_dir() => language_of_folder(source, &own, languages)?,
            None => languages.of_file(path)?,
        };
        let overlay = included(&language.id);
        let mut sources = if metadata.is_dir() {
            Self::of_files(source.file_name(), language, own)
        } else {
            let (name, text) = own.pop_first().unwrap_or_default();
            match overlay {
                // The included files may import it by name.
                Some(_) => Self::of_files(source.file_name(), language, [(name, text)].into()),
                None => Self::of_text(source.file_name(), language, text),
            }
        };
        if !metadata.is_dir() {
            match LibraryKind::of(language).filter(|_| source.is_own()) {
                Some(_) => sources.add_own_library(path, language, &[])?,
                None => sources.add_neighbours(source, language)?,
            }
        }
        add_given(&mut sources.files, source)?;
        let own: Vec<PathBuf> = sources.files.keys().cloned().collect();
        if let Some(folder) = &overlay {
            // The problem's reader has checked where the links in it lead.
            add_folder(&mut sources.files, Path::new("/"), folder)?;
            sources.origins.retain(|name, _| !folder.join(name).exists());
        }
        for (from, to) in source.substitutions.iter() {
            for bytes in sources.files.values_mut() {
                if let Ok(text) = str::from_utf8(bytes) {
                    *bytes = text.replace(from, to).into_bytes();
                }
            }
        }
        sources.scripted = scripted;
        sources.working_dir.clone_from(&source.working_dir);
        if source.neighbours != Neighbours::None && source.package.is_none() {
            sources.libraries = Libraries::of(language)?;
        }
        if !scripted && (metadata.is_dir() || overlay.is_some()) {
            sources.choose_entry(source, language, &own)?;
        }
        Ok(sources)
    }

    /// A problem's shell script is its own `run` script.
    fn of_script(source: &Source, languages: &Languages) -> Result<Self> {
        let mut files = BTreeMap::new();
        add(&mut files, "run".into(), &source.path)?;
        for text in files.values_mut().filter(|text| !text.starts_with(b"#!")) {
            text.splice(..0, *b"#!/bin/sh\n");
        }
        add_given(&mut files, source)?;
        Ok(Self {
            scripted: true,
            working_dir: source.working_dir.clone(),
            ..Self::of_files(source.file_name(), languages.named("python")?, files)
        })
    }

    /// One file, under a plain name: the user's might shadow a library, or read as a flag.
    pub fn of_text(name: String, language: &Language, text: Vec<u8>) -> Self {
        let (classes, text) = if language.classes {
            // javac refuses a byte that is not UTF-8, even in a comment.
            let text = String::from_utf8_lossy(&text).into_owned();
            (language.code(&text).java_classes(), text.into_bytes())
        } else {
            (JavaClasses::default(), text)
        };
        let stem = classes.public.unwrap_or("solution".to_owned());
        let own = language.extensions.iter().find(|known| name.ends_with(&format!(".{known}")));
        let entry = PathBuf::from(format!("{stem}.{}", own.unwrap_or(&language.extensions[0])));
        Self {
            compiled: vec![entry.clone()],
            class: classes.main.unwrap_or(stem),
            entry: entry.clone(),
            ..Self::of_files(name, language, [(entry, text)].into())
        }
    }

    fn of_files(name: String, language: &Language, files: BTreeMap<PathBuf, Vec<u8>>) -> Self {
        Self {
            name,
            shown_folder: None,
            language: language.id.clone(),
            entry: files.keys().next().cloned().unwrap_or_default(),
            files,
            origins: BTreeMap::new(),
            compiled: Vec::new(),
            class: String::new(),
            preferred: None,
            libraries: Libraries::default(),
            flags: Vec::new(),
            project: None,
            working_dir: None,
            secret: Vec::new(),
            objects: Vec::new(),
            is_object: false,
            scripted: false,
            written: None,
            own_lines: None,
            refusal: None,
            withheld: Vec::new(),
        }
    }

    /// Puts the driver of a function-style problem around the user's function.
    pub fn wrap(&mut self, signature: &Signature, language: &Language) -> Result<()> {
        ensure!(self.project.is_none(), "a function is one file: copy it out of its Cargo project");
        let (own, text) = (self.entry.clone(), self.entry_text().into_owned());
        let others = self.files.keys().filter(|name| **name != own);
        let others: Vec<_> = others.map(|name| self.text_of(name)).collect();
        let wrapped = driver::wrap(
            signature,
            &language.id,
            &own.to_string_lossy(),
            &text,
            &others.join("\n"),
        );
        let wrapped = wrapped.with_context(|| driver::no_driver(signature, &language.name))?;
        self.refusal = driver::check_solution(signature, &language.id, &text).err();
        self.compiled = wrapped.iter().map(|(name, _)| name.into()).collect();
        self.entry = self.compiled[0].clone();
        self.compiled.retain(|name| has_extension(name, &language.extensions));
        self.files.extend(wrapped.into_iter().map(|(name, text)| (name.into(), text.into_bytes())));
        if language.classes {
            self.class = self.entry.with_extension("").to_string_lossy().into_owned();
        }
        self.own_lines = Some(text.lines().count());
        self.written = Some(own);
        Ok(())
    }

    /// Makes its build fail, with `reason` in place of a compiler's words.
    pub(crate) fn refuse(&mut self, reason: String) {
        self.refusal = Some(reason);
    }

    pub(crate) fn is_refused(&self) -> bool {
        self.refusal.is_some()
    }

    pub fn has_driver(&self) -> bool {
        self.written.is_some()
    }

    pub fn is_scripted(&self) -> bool {
        self.scripted
    }

    /// The text of the file that the user wrote.
    pub fn own_text(&self) -> std::borrow::Cow<'_, str> {
        self.text_of(self.own_file())
    }

    pub fn own_file(&self) -> &Path {
        self.written.as_ref().unwrap_or(&self.entry)
    }

    pub fn key(&self) -> Key {
        let files = self.files.iter().map(|(name, bytes)| (name.as_os_str(), blake3::hash(bytes)));
        let files: Vec<_> = files.map(|(name, hash)| (name, *hash.as_bytes())).collect();
        let libraries = (&self.libraries.variables, &self.libraries.stamps);
        let key = Key::of(&(
            files,
            self.entry.as_os_str(),
            &self.class,
            self.scripted,
            &self.language,
            libraries,
        ));
        let key = if self.flags.is_empty() { key } else { Key::of(&(key, &self.flags)) };
        let objects: Vec<Key> = self.objects.iter().map(Self::key).collect();
        let secret: Vec<_> = self.secret.iter().map(|name| name.as_os_str()).collect();
        Key::of(&(key, &self.working_dir, secret, objects, self.is_object))
    }

    pub(super) fn entry_text(&self) -> std::borrow::Cow<'_, str> {
        self.text_of(&self.entry)
    }

    pub(crate) fn text_of(&self, name: &Path) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(self.files.get(name).map_or(&[], Vec::as_slice))
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        for (name, bytes) in &self.files {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
            if self.scripted {
                // Archives and copies often lose the executable bit.
                fs::set_permissions(path, fs::Permissions::from_mode(0o755))?;
            }
        }
        Ok(())
    }
}

fn unreadable(path: &Path, error: &io::Error) -> anyhow::Error {
    let beside = Path::new(".").join(path.with_file_name("")).read_dir().into_iter().flatten();
    let names: Vec<String> =
        beside.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let why = match (error.kind(), nearest(&name, names.iter().map(String::as_str))) {
        (io::ErrorKind::NotFound, Some(near)) if near != name => {
            format!("there is no such file. Did you mean {}?", path.with_file_name(near).display())
        }
        (io::ErrorKind::NotFound, _) => "there is no such file".to_owned(),
        _ => error.to_string(),
    };
    anyhow!("cannot read {}: {why}", path.display())
}

fn language_of_folder<'a>(
    source: &Source,
    files: &BTreeMap<PathBuf, Vec<u8>>,
    languages: &'a Languages,
) -> Result<&'a Language> {
    let folder = &source.path;
    let found = files.keys().filter_map(|name| languages.of_file(name).ok());
    let found: BTreeMap<&str, &Language> =
        found.map(|language| (&*language.id, language)).collect();
    // Scripts beside a problem's compiled program are its author's tools.
    let compiled = found.get("cpp").or(found.get("c"));
    if let Some(language) = compiled.filter(|_| source.neighbours == Neighbours::Modules) {
        return Ok(language);
    }
    match found.values().collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] => bail!("{} holds no source in a known language", folder.display()),
        _ => bail!(
            "{} holds several languages ({}): name one file, or one language with --lang",
            folder.display(),
            found.into_keys().collect::<Vec<_>>().join(", ")
        ),
    }
}

/// The files that its problem gives a program.
fn add_given(files: &mut BTreeMap<PathBuf, Vec<u8>>, source: &Source) -> Result<()> {
    for extra in &source.extra {
        add(files, extra.file_name().unwrap_or_default().into(), extra)?;
    }
    for name in &source.reads {
        add(files, name.clone(), &source.package.clone().unwrap_or_default().join(name))?;
    }
    Ok(())
}

fn add_folder(files: &mut BTreeMap<PathBuf, Vec<u8>>, bound: &Path, folder: &Path) -> Result<()> {
    for path in files::walk(bound, folder)? {
        add(files, path.strip_prefix(folder)?.to_owned(), &path)?;
    }
    Ok(())
}

fn add(files: &mut BTreeMap<PathBuf, Vec<u8>>, name: PathBuf, path: &Path) -> Result<()> {
    let used: usize = files.values().map(Vec::len).sum();
    let raw = Data::Raw(path.to_owned()).head(MAX_SIZE.0 + 1)?;
    ensure!(
        (used + raw.len()) as u64 <= MAX_SIZE.0 && files.len() < MAX_FILES,
        "{} takes its program over the limit of {MAX_SIZE} or {MAX_FILES} files",
        path.display()
    );
    let Decoded { text, is_malformed } = decode(&raw);
    // What is not text is the compiler's to judge, byte for byte.
    let bytes = if is_malformed { raw.clone() } else { text.replace("\r\n", "\n").into_bytes() };
    files.insert(name, bytes);
    Ok(())
}

fn has_extension(name: &Path, extensions: &[String]) -> bool {
    name.extension().is_some_and(|own| extensions.iter().any(|known| own == known.as_str()))
}
