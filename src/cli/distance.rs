//! `segdist distance`.

use std::io::Cursor;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use clap::Args;

use crate::audit::function::Function;
use crate::audit::query_file::saved::QuerySettings;
use crate::audit::stored::ScalarType;
use crate::cli::args::{OutputArgs, QueryArgs, for_scalar};
use crate::cli::input::{Coordinate, Input, floats, segments};
use crate::cli::outcome::Outcome;
use crate::cli::output::{Replacer, protect};
use crate::cli::rows::Rows;
use crate::num_rational::BigRational;
use crate::text::{Encoding, number};
use crate::{Grid, Segment, Tolerance, exact};

#[derive(Args)]
pub struct DistanceArgs {
    /// A query file, or - for stdin. Columns ax,ay,bx,by,cx,cy,dx,dy and no px mean two segments
    #[arg(required_unless_present = "point", conflicts_with_all = ["point", "from", "to"])]
    file: Option<PathBuf>,
    /// The point of a single query
    #[arg(long, value_name = "X,Y[,Z]", allow_hyphen_values = true, requires_all = ["from", "to"])]
    point: Option<String>,
    /// The start of its segment
    #[arg(long, value_name = "X,Y[,Z]", allow_hyphen_values = true)]
    from: Option<String>,
    /// The end of its segment
    #[arg(long, value_name = "X,Y[,Z]", allow_hyphen_values = true)]
    to: Option<String>,
    /// Add t and the squared distance as reduced fractions
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    queries: QueryArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &DistanceArgs) -> Result<Outcome> {
    protect(args.file.as_slice(), &args.output.output)?;
    Replacer::of_results(args.file.as_slice()).require_room(args.output.output.as_deref())?;
    let given = QuerySettings {
        scalar: args.queries.scalar.map(ScalarType::name),
        function: Some(Function::Distance),
        // Whatever a file records, there is nothing here to judge.
        tolerance: Tolerance::default().with_max_ulps(0),
    };
    let mut input = match &args.file {
        Some(path) => Input::open(path, args.queries.encoding(), given)?,
        None => {
            let row = Cursor::new(row_from_flags(args)?);
            Input::new(row, "--point, --from and --to".into(), Encoding::default(), given)?
        }
    };
    let (scalar, dimensions) = (input.scalar(), input.queries.dimensions());
    input.grid = args.queries.grid(scalar)?;
    let has_two_segments = input.queries.has_two_segments();
    let columns = match has_two_segments {
        true => ["row", "distance", "distance_squared"][..2 + usize::from(args.exact)].to_vec(),
        false => {
            let exact = &["t_exact", "distance_squared"][..2 * usize::from(args.exact)];
            [&["row", "distance", "region", "t", "cx", "cy", "cz"][..4 + dimensions], exact].concat()
        }
    };
    let mut rows = Rows::start(
        args.output.create()?,
        args.output.format,
        columns.into_iter().map(String::from).collect(),
    )?;
    let mut fill_row = |rows: &mut Rows| match has_two_segments {
        true => for_scalar!(scalar, dimensions, between_segments(&mut input, args.exact, rows)),
        false => for_scalar!(scalar, dimensions, from_point(&mut input, args.exact, rows)),
    };
    while !rows.is_closed() && fill_row(&mut rows)? {
        rows.end_row()?;
    }
    rows.end(&[])?.finish()?;
    Ok(Outcome::Passed)
}

/// The flags as a query file of one row.
fn row_from_flags(args: &DistanceArgs) -> Result<String> {
    let flags = [("--point", &args.point), ("--from", &args.from), ("--to", &args.to)];
    let points =
        flags.map(|(flag, text)| (flag, text.as_deref().unwrap_or_default().split(',').collect::<Vec<_>>()));
    for (flag, cells) in &points {
        if !(2..=3).contains(&cells.len()) || cells.len() != points[0].1.len() {
            bail!("{flag} has {} coordinates; give all three points as X,Y or all as X,Y,Z", cells.len());
        }
        for cell in cells {
            let fault = match args.queries.scalar.unwrap_or(ScalarType::F64) {
                ScalarType::F32 => number::finite::<f32>(cell).err(),
                ScalarType::F64 => number::finite::<f64>(cell).err(),
                ScalarType::I32 | ScalarType::I64 => number::finite::<i64>(cell).err(),
            };
            fault.map_or(Ok(()), |fault| Err(anyhow!("{flag}: {cell:?} {fault}")))?;
        }
    }
    Ok(points.map(|(_, cells)| cells.join(",")).join(","))
}

fn add_square(rows: &mut Rows, squared: BigRational, grid: Option<Grid>) {
    let scale = BigRational::from_integer(grid.map_or(1, |grid| grid.scale()).into());
    rows.word(Some(if grid.is_some() { squared / scale.pow(2) } else { squared }));
}

/// False if there is no row left.
fn from_point<T: Coordinate, const D: usize>(
    input: &mut Input,
    is_exact: bool,
    rows: &mut Rows,
) -> Result<bool> {
    let Some((row, points @ [p, a, b])) = input.next_row::<T, D, 3>()? else { return Ok(false) };
    let [float_p, float_a, float_b] = floats(points);
    let (segment, float_segment) = (Segment { a, b }, Segment { a: float_a, b: float_b });
    let found = match input.grid {
        Some(grid) => grid.project(float_p, float_segment)?,
        None => crate::project(p, segment)?,
    };
    rows.plain(row).float(found.distance()).word(Some(found.region())).float(found.t());
    found.closest().iter().for_each(|&x| _ = rows.float(x));
    if is_exact {
        let truth = match input.grid {
            Some(grid) => exact::project(grid.snap(float_p)?, grid.snap_segment(float_segment)?)?,
            None => exact::project(p, segment)?,
        };
        add_square(rows.word(Some(truth.t())), truth.distance_squared(), input.grid);
    }
    Ok(true)
}

fn between_segments<T: Coordinate, const D: usize>(
    input: &mut Input,
    is_exact: bool,
    rows: &mut Rows,
) -> Result<bool> {
    let Some((row, points)) = input.next_row::<T, D, 4>()? else { return Ok(false) };
    let ([first, second], [float_first, float_second]) = (segments(points), segments(floats(points)));
    rows.plain(row).float(match input.grid {
        Some(grid) => grid.segment_distance(float_first, float_second)?,
        None => crate::segment_distance(first, second),
    });
    if is_exact {
        let squared = match input.grid {
            Some(grid) => exact::segment_distance_squared(
                grid.snap_segment(float_first)?,
                grid.snap_segment(float_second)?,
            ),
            None => exact::segment_distance_squared(first, second),
        };
        add_square(rows, squared?, input.grid);
    }
    Ok(true)
}
