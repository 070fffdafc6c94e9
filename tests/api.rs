//! Uses every public item, with its type spelled out. If a line here stops compiling, a user's
//! program does too, so changing one needs an upgrade step in the changelog.

use std::cmp::Ordering;
use std::ops::{Range, RangeInclusive};

use segdist::num_bigint::BigInt;
use segdist::num_rational::BigRational;
use segdist::{
    Cause, Certificate, ClosestPair, Error, Float, FloatFrom, Grid, Intersection, Location, Nearest,
    Orientation, Projection, Region, Rounding, Scalar, Segment, SegmentIndex, Tolerance, Verdict, audit,
    exact, float, level,
};

const WALL: Segment<f64, 2> = Segment { a: [0.0, 0.0], b: [4.0, 0.0] };
const POST: Segment<f64, 2> = Segment { a: [1.0, 2.0], b: [1.0, 5.0] };
const P: [f64; 2] = [1.0, 2.0];

fn is_plain<T: Clone + std::fmt::Debug + Send + Sync + 'static>() {}
fn is_comparable<T: Clone + std::fmt::Debug + Send + Sync + PartialEq>() {}
fn is_value<T: Copy + std::fmt::Debug + Send + Sync + PartialEq>() {}
fn is_key<T: Copy + std::fmt::Debug + Send + Sync + Eq + std::hash::Hash>() {}

#[test]
fn types_keep_their_traits() {
    is_plain::<(
        Certificate<f32>,
        exact::Projection<2>,
        SegmentIndex<i64, 3>,
        audit::Campaign,
        level::Level<2>,
        level::Rules,
        level::Length,
    )>();
    is_comparable::<(
        Error,
        audit::Generator,
        audit::Report,
        audit::Example,
        level::Report,
        level::Finding,
        level::Measurement,
        level::Place,
        level::Layer,
    )>();
    is_value::<(
        Segment<f32, 3>,
        Projection<f32, 2>,
        ClosestPair<f64, 3>,
        Nearest<f64>,
        Tolerance,
        audit::Query<i32, 2>,
        level::Storage,
    )>();
    is_key::<(
        Segment<i32, 2>,
        Region,
        Grid,
        Rounding,
        FloatFrom,
        Verdict,
        Cause,
        Orientation,
        Intersection,
        Location,
    )>();
    is_key::<(audit::Family, level::Rule, level::Role)>();
    assert!(Verdict::Correct < Verdict::Close && Verdict::Close < Verdict::Wrong);
}

#[test]
fn measuring() -> Result<(), Error> {
    fn generic<T: Scalar<Float = F>, F: Float>(p: [T; 3]) -> f64 {
        let d: F = segdist::distance::<T, 3>(p, Segment::new(p, p));
        ((d + d - d) * d).into()
    }
    assert_eq!([generic([1f32; 3]), generic([1f64; 3]), generic([1i32; 3]), generic([1i64; 3])], [0.0; 4]);
    assert_eq!(segdist::distance(glam::vec2(1.0, 2.0), Segment::new((0.0, 0.0), glam::Vec2::X)), 2f32);
    assert_eq!(segdist::distance(geo::Point::new(1.0, 2.0), WALL), 2f64);

    let found: Projection<f64, 2> = segdist::project(P, WALL)?;
    assert_eq!(
        (found.region(), found.t(), found.closest(), found.distance()),
        (Region::Interior, 0.25, [1.0, 0.0], 2.0)
    );
    let out: &mut [f64] = &mut [0.0];
    segdist::distances(&[P], &[WALL], out)?;
    segdist::distances_to_segment(&[P], WALL, out)?;
    assert_eq!(out, [segdist::segment_distance(WALL, POST)]);
    let pair: ClosestPair<f64, 2> = segdist::closest_pair(WALL, POST)?;
    assert_eq!((pair.on_first(), pair.on_second(), pair.distance()), ([1.0, 0.0], P, 2.0));
    let nearest: Nearest<f64> = segdist::polyline_distance(P, &[WALL.a, WALL.b])?;
    assert_eq!((nearest.index(), nearest.distance()), (0usize, 2.0));

    assert_eq!(
        (float::distance(P, WALL), float::distance_squared(P, WALL), float::project(P, WALL)?),
        (2.0, 4.0, found)
    );
    assert_eq!(
        (float::distance_as::<f32, f64, 2>(P, WALL), float::distance_squared_as::<f32, f64, 2>(P, WALL)),
        (2.0, 4.0)
    );
    assert_eq!(float::project_as::<f32, f64, 2>(P, WALL)?.t(), 0.25);

    let truth: exact::Projection<2> = exact::project(P, WALL)?;
    let whole = |n: i32| BigRational::from(BigInt::from(n));
    assert_eq!(
        (truth.region(), truth.t() * whole(4), truth.closest()),
        (Region::Interior, whole(1), [whole(1), whole(0)])
    );
    assert_eq!(exact::segment_distance_squared(WALL, POST)?, truth.distance_squared());
    Ok(())
}

