//! Quoting other files, with no markers in them.

use common::{Error, Result};

/// The Rust item whose first line holds `start`, with its doc comment. This relies on rustfmt:
/// an item ends at the first closing brace that is indented as it is.
pub fn item(source: &str, start: &str) -> Result<String> {
    let lines: Vec<&str> = source.lines().collect();
    let missing = || Error::new(format!("there is no item that starts with `{start}`"));
    let first = lines.iter().position(|line| line.contains(start)).ok_or_else(missing)?;
    let indent = &lines[first][..lines[first].len() - lines[first].trim_start().len()];
    let closes = |line: &&str| line.strip_prefix(indent) == Some("}");
    let last = first + lines[first..].iter().position(closes).ok_or_else(missing)?;
    let comment =
        lines[..first].iter().rev().take_while(|line| line.trim_start().starts_with("///"));
    let item = lines[first - comment.count()..=last].iter();
    Ok(item.map(|line| line.strip_prefix(indent).unwrap_or(line)).collect::<Vec<_>>().join("\n"))
}

/// `range` is `FIRST ... LAST`: from the first line that holds the one, to the next that holds the
/// other. They lose the indent that they share, after a `margin` such as a diff's.
pub fn lines(source: &str, range: &str, margin: usize) -> Result<String> {
    let (first, last) =
        range.split_once(" ... ").ok_or_else(|| Error::new("expected `FIRST ... LAST`"))?;
    let missing = |text: &str| Error::new(format!("there is no line that holds `{text}`"));
    let mut lines: Vec<&str> = source.lines().skip_while(|line| !line.contains(first)).collect();
    let end = lines.iter().position(|line| line.contains(last));
    lines.truncate(end.ok_or_else(|| missing(if lines.is_empty() { first } else { last }))? + 1);

    let indents = lines.iter().filter_map(|line| line.get(margin..)?.find(|c| c != ' '));
    let indent = indents.min().unwrap_or(0);
    let unindented = lines.iter().map(|line| {
        [line.get(..margin), line.get(margin + indent..)].map(Option::unwrap_or_default).concat()
    });
    Ok(unindented.collect::<Vec<_>>().join("\n"))
}

/// A cell of the first Markdown table row whose name holds `row`. The name is column 0.
pub fn cell(page: &str, row: &str, column: &str) -> Result<String> {
    let mut rows = page.lines().filter_map(|line| line.strip_prefix('|'));
    let found = rows.find(|line| line.split('|').next().is_some_and(|name| name.contains(row)));
    let cell = found.and_then(|line| line.split('|').nth(column.parse().ok()?));
    let cell = cell
        .ok_or_else(|| Error::new(format!("no table has a row `{row}` with a column {column}")))?;
    Ok(cell.trim().to_owned())
}
