//! Pages that show the repository's files, so that links to them need no Git host.

use std::path::Path;

use anyhow::Result;

use super::page::Page;
use super::paths::{self, Kind};
use crate::files;

pub fn file(root: &Path, name: &str) -> Result<Page> {
    let text = files::read_text(&root.join(name))?;
    let language = match name.rsplit('.').next() {
        Some("rs") => "rust",
        Some(ending @ ("toml" | "js" | "css" | "yml")) => ending,
        _ if text.starts_with("#!") => "bash",
        _ => "text",
    };
    let longest_fence = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_fence.max(2) + 1);
    let markdown = format!("# `{name}`\n\n{fence}{language}\n{}\n{fence}\n", text.trim_end());
    Ok(Page { title: format!("`{name}`"), markdown, ..Page::default() })
}

pub fn folder(root: &Path, name: &str) -> Result<Page> {
    let own_path = paths::in_book(Kind::Folder, name);
    let mut page = Page { title: format!("`{name}/`"), ..Page::default() };
    page.markdown = format!("# {}\n\n", page.title);
    let is_built = |part: &str| part.starts_with('.') || ["target", "node_modules"].contains(&part);
    for file in files::under(&root.join(name))? {
        if !file.split('/').any(is_built) {
            let target = format!("{name}/{file}");
            page.markdown += &format!("- [`{file}`]({})\n", paths::link(root, &own_path, &target));
            page.links.push(target);
        }
    }
    Ok(page)
}
