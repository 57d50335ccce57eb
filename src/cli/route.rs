//! `guardtune inspect route`: the way between two places, and the work of finding it.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::json;

use super::failure::Failure;
use super::print;
use crate::brain::NameError;
use crate::input;
use crate::input::Diagnostic;
use crate::world::{Algorithm, BakedLevel, Grid, GridSearch, Level, Point};

#[derive(Debug, clap::Args)]
pub struct RouteArgs {
    /// A Moving AI .map, or a level's YAML file
    pub map: PathBuf,
    /// A Moving AI scenario: finds the eight-way grid path for each of its rows
    #[arg(long, value_name = "FILE", required_unless_present = "from", conflicts_with_all = ["from", "to"])]
    scen: Option<PathBuf>,
    /// A waypoint of the level's network, or COLUMN,ROW
    #[arg(long, value_name = "PLACE", requires = "to")]
    from: Option<String>,
    /// Another, of the same sort
    #[arg(long, value_name = "PLACE", requires = "from")]
    to: Option<String>,
    /// Search the network or the cells by astar, dijkstra, bfs or dfs, and count the nodes expanded
    #[arg(long, value_parser = algorithm)]
    algorithm: Option<Algorithm>,
}

pub fn run(args: &RouteArgs, level: Level, json: bool) -> Result<(), Failure> {
    match (&args.scen, args.from.as_deref().zip(args.to.as_deref())) {
        (Some(scenario), _) => trips(&level.grid, scenario, args.algorithm, json),
        (None, Some((from, to))) => match (point(from), point(to)) {
            (Some(from), Some(to)) => between_points(level, from, to, args.algorithm, json),
            _ => between_waypoints(level, from, to, args.algorithm.unwrap_or(Algorithm::AStar), json),
        },
        (None, None) => {
            Err(Diagnostic::new("no route is asked for").help("give `--scen`, or `--from` and `--to`").into())
        }
    }
}

fn trips(grid: &Grid, scenario: &Path, algorithm: Option<Algorithm>, json: bool) -> Result<(), Failure> {
    let trips = input::load_scenario(scenario, grid)?;
    print::warnings(&trips.warnings);
    let find = |search: &mut GridSearch, trip: &input::Trip| match algorithm {
        None => (search.length(trip.from, trip.to), None),
        Some(algorithm) => {
            let searched = search.search(algorithm, trip.from, trip.to);
            (searched.cost, Some(searched.expanded))
        }
    };
    let (lengths, expanded): (Vec<_>, Vec<_>) = trips.value.par_iter().map_init(|| GridSearch::new(grid), find).unzip();
    if json {
        let counted = algorithm.map(|_| json!({"lengths": lengths, "expanded": expanded}));
        return print::out(counted.unwrap_or_else(|| json!({"lengths": lengths})));
    }
    trips.value.iter().zip(lengths).zip(expanded).try_for_each(|((trip, length), expanded)| {
        let ((x0, y0), (x1, y1)) = (trip.from, trip.to);
        let length = length.map_or("no route".into(), |length| format!("{length:.3}"));
        let work = expanded.map(|nodes| format!(", {nodes} nodes expanded")).unwrap_or_default();
        print::out(format_args!("[{x0}, {y0}] to [{x1}, {y1}]: {length} (the file says {:.3}){work}", trip.length))
    })
}

/// What one search found. Lengths are in metres.
#[derive(serde::Serialize)]
struct RouteResult<Step> {
    length: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expanded: Option<usize>,
    path: Vec<Step>,
}

fn between_points(
    level: Level,
    from: Point,
    to: Point,
    algorithm: Option<Algorithm>,
    json: bool,
) -> Result<(), Failure> {
    let found = if let Some(algorithm) = algorithm {
        let searched = GridSearch::new(&level.grid).search(algorithm, Grid::cell_of(from), Grid::cell_of(to));
        let width = level.grid.width();
        let path = searched.path.iter().map(|cell| [(cell % width) as f64, (cell / width) as f64]).collect();
        let length = searched.cost.map(|cells| rounded(cells * f64::from(level.cell_size)));
        RouteResult { length, cost: None, expanded: Some(searched.expanded), path }
    } else {
        let route = BakedLevel::new(level).route(from, to).inspect_err(|why| print::note(why)).ok();
        let path = route.iter().flat_map(|route| &route.points).map(|point| point.map(rounded)).collect();
        let (length, cost) = route.map(|route| (rounded(route.length), rounded(route.time))).unzip();
        RouteResult { length, cost, expanded: None, path }
    };
    found.print(json, |[column, row]| format!("[{column}, {row}]"))
}

fn between_waypoints(level: Level, from: &str, to: &str, algorithm: Algorithm, json: bool) -> Result<(), Failure> {
    let names: Vec<String> = level.network.waypoints.iter().map(|(name, _)| name.clone()).collect();
    let waypoint = |flag, name: &str| {
        level.network.named(name).ok_or_else(|| {
            let help = match crate::brain::closest(name, names.iter().map(String::as_str)) {
                Some(name) => format!("did you mean `{name}`?"),
                None => "name two waypoints of the level's `network`, or give two points as COLUMN,ROW".to_owned(),
            };
            Diagnostic::new(format!("unknown waypoint `{name}`")).in_flag(format!("{flag} {name}")).help(help)
        })
    };
    let (from, to) = (waypoint("--from", from)?, waypoint("--to", to)?);
    let (searched, route) = BakedLevel::new(level).search_network(algorithm, from, to);
    let (length, cost) = (route.map(|route| rounded(route.length)), searched.cost.map(rounded));
    let path = searched.path.iter().map(|&waypoint| names[waypoint].as_str()).collect();
    RouteResult { length, cost, expanded: Some(searched.expanded), path }.print(json, |name| (*name).to_owned())
}

impl<Step: serde::Serialize> RouteResult<Step> {
    fn print(&self, json: bool, show: impl Fn(&Step) -> String) -> Result<(), Failure> {
        if json {
            return print::out(json!(self));
        }
        let lines = [
            Some(self.length.map_or("no route".to_owned(), |length| format!("length    {length} m"))),
            self.cost.map(|cost| format!("cost      {cost}")),
            self.expanded.map(|nodes| format!("expanded  {nodes} nodes")),
            self.length.map(|_| format!("path      {}", self.path.iter().map(show).collect::<Vec<_>>().join(" > "))),
        ];
        lines.into_iter().flatten().try_for_each(print::out)
    }
}

fn point(text: &str) -> Option<Point> {
    let (column, row) = text.split_once(',')?;
    Some([column.trim().parse().ok()?, row.trim().parse().ok()?])
        .filter(|point: &Point| point.iter().all(|x| x.abs() < 1e6))
}

/// Takes `a*`, `a-star` and `a_star` for `astar`.
fn algorithm(text: &str) -> Result<Algorithm, String> {
    text.replace('*', "star").replace(['-', '_'], "").parse().map_err(|error: NameError| error.help)
}

fn rounded(value: impl Into<f64>) -> f64 {
    (value.into() * 1000.0).round() / 1000.0
}
