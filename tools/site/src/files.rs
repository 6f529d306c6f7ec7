//! Reading and writing files, with errors that name them.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use walkdir::WalkDir;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// With `\n` for line ends, however Git checked it out.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&read(path)?).replace("\r\n", "\n"))
}

/// Makes the folders that it needs.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let folders = path.parent().map_or(Ok(()), fs::create_dir_all);
    let written = folders.and_then(|()| fs::write(path, bytes));
    written.with_context(|| format!("cannot write {}", path.display()))
}

pub fn copy(from: &Path, to: &Path) -> Result<()> {
    write(to, read(from)?)
}

pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    under(from)?.iter().try_for_each(|name| copy(&from.join(name), &to.join(name)))
}

/// Only for this tool's own folders in `target`.
pub fn empty_folder(path: &Path) -> Result<()> {
    let removed = if path.exists() { fs::remove_dir_all(path) } else { Ok(()) };
    let made = removed.and_then(|()| fs::create_dir_all(path));
    made.with_context(|| format!("cannot empty {}", path.display()))
}

/// The files at any depth, in order, as paths from `folder` with `/` on every system.
pub fn under(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() {
            names.push(name_in(folder, &path));
        }
    }
    Ok(names)
}

pub fn name_in(folder: &Path, path: &Path) -> String {
    path.strip_prefix(folder).unwrap_or(path).to_string_lossy().replace('\\', "/")
}
