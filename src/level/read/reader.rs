//! The settings for reading.

use std::io::{self, Read};
use std::panic::RefUnwindSafe;
use std::path::Path;
use std::sync::Arc;

use super::tiled::LinkOpener;
use super::wall_bits::WallBits;
use crate::Error;
use crate::level::Rules;
use crate::text::Encoding;

/// Reads GeoJSON, WKT, CSV, Tiled, LDtk, OBJ and Moving AI files, and tells them apart by their content.
///
/// ```
/// use segdist::level::{Plane, Reader, Rules};
///
/// let file = Reader::new().read("layer,x,y\nwall,0,0\nspawn,3,4\n".as_bytes())?;
/// let report = file.into_plane(Plane::Xy)?.check(&Rules::default())?;
/// assert_eq!(report.minimum_clearance().map(|least| least.distance()), Some(5.0));
/// # Ok::<(), segdist::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    pub(crate) default_layer: Option<String>,
    pub(crate) layer_keys: Vec<String>,
    pub(crate) tile_layers: Vec<String>,
    pub(crate) encoding: Encoding,
    pub(crate) rules: Rules,
    pub(crate) is_grid: bool,
    pub(crate) tile_size: Option<f64>,
    pub(crate) wall_bits: Option<WallBits>,
    pub(crate) member: Option<String>,
    pub(crate) level: Option<String>,
    pub(crate) links: Option<LinkOpener>,
}

impl Reader {
    /// A reader that takes layers from each format's usual place.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the layer for shapes that name none. Otherwise it is named after the file, or is
    /// `level` if there is no file name.
    #[must_use]
    pub fn with_default_layer(self, name: &str) -> Self {
        Self { default_layer: Some(name.into()), ..self }
    }

    /// Takes each shape's layer from this property or column. In a Tiled map, `gid` is a tile's
    /// global id.
    #[must_use]
    pub fn with_layer_key(self, key: &str) -> Self {
        self.with_layer_keys(&[key])
    }

    /// The same, with the first of these keys that a shape has.
    #[must_use]
    pub fn with_layer_keys(self, keys: &[&str]) -> Self {
        Self { layer_keys: keys.iter().map(|&key| key.into()).collect(), ..self }
    }

    /// With a layer key, takes tiles only from this tile layer and any others named in the same way.
    ///
    /// ```
    /// use segdist::level::Reader;
    ///
    /// let reader = Reader::new().with_layer_keys(&["collides", "name"]).with_tile_layer("World");
    /// ```
    #[must_use]
    pub fn with_tile_layer(mut self, name: &str) -> Self {
        self.tile_layers.push(name.into());
        self
    }

    /// Decodes files that have no byte-order mark with this encoding, in place of UTF-8.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSetting`] unless the label is one of the WHATWG Encoding Standard's, such as
    /// `windows-1252` or `shift_jis`.
    pub fn with_encoding(self, label: &str) -> Result<Self, Error> {
        Ok(Self { encoding: label.parse()?, ..self })
    }

    /// Gives the rules that the level will be checked with. Their roles decide which tile layers
    /// are read, and which cells are points. Without them, only the usual names give roles.
    #[must_use]
    pub fn with_rules(self, rules: &Rules) -> Self {
        Self { rules: rules.clone(), ..self }
    }

    /// Reads a grid, as [`Level::from_tiles`](crate::level::Level::from_tiles) takes one: characters,
    /// numbers, rows as programs print them, or a PNG.
    ///
    /// ```
    /// use segdist::level::{Plane, Reader, Rules};
    ///
    /// let rules = Rules::default().with_start("S").with_goal("E");
    /// let file = Reader::new().with_tiles().with_rules(&rules).read("S#E\n.#.\n".as_bytes())?;
    /// assert!(!file.into_plane(Plane::Xy)?.check(&rules)?.passed());
    /// # Ok::<(), segdist::Error>(())
    /// ```
    #[must_use]
    pub fn with_tiles(self) -> Self {
        Self { is_grid: true, ..self }
    }

    /// Sets the side of a cell in grids and Moving AI maps. Otherwise it is 1.
    #[must_use]
    pub fn with_tile_size(self, size: f64) -> Self {
        Self { tile_size: Some(size), ..self }
    }

    /// Reads a [grid](Self::with_tiles) that is a maze. Each cell is a number or a hex digit. Its bits, from the lowest,
    /// say whether there is a wall on each of these `sides`, such as `NESW`. North is the side towards the first row.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSetting`] unless the sides are some of N, E, S and W, each at most once.
    ///
    /// ```
    /// use segdist::level::{Checker, Reader, Rules};
    ///
    /// let checker = Checker::new(Rules::default().with_connected(), Reader::new().with_wall_bits("NESW")?);
    /// assert!(checker.read("D7".as_bytes())?.passed() && !checker.read("FF".as_bytes())?.passed());
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn with_wall_bits(self, sides: &str) -> Result<Self, Error> {
        Ok(Self { wall_bits: Some(sides.parse()?), ..self }.with_tiles())
    }

    /// Reads the [grid](Self::with_tiles) that is in this member of a JSON object, or of an object within it.
    #[must_use]
    pub fn with_member(self, name: &str) -> Self {
        Self { member: Some(name.into()), ..self }.with_tiles()
    }

    /// Reads only this level of an LDtk project, or of a text that holds several grids. It is a name, or a number from 1.
    #[must_use]
    pub fn with_level(self, name: &str) -> Self {
        Self { level: Some(name.into()), ..self }
    }

    /// Supplies the tilesets and templates that a Tiled map names, and the levels of an LDtk project that have files
    /// of their own. The reader itself opens none.
    ///
    /// `open` gets a path relative to the map's folder. The map chooses it, so it may be absolute
    /// or lead anywhere. For a Tiled map, an error from `open` becomes a [warning](super::LevelFile::warnings).
    ///
    /// ```
    /// use std::{fs::File, path::Path};
    ///
    /// let reader = segdist::level::Reader::new()
    ///     .with_linked_files(|name| File::open(Path::new("maps").join(name)));
    /// ```
    #[must_use]
    pub fn with_linked_files<R: Read + 'static>(
        self,
        open: impl Fn(&Path) -> io::Result<R> + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        Self { links: Some(LinkOpener(Arc::new(move |path| Ok(Box::new(open(path)?))))), ..self }
    }
}
