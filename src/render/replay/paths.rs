//! An episode as one picture of the paths taken.

use std::collections::BTreeSet;

use crate::brain::Role;
use crate::render::map::{TerrainPicture, arrowheads, badge, draw_doors, draw_light, draw_links, ray};
use crate::render::picture::{Colour, Figure, LegendEntry, Lettering, Picture, PixelPoint};
use crate::store::trace::{EpisodeInfo, Finish, FrameSource};
use crate::world::{Ending, Frame, Grid, GuardFrame, IntruderFrame, Level, Point};

/// How each role's path is drawn, from back to front. Width tells them apart where colour does not.
const ROLES: [(Role, f32, Colour); 3] =
    [(Role::Calm, 1.5, Colour::SKY), (Role::Wary, 3.5, Colour::ORANGE), (Role::Chasing, 5.0, Colour::CRIMSON)];

/// A guard at one tick.
#[derive(Clone, Copy)]
struct GuardPosition {
    at: Point,
    role: Role,
    on_link: bool,
    down: bool,
}

struct View {
    at: Point,
    role: Role,
    /// In degrees.
    middle: f32,
    fov: f32,
    /// In metres.
    radius: f32,
}

/// Where everyone was, tick by tick.
#[derive(Default)]
struct Paths {
    intruder: Vec<IntruderFrame>,
    guards: Vec<Vec<GuardPosition>>,
    /// Every cone of every guard, at the latest tick.
    views: Vec<View>,
}

impl Paths {
    fn record(&mut self, frame: &Frame) {
        self.intruder.push(frame.intruder.clone());
        self.guards.resize(frame.guards.len(), Vec::new());
        self.views.clear();
        for (path, guard) in self.guards.iter_mut().zip(&frame.guards) {
            let GuardFrame { at, role, facing, fov, radius, cones, on_link, down, .. } = *guard;
            path.push(GuardPosition { at, role, on_link, down });
            let others = cones.iter().map(|cone| [facing + cone.offset as f32, cone.fov as f32, cone.radius as f32]);
            let all = [[facing, fov, radius]].into_iter().chain(others);
            self.views.extend(all.map(|[middle, fov, radius]| View { at, role, middle, fov, radius }));
        }
    }

    fn last_poses(&self) -> impl Iterator<Item = &GuardPosition> {
        self.guards.iter().filter_map(|path| path.last())
    }
}

/// The paths of the intruder and the guards, and where everyone was at the end.
pub fn picture(episode: &impl FrameSource) -> Picture {
    let EpisodeInfo { title, level, tick_rate, .. } = episode.info();
    let mut paths = Paths::default();
    let finish = episode.run(|frame| paths.record(frame));

    let mut map = TerrainPicture::whole(level, 980.0);
    draw_light(&mut map, level);
    let is_shut = |door: &usize| paths.intruder.last().is_none_or(|last| !last.opened.contains(door));
    let shut = (0..level.doors.len()).filter(is_shut).flat_map(|door| level.doors[door].cells()).collect();
    for view in &paths.views {
        let outline: Vec<PixelPoint> = outline(level, &shut, view).map(|point| map.pixel_of(point)).collect();
        map.picture.shape(outline, colour_of(view.role).faded(0.2));
    }
    draw_doors(&mut map, level);
    draw_links(&mut map, level);
    draw_guard_paths(&mut map, &paths);
    draw_intruder_path(&mut map, &paths.intruder, finish.noticed_at, tick_rate);
    map.draw_objectives();
    draw_ending(&mut map, &paths, &finish);

    Figure { title, caption: finish.summary, body: map.picture, legend: map.legend }.to_picture()
}

fn colour_of(role: Role) -> Colour {
    match role {
        Role::Calm => Colour::BLUE,
        Role::Wary => Colour::ORANGE,
        Role::Chasing => Colour::CRIMSON,
    }
}

fn draw_guard_paths(map: &mut TerrainPicture, paths: &Paths) {
    for (role, width, colour) in ROLES {
        for path in &paths.guards {
            let steps: Vec<&[GuardPosition]> = path.windows(2).collect();
            let is_drawn = |step: &[GuardPosition]| step[1].role == role && !step[1].on_link;
            for stretch in steps.chunk_by(|a, b| is_drawn(a) == is_drawn(b)).filter(|stretch| is_drawn(stretch[0])) {
                let poses = [stretch[0][0]].into_iter().chain(stretch.iter().map(|step| step[1]));
                let line: Vec<PixelPoint> = poses.map(|pose| map.pixel_of(pose.at)).collect();
                // The dot shows a guard that changed its role without moving.
                map.picture.disc(line[0], width, colour);
                map.picture.line(line, width, colour);
            }
        }
        map.legend.push(LegendEntry::line(format!("{role} guard"), width, colour));
    }
}

