//! Changes a spec's text. YAML has too many spellings to be sure of an edit, so each is read back first.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use sprague_problem::{Problem, format};

/// Replaces the spec in one step if `edited` is a problem that `is_sound`, and gives that problem.
pub fn replace_if(
    spec: &Path,
    edited: &str,
    is_sound: impl Fn(&Problem) -> bool,
) -> Result<Option<Problem>> {
    let context = || format!("cannot write {}", spec.display());
    let draft = |beside: &Path| {
        let folder = beside.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        let mut file = tempfile::Builder::new().prefix(".").suffix(".yaml").tempfile_in(folder)?;
        file.write_all(edited.as_bytes())?;
        std::io::Result::Ok(file)
    };
    let Some(new) =
        format::native::read(draft(spec).with_context(context)?.path()).ok().filter(is_sound)
    else {
        return Ok(None);
    };
    let real = spec.canonicalize().with_context(context)?;
    let permissions = real.metadata().with_context(context)?.permissions();
    ensure!(!permissions.readonly(), "{} is read-only", spec.display());
    let file = draft(&real).with_context(context)?;
    file.as_file().set_permissions(permissions).with_context(context)?;
    file.persist(&real).with_context(context)?;
    Ok(Some(new))
}
