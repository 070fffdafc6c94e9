//! LDtk projects, in pixels with y pointing down. Each level has coordinates of its own.

mod parse;

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
pub use parse::Project;
use parse::{Entity, LayerDefinition, LayerInstance, LdtkLevel};

use super::draft::{Draft, Kind};
use super::json;
use super::node::Value;
use super::quoting::redacted;
use super::source::Source;
use super::tiled::LinkOpener;
use crate::level::Role;
use crate::level::model::label::{CellShape, Label, Origin};
use crate::level::model::lattice::{Lattice, Run};
use crate::level::model::limits::NAME_BYTES;
use crate::level::model::remark::{Remark, Risk};
use crate::level::tiles::{CellLayers, add_bounds};
use crate::text::{Decoder, excerpt};

const TOO_OLD: &str = "save the project with LDtk 0.8 or later";

/// Names that are distinct, and fit for the names of files: the identifiers, or those with their worlds', or else numbers.
pub fn level_names(project: &Project) -> Vec<String> {
    let are_fit = |names: &Vec<String>| {
        let is_plain = |name: &String| {
            (1..=100).contains(&name.len())
                && name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-')
        };
        names.iter().all(is_plain)
            && names.iter().map(|name| name.to_lowercase()).collect::<HashSet<_>>().len() == names.len()
    };
    let namings: [fn(&LdtkLevel) -> String; 2] =
        [|level| level.name.clone(), |level| format!("{}-{}", level.world, level.name)];
    let mut named = namings.into_iter().map(|name| project.levels.iter().map(name).collect());
    named
        .find(are_fit)
        .unwrap_or_else(|| (1..=project.levels.len()).map(|number| number.to_string()).collect())
}

/// Reads the level with this position in a project. The `decoder` is for any file of its own.
pub fn read_level(
    project: &Project,
    position: usize,
    links: Option<&LinkOpener>,
    decoder: &Rc<Decoder>,
    draft: &mut Draft,
) -> Result<()> {
    let level = &project.levels[position];
    let Some(path) = level.file.as_ref().filter(|_| level.layers.is_none()) else {
        return add_level(project, level, draft);
    };
    let name = format!("the level's file {}", excerpt(path.as_bytes()));
    let open = |links: &LinkOpener| links.0(Path::new(&path.replace('\\', "/")));
    let bytes = links.map_or_else(|| Err(io::Error::other("no files were supplied")), open);
    let bytes = bytes.with_context(|| format!("{name} couldn't be opened"))?;
    let mut file = Project::default();
    let mut parse = |source: Source| {
        json::documents(source.into_stream(), &mut |_, root| match root {
            Value::Record(node) => node.members(&mut |key, value| file.take(key, value)),
            _ => bail!("it is not an LDtk level"),
        })
    };
    let outcome = Source::open(bytes, decoder).map_err(anyhow::Error::from).and_then(&mut parse);
    outcome.map_err(|error| decoder.explain_as(format!("{name}: {}", redacted(&error)), &error))?;
    add_level(project, &file.own, draft).context(name)
}

/// The `project` has the names of its values.
pub fn add_level(project: &Project, level: &LdtkLevel, draft: &mut Draft) -> Result<()> {
    let layers = level.layers.as_ref().context("the level has no layerInstances")?;
    draft.store().y_points_down = true;
    for layer in layers {
        let definition = layer.definition.and_then(|uid| project.definitions.get(&uid));
        match layer.kind.as_str() {
            "IntGrid" => add_cells(layer, definition, draft),
            "Entities" => (1..).zip(&layer.entities).try_for_each(|(number, entity)| {
                add_entity(entity, number, layer, draft).with_context(|| format!("entity {number}"))
            }),
            "Tiles" | "AutoLayer" => Ok(()),
            _ => {
                draft.skip(
                    &Label::plain(&layer.name),
                    "layers of unknown type",
                    Risk::Shape("save the project with LDtk"),
                );
                Ok(())
            }
        }
        .with_context(|| format!("layer {}", excerpt(layer.name.as_bytes())))?;
    }
    let has = |kind: &str| layers.iter().any(|layer| layer.kind == kind);
    if has("Tiles") && !has("IntGrid") {
        let text = "levels that have tile layers, which are taken for scenery, and no IntGrid layer";
        draft.remark(Remark::warning(text).risking(Risk::Wall("paint the walls on an IntGrid layer")));
    }
    project.entity_names.iter().for_each(|name| declare_if_harmless_to_lack(&Label::plain(name), draft));

    let widest = |axis: usize| {
        layers.iter().map(|layer| f64::from(layer.size[axis]) * layer.cell_size).fold(0.0, f64::max)
    };
    let corner = [0, 1].map(|axis| level.size[axis].unwrap_or_else(|| widest(axis)));
    ensure!(corner.iter().all(|&side| side > 0.0), "the level needs a positive pxWid and pxHei");
    Ok(add_bounds(draft.store(), corner, Origin::Bounds)?)
}

