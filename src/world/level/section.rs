//! The sections that checkpoints cut a level into. Each is played as a level of its own.

use std::sync::Arc;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::distances::Distances;
use super::door::members;
use super::grid::{Grid, Point};
use super::itinerary::{Objective, ObjectiveKind};
use super::layout::Level;

/// What a level is a section of.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Section {
    pub whole: Arc<Level>,
    /// From 1.
    pub number: usize,
    /// Its part of the whole level's. A key that it fetches may be for a later section.
    pub(super) itinerary: Vec<Objective>,
}

impl Serialize for Section {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keys = self.itinerary.iter().filter(|objective| matches!(objective.kind, ObjectiveKind::Key(_)));
        let mut record = serializer.serialize_struct("Section", 3)?;
        record.serialize_field("level", &self.whole.name)?;
        record.serialize_field("number", &self.number)?;
        record.serialize_field("keys", &keys.map(|key| key.at).collect::<Vec<_>>())?;
        record.end()
    }
}

impl Level {
    /// What is played of a settled level: a level named `NAME/NUMBER` for each section, or else just itself.
    pub(crate) fn into_sections(self) -> Vec<Self> {
        let Some(Ok(itinerary)) = (!self.checkpoints.is_empty()).then(|| self.itinerary()) else { return vec![self] };
        let digits = (self.checkpoints.len() + 1).to_string().len();
        let (mut starts, whole) = (self.starts.clone(), Arc::new(self));
        let parts = itinerary.split_inclusive(|objective| objective.kind == ObjectiveKind::Checkpoint);
        let section = |(part, number): (&[Objective], usize)| {
            let (mut itinerary, last) = (part.to_vec(), part.len() - 1);
            itinerary[last].kind = ObjectiveKind::Goal;
            let goals = itinerary.iter().filter(|objective| objective.kind == ObjectiveKind::Goal);
            let mut doors = whole.doors.clone();
            members(whole.locked_doors() & !part[0].locked).for_each(|door| doors[door].key = None);
            Self {
                name: format!("{}/{number:0digits$}", whole.name),
                starts: std::mem::replace(&mut starts, vec![part[last].at]),
                goals: goals.map(|goal| goal.at).collect(),
                checkpoints: Vec::new(),
                doors,
                section: Some(Section { whole: Arc::clone(&whole), number, itinerary }),
                ..(*whole).clone()
            }
        };
        parts.zip(1..).map(section).collect()
    }

    /// The level that it is a section of, or else itself.
    pub(crate) fn whole(&self) -> &Self {
        self.section.as_ref().map_or(self, |section| &section.whole)
    }

    /// The levels that a list was cut from, each once.
    pub(crate) fn wholes<'a>(levels: impl IntoIterator<Item = &'a Self>) -> impl Iterator<Item = &'a Self> {
        levels.into_iter().filter(|level| level.section_number().is_none_or(|number| number == 1)).map(Self::whole)
    }

    /// Whether `name` has the form of the name of one of the sections of the level named `whole`.
    pub(crate) fn names_a_section(name: &str, whole: &str) -> bool {
        name.strip_prefix(whole).and_then(|rest| rest.strip_prefix('/')).is_some_and(|rest| rest.parse::<u8>().is_ok())
    }

    /// Its number among the sections of its level, from 1.
    pub(crate) fn section_number(&self) -> Option<usize> {
        self.section.as_ref().map(|section| section.number)
    }

    /// For each cell of a level with checkpoints, the number of the section from whose way it is the shortest detour.
    /// It is 0 where the intruder cannot get to.
    pub(in crate::world) fn section_of_each_cell(&self) -> Vec<u8> {
        let from = |points: &[Point]| Distances::new(self, points.iter().map(|&point| Grid::cell_of(point)), 0);
        let (mut nearest, mut number) = (vec![(f32::INFINITY, 0); self.grid.cells().len()], 1);
        let mut from_last = from(&self.starts);
        for objective in self.itinerary().unwrap_or_default() {
            let (from_next, length) = (from(&[objective.at]), from_last.to(&[objective.at]));
            for ((least, there), back) in nearest.iter_mut().zip(&from_last.metres).zip(&from_next.metres) {
                if there + back - length < least.0 {
                    *least = (there + back - length, number);
                }
            }
            (from_last, number) = (from_next, number + u8::from(objective.kind == ObjectiveKind::Checkpoint));
        }
        nearest.into_iter().map(|(_, number)| number).collect()
    }
}
