//! The archive as one zip file, for the organiser's browser.

use std::fs::File;
use std::io::Seek;
use std::path::Path;

use anyhow::Result;
use axum::body::Body;
use axum::response::Response;
use futures_util::stream;
use tokio::io::AsyncReadExt;
use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::Archive;
use crate::http::{Reply, RequestContext};
use crate::pages::parts;

const CHUNK_BYTES: usize = 64 << 10;

/// It is made on disk, since it may not fit in memory.
pub async fn download(context: RequestContext) -> Reply<Response> {
    let state = &context.app.state;
    let scratch = state.judge_context.cache().stage()?;
    let folder = scratch.path().join(&state.contest.id);
    Archive::write(&context.app, &folder).await?;
    let zipping = tokio::task::spawn_blocking(move || zipped(scratch.path(), &folder));
    let file = tokio::fs::File::from_std(zipping.await.map_err(anyhow::Error::from)??);
    let chunks = stream::try_unfold(file, async |mut file| {
        let mut chunk = Vec::with_capacity(CHUNK_BYTES);
        let length = file.read_buf(&mut chunk).await?;
        std::io::Result::Ok((length > 0).then_some((chunk, file)))
    });
    let name = format!("{}.zip", state.contest.id);
    Ok(parts::download(&name, Body::from_stream(chunks)))
}

/// A file with no name, ready to be read. It names each file of `folder` by its path from `root`.
fn zipped(root: &Path, folder: &Path) -> Result<File> {
    let mut zip = ZipWriter::new(tempfile::tempfile_in(root)?);
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(root)?.to_string_lossy();
            zip.start_file(name, SimpleFileOptions::default())?;
            std::io::copy(&mut File::open(entry.path())?, &mut zip)?;
        }
    }
    let mut file = zip.finish()?;
    file.rewind()?;
    Ok(file)
}