#[test]
fn deciding() -> Result<(), Error> {
    let orders: [Option<Ordering>; 3] = [
        segdist::cmp_distance(P, WALL, 2),
        segdist::cmp_segment_distance(WALL, POST, 2f32),
        segdist::cmp_distances(P, WALL, WALL),
    ];
    assert_eq!(orders, [Some(Ordering::Equal); 3]);
    // These enums are closed, so matches on them may be exhaustive.
    let (Region::Degenerate | Region::Start | Region::Interior | Region::End) =
        segdist::project(P, WALL)?.region();
    let (Orientation::Clockwise | Orientation::Collinear | Orientation::Counterclockwise) =
        segdist::orientation(WALL.a, WALL.b, P)?;
    let (Intersection::Disjoint
    | Intersection::Touching
    | Intersection::Crossing
    | Intersection::Overlapping) = segdist::intersection(WALL, POST)?;
    let (Location::Inside | Location::Boundary | Location::Outside) =
        segdist::point_in_polygon(P, &[vec![WALL.a, WALL.b, P]])?;

    let index: SegmentIndex<f64, 2> = SegmentIndex::new([WALL])?;
    assert_eq!(index.nearest(P)?, index.nearest_to_segment(POST)?);
    assert_eq!([index.within(P, 2)?, index.within_segment(POST, 2.0)?], [vec![0usize], vec![0]]);
    assert!(index.any_within(P, 2)? && index.any_within_segment(POST, 2)?);
    Ok(())
}

#[test]
fn certifying() -> Result<(), Error> {
    let tolerance: Tolerance =
        Tolerance::default().with_max_ulps(1u64).with_max_rel(0f64)?.with_max_abs(0f64)?;
    let c: Certificate<f32> = segdist::certify(P, WALL, 2f32)?.with_tolerance(tolerance);
    assert_eq!(
        (c.claim(), c.distance(), c.enclosure(), c.ulps(), c.error_bound()),
        (2f32, 2f32, (2f32, 2f32), Some(0u64), 0f64)
    );
    assert_eq!((c.is_correctly_rounded(), c.cause(), c.snapping_bound()), (true, None::<Cause>, None::<f64>));
    let (Verdict::Correct | Verdict::Close | Verdict::Wrong) = segdist::certify_textbook(P, WALL)?.verdict();
    assert!(c.to_string().contains(&c.verdict().to_string()));
    let causes = [
        Cause::Overflow,
        Cause::Underflow,
        Cause::Cancellation,
        Cause::Cast,
        Cause::Snapping,
        Cause::Rounding,
        Cause::Unexplained,
    ];
    assert_eq!(
        causes.map(|cause| cause.to_string()).join(" "),
        "overflow underflow cancellation cast snapping rounding unexplained"
    );

    let grid: Grid = Grid::new(10u64)?.with_rounding(Rounding::TiesAway).with_rounding(Rounding::TiesToEven);
    assert_eq!((grid.scale(), grid.rounding()), (10u64, Rounding::default()));
    assert_eq!(
        (grid.snap(P)?, grid.snap_segment(WALL)?.b, grid.unsnap::<f32, 2>([10i64, 20])),
        ([10i64, 20], [40i64, 0], [1.0, 2.0])
    );
    assert!(grid.snapping_bound::<3>() > 0f64 && grid.certify(P, WALL, 2f32)?.is_correctly_rounded());
    assert_eq!(grid.project(P, WALL)?.distance(), grid.segment_distance(WALL, POST)?);
    for source in [FloatFrom::Mapped, FloatFrom::Original, FloatFrom::default()] {
        assert_eq!(grid.certify_textbook(P, WALL, source)?.claim(), 2f64);
    }
    Ok(())
}

#[test]
fn errors() {
    fn kind(error: &Error) -> String {
        match error {
            Error::NonFinite { point, axis, .. } => format!("{point} {axis}"),
            Error::GridOverflow { value, axis, scale, .. } => format!("{value} {axis} {scale}"),
            Error::LengthMismatch { expected, found, .. } => format!("{expected} {found}"),
            Error::InvalidSetting { reason, .. } | Error::Empty { reason, .. } => reason.clone(),
            Error::At { place, error, .. } => format!("{place} {}", kind(error)),
            _ => String::new(),
        }
    }
    let error = Grid::new(0).unwrap_err();
    assert_eq!(kind(&error), Box::<dyn std::error::Error + Send + Sync>::from(error).to_string());
}

