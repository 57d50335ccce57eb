//! A study's figures. They have no title, which a paper sets itself, and variants differ in shape as well as colour.

use std::ops::Range;

use plotters::prelude::*;

use super::findings::{LossBand, StudyFindings, VariantSummary};
use crate::render::picture::{
    Align, Colour, Lettering, LossAxis, Picture, PixelPoint, pixel_centre, plot, ruled, span,
};
use crate::text::{grouped, trimmed};

/// In pixels: for a file or a desktop, and for a phone.
pub const WIDE: f32 = 560.0;
pub const NARROW: f32 = 340.0;
const MOST_VARIANTS: usize = 36;
const MARGIN: f32 = 12.0;
const LINE: f32 = 20.0;
/// The height of one variant's losses, and of one panel of curves.
const ROW: f32 = 46.0;
const PANEL: f32 = 300.0;
/// A panel has no more curves than this, so that no two in it are alike.
const COLOURS: [Colour; 6] =
    [Colour::BLUE, Colour::VERMILION, Colour::GREEN, Colour::PURPLE, Colour::ORANGE, Colour::INK];

/// The charts of the validated losses and of convergence. If there are too many variants, they have those with the lowest median.
pub fn charts(findings: &StudyFindings, width: f32) -> [Picture; 2] {
    let mut groups: Vec<&VariantSummary> = findings.groups.iter().collect();
    if groups.len() <= MOST_VARIANTS {
        return [loss_chart(&groups, width), convergence_chart(&groups, width)];
    }
    let median = |group: &VariantSummary| group.median.value.unwrap_or(f64::INFINITY);
    groups.sort_by(|first, second| median(first).total_cmp(&median(second)));
    let note = format!("The best {MOST_VARIANTS} of {} variants, by median loss", grouped(groups.len() as u64));
    groups.truncate(MOST_VARIANTS);
    [loss_chart(&groups, width), convergence_chart(&groups, width)].map(|chart| {
        let mut noted = paper([width, chart.size.y + LINE]);
        noted.text(PixelPoint::splat(MARGIN), &note, Lettering::NOTE);
        noted.place(PixelPoint::Y * LINE, &chart);
        noted
    })
}

/// Each run's validated loss, with each variant's median and its interval.
fn loss_chart(groups: &[&VariantSummary], width: f32) -> Picture {
    let across = span(groups.iter().flat_map(|group| &group.runs).map(|run| run.result.after.loss), 0.06);
    let widest = groups.iter().map(|group| Lettering::BODY.width(group.name())).fold(0.0, f32::max).min(width * 0.4);
    let (left, rows) = (widest.ceil() + 2.0 * MARGIN, groups.len() as f32 * ROW);
    let size = [width, MARGIN + rows + 50.0];
    let mut ends = [0.0; 2];
    let axes = plot(size, |area| {
        let mut chart = ChartBuilder::on(area)
            .margin(MARGIN)
            .margin_left(left)
            .margin_right(2.0 * MARGIN)
            .x_label_area_size(38)
            .build_cartesian_2d(across.clone(), 0.0..1.0)?;
        ends = [across.start, across.end].map(|loss| chart.backend_coord(&(loss, 0.0)).0 as f32 + 0.5);
        ruled(&mut chart)
            .disable_y_mesh()
            .axis_desc_style(Lettering::BODY.for_chart())
            .x_desc("validated loss")
            .x_labels(width as usize / 85)
            .x_label_formatter(&|loss| trimmed(*loss, 6))
            .draw()
    });

    let mut picture = paper(size);
    picture.place(PixelPoint::ZERO, &axes);
    let x = |loss: f64| ends[0] + (ends[1] - ends[0]) * ((loss - across.start) / (across.end - across.start)) as f32;
    for (at, group) in groups.iter().enumerate() {
        let middle = MARGIN + (at as f32 + 0.5) * ROW;
        let name = name_lines(group.name(), widest + 1.0);
        for (number, line) in name.iter().enumerate() {
            let y = middle + 14.0 * (number as f32 - (name.len() - 1) as f32 / 2.0);
            picture.text(PixelPoint::new(left - MARGIN, y), line, Lettering::BODY.aligned(Align::End));
        }
        picture.line(ends.map(|x| PixelPoint::new(x, middle - ROW / 2.0 + 0.5)), 1.0, Colour::INK.faded(0.09));
        for (number, run) in group.runs.iter().enumerate() {
            // Runs are spread over five heights, so that equal losses do not hide each other.
            let y = middle - 15.0 + 4.0 * (number * 2 % 5) as f32;
            picture.disc(PixelPoint::new(x(run.result.after.loss), y), 3.0, colour(at).faded(0.65));
        }
        let on_bar = |loss| PixelPoint::new(x(loss), middle + 13.0);
        if let Some((low, high)) = group.median.low.zip(group.median.high) {
            picture.line([low, high].map(on_bar), 2.0, Colour::INK);
        }
        if let Some(median) = group.median.value.map(on_bar) {
            picture.line([median - PixelPoint::Y * 5.0, median + PixelPoint::Y * 5.0], 2.5, Colour::INK);
        }
    }
    picture
}

