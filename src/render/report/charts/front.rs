//! A front's points against each pair of its goals.

use std::ops::Range;

use plotters::prelude::*;

use super::targets::BEFORE;
use crate::render::estimates::{front_sentence, round_figure, status_words};
use crate::render::picture::{
    Align, Colour, Figure, LegendEntry, Lettering, Picture, PixelPoint, pixel_centre, plot, ruled, span,
};
use crate::tuning::{Estimate, Evaluation, Front, Goal, PointStatus, TargetResult};

const GAP: f32 = 20.0;
/// The room for an axis's title, above and below a chart.
const TITLE: f32 = 22.0;

/// What a profile is drawn as.
#[derive(Clone, Copy, PartialEq)]
enum Symbol {
    Start,
    Point(PointStatus),
    /// A halo, behind its point.
    Compromise,
}

/// A profile on one panel, in pixels.
struct Dot {
    symbol: Symbol,
    label: String,
    at: PixelPoint,
    /// The ends of its interval on each goal.
    bars: [[PixelPoint; 2]; 2],
}

/// One panel for two goals, and three for three.
pub fn front_figure(front: &Front, before: &Evaluation) -> Figure {
    let size = if front.goals.len() == 2 { [860.0, 480.0] } else { [420.0, 380.0] };
    let panels = front_panels(front, before, size);
    let mut body = Picture::new([panels.len() as f32 * (size[0] + GAP) - GAP, size[1]]);
    for (at, panel) in panels.iter().enumerate() {
        body.place(PixelPoint::X * at as f32 * (size[0] + GAP), panel);
    }

    let key = |label: &str, symbol: Symbol| LegendEntry::new(label, |sample, at| symbol.draw(sample, at));
    let present = PointStatus::ALL.iter().filter(|&&of| front.points.iter().any(|point| point.standing == of));
    let legend = present.map(|&standing| key(status_words(standing), Symbol::Point(standing))).chain([
        key("the compromise", Symbol::Compromise),
        key("starting profile", Symbol::Start),
        LegendEntry::line("95% interval", 1.0, Colour::GREY),
    ]);
    Figure { title: "Pareto front".to_owned(), caption: front_sentence(front), body, legend: legend.collect() }
}

/// A panel for each pair of goals.
pub fn front_panels(front: &Front, before: &Evaluation, size: [f32; 2]) -> Vec<Picture> {
    let start: Vec<&TargetResult> = before.targets.iter().filter(|target| target.goal.is_some()).collect();
    let mut profiles = vec![(Symbol::Start, "start".to_owned(), start.clone())];
    for point in &front.points {
        let goals: Vec<_> = point.goals().collect();
        if point.point == front.compromise {
            profiles.insert(0, (Symbol::Compromise, String::new(), goals.clone()));
        }
        profiles.push((Symbol::Point(point.standing), point.point.to_string(), goals));
    }
    let pairs = [[0, 1], [0, 2], [1, 2]].into_iter().filter(|&[_, up]| up < start.len());
    let panel = |pair: [usize; 2]| {
        let placed = profiles.iter().filter_map(|(symbol, label, goals)| {
            Some((*symbol, label.as_str(), [goals.get(pair[0])?.estimate, goals.get(pair[1])?.estimate]))
        });
        panel(pair.map(|goal| start[goal]), &placed.collect::<Vec<_>>(), size)
    };
    pairs.map(panel).collect()
}