#[test]
fn auditing() -> Result<(), Error> {
    use audit::Family::*;
    use audit::{Campaign, Example, Family, Generator, Query, Report};
    let families = [
        Uniform,
        Lattice,
        FarOrigin,
        NearLine,
        OnLine,
        NearEnd,
        ShortSegment,
        LongSegment,
        Degenerate,
        Huge,
        Tiny,
        MixedExponent,
        Tie,
        NearTie,
        IntegerExtremes,
        UlpSteps,
    ];
    assert!(
        families
            .iter()
            .all(|family| Family::ALL.contains(family) && family.to_string().parse() == Ok(*family))
    );
    let generator: Generator = Generator::default().with_families(&[Huge])?.with_exponents(900..=1000)?;
    let Query { p, segment } = generator.query::<f64, 2>(0u64, 0u64);
    assert!(generator.family(0u64) == Huge && segdist::distance(p, segment) > 0.0);
    let _ = proptest::strategy::Strategy::boxed(generator.clone().strategy::<f32, 3>());
    assert!(arbitrary::Unstructured::new(&[7; 64]).arbitrary::<(Family, Query<i64, 3>)>().is_ok());

    let campaign = Campaign::new(20u64)
        .with_generator(generator)
        .with_seed(1u64)
        .with_threads(1usize)
        .with_tolerance(Tolerance::default());
    let campaign: Campaign = campaign.with_shard(1u64, 2u64)?;
    let report: Report = audit::audit(&campaign, |_: [f64; 2], _: Segment<f64, 2>| f64::INFINITY)?;
    assert_eq!(
        report,
        audit::audit_batches(&campaign, |_: Option<u64>, batch: &[Query<f64, 2>]| vec![
            f64::INFINITY;
            batch.len()
        ])?
    );
    assert_eq!(
        (campaign.case_range(), report.clean_exponents(Some(Huge))),
        (Range { start: 0u64, end: 10 }, None::<RangeInclusive<i32>>)
    );
    assert_eq!((report.is_complete(), report.cases(), report.count(Verdict::Wrong)), (true, 10u64, 10u64));
    assert_eq!(report.counts().next(), Some((Huge, Verdict::Wrong, Some(Cause::Overflow), 10u64)));
    let example: &Example = report.counterexamples().chain(report.worst()).next().unwrap();
    assert_eq!((example.case(), example.family(), example.cause()), (0u64, Huge, Cause::Overflow));
    assert!(example.csv_row().ends_with("inf") && report.to_string().contains(&example.to_string()));
    Ok(())
}

#[test]
fn checking_levels() -> Result<(), Error> {
    use level::{Finding, Layer, Length, Level, Measurement, Place, Report, Role, Rule, Rules, Storage};
    let mut map: Level<2> = Level::new();
    map.add_polygon("ground", 1, &[[[0.0, 0.0], [9.0, 0.0], [0.0, 9.0]]])?;
    map.add_polyline("other", "fence", &[P, P])?;
    map.add_point("spawn", 'x', P)?;
    assert!(Level::<3>::default().check(&Rules::default()).is_err());

    let length: Length = "1.5".parse()?;
    let rules = Rules::default()
        .with_role("ground", Role::Floor)
        .with_layer("ground")
        .with_layer("spawn")
        .with_grid(Grid::new(2)?);
    let rules = rules
        .with_radius(length.clone())
        .with_near_miss(Length::new(0.5)?)
        .with_min_gap(length.clone())
        .with_crossings();
    let rules = rules
        .with_survival(Storage::F32, [0.0; 3])
        .with_survival(Storage::Grid(Grid::new(1)?), [0.0; 3])
        .with_max_findings(1usize);
    let report: Report = map.check(&rules)?;
    assert_eq!(
        (report.passed(), report.vertices(), report.edges(), report.zero_length_edges()),
        (false, 4usize, 3usize, 0usize)
    );
    assert_eq!(
        (report.contacts(), report.not_run(), report.warnings()),
        (Some(0usize), &[] as &[Rule], &[] as &[String])
    );
    let all = [Rule::Clearance, Rule::NearMiss, Rule::ShortEdge, Rule::Gap, Rule::Crossing, Rule::Survival];
    assert!(report.counts().eq(all.into_iter().zip([1u64, 0, 0, 0, 0, 0])));
    assert_eq!(
        all.map(|rule| rule.to_string()).join(" "),
        "clearance near-miss short-edge gap crossing survival"
    );
    assert_eq!(
        [Role::Solid, Role::Floor, Role::Agent].map(|role| role.to_string()).join(" "),
        "solid floor agent"
    );

    let (layer, finding): (&Layer, &Finding) = (&report.layers()[0], &report.findings()[0]);
    assert_eq!((layer.name(), layer.role(), layer.shapes()), ("ground", Some(Role::Floor), 1usize));
    assert_eq!(
        (finding.rule().is_error(), finding.threshold(), finding.is_within_rounding()),
        (true, Some(length.value()), false)
    );
    let measurement: &Measurement = finding.measurement();
    let [from, _]: &[Place; 2] = measurement.places();
    assert_eq!((measurement.distance(), from.point(), from.layer(), from.id()), (1f64, &P[..], "spawn", "x"));
    assert!(report.minimum_clearance() == Some(measurement) && !finding.message().is_empty());
    Ok(())
}

