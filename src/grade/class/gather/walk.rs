//! Lists the files in one student's folder or archive, within limits.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use sprague_base::archive::{self, TooLarge};
use sprague_base::temporary::TempDir;
use sprague_base::units::Size;

use super::{StudentFiles, children, is_archive};
use crate::class::{Doubt, FileRules, OwnerRule, Skipped, StudentFile, Upload, is_folder, name};

/// For all of one student's archives together, beyond what their outputs may take.
const MAX_UNPACKED: Size = Size::mib(64);
const MAX_ENTRIES: usize = 1000;
/// A zip in a zip is usual where a course system takes only one file.
const MAX_NESTING: usize = 2;

pub const MADE_BY_A_TOOL: &str = "a folder that a tool made";
/// Folders that are never worth unpacking.
const LIBRARIES: &[&str] = &[
    "node_modules",
    "bower_components",
    "site-packages",
    "dist-packages",
    "__pypackages__",
    ".git",
];
const BUILDS: [&str; 2] = ["CMakeFiles", "target"];
/// Only these are passed over in a Python environment, because students save their work in one too.
const IN_ENVIRONMENTS: [&str; 10] =
    ["bin", "scripts", "lib", "lib64", "include", "share", "etc", "library", "dlls", "conda-meta"];

/// A file or folder, and its two other paths as in [`StudentFile`].
pub struct WalkEntry {
    pub path: PathBuf,
    pub shown: String,
    pub own: PathBuf,
}

pub struct FolderWalk<'a> {
    pub search: &'a FileRules<'a>,
    pub student: &'a mut StudentFiles,
    pub unpacked: &'a mut Vec<TempDir>,
    pub upload: Upload,
}

impl FolderWalk<'_> {
    /// Goes level by level, so that what a limit leaves out is what lies deepest.
    pub fn add(&mut self, top: WalkEntry) {
        let shown = top.shown.clone();
        let mut queue = VecDeque::from([(top, 0)]);
        for _ in 0..=MAX_ENTRIES {
            let Some((place, archives)) = queue.pop_front() else { return };
            if let Err(error) = self.visit(&place, archives, &mut queue) {
                let skipped = Skipped::new(&place.shown, format!("{error:#}"));
                self.student.skipped.push(match error.is::<OverLimit>() {
                    true => skipped.with_doubt(Doubt::Every),
                    false => skipped,
                });
            }
        }
        if !queue.is_empty() {
            let reason = format!(
                "only its first {MAX_ENTRIES} files were looked at: remove those that are not needed"
            );
            self.student.skipped.push(Skipped::new(&shown, reason).with_doubt(Doubt::Every));
        }
    }

    /// `archives` counts those that it lies in.
    fn visit(
        &mut self,
        place: &WalkEntry,
        archives: usize,
        queue: &mut VecDeque<(WalkEntry, usize)>,
    ) -> Result<()> {
        let WalkEntry { path, shown, own } = place;
        let mut enter = |folder: &Path, own: &Path, archives| {
            for path in children(folder, self.search)? {
                let (shown, own) = (format!("{shown}/{}", name(&path)), own.join(name(&path)));
                queue.push_back((WalkEntry { path, shown, own }, archives));
            }
            Ok(())
        };
        if is_folder(path) {
            ensure!(!is_made_by_a_tool(path, shown, self.search), MADE_BY_A_TOOL);
            return enter(path, own, archives);
        }
        let about = path.symlink_metadata()?;
        // A link may lead to the answers, or to someone else's work.
        ensure!(about.is_file(), "a link or a special file: only plain files are graded");
        // The course system may have changed the ending of an archive's name.
        if !is_archive(path) && !is_archive(own) {
            let upload = self.upload.clone();
            self.student.files.push(StudentFile {
                path: path.clone(),
                shown: shown.clone(),
                own: own.clone(),
                name: name(own),
                upload: Upload {
                    numbers_repeats: upload.numbers_repeats && archives == 0,
                    ..upload
                },
                size: about.len(),
                is_output: false,
                owner_by: match self.student.identity.layout {
                    Some(_) => OwnerRule::CourseSystem,
                    None => OwnerRule::Path,
                },
                choice: Default::default(),
            });
            return Ok(());
        }
        ensure!(
            archives < MAX_NESTING,
            OverLimit("an archive within two others: unpack it".into())
        );
        let outputs = self.search.problems.iter().map(|problem| problem.size_of_outputs().0);
        let limit = Size(MAX_UNPACKED.0 + outputs.sum::<u64>());
        let max_size = Size(limit.0.saturating_sub(self.student.unpacked_bytes));
        let is_tar = archive::is_tar(&name(own));
        let options = archive::Options { max_size, is_tar, ..options(self.search) };
        let unpacked =
            archive::unpack_with(path, options).map_err(|error| match error.is::<TooLarge>() {
                true => anyhow!(OverLimit(format!(
                    "over the limit of {limit} for a student: unpack it yourself if you trust it"
                ))),
                false => anyhow!("{}", error.root_cause()),
            })?;
        self.student.unpacked_bytes += unpacked.size;
        let own_name = name(own);
        let own = own.with_file_name(archive::stem(&own_name).unwrap_or(&own_name));
        // The folder that is named for the archive has the course system's additions in its name.
        let is_wrapped = unpacked.root.parent() != Some(unpacked.folder.path());
        let own = if is_wrapped { own.join(name(&unpacked.root)) } else { own };
        self.unpacked.push(unpacked.folder);
        ensure!(
            !is_made_by_a_tool(&unpacked.root, shown, self.search) || !is_wrapped,
            MADE_BY_A_TOOL
        );
        enter(&unpacked.root, &own, archives + 1)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct OverLimit(String);

pub fn options(search: &FileRules) -> archive::Options {
    archive::Options {
        encoding: search.guide.encoding,
        emptied: LIBRARIES,
        keeps_links: false,
        ..Default::default()
    }
}

pub fn is_made_by_a_tool(folder: &Path, shown: &str, search: &FileRules) -> bool {
    let (own, parent) = (name(folder), folder.parent().unwrap_or(folder));
    let is_environment = || {
        ["venv", "env", "virtualenv"].contains(&&*name(parent).to_lowercase())
            || ["pyvenv.cfg", "conda-meta"].iter().any(|it| parent.join(it).exists())
    };
    let is_made = LIBRARIES.contains(&&*own)
        || BUILDS.contains(&&*own)
        || own.starts_with("cmake-build-")
        || own.ends_with(".egg-info")
        || own == "obj" && folder.join("project.assets.json").exists()
        || IN_ENVIRONMENTS.contains(&&*own.to_lowercase()) && is_environment();
    is_made
        && search.problems.iter().all(|problem| problem.id != own)
        && !search.guide.map.is_some_and(|map| map.names_a_file_in(shown))
}

/// What systems and editors leave about, which nobody hands in.
pub fn is_system_file(path: &Path) -> bool {
    let name = name(path);
    name.starts_with('.')
        || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "pyvenv.cfg"].contains(&&*name)
}
