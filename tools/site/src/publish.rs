//! Putting a finished site in the user's folder, and touching nothing else there.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path};

use anyhow::{Result, bail};

use crate::files;

/// Lists the files that this tool wrote, which are the only ones that it replaces or removes.
const LIST: &str = ".site-files";

fn own_files(folder: &Path) -> BTreeSet<String> {
    let list = files::read_text(&folder.join(LIST)).unwrap_or_default();
    let stays_inside =
        |name: &&str| Path::new(name).components().all(|it| matches!(it, Component::Normal(_)));
    list.lines().filter(stays_inside).map(str::to_owned).collect()
}

/// Fails if writing `names` would replace someone else's file.
pub fn check(folder: &Path, names: &[String]) -> Result<()> {
    let own = own_files(folder);
    for name in names {
        let path = folder.join(name);
        let in_the_way = match own.contains(name) || path.symlink_metadata().is_err() {
            true => path.ancestors().skip(1).find(|above| above.is_file()),
            false => Some(path.as_path()),
        };
        if let Some(other) = in_the_way.map(Path::display) {
            bail!("{other} is in the way, and is not from this tool. Choose another folder");
        }
    }
    Ok(())
}

/// Returns the names of the site's files.
pub fn copy(draft: &Path, folder: &Path) -> Result<BTreeSet<String>> {
    let mut names = files::under(draft)?;
    let old = own_files(folder);
    // mdBook's marker for GitHub Pages may well be there already.
    names.retain(|name| name != ".nojekyll" || old.contains(name) || !folder.join(name).exists());
    check(folder, &names)?;
    let new = BTreeSet::from_iter(names);
    let write_list = |names: &BTreeSet<String>| {
        files::write(
            &folder.join(LIST),
            names.iter().fold(String::new(), |all, it| all + it + "\n"),
        )
    };
    // Listed first, so that a copy that is cut short can be run again.
    write_list(&(&old | &new))?;
    for name in &new {
        files::copy(&draft.join(name), &folder.join(name))?;
    }
    for stale in old.difference(&new) {
        // It may be gone already, and a folder stays if it holds anything else.
        let _ = fs::remove_file(folder.join(stale));
        for above in Path::new(stale).ancestors().skip(1).filter(|it| it.parent().is_some()) {
            let _ = fs::remove_dir(folder.join(above));
        }
    }
    write_list(&new)?;
    Ok(new)
}
