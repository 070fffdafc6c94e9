//! Settings that would mend a failure. Each is offered only once a check with it was seen to.

use alloc::vec::Vec;

use crate::level::model::store::Store;
use crate::level::report::finding::{Advice, Reason};
use crate::level::rules::{Signs, run_rules};
use crate::level::settings::procedure::{Detail, Procedure};
use crate::level::shaping::shaped;
use crate::level::shaping::storey::Building;
use crate::level::{Finding, Report, Rule, Rules};
use crate::words::to_digits;

/// The first height of a storey that is tried, which is a person's in metres.
const HEADROOM: f64 = 1.8;
/// So many floors over each other at the start are tried.
const GROUNDS_TRIED: usize = 3;

pub(super) fn advise(
    store: &Store,
    rules: &Rules,
    procedure: &Procedure,
    signs: &Signs,
    report: &mut Report,
) {
    report.findings.iter_mut().for_each(|finding| finding.advice = centre_of_cell(store, rules, finding));
    let is_about_walls = |rule: &Rule| matches!(rule, Rule::Clearance | Rule::Unreachable | Rule::Pocket);
    let mut failing: Vec<Rule> =
        report.counts().filter(|&(_, count)| count > 0).map(|(rule, _)| rule).collect();
    failing.retain(is_about_walls);
    if failing.is_empty() {
        return;
    }
    let switched_on = rules.switched_on.iter().copied().filter(is_about_walls).collect();
    let base = Rules { switched_on, survival: None, max_findings: Some(0), ..rules.clone() };
    let procedure = Procedure { detail: Detail::Verdict, ..*procedure };
    for (advice, rules) in trials(store, &base, signs, report) {
        let Ok((mended, _)) =
            shaped(store, &rules).and_then(|(store, _)| run_rules(&store, &rules, &procedure))
        else {
            continue;
        };
        for rule in failing.extract_if(.., |&mut rule| mended.counts().any(|count| count == (rule, 0))) {
            let own = report.findings.iter_mut().filter(|finding| finding.rule() == rule);
            own.for_each(|finding| finding.advice = Some(advice));
        }
        if failing.is_empty() {
            return;
        }
    }
}

fn trials(store: &Store, rules: &Rules, signs: &Signs, report: &Report) -> Vec<(Advice, Rules)> {
    if signs.may_have_steps && !rules.is_diagonal && !rules.has_radius() {
        return vec![(Advice::Diagonal, rules.clone().with_diagonal())];
    } else if store.provenance.heights.is_empty() || rules.heights.is_some() {
        return Vec::new();
    }
    let building = Building::new(store, rules);
    let start = report.reach().and_then(|reach| reach.start().point().try_into().ok());
    let storeys = building.grounds(start).into_iter().take(GROUNDS_TRIED).flat_map(|low| {
        let person = to_digits(low + HEADROOM, 12);
        let lowest = building.least_solid_height_above(low).filter(|&lowest| lowest < person);
        [person].into_iter().chain(lowest).map(move |high| [low, high])
    });
    // Leaving a goal out mends nothing.
    let whole = storeys.filter(|&heights| building.places_outside(heights) == 0);
    whole.map(|[low, high]| (Advice::Heights([low, high]), rules.clone().with_heights(low, high))).collect()
}

/// A point that is given in whole cells is their corner, where it may well touch a wall.
fn centre_of_cell(store: &Store, rules: &Rules, finding: &Finding) -> Option<Advice> {
    let (setting, point) = match finding.reason {
        Reason::StartOnWall | Reason::StartShut | Reason::StartTooTight => ("start_at", rules.start_at?),
        Reason::GoalOnWall | Reason::GoalShut | Reason::GoalTooTight => (
            "goal_at",
            *rules.goals_at.iter().find(|&goal| finding.goal().is_some_and(|own| own.point() == goal))?,
        ),
        _ => return None,
    };
    let lattice = store.lattice().filter(|_| finding.rule() == Rule::Unreachable)?;
    let cell = lattice.nearest_corner(point);
    (lattice.corner(cell) == point).then(|| Advice::Centre { setting, point: lattice.centre(cell) })
}