#[test]
fn reading_and_drawing_levels() -> Result<(), Error> {
    use level::{Level, LevelFile, Plane, Reader, Rules, Shape};
    is_plain::<(Reader, LevelFile)>();
    is_key::<Plane>();
    let (Plane::Xy | Plane::Xz | Plane::Yz) = Plane::Xz;
    assert_eq!(Plane::Xz.axes(), [0usize, 2]);

    let reader: Reader = Reader::new().with_default_layer("rest").with_layer_key("kind");
    let file: LevelFile = reader.read(&b"kind,x,y\nwall,1,2\n"[..])?;
    assert_eq!((file.is_spatial(), file.warnings(&Rules::default())), (false, Vec::<String>::new()));
    assert!(
        matches!(Reader::default().open("no such file"), Err(Error::Unreadable { reason, .. }) if !reason.is_empty())
    );
    let _: Level<3> = file.clone().into_space();
    let mut map: Level<2> = file.into_plane(Plane::Xy)?;

    map.add_point_f32("spawn", 1, glam::Vec2::X)?;
    map.add_polyline_f32("path", 2, &[(0f32, 0f32), (1.0, 1.0)])?;
    map.add_polygon_f32::<[f32; 2]>("floor", 3, &[[[0.0, 0.0], [9.0, 0.0], [0.0, 9.0]]])?;
    let shape: Shape<'_, 2> = map.shapes().next().unwrap();
    assert_eq!(
        (map.shapes().len(), shape.layer(), shape.id(), shape.is_polygon()),
        (4, "wall", "row 1", false)
    );
    assert_eq!(shape.runs().collect::<Vec<&[[f64; 2]]>>(), [[P]]);

    map.set_y_points_down(true);
    let svg: String = map.draw(&map.check(&Rules::default())?, "title");
    assert!(svg.contains("title"));
    Ok(())
}

#[test]
fn merging_reports() -> Result<(), Error> {
    let mut report: audit::Report = audit::audit::<f64, f64, 2>(&audit::Campaign::new(3), segdist::distance)?;
    report.merge(report.clone());
    report.mark_incomplete();
    assert_eq!((report.cases(), report.is_complete()), (6, false));
    Ok(())
}

#[test]
fn reaching_goals() -> Result<(), Error> {
    use level::{Goal, Level, Place, Reach, Role, Rule, Rules};
    is_comparable::<(Reach, Goal)>();
    let mut map: Level<2> = Level::new();
    map.add_polyline("wall", 1, &[WALL.a, WALL.b])?;
    map.add_point("here", 2, P)?;
    map.add_point("there", 3, POST.b)?;
    let rules: Rules = Rules::default().with_reach().with_start("here").with_goal("there");
    let report = map.check(&rules)?;
    let reach: &Reach = report.reach().unwrap();
    let (start, goals): (&Place, &[Goal]) = (reach.start(), reach.goals());
    assert_eq!(
        (start.id(), goals[0].place().id(), goals[0].widest_radius(), goals[0].is_reachable()),
        ("2", "3", 2f64, true)
    );
    assert_eq!(map.widest_radius(P, (1.0, 5.0), &rules)?, 2f64);
    assert_eq!(format!("{} {} {}", Rule::Unreachable, Role::Start, Role::Goal), "unreachable start goal");
    Ok(())
}

#[test]
fn tiles_and_linked_files() -> Result<(), Error> {
    use level::{Level, LevelFile, Plane, Reader, Rules};
    let rules: Rules = Rules::default().with_start("2").with_goal("3");
    let map: Level<2> = Level::from_tiles(&[vec![2u8, 0, 3]], 4f64, &rules)?;
    let report = map.check(&rules)?;
    let part: Option<usize> = report.reach().unwrap().start().part();
    assert_eq!(part, None);

    let reader: Reader = Reader::new()
        .with_encoding("windows-1252")?
        .with_rules(&rules)
        .with_tiles()
        .with_tile_size(4f64)
        .with_linked_files(|name: &std::path::Path| std::fs::File::open(name));
    let file: LevelFile = reader.read("2,0,3".as_bytes())?;
    let notes: Vec<String> = file.notes(&rules);
    assert!(notes.is_empty());
    assert_eq!(file.into_plane(Plane::Xy)?.check(&rules)?, report);
    Ok(())
}

