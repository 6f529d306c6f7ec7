//! Where each thing in the repository goes in the book. A name is a path from the root, with `/`.

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::files;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Markdown,
    /// Text, which gets a page of its own.
    Source,
    Folder,
    /// A picture, say, which is copied as it is.
    Other,
}

impl Kind {
    pub fn of(root: &Path, name: &str) -> Self {
        let path = root.join(name);
        let is_text = || files::read(&path).is_ok_and(|bytes| str::from_utf8(&bytes).is_ok());
        match () {
            () if path.is_dir() => Self::Folder,
            () if name.ends_with(".md") => Self::Markdown,
            () if !name.ends_with(".svg") && is_text() => Self::Source,
            () => Self::Other,
        }
    }
}

pub fn in_book(kind: Kind, name: &str) -> String {
    // Many hosts refuse to serve hidden folders.
    let visible = format!("/{name}").replace("/.", "/dot-");
    match (kind, visible.strip_suffix("/README.md")) {
        (Kind::Markdown, Some(folder)) => format!("{folder}/index.md")[1..].to_owned(),
        (Kind::Markdown | Kind::Other, _) => visible[1..].to_owned(),
        (Kind::Source | Kind::Folder, _) => format!("source{visible}.md"),
    }
}

/// The way from the page at `from` to the top of the site.
pub fn to_top(from: &str) -> String {
    "../".repeat(from.matches('/').count())
}

/// The address of `name`, as the book's page at `from` must write it.
pub fn link(root: &Path, from: &str, name: &str) -> String {
    to_top(from) + &encode(&in_book(Kind::of(root, name), name))
}

pub fn encode(text: &str) -> String {
    const SPECIAL: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b':');
    utf8_percent_encode(text, SPECIAL).to_string()
}

/// The name that a relative `link` on `page` leads to, unless that is outside the repository.
pub fn resolve(page: &str, link: &str) -> Option<String> {
    let mut parts: Vec<&str> = page.split('/').collect();
    parts.pop();
    for part in link.split('/') {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