fn draw_intruder_path(map: &mut TerrainPicture, path: &[IntruderFrame], noticed_at: Option<Point>, tick_rate: u32) {
    let line: Vec<PixelPoint> = path.iter().map(|frame| map.pixel_of(frame.at)).collect();
    // A time is left out where it would lie under a sign or another time.
    let signs = [path.first().map(|frame| frame.at), path.last().map(|frame| frame.at), noticed_at];
    let mut taken: Vec<PixelPoint> = signs.into_iter().flatten().map(|point| map.pixel_of(point)).collect();
    for walk in path.chunk_by(|_, next| !next.on_link) {
        let walk: Vec<PixelPoint> = walk.iter().map(|frame| map.pixel_of(frame.at)).collect();
        arrowheads(&mut map.picture, &walk, 170.0, Colour::INK);
        map.picture.line(walk, 1.6, Colour::INK);
    }
    let picture = &mut map.picture;

    let second = tick_rate as usize;
    for (seconds, &at) in line.iter().step_by(second).enumerate() {
        picture.disc(at, 2.2, Colour::INK);
        if seconds % 5 == 0 && taken.iter().all(|other| other.distance(at) > 30.0) {
            picture.disc(at, 3.6, Colour::INK);
            picture.text(
                at + PixelPoint::new(6.0, -9.0),
                &format!("{seconds} s"),
                Lettering { size: 11.0, ..Lettering::BODY },
            );
            taken.push(at);
        }
    }
    map.legend.push(LegendEntry::new("intruder, with a dot each second", |sample, at| {
        sample.line([at - PixelPoint::X * 9.0, at + PixelPoint::X * 9.0], 1.6, Colour::INK);
        sample.disc(at, 2.6, Colour::INK);
    }));

    for pause in line.chunk_by(|a, b| a == b).filter(|pause| pause.len() > 2 * second) {
        ring(picture, pause[0]);
    }
    map.legend.push(LegendEntry::new("waited 2 s or more", ring));
}

fn draw_ending(map: &mut TerrainPicture, paths: &Paths, finish: &Finish) {
    for (index, pose) in paths.last_poses().enumerate() {
        let at = map.pixel_of(pose.at);
        if pose.down {
            fallen(&mut map.picture, at);
        } else {
            badge(&mut map.picture, at, &(index + 1).to_string(), colour_of(pose.role));
        }
    }
    map.legend.extend(paths.last_poses().any(|pose| pose.down).then(|| LegendEntry::new("taken down", fallen)));
    map.legend.push(LegendEntry::new("guard at the end", |sample, at| badge(sample, at, "1", Colour::BLUE)));
    map.legend.push(LegendEntry::area("its view", Colour::BLUE.faded(0.2)));

    let mut mark = |point: Option<Point>, label: &str, draw: &dyn Fn(&mut Picture, PixelPoint)| {
        if let Some(at) = point.map(|point| map.pixel_of(point)) {
            draw(&mut map.picture, at);
            map.legend.push(LegendEntry::new(label, draw));
        }
    };
    mark(finish.noticed_at, "first noticed", &|picture, at| badge(picture, at, "?", Colour::ORANGE));
    match finish.ending {
        Some(Ending::Caught) => mark(finish.ended_at, "caught", &cross),
        Some(Ending::Timeout) => mark(finish.ended_at, "out of time", &cross),
        None => mark(finish.ended_at, "abandoned", &cross),
        Some(Ending::Ghost | Ending::Getaway) => {}
    }
}

fn fallen(picture: &mut Picture, at: PixelPoint) {
    badge(picture, at, "×", Colour::MUTED);
}

fn ring(picture: &mut Picture, at: PixelPoint) {
    picture.line((0..=24).map(|step| at + ray(15.0 * step as f32) * 7.0), 1.2, Colour::INK);
}

fn cross(picture: &mut Picture, at: PixelPoint) {
    for (width, colour) in [(6.0, Colour::PAPER), (3.0, Colour::INK)] {
        for arm in [PixelPoint::new(5.5, 5.5), PixelPoint::new(5.5, -5.5)] {
            picture.line([at - arm, at + arm], width, colour);
        }
    }
}

/// The outline of a guard's cone, cut short by whatever blocks sight, such as the cells of the doors that are `shut`.
fn outline(level: &Level, shut: &BTreeSet<(i32, i32)>, view: &View) -> impl Iterator<Item = Point> {
    const STRIDE: f32 = 0.02;
    let eye = PixelPoint::from(view.at);
    let is_clear = move |point: &Point| {
        let (column, row) = Grid::cell_of(*point);
        (column, row) == Grid::cell_of(eye.into())
            || !level.grid.at(column, row).is_opaque() && !shut.contains(&(column, row))
    };
    let strides = (view.radius / level.cell_size / STRIDE) as u32;
    let ends = (0..=120).map(move |index| {
        let way = ray(view.middle + view.fov * (index as f32 / 120.0 - 0.5));
        let along = (0..=strides).map(|stride| Point::from(eye + way * STRIDE * stride as f32));
        along.take_while(is_clear).last().unwrap_or(view.at)
    });
    [view.at].into_iter().chain(ends)
}