#[test]
fn certificates_of_other_functions() -> Result<(), Error> {
    use segdist::{AnswerCertificate, Cause, Certificate, Tolerance, Verdict};
    let square: AnswerCertificate<f32> = segdist::certify_squared(P, WALL, -1f32)?;
    let square = square.clone().with_tolerance(Tolerance::default());
    let fields: (f32, Verdict, Option<u64>, f64, Option<Cause>) =
        (square.claim(), square.verdict(), square.ulps(), square.error_bound(), square.cause());
    assert_eq!(fields, (-1.0, Verdict::Wrong, None, f64::INFINITY, Some(Cause::Unexplained)));
    assert!(format!("{square} {square:?}").contains("wrong"));

    let point: AnswerCertificate<[f64; 2]> = segdist::certify_closest(WALL.a, WALL, (0.0, 0.0))?;
    let test: AnswerCertificate<bool> = segdist::certify_within(WALL.a, WALL, 1, true)?;
    let pair: Certificate<f64> = segdist::certify_segments(WALL, WALL, 0.0)?;
    assert_eq!((point.expected(), test.expected(), pair.distance()), (WALL.a, true, 0.0));
    assert_eq!(Cause::EpsilonGuard.to_string(), "epsilon_guard");
    Ok(())
}

#[test]
fn auditing_in_a_world() -> Result<(), Error> {
    use audit::{ByDistance, Campaign, Family, Generator, Octave, Query, Remedy, Subject, World};
    is_comparable::<(World, ByDistance, Octave, Remedy)>();
    let world: World = World::new(30f64)?.with_length(1f64..=2f64)?.with_near(3f64)?;
    let campaign = Campaign::new(8).with_generator(Generator::from(world));
    let subjects: [Subject<'_, f64, 2>; 5] = [
        Subject::distance(|_: [f64; 2], _: Segment<f64, 2>| -1f32),
        Subject::squared(|_: [f64; 2], _: Segment<f64, 2>| -1f64),
        Subject::closest(|_: [f64; 2], _: Segment<f64, 2>| [99f64; 2]),
        Subject::within(|p: [f64; 2], s: Segment<f64, 2>, r: f64| segdist::distance(p, s) < r / 2.0),
        Subject::segments(|_: Segment<f64, 2>, _: Segment<f64, 2>| -1f64),
    ];
    let report = subjects[0].audit(&campaign)?;
    let errors: &ByDistance = report.by_distance().unwrap();
    assert_eq!(
        (errors.safe_up_to(), errors.wrong(), errors.worst_error() >= 1f64),
        (None::<f64>, 8u64, true)
    );
    let octave: Octave = errors.octaves().last().unwrap();
    assert!(octave.up_to() == 30f64 && octave.cases() == octave.wrong() && octave.worst_error() >= 1f64);
    let remedies: [Option<&ByDistance>; 2] =
        [Remedy::Relative, Remedy::Double].map(|remedy| report.remedy(remedy));
    assert!(remedies.iter().all(Option::is_some));

    let example = report.counterexamples().next().unwrap();
    type Numbers = (Option<Query<f64, 2>>, Option<[Segment<f64, 2>; 2]>, Option<f64>);
    let numbers: Numbers = (example.query(), example.segments(), example.radius());
    assert!(matches!(numbers, (Some(_), None, None)) && example.family() == Family::World);
    Subject::<f64, 2>::distance(segdist::distance).fuzz(b"bytes", world, segdist::Tolerance::default());
    Ok(())
}

#[test]
fn one_point_against_many_segments_and_many_radius_tests() -> Result<(), Error> {
    let (mut out, mut orders): ([f64; 2], [Option<Ordering>; 2]) = ([0.0; 2], [None; 2]);
    segdist::distances_from_point::<f64, 2>(P, &[WALL, POST], &mut out)?;
    let nearest: Nearest<f64> = segdist::nearest_segment::<f64, 2>((1.0, 2.0), &[WALL, POST])?;
    assert_eq!((out, nearest.index()), ([2.0, 0.0], 1));

    segdist::radius_tests::<f64, 2>(&[P, P], &[WALL, POST], 2, &mut orders)?;
    assert_eq!(orders, [Some(Ordering::Equal), Some(Ordering::Less)]);
    segdist::radius_tests_to_segment::<f64, 2>(&[(1.0, 2.0), (f64::NAN, 0.0)], WALL, 1f32, &mut orders)?;
    assert_eq!(orders, [Some(Ordering::Greater), None]);
    segdist::radius_tests_from_point::<f64, 2>(P, &[WALL, POST], 1.5, &mut orders)?;
    assert_eq!(orders, [Some(Ordering::Greater), Some(Ordering::Less)]);
    Ok(())
}

