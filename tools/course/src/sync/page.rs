//! Finding the generated regions of a page: `<!--sync DIRECTIVE-->BODY<!--/sync-->`.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag};

use super::Problem;

const OPEN: &str = "<!--sync ";
const CLOSE: &str = "<!--/sync-->";

pub struct Region<'a> {
    pub offset: usize,
    pub directive: &'a str,
    pub body: Range<usize>,
    /// It starts a line, so Markdown takes it for a block and not for part of a sentence.
    is_block: bool,
}

impl Region<'_> {
    /// The body that holds `text`.
    pub fn frame(&self, text: &str) -> String {
        if self.is_block { format!("\n{}\n", text.trim_end()) } else { text.to_owned() }
    }
}

pub fn regions(text: &str) -> Result<Vec<Region<'_>>, Problem> {
    let is_code = |event: &Event| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_)));
    let events = Parser::new(text).into_offset_iter();
    let code: Vec<Range<usize>> =
        events.filter_map(|(event, range)| is_code(&event).then_some(range)).collect();
    let starts = text.match_indices(OPEN).map(|(offset, _)| offset);
    let starts = starts.filter(|offset| !code.iter().any(|range| range.contains(offset)));
    starts.map(|offset| region_at(text, offset)).collect()
}

fn region_at(text: &str, offset: usize) -> Result<Region<'_>, Problem> {
    let problem = |message: &str| Problem { offset, message: message.to_owned() };
    let parts = text[offset + OPEN.len()..].split_once("-->").and_then(|(directive, rest)| {
        let (body, after) = rest.split_once(CLOSE)?;
        (!body.contains(OPEN)).then_some((directive, body, after))
    });
    let (directive, body, after) =
        parts.ok_or_else(|| problem(&format!("this region has no {CLOSE}")))?;
    let line_so_far = text[..offset].rsplit('\n').next().unwrap_or_default();
    let is_block = line_so_far.trim_start_matches([' ', '-']).is_empty();
    if is_block && !(after.is_empty() || after.starts_with('\n')) {
        return Err(problem("a region within a sentence must not start its line"));
    }
    let end = text.len() - after.len() - CLOSE.len();
    Ok(Region { offset, directive, body: end - body.len()..end, is_block })
}
