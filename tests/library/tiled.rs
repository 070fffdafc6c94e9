//! Where Tiled draws things. Expected places follow its reference for TMX, JSON and tile flipping.

use segdist::level::{Plane, Reader, Role, Rules};

use crate::reference::{pair_squared, point, round_root};

type Ring = Vec<[f64; 2]>;

/// The vertices of each shape on the layer `walls`, sorted.
fn walls(map: &str) -> Vec<Ring> {
    let file = Reader::new().read(map.as_bytes()).unwrap_or_else(|error| panic!("{error}: {map}"));
    let level = file.into_plane(Plane::Xy).unwrap();
    let shapes = level.shapes().filter(|shape| shape.layer() == "walls");
    shapes.map(|shape| sorted(shape.runs().flatten().copied().collect())).collect()
}

fn sorted(mut ring: Ring) -> Ring {
    ring.sort_by(|a, b| a.partial_cmp(b).unwrap());
    ring
}

fn ring(points: &[[i32; 2]]) -> Ring {
    sorted(points.iter().map(|point| point.map(f64::from)).collect())
}

fn rectangle([left, top, right, bottom]: [i32; 4]) -> Ring {
    ring(&[[left, top], [right, top], [right, bottom], [left, bottom]])
}

/// A map of 3 by 2 cells, each 16 by 16.
fn tmx(content: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">{content}</map>"#
    )
}

fn json(layer: &str) -> String {
    format!(
        r#"{{"height":2,"layers":[{{{layer},"height":2,"name":"walls","type":"tilelayer","width":3}}],
        "tileheight":16,"tilewidth":16,"width":3}}"#
    )
}

/// Each holds the cells 1, 0, 2 flipped; 0, 1, 1. They were packed by Python's own modules and by zstandard.
const PACKED: [(&str, &str); 4] = [
    ("", "AQAAAAAAAAACAACAAAAAAAEAAAABAAAA"),
    ("gzip", "H4sIAAAAAAACA2NkgAAmBoYGEM0IxQCIyDhxGAAAAA=="),
    ("zlib", "eJxjZIAAJgaGBhDNCMUABtwAhg=="),
    ("zstd", "KLUv/SQYwQAAAQAAAAAAAAACAACAAAAAAAEAAAABAAAAgS6Y0Q=="),
];

