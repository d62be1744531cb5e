//! The pictures that a statement shows.

use std::path::{Path, PathBuf};

use sprague_base::files;

/// Where packages keep their statements.
pub const STATEMENT_FOLDERS: [&str; 3] = ["statement", "problem_statement", ""];

/// The media type of a picture that a statement may show.
pub fn image_type(name: &str) -> Option<&'static str> {
    Some(match &*name.rsplit_once('.')?.1.to_ascii_lowercase() {
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "gif" => "image/gif",
        "webp" => "image/webp",
        "svg" => "image/svg+xml",
        _ => return None,
    })
}

/// The picture that a statement calls `name`, within the problem's folder. LaTeX may leave out its extension.
pub fn find(root: &Path, name: &str) -> Option<PathBuf> {
    let names = ["", ".png", ".jpg", ".svg"].map(|end| format!("{name}{end}"));
    let inside = |name: &String| {
        STATEMENT_FOLDERS
            .into_iter()
            .find_map(|folder| files::inside(root, &Path::new(folder).join(name)).ok())
    };
    names
        .iter()
        .filter(|name| image_type(name).is_some())
        .filter_map(inside)
        .find(|path| path.is_file())
}