/// A name that the project defines is not misspelt, so a level needn't have every kind of solid.
fn declare_if_harmless_to_lack(label: &Label, draft: &mut Draft) {
    let is_named = draft.rules.names_with_roles().any(|name| name.selects(label));
    if is_named && matches!(draft.rules.role_of(label), Some(Role::Solid | Role::Open)) {
        draft.store().declare(label);
    }
}

/// It also answers to its number, to its group of values and to its IntGrid layer.
fn label_of(value: u32, layer: &LayerInstance, definition: Option<&LayerDefinition>, draft: &Draft) -> Label {
    let named = definition.and_then(|definition| Some((definition, definition.values.get(&value)?)));
    let own = named.map(|(_, (name, _))| name.clone());
    let group = named.and_then(|(definition, (_, group))| definition.groups.get(group).cloned());
    let mut names = own
        .into_iter()
        .chain([value.to_string()])
        .chain(group)
        .chain([layer.name.clone()])
        .filter(|name| !name.is_empty());
    let mut label = Label::plain(&names.next().unwrap_or_default());
    label.aliases = names.map(|name| vec![name]).collect();
    label.origin = Origin::Tiles(draft.rules.form_of(&label).unwrap_or(CellShape::Area));
    label
}

fn add_cells(layer: &LayerInstance, definition: Option<&LayerDefinition>, draft: &mut Draft) -> Result<()> {
    let (cells, [columns, rows]) =
        (layer.cells.as_ref().context(format!("it has no intGridCsv; {TOO_OLD}"))?, layer.size);
    ensure!(
        cells.len() as u64 == u64::from(columns) * u64::from(rows),
        "it has {} cells, and not {columns} × {rows}",
        cells.len()
    );
    ensure!(layer.cell_size > 0.0, "it needs a positive __gridSize");
    let mut cell_layers = CellLayers::new(Lattice { origin: layer.offset, cell_size: [layer.cell_size; 2] });
    let mut targets = BTreeMap::new();
    for (row, values) in (0..).zip(cells.chunks(columns.max(1) as usize)) {
        let mut end = 0;
        for same in values.chunk_by(u32::eq) {
            let run = Run { row, start: end, end: end + same.len() as i32 };
            end = run.end;
            if same[0] != 0 {
                let new = || cell_layers.add_layer(label_of(same[0], layer, definition, draft));
                let target = *targets.entry(same[0]).or_insert_with(new);
                cell_layers.fill(target, run);
                draft.require_room(cell_layers.size + targets.len() * (layer.name.len() / NAME_BYTES))?;
            }
        }
    }
    for &value in definition.iter().flat_map(|definition| definition.values.keys()) {
        declare_if_harmless_to_lack(&label_of(value, layer, definition, draft), draft);
    }
    Ok(cell_layers.add_to(draft.store())?)
}

fn add_entity(entity: &Entity, number: usize, layer: &LayerInstance, draft: &mut Draft) -> Result<()> {
    let Entity { position: Some(position), pivot: Some(pivot), size: [Some(width), Some(height)], .. } =
        *entity
    else {
        bail!("it needs px, __pivot, width and height; {TOO_OLD}")
    };
    let [x, y] = [(0, width), (1, height)]
        .map(|(axis, side)| position[axis] + layer.offset[axis] - pivot[axis] * side);
    let (kind, corners) = Kind::of_rectangle([x, y], [x + width, y + height]);
    let label = Label { aliases: vec![vec![layer.name.clone()]], ..Label::plain(&entity.name) };
    let id = entity.id.clone().unwrap_or_else(|| format!("#{number}"));
    draft.add(&label, &id, kind, &[corners])
}
