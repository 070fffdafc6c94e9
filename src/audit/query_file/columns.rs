//! The columns of a query file, which follow from its function.

use crate::audit::function::{Function, Returns};
use crate::text::table::names::normal_form;
use crate::text::table::schema::{Schema, lacking};

impl Function {
    /// The function whose points a header names. A file of distances may hold pairs of segments.
    pub(super) fn for_header(self, names: &[String]) -> Self {
        let has = |column: &str| names.iter().any(|name| name == column);
        let returns_a_number = matches!(self.returns(), Returns::Distance | Returns::Square);
        if returns_a_number && !has("px") && (has("cx") || has("dx")) { Self::Segments } else { self }
    }

    /// The columns of a claim, in normal form.
    pub(super) fn claim_columns(self, dimensions: usize) -> Vec<String> {
        self.answer_columns("claimed", dimensions).iter().map(|name| normal_form(name)).collect()
    }
}

impl Schema for Function {
    fn unnamed(&self) -> Vec<Vec<String>> {
        let layouts = |dimensions| {
            let query = self.query_columns(dimensions);
            [query.clone(), [query, self.claim_columns(dimensions)].concat()]
        };
        [2, 3].into_iter().flat_map(layouts).collect()
    }

    fn expected(&self) -> String {
        let points: Vec<String> =
            self.point_names().iter().map(|point| format!("{point}x,{point}y[,{point}z]")).collect();
        let radius = if self.has_radius() { ",radius" } else { "" };
        let claims =
            self.returns().points().iter().map(|at| format!("claimed_{at}x,claimed_{at}y[,claimed_{at}z]"));
        let claim = claims.reduce(|first, second| format!("{first},{second}")).unwrap_or("claimed".into());
        let cells = if matches!(self.returns(), Returns::Flag | Returns::Time) { "cells" } else { "numbers" };
        let mut widths: Vec<String> =
            self.unnamed().iter().map(|columns| columns.len().to_string()).collect();
        let widest = widths.pop().unwrap_or_default();
        format!(
            "columns {}{radius}[,{claim}], or {} or {widest} {cells} in that order",
            points.join(","),
            widths.join(", ")
        )
    }

    fn knows(&self, name: &str) -> bool {
        match name.strip_suffix(['x', 'y', 'z']) {
            Some(point) if point.starts_with("claimed") => {
                self.claim_columns(3).iter().any(|own| own == name)
            }
            Some(point) => {
                [*self, Self::Distance, Self::Segments].iter().any(|any| any.point_names().contains(&point))
            }
            None => name == "claimed" || (name == "radius" && self.has_radius()),
        }
    }

    fn missing(&self, names: &[String]) -> Vec<String> {
        let mut needed = self.for_header(names).query_columns(3);
        let has_claim = names.iter().any(|name| name.starts_with("claimed") && self.knows(name));
        if has_claim && !self.returns().points().is_empty() {
            needed.extend(self.claim_columns(3));
        }
        let needed: Vec<&str> = needed.iter().map(String::as_str).collect();
        let as_written = |name: &String| {
            self.answer_columns("claimed", 3)
                .into_iter()
                .find(|own| normal_form(own) == *name)
                .unwrap_or(name.clone())
        };
        lacking(&needed, names).iter().map(as_written).collect()
    }
}
