//! How a check is run, apart from what it checks.

use super::known::Known;
use crate::text::Spelling;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Procedure<'a> {
    pub detail: Detail,
    /// Whether goals that one thing cuts off are listed as one finding.
    pub groups_goals: bool,
    /// Whether two steps may run at once. Only the command line has threads for that.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub has_spare_core: bool,
    /// What a baseline accepts.
    pub known: Option<&'a Known>,
    /// How the messages of doubts name settings.
    pub spelling: Spelling,
}

/// What a report is for. The less it is, the more it may leave out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) enum Detail {
    /// It needs no list of goals, no count of edges and no minimum clearance.
    Verdict,
    /// It needs no outline of what the agent reaches.
    Text,
    #[default]
    Picture,
}
