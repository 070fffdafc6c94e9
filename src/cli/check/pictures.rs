//! Names the pictures of `--svg`, and clears away those of levels that no longer fail.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};

use super::args::{CheckArgs, stem};
use super::file::FileResult;
use crate::cli::outcome::Outcome;
use crate::cli::output::{is_occupied, name_of, names_folder, require_room_for_picture, start_of, tell};
use crate::level::draw::picture::is_picture_of;
use crate::sorting::sort_by;
use crate::words::listed;

const NAMES_SHOWN: usize = 5;

/// Where each file's picture goes.
pub fn paths(args: &CheckArgs) -> Result<Vec<Option<PathBuf>>> {
    let Some(folder) = folder(args) else {
        args.svg.as_deref().map(require_room_for_picture).transpose()?;
        return Ok(vec![args.svg.clone(); args.files.len()]);
    };
    fs::create_dir_all(folder).with_context(|| {
        format!("--svg needs a folder for many files, and can't make {}", folder.display())
    })?;
    Ok(names(&args.files).into_iter().map(|name| Some(folder.join(name + ".svg"))).collect())
}

pub fn folder(args: &CheckArgs) -> Option<&Path> {
    args.svg.as_deref().filter(|path| args.files.len() > 1 || names_folder(path))
}

/// Each file's stem. If that isn't enough to tell them apart, its folders too, and then its extension.
fn names(files: &[PathBuf]) -> Vec<String> {
    let folders: Vec<Vec<String>> = files.iter().map(|file| folders_of(file)).collect();
    let common = |own: &Vec<String>| own.iter().zip(&folders[0]).take_while(|(x, y)| x == y).count();
    let shared = folders.iter().map(common).min().unwrap_or(0);
    let with_folders = |last: fn(&Path) -> String| -> Vec<String> {
        let name = |(file, own): (&PathBuf, &Vec<String>)| [&own[shared..], &[last(file)]].concat().join("-");
        files.iter().zip(&folders).map(name).collect()
    };
    let mut names: Vec<String> = files.iter().map(|file| stem(file)).collect();
    for last in [stem, file_name] {
        if names.iter().map(|name| name.to_lowercase()).collect::<HashSet<_>>().len() == names.len() {
            return names;
        }
        names = with_folders(last);
    }
    numbered(names)
}

fn folders_of(file: &Path) -> Vec<String> {
    let name = |part: Component| match part {
        Component::Normal(name) => Some(name.to_string_lossy().into()),
        _ => None,
    };
    file.parent().into_iter().flat_map(Path::components).filter_map(name).collect()
}

fn file_name(file: &Path) -> String {
    Path::new(&name_of(file)).file_name().unwrap_or_default().to_string_lossy().into()
}

/// Numbers the repeats among some names. Many file systems ignore letter case.
fn numbered(names: Vec<String>) -> Vec<String> {
    let mut taken: HashSet<String> = names.iter().map(|name| name.to_lowercase()).collect();
    let mut copies = HashMap::<String, usize>::new();
    let unique = |name: String| {
        let copy = copies.entry(name.to_lowercase()).or_default();
        *copy += 1;
        if *copy == 1 {
            return name;
        }
        while !taken.insert(format!("{}-{copy}", name.to_lowercase())) {
            *copy += 1;
        }
        format!("{name}-{copy}")
    };
    names.into_iter().map(unique).collect()
}

/// With `--svg-only-failed`, removes the picture of each level that passes now, and points out any
/// other that this run didn't draw.
pub fn clear_outdated(args: &CheckArgs, results: &[FileResult]) -> Result<()> {
    let (mut removed, mut drawn) = (Vec::new(), HashSet::new());
    for (path, result) in results.iter().filter_map(|result| Some((result.picture.as_ref()?, result))) {
        if result.outcome != Outcome::Passed {
            drawn.extend(result.checked.is_ok().then_some(path));
        } else if is_occupied(path) && is_picture_of(&start_of(path), &result.name) {
            fs::remove_file(path).with_context(|| format!("can't remove {}", path.display()))?;
            removed.push(path.display().to_string());
        }
    }
    if !removed.is_empty() {
        let names = listed(removed.into_iter(), NAMES_SHOWN);
        tell(format_args!("note: removed the pictures of levels that pass now: {names}"));
    }

    let entries = folder(args).and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
    let mut others: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    others.retain(|path| path.extension().is_some_and(|end| end == "svg") && !drawn.contains(path));
    sort_by(&mut others, Ord::cmp);
    if !others.is_empty() {
        let names = listed(others.iter().map(|path| path.display().to_string()), NAMES_SHOWN);
        tell(format_args!("note: these pictures are not from this run: {names}"));
    }
    Ok(())
}
