//! The programs that can run in a page.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::cargo::{Package, Program, Workspace, step_number};
use crate::{book, files};

pub struct Stage {
    /// As directives and links write it: `4`, `7:boxed` or `hunt`. A game's is its name.
    pub id: String,
    pub package: String,
    pub program: Program,
    /// Its lesson's heading. A game's is its name.
    pub title: String,
    /// Its lesson, as a path in the repository.
    pub lesson: Option<String>,
}

impl Stage {
    /// The course's stages that use the lab, in order, each after its first attempts.
    pub fn all(workspace: &Workspace) -> Result<Vec<Self>> {
        let mut stages = Vec::new();
        for package in workspace.lessons().filter(|package| package.uses_common) {
            let (id, lesson) =
                (package.stage.clone().unwrap_or_default(), package.readme(&workspace.root));
            let text = files::read_text(&workspace.root.join(&lesson))?;
            let title = book::heading(&text).unwrap_or(&package.name);
            let stage = |id, title, program: &Program| Self {
                id,
                package: package.name.clone(),
                program: program.clone(),
                title,
                lesson: Some(lesson.clone()),
            };
            for example in package.programs.iter().filter(|it| it.is_example) {
                let name = &example.name;
                stages.push(stage(format!("{id}:{name}"), format!("{title} ({name})"), example));
            }
            stages.push(stage(id, title.to_owned(), main_program(package)?));
        }
        Ok(stages)
    }

    /// The program of the crate in `folder`.
    pub fn of_game(workspace: &Workspace, folder: &Path) -> Result<Self> {
        let is_it =
            |package: &&Package| package.folder.canonicalize().ok() == folder.canonicalize().ok();
        let package = workspace.packages.iter().find(is_it).with_context(|| {
            format!("{} is a workspace. Give the folder of one crate in it", folder.display())
        })?;
        let name = &package.name;
        ensure!(package.uses_common, "{name} does not use `common`, which is what runs in a page");
        let program = main_program(package)?.clone();
        Ok(Self {
            id: name.clone(),
            package: name.clone(),
            program,
            title: name.clone(),
            lesson: None,
        })
    }

    /// Takes its id, or that with the step written as `04` or `step04_fixed`.
    pub fn is_called(&self, text: &str) -> bool {
        let (step, example) = text.split_at(text.find(':').unwrap_or(text.len()));
        match step.trim_start_matches("step").parse().ok().or(step_number(step)) {
            Some(number) => self.id == format!("{number}{example}"),
            None => self.id == text,
        }
    }

    /// What follows `cargo run -p`.
    pub fn command(&self) -> String {
        match self.program.is_example {
            true => format!("{} --example {}", self.package, self.program.name),
            false => self.package.clone(),
        }
    }

    /// Its path in the site.
    pub fn wasm(&self) -> String {
        format!("stages/{}.wasm", self.id.replace(':', "-"))
    }
}

fn main_program(package: &Package) -> Result<&Program> {
    let programs: Vec<_> = package.programs.iter().filter(|it| !it.is_example).collect();
    match (programs.iter().find(|program| program.name == package.name), &programs[..]) {
        (Some(program), _) | (None, [program]) => Ok(program),
        _ => bail!("{} needs one program, or one that has the crate's name", package.name),
    }
}
