//! Tiled's XML format. It is rewritten in the shape of Tiled's JSON, so that one reader serves both.

use alloc::vec::Vec;

use anyhow::{Result, anyhow, bail};
use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Value, json};

use super::draft::Draft;
use super::limits::MAX_NESTING;
use super::tiled;

pub fn read(text: &str, draft: &mut Draft) -> Result<()> {
    if let Some(offset) = text.find("<!ENTITY") {
        bail!("line {}: XML entities are not read", text[..offset].matches('\n').count() + 1);
    }
    // Old maps name a DTD. It is never fetched.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
            anyhow!("line {}: the XML is cut short", text.lines().count())
        }
        _ => anyhow!("bad XML: {error}"),
    })?;
    let root = document.root_element();
    if !root.has_tag_name("map") {
        bail!("the XML's root is <{}>, but a Tiled map's is <map>", root.tag_name().name());
    }
    tiled::read(&convert(root, 0)?, draft)
}

fn convert(element: Node, depth: usize) -> Result<Value> {
    if depth >= MAX_NESTING {
        let line = element.document().text_pos_at(element.range().start).row;
        bail!("line {line}: groups nest deeper than the limit of {MAX_NESTING}");
    }
    let mut value = Value::Object(
        element.attributes().map(|attribute| (attribute.name().into(), attribute.value().into())).collect(),
    );
    let mut lists = [
        ("layers", Vec::new()),
        ("objects", Vec::new()),
        ("tilesets", Vec::new()),
        ("properties", Vec::new()),
    ];
    for child in element.children().filter(Node::is_element) {
        match child.tag_name().name() {
            kind @ ("layer" | "imagelayer" | "objectgroup" | "group") => {
                let mut layer = convert(child, depth + 1)?;
                layer["type"] = if kind == "layer" { "tilelayer" } else { kind }.into();
                lists[0].1.push(layer);
            }
            "object" => lists[1].1.push(convert(child, depth + 1)?),
            "tileset" => lists[2].1.push(convert(child, depth + 1)?),
            "properties" => lists[3].1.extend(
                child
                    .children()
                    .map(|p| json!({ "name": p.attribute("name"), "value": p.attribute("value") })),
            ),
            "tileoffset" => value["tileoffset"] = convert(child, depth + 1)?,
            shape @ ("ellipse" | "point" | "capsule" | "text") => value[shape] = true.into(),
            shape @ ("polygon" | "polyline") => {
                let pairs = child.attribute("points").unwrap_or_default().split_whitespace();
                // A second comma can't be a decimal mark here, so it must fail as a number.
                let point = |(x, y): (&str, &str)| json!({ "x": x, "y": y.replace(',', ", ") });
                value[shape] = pairs.map(|pair| point(pair.split_once(',').unwrap_or((pair, "")))).collect();
            }
            _ => {}
        }
    }
    for (name, list) in lists {
        value[name] = list.into();
    }
    Ok(value)
}
