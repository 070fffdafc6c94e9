//! The parts of an LDtk project that say where its walls and entities are.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use crate::level::model::limits::{LAYER_SIZE, NAME_BYTES, require_room};
use crate::level::read::limits::{require_cells, require_levels};
use crate::level::read::node::{Node, Value};

/// A project, or the file of one level.
#[derive(Default)]
pub struct Project {
    /// By their uids.
    pub definitions: BTreeMap<u32, LayerDefinition>,
    pub entity_names: Vec<String>,
    pub levels: Vec<LdtkLevel>,
    /// What the file says if it is itself a level.
    pub own: LdtkLevel,
    /// What all its levels hold, as the limits count it.
    size: usize,
    cells: u64,
}

#[derive(Default)]
pub struct LayerDefinition {
    /// The identifier of each value, which may be empty, and the uid of its group.
    pub values: BTreeMap<u32, (String, u32)>,
    pub groups: BTreeMap<u32, String>,
}

#[derive(Default)]
pub struct LdtkLevel {
    pub name: String,
    pub world: String,
    pub size: [Option<f64>; 2],
    /// None if they are in a file of their own.
    pub layers: Option<Vec<LayerInstance>>,
    pub file: Option<String>,
}

#[derive(Default)]
pub struct LayerInstance {
    pub name: String,
    pub kind: String,
    pub definition: Option<u32>,
    /// Its columns and rows.
    pub size: [u32; 2],
    pub cell_size: f64,
    pub offset: [f64; 2],
    pub cells: Option<Vec<u32>>,
    pub entities: Vec<Entity>,
}

#[derive(Default)]
pub struct Entity {
    pub name: String,
    pub id: Option<String>,
    /// That of its pivot.
    pub position: Option<[f64; 2]>,
    /// As shares of its size.
    pub pivot: Option<[f64; 2]>,
    pub size: [Option<f64>; 2],
}

/// Visits the members of each object in a list, which may be null. Each object fills a new `T`.
fn objects<T: Default>(
    list: Value,
    member: &mut dyn FnMut(&mut T, &str, Value) -> Result<()>,
) -> Result<Vec<T>> {
    let mut all = Vec::new();
    if !matches!(list, Value::Null) {
        list.each_record(|node| {
            let mut object = T::default();
            node.members(&mut |key, value| {
                member(&mut object, key, value).map_err(|error| within(error, key, all.len()))
            })?;
            all.push(object);
            Ok(require_room(LAYER_SIZE * 4 * all.len())?)
        })?;
    }
    Ok(all)
}

/// Only keys that are known can be at fault, so this quotes nothing of the file's own.
fn within(error: anyhow::Error, key: &str, number: usize) -> anyhow::Error {
    error.context(format!("item {}, {key}", number + 1))
}

fn whole(value: &Value) -> Result<u32> {
    let number = value
        .number()
        .ok()
        .filter(|number| number.fract() == 0.0 && (0.0..=i32::MAX.into()).contains(number));
    number
        .map(|number| number as u32)
        .ok_or_else(|| value.fault(|it| format!("{it} is not a whole number of 0 or more")))
}

fn list<'a>(value: Value<'a>) -> Result<&'a mut dyn Node> {
    match value {
        Value::List(items) => Ok(items),
        other => Err(other.fault(|it| format!("expected an array, but found {it}"))),
    }
}

fn pair(value: Value) -> Result<[f64; 2]> {
    let (mut numbers, mut count) = ([0.0; 2], 0);
    list(value)?.members(&mut |_, item| {
        (numbers[count % 2], count) = (item.number()?, count + 1);
        Ok(())
    })?;
    ensure!(count == 2, "expected two numbers, but found {count}");
    Ok(numbers)
}

impl Project {
    /// The members that [`take`](Self::take) needs, if they are lists or objects.
    pub const NESTED: [&str; 4] = ["defs", "levels", "worlds", "layerInstances"];

    /// Takes a member of the file's own object.
    pub fn take(&mut self, key: &str, value: Value) -> Result<()> {
        match (key, value) {
            ("defs", Value::Record(node)) => {
                node.members(&mut |key, value| self.take_definitions(key, value))?
            }
            ("levels", value) => {
                let levels = self.levels(value)?;
                self.levels.extend(levels);
            }
            ("worlds", value) => {
                let worlds =
                    objects(value, &mut |(name, levels): &mut (String, Vec<LdtkLevel>), key, value| {
                        match key {
                            "identifier" => *name = self.name(&value)?,
                            "levels" => *levels = self.levels(value)?,
                            _ => {}
                        }
                        Ok(())
                    })?;
                for (world, levels) in worlds {
                    self.spend(levels.len() * (world.len() / NAME_BYTES))?;
                    self.levels
                        .extend(levels.into_iter().map(|level| LdtkLevel { world: world.clone(), ..level }));
                }
            }
            (key, value) => {
                let mut own = std::mem::take(&mut self.own);
                self.take_of_level(&mut own, key, value)?;
                self.own = own;
            }
        }
        Ok(require_levels(self.levels.len())?)
    }

