//! Submissions that are the outputs themselves. Each is stored as one file: an output, or an archive.

use std::fs;
use std::io::{Cursor, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use sprague_base::cache::Stage;
use sprague_base::printable::printable;
use sprague_base::units::Size;
use sprague_base::verdict::Verdict;
use sprague_base::{archive, files};
use sprague_judge::{EarlierOutput, Judge, JudgeError, Judgement, Options, Outputs, may_be_output};
use sprague_problem::{Data, Source};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::store::Store;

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

/// How to judge the stored `submission`, which is at `source`. As in CMS, a test that it has no file
/// for keeps its sender's latest one. Those can be read for as long as the stage is kept.
pub async fn with_earlier(
    store: &Store,
    judge: &Judge,
    submission: i64,
    source: &Source,
) -> Result<(Options, Option<Stage>)> {
    let (problem, mut options) = (&judge.problem, Options::default());
    if !problem.takes_several_outputs() {
        return Ok((options, None));
    }
    let earlier = store.outputs_before(submission).await?;
    if earlier.is_empty() {
        return Ok((options, None));
    }
    let read = |path: &Path| match Outputs::at(path, problem) {
        Err(error) if is_machine_failure(&error) => Err(error),
        // That is its own verdict, and it adds nothing to another's.
        outputs => Ok(outputs.ok()),
    };
    let Some(Outputs { named, .. }) = read(&source.path)? else { return Ok((options, None)) };
    let mut lacking: Vec<usize> = (0..named.len()).collect();
    lacking.retain(|&at| named[at].is_none() && !problem.tests[at].sample);
    let stage = judge.context.cache().stage()?;
    for (id, file_name) in earlier {
        if lacking.is_empty() {
            break;
        }
        let upload = judge.context.cache().stage()?;
        let path = upload.path().join(Path::new(&file_name).file_name().context("no name")?);
        fs::write(&path, store.files(id).await?.source)?;
        let Some(outputs) = read(&path)? else { continue };
        for &at in &lacking {
            let Some(file) = &outputs.named[at] else { continue };
            let (path, origin) = (stage.path().join(at.to_string()), format!("submission {id}"));
            fs::copy(file, &path)?;
            options.earlier_outputs.insert(at, EarlierOutput { path, origin });
        }
        lacking.retain(|at| !options.earlier_outputs.contains_key(at));
    }
    Ok((options, Some(stage)))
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
