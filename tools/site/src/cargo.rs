//! What Cargo knows of a workspace.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::{files, tool};

pub struct Workspace {
    pub root: PathBuf,
    pub target: PathBuf,
    pub packages: Vec<Package>,
}

pub struct Package {
    pub name: String,
    pub folder: PathBuf,
    pub uses_common: bool,
    /// Set if it is part of the course: `4` for `step04_fixed`, or else what its manifest gives
    /// as `stage` under `[package.metadata.course]`.
    pub stage: Option<String>,
    pub programs: Vec<Program>,
}

#[derive(Clone)]
pub struct Program {
    pub name: String,
    pub is_example: bool,
    /// The file that holds `main`.
    pub source: PathBuf,
}

impl Workspace {
    /// The workspace of the crate in `folder`.
    pub fn around(folder: &Path) -> Result<Self> {
        let has_manifest = folder.join("Cargo.toml").is_file();
        ensure!(has_manifest, "{} is not a folder with a Cargo.toml", folder.display());
        let words = ["metadata", "--no-deps", "--format-version=1"];
        let json = tool::run(Command::new("cargo").current_dir(folder).args(words))?;
        let json: Value = serde_json::from_str(&json)?;
        Ok(Self {
            root: text(&json["workspace_root"]).into(),
            target: text(&json["target_directory"]).into(),
            packages: list(&json["packages"]).map(package).collect(),
        })
    }

    /// The numbered steps in order, and then the course's other packages.
    pub fn lessons(&self) -> impl Iterator<Item = &Package> {
        let mut lessons: Vec<_> = self.packages.iter().filter(|it| it.stage.is_some()).collect();
        lessons.sort_by_key(|package| step_number(&package.name).unwrap_or(u32::MAX));
        lessons.into_iter()
    }
}

impl Package {
    /// Its lesson, as a path from `root`.
    pub fn readme(&self, root: &Path) -> String {
        files::name_in(root, &self.folder.join("README.md"))
    }
}

/// 4 for `step04_fixed`.
pub fn step_number(name: &str) -> Option<u32> {
    name.strip_prefix("step")?.split_once('_')?.0.parse().ok()
}

fn package(json: &Value) -> Package {
    let programs = list(&json["targets"]).filter_map(|target| {
        let kind = text(&target["kind"][0]);
        matches!(kind, "bin" | "example").then(|| Program {
            name: text(&target["name"]).to_owned(),
            is_example: kind == "example",
            source: text(&target["src_path"]).into(),
        })
    });
    let is_common = |needed: &Value| needed["name"] == "common" && needed["kind"].is_null();
    let name = text(&json["name"]);
    let declared = json["metadata"]["course"]["stage"].as_str().map(str::to_owned);
    Package {
        name: name.to_owned(),
        stage: declared.or(step_number(name).map(|number| number.to_string())),
        folder: Path::new(text(&json["manifest_path"])).with_file_name(""),
        uses_common: list(&json["dependencies"]).any(is_common),
        programs: programs.collect(),
    }
}

fn text(json: &Value) -> &str {
    json.as_str().unwrap_or_default()
}

fn list(json: &Value) -> impl Iterator<Item = &Value> {
    json.as_array().into_iter().flatten()
}