#[test]
fn an_index_that_grows_and_other_helps_for_generators() -> Result<(), Error> {
    let mut index: SegmentIndex<f64, 2> = SegmentIndex::empty();
    assert!(index.is_empty());
    let numbers: [usize; 2] = [index.insert(WALL)?, index.insert(Segment::point((1.0, 3.0)))?];
    assert_eq!((numbers, index.len(), index.get(0)), ([0, 1], 2usize, Some(WALL)));
    let nearest: Vec<Nearest<f64>> = index.k_nearest(P, 2usize)?;
    assert_eq!(nearest[1].closest::<2>(), Some([1f64, 0f64]));

    assert_eq!(segdist::signed_distance::<f64, [f64; 2]>(P, &[[[0.0, 0.0], [9.0, 0.0], [0.0, 9.0]]])?, -1f64);
    let tolerance = Tolerance::default().with_max_ulps(3).with_max_abs(0.5)?;
    assert_eq!(
        (tolerance.max_ulps(), tolerance.max_rel(), tolerance.max_abs()),
        (Some(3u64), None::<f64>, Some(0.5f64))
    );
    assert_eq!(
        ("Close".parse::<Verdict>()?, "epsilon-guard".parse::<Cause>()?),
        (Verdict::Close, Cause::EpsilonGuard)
    );
    assert!(matches!("right".parse::<Verdict>(), Err(Error::InvalidSetting { .. })));
    assert!(segdist::thread_is_sound());
    Ok(())
}

#[test]
fn checking_files_as_the_command_does() -> Result<(), Error> {
    use level::{Checked, Checker, Level, Plane, Reader, Report, Rules};
    use segdist::{Hint, ReadFailure};
    is_plain::<(Checker, Checked)>();
    is_key::<(Hint, ReadFailure)>();
    let checker: Checker =
        Checker::new(Rules::default(), Reader::new()).with_plane(Plane::Xy).with_deny_warnings();
    let checked: Checked = checker.read(&b"POINT (1 2)"[..])?;
    let parts: (bool, &Report, &[String], &[String]) =
        (checked.passed(), checked.report(), checked.warnings(), checked.notes());
    assert!(parts.0 && parts.1.vertices() == 1 && parts.2.is_empty() && parts.3.is_empty());
    let texts: [String; 2] = [checked.to_json("name"), checked.draw("name")];
    assert!(texts.iter().all(|text| text.contains("name")));
    assert!(Checker::from_json("{}")?.check(Level::<3>::new()).is_err());

    let error: Error = checker.open("no such file").unwrap_err();
    assert_eq!(error.hint(), None::<Hint>);
    assert!(matches!(error, Error::Unreadable { kind: ReadFailure::NotFound, hint: None, .. }));
    assert!(matches!(
        Grid::new(0),
        Err(Error::InvalidSetting { hint: None, .. } | Error::Empty { hint: None, .. })
    ));
    let _ = [ReadFailure::Io, ReadFailure::UnknownFormat, ReadFailure::Malformed, ReadFailure::TooLarge];
    let _ = [Hint::ReadTiles, Hint::NameTileLayer, Hint::ChooseEncoding, Hint::ChoosePlane, Hint::OmitPlane];

    let report = audit::audit::<f64, f64, 2>(&audit::Campaign::new(3), segdist::distance)?;
    let svg: String = report.draw("title");
    assert!(svg.contains("title"));
    Ok(())
}

#[test]
fn saying_what_a_pass_rests_on() -> Result<(), Error> {
    use level::{Checker, Reader, Role, Rules};
    let rules: Rules = Rules::default().with_start("S").with_goal("E");
    let check = |rules: Rules| Checker::new(rules, Reader::new().with_tiles()).read(&b"S~E"[..]);
    let checked = check(rules.clone())?;
    let verdict: segdist::level::LevelVerdict = checked.verdict();
    let doubt: &segdist::level::Doubt = &checked.doubts()[0];
    let (kind, message, is_allowed): (segdist::level::DoubtKind, &str, bool) =
        (doubt.kind(), doubt.message(), doubt.is_allowed());
    assert!(
        verdict == checked.report().verdict()
            && checked.report().doubts().len() == 1
            && !message.is_empty()
            && !is_allowed
    );
    assert!(check(rules.clone().with_allowed(kind).with_bounds([0.0, 0.0], [9.0, 9.0]))?.passed());
    let names: &[String] = checked.assumed_open();
    assert_eq!(names, ["~"]);
    assert!(check(rules.with_role("~", Role::Open).with_strict())?.passed());
    let _: Reader = Reader::new().with_layer_keys(&["collides", "gid"]).with_tile_layer("World");
    Ok(())
}

