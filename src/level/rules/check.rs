//! Runs the rules on a level, phase by phase, and assembles the report.

use alloc::vec::Vec;

use super::acceptance::Acceptance;
use super::run::{Signs, wanted};
use super::survey::Survey;
use super::survival::{NewFindings, Stored};
use super::worst::Worst;
use crate::Error;
use crate::handle::PerHandle;
use crate::level::geometry::scene::Scene;
use crate::level::geometry::weld::with_weld;
use crate::level::model::store::{LayerId, Store};
use crate::level::report::Shaped;
use crate::level::report::counts::Counts;
use crate::level::settings::procedure::{Detail, Procedure};
use crate::level::{Door, Finding, Layer, Report, Role, Rule, Rules};
use crate::sorting::{sort_by, sort_by_key};

/// The report has no doubts yet.
pub(crate) fn run_rules(
    store: &Store,
    rules: &Rules,
    procedure: &Procedure,
) -> Result<(Report, Signs), Error> {
    if store.shapes.len() == 0 {
        return Err(Error::empty("there is no geometry"));
    }
    let store = &*rules.with_markers_on(store)?;
    let layer_uses = rules.layer_uses(store)?;
    let given = &Scene::of(store, &layer_uses, rules.grid)?;
    let ((report, signs), welded) =
        with_weld(given, rules.weld.as_ref(), |scene| check_scene(given, scene, rules, procedure))?;
    Ok((Report { welded, ..report }, signs))
}

/// `scene` is `given` after any weld.
fn check_scene(
    given: &Scene,
    scene: &Scene,
    rules: &Rules,
    procedure: &Procedure,
) -> Result<(Report, Signs), Error> {
    if scene.given_shapes().next().is_none() {
        return Err(Error::empty("the layers that are checked have no geometry"));
    }
    let mut acceptance = procedure.known.map(Acceptance::of).unwrap_or_default();
    let mut worst = Worst::new(scene, None, rules, procedure, &mut acceptance);

    // Store a copy, if the level must survive that.
    let store = |survival| Stored::new(scene, survival, rules, &mut |violation, _| worst.add(violation));
    let stored = rules.survival.map(store).transpose()?;
    // Measure the level, and run its rules.
    let mut survey = Survey::of([given, scene], rules, procedure, stored.as_ref(), &mut worst)?;
    let mut listing = Listing::of(scene, rules, worst, &survey.summary.doors);
    // Run them again on the copy, for what only shows there.
    if let Some(stored) = stored {
        listing.add(
            stored.new_findings(rules, procedure, &survey.summary, &survey.keys, &mut acceptance)?,
            rules,
        );
    }
    let signs = core::mem::take(&mut survey.summary.signs);
    Ok((report(scene, procedure, survey, listing, acceptance, &signs), signs))
}

/// The findings that no baseline accepts.
struct Listing {
    counts: Counts,
    findings: Vec<Finding>,
    not_run: Vec<Rule>,
}

impl Listing {
    fn of(scene: &Scene, rules: &Rules, worst: Worst, doors: &[Door]) -> Self {
        let (mut counts, mut not_run) = (worst.counts, Vec::new());
        for rule in wanted(scene, rules) {
            match rule.runs_in(scene.dimensions()) {
                true => counts.add(rule, 0),
                false => not_run.push(rule),
            }
        }
        let mut findings = worst.findings();
        findings.iter_mut().for_each(|finding| finding.mention(doors));
        Self { counts, findings, not_run }
    }

    fn add(&mut self, new: NewFindings, rules: &Rules) {
        self.counts.add(Rule::Survival, new.count);
        self.findings.extend(new.worst);
        sort_by(&mut self.findings, Finding::order);
        self.findings.truncate(rules.max_findings.unwrap_or(usize::MAX));
    }
}

fn report(
    scene: &Scene,
    procedure: &Procedure,
    survey: Survey,
    listing: Listing,
    acceptance: Acceptance,
    signs: &Signs,
) -> Report {
    let Survey { vertices, edges, minimum_clearance, summary, keys } = survey;
    // Naming the goals takes much memory.
    drop(keys);
    let changed_findings = acceptance.changed();
    let mut accepted = acceptance.accepted;
    accepted.iter_mut().for_each(|finding| finding.mention(&summary.doors));
    sort_by(&mut accepted, Finding::order);
    Report {
        layers: layers(scene),
        layer_uses: scene.layer_uses.values().to_vec(),
        vertices,
        edges,
        zero_length_edges: scene.zero_length_edges(),
        contacts: summary.contacts,
        minimum_clearance,
        reach: summary
            .reach
            .filter(|_| procedure.detail != Detail::Verdict)
            .map(|outcome| outcome.named(scene)),
        doors: summary.doors,
        open_doors: summary.open_doors,
        regions: summary.regions,
        pockets: summary.pockets,
        welded: None,
        counts: listing.counts,
        findings: listing.findings,
        accepted,
        changed_findings,
        not_run: listing.not_run,
        warnings: signs.remarks.iter().map(|remark| remark.text.clone()).collect(),
        doubts: Vec::new(),
        assumed_open: Vec::new(),
        is_denied: false,
        shaped: Shaped::default(),
    }
}

/// Layers that differ only in their group or origin are listed as one, if they have one role.
fn layers(scene: &Scene) -> Vec<Layer> {
    let labels = &scene.store.layers;
    let mut shapes = PerHandle::<LayerId, usize>::filled(labels.len(), 0);
    let mut roles = PerHandle::<LayerId, Option<Role>>::filled(labels.len(), None);
    for shape in scene.shapes() {
        let layer = scene.store.shapes[shape].layer;
        shapes[layer] += usize::from(!scene.is_body(shape));
        roles[layer] = roles[layer].or(scene.layer_uses[layer].role).or_else(|| scene.role(shape));
    }
    let key = |id: LayerId| (&labels[id].name, roles[id].map(|role| role as u8));
    let mut by_name: Vec<LayerId> = labels.handles().collect();
    sort_by_key(&mut by_name, |&id| key(id));
    for same in by_name.chunk_by(|&x, &y| key(x) == key(y)) {
        shapes[same[0]] = same.iter().map(|&id| core::mem::take(&mut shapes[id])).sum();
    }
    let layer = |id| Layer { name: labels[id].name.clone(), role: roles[id], shapes: shapes[id] };
    labels.handles().filter(|&id| shapes[id] > 0).map(layer).collect()
}
