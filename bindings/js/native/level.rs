//! Checks of levels, and their open space.

use segdist::internal::{self, Spelling, for_terminal};
use segdist::level::{self, Checker, Place};
use serde::Serialize;
use wasm_bindgen::prelude::*;

const NAME: &str = "level";

fn load<X>(settings: &str, read: impl FnOnce(&Checker) -> Result<X, segdist::Error>) -> Result<X, JsError> {
    let refusal = |argument: &str, error| {
        JsError::new(&for_terminal(&format!("{argument}: {}", Spelling::Property.describe(&error))))
    };
    let checker =
        internal::checker(settings, Spelling::Property).map_err(|error| refusal("settings", error))?;
    read(&checker).map_err(|error| refusal(NAME, error))
}

/// The report as JSON, and as text.
#[wasm_bindgen]
pub fn check(level: &[u8], settings: &str) -> Result<Vec<String>, JsError> {
    let checked = load(settings, |checker| checker.read(level))?;
    Ok(vec![checked.to_json(NAME), checked.to_string()])
}

#[wasm_bindgen]
pub fn draw(level: &[u8], settings: &str, title: &str) -> Result<String, JsError> {
    Ok(load(settings, |checker| checker.read(level))?.draw(title))
}

#[wasm_bindgen]
pub struct Space(level::Space);

#[derive(Serialize)]
struct Wall {
    a: Vec<f64>,
    b: Vec<f64>,
    layer: String,
    id: String,
}

#[wasm_bindgen]
impl Space {
    #[wasm_bindgen(constructor)]
    pub fn new(level: &[u8], settings: &str) -> Result<Self, JsError> {
        load(settings, |checker| checker.read_space(level)).map(Self)
    }

    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    pub fn wall_count(&self) -> usize {
        self.0.walls().len()
    }

    pub fn walls(&self) -> Result<JsValue, JsError> {
        let wall = |[a, b]: [Place; 2]| Wall {
            a: a.point().into(),
            b: b.point().into(),
            layer: a.layer().into(),
            id: a.id().into(),
        };
        Ok(serde_wasm_bindgen::to_value(&self.0.walls().map(wall).collect::<Vec<_>>())?)
    }

    pub fn clearance(&self, x: f64, y: f64) -> Result<f64, JsError> {
        Ok(self.0.clearance([x, y])?)
    }

    pub fn fits(&self, x: f64, y: f64, radius: f64) -> Result<bool, JsError> {
        Ok(self.0.fits([x, y], radius)?)
    }

    pub fn region(&self, x: f64, y: f64, radius: f64) -> Result<Option<usize>, JsError> {
        Ok(self.0.region_for([x, y], radius)?)
    }

    /// Its length, and then x and y of each point.
    pub fn route(
        &self,
        ax: f64,
        ay: f64,
        bx: f64,
        by: f64,
        radius: f64,
    ) -> Result<Option<Vec<f64>>, JsError> {
        let route = self.0.route([ax, ay], [bx, by], radius)?;
        Ok(route.map(|route| [&[route.length()], route.points().as_flattened()].concat()))
    }

    /// As JSON.
    pub fn chokepoints(
        &self,
        ax: f64,
        ay: f64,
        bx: f64,
        by: f64,
        radius: f64,
    ) -> Result<Option<String>, JsError> {
        Ok(self.0.chokepoints([ax, ay], [bx, by], radius)?.as_deref().map(internal::measurements_json))
    }

    pub fn widest_radius(&self, ax: f64, ay: f64, bx: f64, by: f64) -> Result<f64, JsError> {
        Ok(self.0.widest_radius([ax, ay], [bx, by])?)
    }
}