    fn spend(&mut self, size: usize) -> Result<()> {
        self.size += size;
        Ok(require_room(self.size)?)
    }

    fn name(&mut self, value: &Value) -> Result<String> {
        let name = value.name().unwrap_or_default();
        self.spend(name.len() / NAME_BYTES).map(|()| name)
    }

    /// [`objects`], counted towards the limit.
    fn objects<T: Default>(
        &mut self,
        list: Value,
        member: fn(&mut Self, &mut T, &str, Value) -> Result<()>,
    ) -> Result<Vec<T>> {
        let all = objects(list, &mut |object, key, value| member(self, object, key, value))?;
        self.spend(LAYER_SIZE * all.len()).map(|()| all)
    }

    fn levels(&mut self, list: Value) -> Result<Vec<LdtkLevel>> {
        self.objects(list, Self::take_of_level)
    }

    fn take_definitions(&mut self, key: &str, value: Value) -> Result<()> {
        match key {
            "layers" => {
                self.definitions = self.objects(value, Self::take_of_definition)?.into_iter().collect()
            }
            "entities" => {
                let entities = self.objects(value, Self::take_of_named)?;
                self.entity_names = entities.into_iter().map(|(_, (name, _))| name).collect();
            }
            _ => {}
        }
        Ok(())
    }

    fn take_of_definition(
        &mut self,
        (uid, layer): &mut (u32, LayerDefinition),
        key: &str,
        value: Value,
    ) -> Result<()> {
        match key {
            "uid" => *uid = whole(&value)?,
            "intGridValues" => {
                // Before there was a `value`, they counted from 1.
                let values = (1..).zip(self.objects(value, Self::take_of_named)?);
                layer.values =
                    values.map(|(place, (own, named))| (if own > 0 { own } else { place }, named)).collect();
            }
            "intGridValuesGroups" => {
                let groups = self.objects(value, Self::take_of_named)?;
                layer.groups = groups.into_iter().map(|(uid, (name, _))| (uid, name)).collect();
            }
            _ => {}
        }
        Ok(())
    }

    /// Something with a number, a name and perhaps a group.
    fn take_of_named(
        &mut self,
        (number, (name, group)): &mut (u32, (String, u32)),
        key: &str,
        value: Value,
    ) -> Result<()> {
        match key {
            "value" | "uid" => *number = whole(&value)?,
            "identifier" => *name = self.name(&value)?,
            "groupUid" => *group = whole(&value).unwrap_or(0),
            _ => {}
        }
        Ok(())
    }

    fn take_of_level(&mut self, level: &mut LdtkLevel, key: &str, value: Value) -> Result<()> {
        match (key, value) {
            ("identifier", value) => level.name = self.name(&value)?,
            ("pxWid", value) => level.size[0] = Some(whole(&value)?.into()),
            ("pxHei", value) => level.size[1] = Some(whole(&value)?.into()),
            ("externalRelPath", value @ Value::Text(_)) => level.file = Some(self.name(&value)?),
            ("layerInstances", Value::Null) => {}
            ("layerInstances", value) => level.layers = Some(self.objects(value, Self::take_of_layer)?),
            _ => {}
        }
        Ok(())
    }

    fn take_of_layer(&mut self, layer: &mut LayerInstance, key: &str, value: Value) -> Result<()> {
        match key {
            "__identifier" => layer.name = self.name(&value)?,
            "__type" => layer.kind = self.name(&value)?,
            "layerDefUid" => layer.definition = Some(whole(&value)?),
            "__cWid" => layer.size[0] = whole(&value)?,
            "__cHei" => layer.size[1] = whole(&value)?,
            "__gridSize" => layer.cell_size = value.number()?,
            "__pxTotalOffsetX" => layer.offset[0] = value.number()?,
            "__pxTotalOffsetY" => layer.offset[1] = value.number()?,
            "entityInstances" => layer.entities = self.objects(value, Self::take_of_entity)?,
            "intGridCsv" => {
                let cells = layer.cells.insert(Vec::new());
                list(value)?.members(&mut |_, cell| {
                    self.cells += 1;
                    cells.push(whole(&cell)?);
                    Ok(require_cells(self.cells, || "the IntGrid layers have".into())?)
                })?;
            }
            _ => {}
        }
        Ok(())
    }

    fn take_of_entity(&mut self, entity: &mut Entity, key: &str, value: Value) -> Result<()> {
        match key {
            "__identifier" => entity.name = self.name(&value)?,
            "iid" => entity.id = Some(self.name(&value)?),
            "px" => entity.position = Some(pair(value)?),
            "__pivot" => entity.pivot = Some(pair(value)?),
            "width" => entity.size[0] = Some(value.number()?),
            "height" => entity.size[1] = Some(value.number()?),
            _ => {}
        }
        Ok(())
    }
}