#[test]
fn saying_what_to_fix() -> Result<(), Error> {
    use level::{Length, Level, Measurement, Place, Rule, Rules};
    let rules: Rules = Rules::default().with_start("S").with_goal("E").with_connected();
    let rules: Rules = rules.with_min_area(Length::new(1.0)?).with_weld(Length::new(1e-9)?);
    let report = Level::from_tiles(&[b"S.#E".map(char::from)], 1.0, &rules)?.check(&rules)?;
    assert_eq!((report.regions(), report.welded()), (Some(2usize), Some(0usize)));
    let [goal, pocket] = report.findings() else { panic!("{report:?}") };
    let parts: (Option<&Place>, Option<&Measurement>) = (goal.goal(), goal.barrier());
    assert!(parts.0.is_some() && parts.1.is_some());
    assert_eq!((pocket.rule(), pocket.area()), (Rule::Pocket, Some(1f64)));
    Ok(())
}

#[test]
fn fitting_into_a_generator() -> Result<(), Error> {
    use level::{Checker, Door, Finding, Level, Place, Reader, Role, Rules, Space};
    use segdist::Hint;
    let rules: Rules = Rules::default().with_start_at([0.5, 0.5]).with_goal_at([3.5, 0.5]);
    let rules: Rules = rules.with_door("D", "K").with_optional("K");
    let level = Level::from_tiles(&[b".DK.".map(char::from)], 1.0, &rules)?;
    let report = level.check(&rules)?;
    let door: &Door = &report.doors()[0];
    assert_eq!((door.door(), door.key(), door.is_opened()), ("D", "K", false));
    let _ = ([Role::Door, Role::Key], [Hint::MakeOptional, Hint::GivePoint]);

    let checker = Checker::new(rules.clone(), Reader::new().with_tiles());
    let known: String = checker.read(&b".DK."[..])?.to_json("level");
    let checker: Checker = checker.with_baseline(known.as_bytes())?;
    let checked = checker.read(&b".DK."[..])?;
    let accepted: &[Finding] = checked.report().accepted();
    assert_eq!(accepted.len(), 1);

    fn is_shareable<X: Send + Sync + std::fmt::Debug>(_: &X) {}
    let space: Space = level.space(&rules)?;
    is_shareable(&space);
    let p = [0.5, 0.5];
    assert_eq!((space.clearance(p)?, space.widest_radius(p, p)?), (0.5f64, 0.5f64));
    assert_eq!((space.fits(p, 0.5)?, space.region(p)?), (true, Some(0usize)));
    let walls: Vec<[Place; 2]> = space.walls().collect();
    let read: Space = checker.read_space(&b".DK."[..])?;
    let warnings: &[String] = read.warnings();
    assert!(
        walls.len() == read.walls().len()
            && warnings.is_empty()
            && checker.open_space("no such file").is_err()
    );
    Ok(())
}

#[test]
fn naming_faults() -> Result<(), Error> {
    use audit::{Campaign, Family, Moved, Pattern, Remedy, Subject, Trait, World};
    is_plain::<(Pattern, Moved)>();
    is_key::<Trait>();
    let (rail, beam) = (Segment::new([0.0, 0.0], [9.0, 0.0]), Segment::new([3.0, 2.0], [7.0, 2.0]));
    let certificate: segdist::AnswerCertificate<[[f32; 2]; 2]> =
        segdist::certify_closest_pair::<f64, f32, 2>(rail, beam, [[5.0, 0.0], [5.0, 2.0]])?;
    assert_eq!(certificate.verdict(), Verdict::Correct);

    let meeting: segdist::AnswerCertificate<bool> = segdist::certify_intersects(rail, beam, false)?;
    assert!(!meeting.expected());
    let never = Subject::<f64, 2>::intersects(|_: Segment<f64, 2>, _: Segment<f64, 2>| false);
    assert!(never.audit(&Campaign::new(200))?.formula_at_fault());
    let subject = Subject::<f64, 2>::closest_pair(|first, second| [first.a, second.a]);
    let report = subject.audit(&Campaign::new(50).with_generator(World::new(100.0)?.into()))?;
    let short: Pattern = report.by_trait()[1];
    assert!(short.traits().eq([Trait::Short]) && short.wrong() <= short.cases());
    assert_eq!((short.below(), short.beyond()), (Some(1f64), None::<f64>));
    let _: (Option<Pattern>, Vec<Remedy>) = (report.pattern(), report.advice());
    let moved: Moved = report.moved().unwrap();
    assert!(moved.wrong() <= moved.cases() && moved.worst_error() > 0f64);
    let saved: String = report.to_query_file();
    assert_eq!(
        subject.replay(saved.as_bytes(), Tolerance::default())?.worst().next().unwrap().family(),
        Family::Replay
    );
    {
        use Trait::*;
        let _ = [
            ZeroLength,
            Far,
            Vertical,
            Horizontal,
            OutOfPlane,
            BeforeStart,
            PastEnd,
            BeyondEnds,
            BetweenEnds,
        ];
        let _ = [AtEnd, OnSegment, OnLine, NearLine, Crossing, Touching, Parallel, Collinear];
    }
    Ok(())
}

