//! Walls, reach and routes against the plain method, on levels whose edges often touch, overlap and tie.

use arbitrary::{Result, Unstructured};
use segdist::level::Rules;

use crate::level_checks::{shaped_goal, walls_and_reach};
use crate::reference::plane::{Figure, Kind};

/// The plain method takes time as the fourth power of this.
const MAX_EDGES: usize = 12;

pub fn reach(bytes: &[u8]) {
    let _ = check(&mut Unstructured::new(bytes));
}

fn check(bytes: &mut Unstructured) -> Result<()> {
    // Tenths round, so ties become near ties. The last unit is the least subnormal, times two.
    let unit = *bytes.choose(&[1.0, 1.0, 0.1, 2f64.powi(600), 2f64.powi(-600), 1e307, 1e-323])?;
    // Radii are often ties, or else leave just over a thousandth to spare.
    let choice = bytes.int_in_range(0..=29)?;
    let radius = f64::from(choice % 5) * 0.5 * unit / [1.0, 1.0011][usize::from(choice / 5 % 2 == 1)];
    let origin = if unit < 1e300 { [0.0, 0.0, 1e8 * unit][choice as usize / 10] } else { 0.0 };
    let place = |bytes: &mut Unstructured, step: f64| -> Result<[f64; 2]> {
        let byte: u8 = bytes.arbitrary()?;
        Ok([byte % 16, byte / 16].map(|x| (f64::from(x) - 8.0) * step * unit + origin))
    };
    let places = (0..3).map(|_| place(bytes, 0.5)).collect::<Result<Vec<_>>>()?;

    let mut figures: Vec<Figure> = Vec::new();
    let mut edges = 0;
    while !bytes.is_empty() && edges < MAX_EDGES {
        let kind = *bytes.choose(&[Kind::Floor, Kind::Solid, Kind::Fence])?;
        let mut run =
            (0..bytes.int_in_range(1..=4)?).map(|_| place(bytes, 1.0)).collect::<Result<Vec<_>>>()?;
        if let [[left, bottom], [right, top]] = run[..]
            && kind != Kind::Fence
        {
            run = vec![[left, bottom], [right, bottom], [right, top], [left, top]];
        }
        edges += run.len();
        match figures.last_mut() {
            Some(last) if last.kind == kind && kind != Kind::Fence && bytes.ratio(1, 4)? => {
                last.runs.push(run)
            }
            _ => figures.push(Figure { kind, runs: vec![run] }),
        }
    }
    walls_and_reach(&figures, &places, radius);
    if let Some((goal, others)) = figures.split_last().filter(|_| unit == 1.0 && origin == 0.0) {
        shaped_goal(others, places[0], goal, &Rules::default());
    }
    Ok(())
}