#[test]
fn every_encoding_gives_the_same_cells() {
    let layer = |data: &str| tmx(&format!(r#"<layer name="walls" width="3" height="2">{data}</layer>"#));
    let mut maps = vec![
        layer("<data encoding=\"csv\">\r\n1,0,2147483650,\r\n0,1,1\r\n</data>"),
        layer(
            r#"<data><tile gid="1"/><tile/><tile gid="2147483650"/><tile gid="0"/><tile gid="1"/><tile gid="1"/></data>"#,
        ),
        json(r#""data":[1,0,2147483650,0,1,1]"#),
        json(r#""data":[1.0,0,-2147483646,0,1,1],"encoding":"csv""#),
    ];
    // Tiled opens these too: each of two kinds under the other's name, and zstd in several frames.
    let two_frames = "KLUv/SAKUQAAAQAAAAAAAAACACi1L/0gDnEAAACAAAAAAAEAAAABAAAA";
    for (compression, data) in
        PACKED.into_iter().chain([("gzip", PACKED[2].1), ("zlib", PACKED[1].1), ("zstd", two_frames)])
    {
        maps.push(layer(&format!(
            "<data encoding=\"base64\" compression=\"{compression}\">\n   {data}\n  </data>"
        )));
        maps.push(json(&format!(r#""compression":"{compression}","data":"{data}","encoding":"base64""#)));
    }
    let corner = ring(&[[32, 0], [48, 0], [48, 32], [16, 32], [16, 16], [32, 16]]);
    for map in maps {
        assert_eq!(walls(&map), [rectangle([0, 0, 16, 16]), corner.clone()], "{map}");
    }
}

#[test]
fn chunks_join_across_their_seams_and_take_offsets() {
    let as_tmx = r#"<map infinite="1" width="1" height="1" tilewidth="8" tileheight="4"><group offsetx="100">
        <layer name="walls" offsety="10"><data encoding="csv"><chunk x="0" y="-1" width="2" height="1">1,0</chunk>
        <chunk x="-2" y="-1" width="2" height="1">0,1</chunk></data></layer></group></map>"#;
    let as_json = r#"{"infinite":true,"tilewidth":8,"tileheight":4,"layers":[{"type":"group","offsetx":100,"layers":[
        {"type":"tilelayer","name":"walls","offsety":10,"startx":-2,"starty":-1,"width":4,"height":1,"chunks":[
        {"data":[1,0],"x":0,"y":-1,"width":2,"height":1},{"data":[0,1],"x":-2,"y":-1,"width":2,"height":1}]}]}]}"#;
    for map in [as_tmx, as_json] {
        assert_eq!(walls(map), [rectangle([92, 6, 108, 10])]);
        // An infinite map has no edge.
        assert_eq!(Reader::new().read(map.as_bytes()).unwrap().into_space().shapes().len(), 1);
    }
}

/// The tile is in column 1 of row 1.
fn one_cell(tileset: &str, shapes: &str, gid: u32) -> Vec<Ring> {
    walls(&tmx(&format!(
        r#"<tileset firstgid="5" {tileset}<tile id="2"><objectgroup>{shapes}</objectgroup></tile></tileset>
        <layer name="walls"><data encoding="csv">0,0,0,0,{gid},0</data></layer>"#
    )))
}

#[test]
fn collision_shapes_flip_with_their_cell_and_diagonally_first() {
    let triangle = r#"<object x="1" y="2"><polygon points="0,0 6,0 0,3"/></object>"#;
    let [horizontal, vertical, diagonal, hexagonal] = [1 << 31, 1 << 30, 1 << 29, 1 << 28];
    let cases = [
        (0, [[1, 2], [7, 2], [1, 5]]),
        (hexagonal, [[1, 2], [7, 2], [1, 5]]),
        (horizontal, [[15, 2], [9, 2], [15, 5]]),
        (vertical, [[1, 14], [7, 14], [1, 11]]),
        (horizontal | vertical, [[15, 14], [9, 14], [15, 11]]),
        (diagonal, [[2, 1], [2, 7], [5, 1]]),
        (diagonal | horizontal, [[14, 1], [14, 7], [11, 1]]),
        (diagonal | vertical, [[2, 15], [2, 9], [5, 15]]),
        (diagonal | horizontal | vertical, [[14, 15], [14, 9], [11, 15]]),
    ];
    for (flags, within) in cases {
        let found = one_cell(r#"tilewidth="16" tileheight="16">"#, triangle, flags | 7);
        assert_eq!(found, [ring(&within.map(|[x, y]| [16 + x, 16 + y]))], "{flags:x}");
    }
    // Its neighbour in the tileset has no shapes.
    assert_eq!(one_cell(r#"tilewidth="16" tileheight="16">"#, triangle, 6), [rectangle([16, 16, 32, 32])]);
}

#[test]
fn a_tile_stands_on_its_cells_bottom_left_corner_and_takes_the_tile_offset() {
    let top_left = r#"<object width="4" height="8"/>"#;
    let cases = [
        (r#"tilewidth="32" tileheight="48">"#, [16, -16, 20, -8]),
        (r#"tilewidth="8" tileheight="8">"#, [16, 24, 20, 32]),
        (r#"tilewidth="16" tileheight="16"><tileoffset x="3" y="-5"/>"#, [19, 11, 23, 19]),
        (r#"tilewidth="32" tileheight="64" tilerendersize="grid">"#, [16, 16, 18, 18]),
    ];
    for (tileset, sides) in cases {
        assert_eq!(one_cell(tileset, top_left, 7), [rectangle(sides)], "{tileset}");
    }
}

#[test]
fn a_tile_object_is_placed_by_its_tileset() {
    let collection = r#"<tile id="0"><image width="16" height="8"/></tile>"#;
    let cases = [
        (">", "", [100, 36, 164, 100]),
        (">", r#"width="32""#, [100, 36, 132, 100]),
        (">", r#"height="10""#, [100, 90, 164, 100]),
        (r#"objectalignment="topleft">"#, "", [100, 100, 164, 164]),
        (r#"objectalignment="right">"#, "", [36, 68, 100, 132]),
        (&format!(">{collection}"), "", [100, 92, 116, 100]),
        (
            &format!(r#"><tileoffset x="8" y="2"/>{collection}"#),
            r#"width="16" height="8""#,
            [108, 94, 124, 102],
        ),
        (
            &format!(r#"><tileoffset x="8" y="2"/>{collection}"#),
            r#"width="32" height="8""#,
            [116, 94, 148, 102],
        ),
    ];
    for (tileset, size, sides) in cases {
        let map = tmx(&format!(
            r#"<tileset firstgid="1" tilewidth="64" tileheight="64" {tileset}</tileset>
            <objectgroup name="walls"><object gid="1" x="100" y="100" {size}/></objectgroup>"#
        ));
        assert_eq!(walls(&map), [rectangle(sides)], "{map}");
    }
}

#[test]
fn an_ellipse_or_rectangle_with_no_area_is_a_line() {
    for shape in ["<ellipse/>", "<capsule/>", ""] {
        let with = |size| {
            walls(&tmx(&format!(
                r#"<objectgroup name="walls"><object x="1" {size}>{shape}</object></objectgroup>"#
            )))
        };
        assert_eq!(with(r#"width="32""#), [ring(&[[1, 0], [33, 0]])]);
        assert_eq!(with(r#"width="0" height="5""#), [ring(&[[1, 0], [1, 5]])]);
    }
}

#[test]
fn a_capsule_has_half_circles_as_wide_as_it_is() {
    let map = r#"<objectgroup name="floor"><object width="40" height="10"><capsule/></object></objectgroup>"#;
    let level = Reader::new().read(tmx(map).as_bytes()).unwrap().into_plane(Plane::Xy).unwrap();
    let outline = level.shapes().next().unwrap().runs().next().unwrap();
    for point in ring(&[[0, 5], [5, 0], [35, 0], [40, 5], [35, 10], [5, 10]]) {
        assert!(outline.contains(&point), "{point:?}");
    }
}

#[test]
fn a_solid_holds_its_curves_and_touches_them_along_the_axes() {
    for (shape, width, ends) in [("ellipse", 10, [5.0, 5.0]), ("capsule", 40, [5.0, 35.0])] {
        let map = format!(
            r#"<objectgroup name="walls"><object width="{width}" height="10"><{shape}/></object></objectgroup>"#
        );
        let level = Reader::new().read(tmx(&map).as_bytes()).unwrap().into_plane(Plane::Xy).unwrap();
        let outline = level.shapes().next().unwrap().runs().next().unwrap();
        let (a, b) = (point(&[ends[0], 5.0]), point(&[ends[1], 5.0]));
        let mut touching = 0;
        for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            let room = round_root::<f64>(&pair_squared(&point(from), &point(to), &a, &b));
            assert!((5.0..5.0065).contains(&room), "{shape}: {room}");
            touching += usize::from(room == 5.0);
        }
        assert_eq!(touching, 4, "{shape}");
    }
}

#[test]
fn a_tile_that_keeps_its_aspect_is_centred_in_its_cell() {
    for (width, height, expected) in [(64, 32, [0, 4, 16, 12]), (32, 64, [4, 0, 12, 16])] {
        let map = tmx(&format!(
            r#"<tileset firstgid="1" tilewidth="{width}" tileheight="{height}" tilerendersize="grid" fillmode="preserve-aspect-fit">
            <tile id="0"><objectgroup><object width="{width}" height="{height}"/></objectgroup></tile></tileset>
            <layer name="walls"><data encoding="csv">1,0,0,0,0,0</data></layer>"#
        ));
        assert_eq!(walls(&map), [rectangle(expected)]);
    }
}

#[test]
fn a_layer_answers_to_its_class() {
    let map = tmx(r#"<objectgroup name="north" class="wall"><object width="4" height="4"/></objectgroup>"#);
    let level = Reader::new().with_layer_key("class").read(map.as_bytes()).unwrap().into_plane(Plane::Xy);
    assert_eq!(level.unwrap().check(&Rules::default()).unwrap().layers()[0].role(), Some(Role::Solid));
}

#[test]
fn offsets_and_rotations_of_slanted_maps_apply_on_screen() {
    let line = |map: &str, layer: &str, object: &str| {
        walls(&format!(
            r#"<map {map} tilewidth="32" tileheight="16"><objectgroup name="walls" {layer}>
            <object x="100" y="100" {object}><polyline points="0,0 32,0"/></object></objectgroup></map>"#
        ))
    };
    let isometric = r#"orientation="isometric""#;
    assert_eq!(line(isometric, r#"offsetx="32""#, ""), [ring(&[[116, 84], [148, 84]])]);
    assert_eq!(line(isometric, r#"offsety="8""#, ""), [ring(&[[108, 108], [140, 108]])]);
    assert_eq!(line(isometric, "", r#"rotation="90""#), [ring(&[[100, 100], [124, 140]])]);
    assert_eq!(
        line(r#"orientation="oblique" skewx="16""#, r#"offsety="8""#, ""),
        [ring(&[[92, 108], [124, 108]])]
    );
}

#[test]
fn the_layer_key_moves_tiles_by_their_property_or_class() {
    let tileset = r#"<tileset firstgid="1"><tile id="0" class="lava"><properties>
        <property name="collides" type="bool" value="true"/></properties></tile></tileset>"#;
    let map =
        tmx(&format!(r#"{tileset}<layer name="ground"><data encoding="csv">2,1,2,2,2,2</data></layer>"#));
    for (key, layer) in [("collides", "true"), ("class", "lava"), ("type", "lava")] {
        let reader =
            Reader::new().with_layer_key(key).with_rules(&Rules::default().with_role(layer, Role::Solid));
        let level = reader.read(map.as_bytes()).unwrap().into_plane(Plane::Xy).unwrap();
        let shapes =
            level.shapes().map(|shape| (shape.layer(), sorted(shape.runs().flatten().copied().collect())));
        assert_eq!(
            shapes.collect::<Vec<_>>(),
            [(layer, rectangle([16, 0, 32, 16])), ("bounds", rectangle([0, 0, 48, 32]))]
        );
    }
}

#[test]
fn bad_cells_are_refused_with_their_layer_and_cause() {
    // A mebibyte of zeros.
    let bomb = "KLUv/aAAABAAVAAAEAAAAQD7/znAAgIAEAACABAAAgAQAAIAEAACABAAAgAQAAMAEAA=";
    let packed =
        |compression: &str, data: &str| format!(r#"encoding="base64" compression="{compression}">{data}"#);
    let cases = [
        (r#"encoding="csv">1,1,1,1,1"#.into(), "has 5 cells, but 6"),
        (r#"encoding="csv">1,1,1,1,1,1,1"#.into(), "more than the 6 cells"),
        (r#"encoding="csv">1,1,x,1,1,1"#.into(), "cell 2: \"x\""),
        (r#"encoding="csv">1,1,4294967296,1,1,1"#.into(), "cell 2"),
        (r#"encoding="hex">00"#.into(), "\"hex\""),
        (packed("", "AQAAAAA="), "ends within a cell"),
        (packed("", "*"), "not base64"),
        (packed("lzma", "AAAA"), "\"lzma\""),
        (packed("gzip", PACKED[0].1), "damaged"),
        (packed("zlib", &PACKED[2].1.replace("Ahg", "Ahw")), "damaged"),
        (packed("zstd", &PACKED[3].1.replace("6Y0Q", "6Y0g")), "checksum"),
        (packed("zstd", bomb), "more than the 6 cells"),
    ];
    for (data, cause) in cases {
        let map = tmx(&format!(r#"<layer name="walls"><data {data}</data></layer>"#));
        let message = Reader::new().read(map.as_bytes()).unwrap_err().to_string();
        assert!(message.contains("layer \"walls\"") && message.contains(cause), "{data}: {message}");
    }
}