#[test]
fn removing_and_closest_points() -> Result<(), Error> {
    use segdist::{Closest, SegmentIndex, closest_on_polyline, closest_on_segments};
    is_plain::<Closest<f32, 3>>();
    let (p, rail) = ([3.0f32, 4.0, 0.0], Segment::new([0.0f32, 0.0, 0.0], [9.0, 0.0, 0.0]));
    let mut index = SegmentIndex::new([rail, rail])?;
    let closest: Closest<f32, 3> = index.closest(p)?;
    assert_eq!((closest.index(), closest.distance(), closest.point()), (0usize, 4f32, [3f32, 0.0, 0.0]));
    assert_eq!(index.closest_to_segment(Segment::point(p))?, closest);
    assert_eq!(index.k_closest(p, 1)?, vec![closest]);
    assert_eq!([closest_on_segments(p, &[rail])?, closest_on_polyline(p, &[rail.a, rail.b])?], [closest; 2]);
    assert_eq!(index.remove(0), Some(rail));
    assert_eq!(index.iter().collect::<Vec<_>>(), [(1usize, rail)]);
    Ok(())
}

#[test]
fn casts() -> Result<(), Error> {
    is_value::<segdist::Hit<f32, 3>>();
    let hit: segdist::Hit<f64, 2> = segdist::cast::<f64, 2>(P, (1.0, -2.0), WALL, 1f64)?.unwrap();
    let points: [[f64; 2]; 3] = [hit.contact(), hit.normal(), hit.stop()];
    assert_eq!((hit.t(), points, hit.index()), (0.25f64, [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0]], 0usize));
    let judged: segdist::AnswerCertificate<Option<f64>> =
        segdist::certify_cast(P, (1.0, -2.0), WALL, 1f64, None)?;
    assert_eq!(judged.expected(), Some(0.25));
    let never =
        audit::Subject::<f32, 2>::cast(|_: [f32; 2], _: [f32; 2], _: Segment<f32, 2>, _: f32| None::<f32>);
    assert!(never.audit(&audit::Campaign::new(200))?.formula_at_fault());
    let _ =
        [audit::Trait::HitsEnd, audit::Trait::HitsSide, audit::Trait::PassesThrough, audit::Trait::Misses];

    let index: SegmentIndex<f64, 2> = SegmentIndex::from_slice(&[WALL])?;
    assert_eq!(index.cast(P, (1.0, -2.0), 1f64)?, Some(hit));
    assert_eq!(index.slide(P, (3.0, -2.0), 1f64)?, [3f64, 1.0]);

    assert_eq!([segdist::project(P, WALL)?.offset(), float::project(P, WALL)?.offset()], [[0f64, 2.0]; 2]);
    let pair: ClosestPair<f64, 2> = segdist::closest_pair(POST, WALL)?;
    assert_eq!((pair.offset(), pair.t(), index.closest(P)?.t()), ([0f64, 2.0], [0f64, 0.25], 0.25f64));
    Ok(())
}

#[test]
fn conversions_and_buffers() -> Result<(), Error> {
    assert_eq!([Segment::from((WALL.a, WALL.b)), Segment::from([(0.0, 0.0), (4.0, 0.0)])], [WALL; 2]);
    let json = r#"{"a":[0.0,0.0],"b":[4.0,0.0]}"#;
    assert_eq!(
        (serde_json::to_string(&WALL).unwrap(), serde_json::from_str(json).unwrap()),
        (json.into(), WALL)
    );

    let mut index = SegmentIndex::<f64, 2>::default();
    index.extend([WALL]);
    assert!(index.try_extend([POST, Segment::point([f64::NAN; 2])]).is_err() && index.len() == 1);
    index.try_extend([POST])?;
    let (mut numbers, mut closest) = (vec![9usize; 4], Vec::<segdist::Closest<f64, 2>>::with_capacity(2));
    let counted = allocation_counter::measure(|| {
        index.within_into(P, 2, &mut numbers).and(index.k_closest_into(P, 9usize, &mut closest)).unwrap();
    });
    assert_eq!((counted.count_total, numbers, closest), (0, vec![0, 1], index.k_closest(P, 2)?));
    Ok(())
}