/// A name in the three lines that a row has room for.
fn name_lines(name: &str, room: f32) -> Vec<String> {
    let mut lines = Lettering::BODY.wrap(name, room);
    if lines.len() > 3 {
        let rest = lines.split_off(2).join(" ");
        lines.push(Lettering::BODY.fit(&rest, room));
    }
    lines
}

/// The leaders' median loss against the episodes spent. Many variants take several panels, all with the same axes.
fn convergence_chart(groups: &[&VariantSummary], width: f32) -> Picture {
    let bands = || groups.iter().flat_map(|group| &group.convergence);
    let losses = LossAxis::around(&span(bands().flat_map(levels), 0.0));
    let budget = groups.iter().map(|group| group.tuning().budget).fold(1, u64::max);
    let (mut content, mut pen) = (Picture::new([width, 0.0]), PixelPoint::new(0.0, 4.0));
    for groups in groups.chunks(COLOURS.len()) {
        content.place(pen, &panel(groups, budget, losses.clone(), width));
        pen = PixelPoint::new(MARGIN, pen.y + PANEL + LINE / 2.0);
        for (at, group) in groups.iter().enumerate() {
            let name = Lettering::BODY.fit(group.name(), width - 2.0 * MARGIN - 30.0);
            let length = 30.0 + Lettering::BODY.width(&name);
            if pen.x > MARGIN && pen.x + length > width - MARGIN {
                pen = PixelPoint::new(MARGIN, pen.y + LINE);
            }
            content.line([pen, pen + PixelPoint::X * 24.0], 1.8, colour(at));
            marker(&mut content, pen + PixelPoint::X * 12.0, at);
            content.text(pen + PixelPoint::X * 30.0, &name, Lettering::BODY);
            pen.x += length + 18.0;
        }
        pen = PixelPoint::new(0.0, pen.y + LINE);
    }
    let mut picture = paper([width, pen.y]);
    picture.place(PixelPoint::ZERO, &content);
    picture
}

fn panel(groups: &[&VariantSummary], budget: u64, losses: Range<f64>, width: f32) -> Picture {
    let mut curves: Vec<Vec<[PixelPoint; 3]>> = Vec::new();
    let mut picture = plot([width, PANEL], |area| {
        let mut chart = ChartBuilder::on(area)
            .margin(4)
            .margin_top(28)
            .margin_right(30)
            .x_label_area_size(38)
            .y_label_area_size(44)
            .build_cartesian_2d(0.0..budget as f64, LossAxis(losses))?;
        let spots =
            |band: &LossBand| levels(band).map(|loss| pixel_centre(chart.backend_coord(&(band.episodes as f64, loss))));
        curves.extend(groups.iter().map(|group| group.convergence.iter().map(spots).collect()));
        ruled(&mut chart)
            .axis_desc_style(Lettering::BODY.for_chart())
            .x_desc("episodes spent")
            .x_labels(width as usize / 80)
            .y_labels(12)
            .x_label_formatter(&|episodes| grouped(episodes.round() as u64))
            .y_label_formatter(&|loss| trimmed(*loss, 4))
            .draw()
    });
    picture.text(PixelPoint::new(MARGIN, MARGIN), "loss of the leader (log scale)", Lettering::BODY);
    for (at, curve) in curves.iter().enumerate().filter(|(_, curve)| !curve.is_empty()) {
        let outline = curve.iter().map(|[low, ..]| *low).chain(curve.iter().rev().map(|[.., high]| *high));
        picture.shape(outline, colour(at).faded(0.14));
    }
    for (at, curve) in curves.iter().enumerate().filter(|(_, curve)| !curve.is_empty()) {
        picture.line(curve.iter().map(|&[_, median, _]| median), 1.8, colour(at));
        curve.iter().for_each(|&[_, median, _]| marker(&mut picture, median, at));
    }
    picture
}

/// The low end of a median's interval, the median and the high end, where a logarithmic axis can show them.
fn levels(LossBand { median, .. }: &LossBand) -> [f64; 3] {
    [median.low, median.value, median.high].map(|loss| loss.or(median.value).unwrap_or(0.0).max(LossAxis::FLOOR))
}

fn marker(picture: &mut Picture, centre: PixelPoint, variant: usize) {
    let corners: &[[f32; 2]] = match variant % COLOURS.len() {
        0 => return picture.disc(centre, 3.3, colour(variant)),
        1 => &[[-3.0, -3.0], [3.0, -3.0], [3.0, 3.0], [-3.0, 3.0]],
        2 => &[[0.0, -4.5], [4.0, 3.0], [-4.0, 3.0]],
        3 => &[[0.0, -4.5], [4.0, 0.0], [0.0, 4.5], [-4.0, 0.0]],
        4 => &[[0.0, 4.5], [4.0, -3.0], [-4.0, -3.0]],
        _ => &[[4.5, 0.0], [-3.0, 4.0], [-3.0, -4.0]],
    };
    picture.shape(corners.iter().map(|&corner| centre + PixelPoint::from(corner)), colour(variant));
}

fn colour(variant: usize) -> Colour {
    COLOURS[variant % COLOURS.len()]
}

fn paper(size: [f32; 2]) -> Picture {
    let mut picture = Picture::new(size);
    picture.block(PixelPoint::ZERO, picture.size, Colour::PAPER);
    picture
}
