//! Submissions that are the outputs themselves. Each is stored as one file: an output, or an archive.

use std::io::{Cursor, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use sprague_base::printable::printable;
use sprague_base::units::Size;
use sprague_base::verdict::Verdict;
use sprague_base::{archive, files};
use sprague_judge::{Judge, JudgeError, Judgement, may_be_output};
use sprague_problem::{Data, Source};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Of the stored file.
pub const MAX_SIZE: Size = Size::mib(32);
/// Of the archive that several files are put in.
pub const ARCHIVE_NAME: &str = "outputs.zip";

/// The same files always give the same bytes, so a request that is sent again is seen to be a repeat.
pub fn zipped(files: impl IntoIterator<Item = (String, Data)>) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, data) in files {
        let options = SimpleFileOptions::default().last_modified_time(Default::default());
        zip.start_file(&name, options).with_context(|| format!("cannot pack {name}"))?;
        std::io::copy(&mut data.open()?, &mut zip)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// The name and the bytes to store. Of a folder, only what may be an output is taken.
pub fn read(path: &Path) -> Result<(String, Vec<u8>)> {
    let (name, bytes) = if path.is_dir() {
        let mut files = Vec::new();
        for file in files::walk(path, path)?.into_iter().filter(|file| may_be_output(file)) {
            files.push((file.strip_prefix(path)?.to_string_lossy().into_owned(), Data::Raw(file)));
        }
        ensure!(!files.is_empty(), "{} holds no output, as a file named 1.out", path.display());
        (ARCHIVE_NAME.to_owned(), zipped(files)?)
    } else {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        (name, Data::Raw(path.to_owned()).head(MAX_SIZE.0 + 1)?)
    };
    let fits = bytes.len() as u64 <= MAX_SIZE.0;
    ensure!(fits, "{} is too large: outputs may be up to {MAX_SIZE}, once zipped", path.display());
    Ok((name, bytes))
}

/// A name of our own for a file called `given`. It keeps the ending that tells an archive's kind.
pub fn usual_name(given: &str) -> String {
    match archive::stem(given) {
        Some(stem) => format!("outputs{}", &given[stem.len()..]),
        None => "answer.txt".to_owned(),
    }
}

/// Outputs that cannot be unpacked or told apart are their sender's fault, like a source that does
/// not compile. `source` is a copy in a folder that means nothing to the sender.
pub fn unreadable_as_verdict(
    judged: Result<Judgement, JudgeError>,
    judge: &Judge,
    source: &Source,
) -> Result<Judgement, JudgeError> {
    match judged {
        Err(JudgeError::UnreadableSolution(error)) if judge.takes_as_outputs(source) => {
            if is_machine_failure(&error) {
                return Err(JudgeError::Machine(error));
            }
            let folder = source.path.with_file_name("");
            let message = printable(&format!("{error:#}").replace(&*folder.to_string_lossy(), ""));
            Ok(Judgement::unjudged(source, &judge.problem, Verdict::CompileError, message))
        }
        other => other,
    }
}

/// Whether the system refused something for another reason than the names in an archive.
fn is_machine_failure(error: &anyhow::Error) -> bool {
    use ErrorKind::{
        AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory, NotFound,
    };
    let of_names =
        [AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory, NotFound];
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<std::io::Error>());
    causes.any(|cause| cause.raw_os_error().is_some() && !of_names.contains(&cause.kind()))
}