fn panel(goals: [&TargetResult; 2], profiles: &[(Symbol, &str, [Estimate; 2])], size: [f32; 2]) -> Picture {
    let [across, up] = [0, 1].map(|at| axis(profiles.iter().map(|(.., estimates)| estimates[at])));
    // The margins reach beyond what a metric can be, and get no figures there.
    let figure = |goal: &TargetResult, value: f64| {
        let is_possible = value > -1e-9 && (value < 1.0 + 1e-9 || !goal.metric.is_share());
        if is_possible { round_figure(goal.metric, value.abs()) } else { String::new() }
    };
    let mut dots = Vec::new();
    let mut picture = plot(size, |area| {
        let mut chart = ChartBuilder::on(area)
            .margin_top(TITLE as u32)
            .margin_bottom(TITLE as u32)
            .margin_right(20)
            .x_label_area_size(20)
            .y_label_area_size(48)
            .build_cartesian_2d(across, up)?;
        ruled(&mut chart)
            .x_labels(size[0] as usize / 70)
            .y_labels(size[1] as usize / 50)
            .x_label_formatter(&|value| figure(goals[0], *value))
            .y_label_formatter(&|value| figure(goals[1], *value))
            .draw()?;
        let to_pixel = |x, y| pixel_centre(chart.backend_coord(&(x, y)));
        for &(symbol, label, [across, up]) in profiles {
            let (Some(x), Some(y)) = (across.value, up.value) else { continue };
            let wide = [across.low, across.high].map(|end| to_pixel(end.unwrap_or(x), y));
            let tall = [up.low, up.high].map(|end| to_pixel(x, end.unwrap_or(y)));
            dots.push(Dot { symbol, label: label.to_owned(), at: to_pixel(x, y), bars: [wide, tall] });
        }
        Ok(())
    });

    let (halos, dots): (Vec<Dot>, Vec<Dot>) = dots.into_iter().partition(|dot| dot.symbol == Symbol::Compromise);
    halos.iter().for_each(|halo| halo.symbol.draw(&mut picture, halo.at));
    dots.iter().flat_map(|dot| dot.bars).for_each(|bar| picture.line(bar, 1.0, Colour::GREY));
    dots.iter().for_each(|dot| dot.symbol.draw(&mut picture, dot.at));
    label(&mut picture, &dots);
    let below = PixelPoint::new(size[0] / 2.0, size[1] - TITLE / 2.0);
    picture.text(below, &title(goals[0], size[0]), Lettering::NOTE.aligned(Align::Middle));
    picture.text(PixelPoint::Y * 8.0, &title(goals[1], size[0]), Lettering::NOTE);
    picture
}

fn axis(estimates: impl Iterator<Item = Estimate>) -> Range<f64> {
    span(estimates.flat_map(|estimate| [estimate.value, estimate.low, estimate.high]).flatten(), 0.07)
}

fn title(goal: &TargetResult, room: f32) -> String {
    let way = if goal.goal == Some(Goal::Maximize) { " (higher is better)" } else { " (lower is better)" };
    Lettering::NOTE.fit(&goal.name, room - Lettering::NOTE.width(way)) + way
}

/// Sets each label at the corner of its dot that is farthest from other dots and labels.
fn label(picture: &mut Picture, dots: &[Dot]) {
    let lettering = Lettering { size: 11.0, ..Lettering::BODY }.aligned(Align::Middle);
    let mut taken: Vec<PixelPoint> = dots.iter().map(|dot| dot.at).collect();
    for (own, dot) in dots.iter().enumerate() {
        let reach = PixelPoint::new(6.0 + lettering.width(&dot.label) / 2.0, 10.0);
        let corners =
            [[-1.0, 1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].map(|way| dot.at + reach * PixelPoint::from(way));
        let clearance = |corner: &PixelPoint| {
            let others = taken.iter().enumerate().filter(|&(at, _)| at != own);
            others.map(|(_, other)| corner.distance(*other)).fold(24.0, f32::min)
        };
        let best = corners.into_iter().max_by(|left, right| clearance(left).total_cmp(&clearance(right)));
        taken.extend(best);
        picture.text(best.unwrap_or(dot.at), &dot.label, lettering);
    }
}

impl Symbol {
    /// Each has a shape of its own, so that print without colour loses nothing.
    fn draw(self, picture: &mut Picture, at: PixelPoint) {
        let around = |ways: &[[f32; 2]]| ways.iter().map(|&way| at + PixelPoint::from(way)).collect::<Vec<_>>();
        match self {
            Self::Compromise => picture.disc(at, 9.5, Colour::SKY.faded(0.45)),
            Self::Start => picture.block(at - 4.0, at + 4.0, Colour::INK),
            Self::Point(PointStatus::Front) => picture.disc(at, 4.5, Colour::BLUE),
            Self::Point(PointStatus::Unclear) => {
                picture.shape(around(&[[0.0, -6.0], [6.0, 0.0], [0.0, 6.0], [-6.0, 0.0]]), Colour::ORANGE);
            }
            Self::Point(PointStatus::Dominated) => {
                picture.disc(at, 4.5, BEFORE);
                picture.disc(at, 2.8, Colour::PAPER);
            }
            Self::Point(PointStatus::Outside) => {
                picture.line(around(&[[-4.0, -4.0], [4.0, 4.0]]), 2.0, Colour::VERMILION);
                picture.line(around(&[[-4.0, 4.0], [4.0, -4.0]]), 2.0, Colour::VERMILION);
            }
        }
    }
}
