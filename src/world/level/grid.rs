//! The cells of a level.

use serde::{Serialize, Serializer};

/// A place, as `[column, row]` in cells from the top left. Whole numbers are the centres of cells.
pub type Point = [f32; 2];

/// What fills a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Terrain {
    /// `#` blocks walking and sight.
    Wall,
    /// `.` is open.
    Floor,
    /// `,` is open, with a light of at most 0.2 before any lamp.
    Shadow,
    /// `~` is open, and crossed at half speed.
    Slow,
    /// `=` blocks walking but not sight.
    Barrier,
    /// `"` blocks sight but not walking. Whoever is in it sees out, and is seen only within `sight.near_radius`.
    Cover,
}

impl Terrain {
    /// Every terrain.
    pub const ALL: &[Self] = &[Self::Wall, Self::Floor, Self::Shadow, Self::Slow, Self::Barrier, Self::Cover];

    /// The character that draws it in a level file.
    pub fn symbol(self) -> char {
        ['#', '.', ',', '~', '=', '"'][self as usize]
    }

    /// The terrain that a character draws.
    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.iter().copied().find(|terrain| terrain.symbol() == symbol)
    }

    /// Whether a body can stand on it.
    #[inline]
    pub fn is_walkable(self) -> bool {
        !matches!(self, Self::Wall | Self::Barrier)
    }

    /// Whether it stops a line of sight.
    pub fn is_opaque(self) -> bool {
        matches!(self, Self::Wall | Self::Cover)
    }

    /// The light on whoever stands here, from 0 to 1, in a level with no `light` of its own.
    pub fn light(self) -> f32 {
        if self == Self::Shadow { 0.2 } else { 1.0 }
    }

    /// How many times longer than on plain floor it takes to cross.
    pub fn slowness(self) -> f32 {
        if self == Self::Slow { 2.0 } else { 1.0 }
    }
}

/// A rectangle of cells, with walls all round outside it. It serialises as a drawing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    width: usize,
    height: usize,
    cells: Vec<Terrain>,
}

/// The eight steps between cells, the four straight ones first.
pub(in crate::world) const STEPS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

impl Grid {
    /// The most cells along either side. Beyond it, positions would be too coarse to keep bodies clear of walls.
    pub const MAX_SIDE: usize = 4096;

    /// A grid from its cells, row by row; `None` unless they fill it and each side is from 1 to [`Self::MAX_SIDE`].
    pub(crate) fn new(width: usize, height: usize, cells: Vec<Terrain>) -> Option<Self> {
        let sides = 1..=Self::MAX_SIDE;
        let fits = sides.contains(&width) && sides.contains(&height) && cells.len() == width * height;
        fits.then_some(Self { width, height, cells })
    }

    /// A grid from rows of symbols parted by white space; `None` if they are ragged or a symbol is unknown.
    pub(crate) fn from_drawing(drawing: &str) -> Option<Self> {
        let rows: Vec<&str> = drawing.split_whitespace().collect();
        let width = rows.first()?.len();
        let cells = rows.iter().flat_map(|row| row.chars()).map(Terrain::from_symbol).collect::<Option<_>>()?;
        Self::new(width, rows.len(), cells).filter(|_| rows.iter().all(|row| row.len() == width))
    }

    /// The symbols, with a line end after each row.
    pub fn drawing(&self) -> String {
        self.cells.chunks(self.width).flat_map(|row| row.iter().map(|cell| cell.symbol()).chain(['\n'])).collect()
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> &[Terrain] {
        &self.cells
    }

    /// The terrain of a cell, which is a wall outside the grid.
    #[inline]
    pub fn at(&self, column: i32, row: i32) -> Terrain {
        let inside = (column as usize) < self.width && (row as usize) < self.height;
        if inside { self.cells[self.index(column, row)] } else { Terrain::Wall }
    }

    /// Changes a cell of the grid.
    pub(in crate::world) fn set(&mut self, (column, row): (i32, i32), terrain: Terrain) {
        let index = self.index(column, row);
        self.cells[index] = terrain;
    }

    /// The cell that holds a point.
    pub fn cell_of(point: Point) -> (i32, i32) {
        ((point[0] + 0.5).floor() as i32, (point[1] + 0.5).floor() as i32)
    }

    /// The number of cells that a body can stand on.
    pub fn walkable(&self) -> usize {
        self.cells.iter().filter(|cell| cell.is_walkable()).count()
    }

    /// A number for each cell, row by row: the same for cells that can be walked between, and 0 off the floor.
    pub(crate) fn regions(&self) -> Vec<u32> {
        self.patches(Terrain::is_walkable)
    }

    /// Labels the connected components of `member` cells from 1, by scanline flood fill. Other cells get 0.
    pub(in crate::world) fn patches(&self, member: impl Fn(Terrain) -> bool) -> Vec<u32> {
        let mut labels = vec![0; self.cells.len()];
        let (mut count, mut pending) = (0, Vec::new());
        for first in 0..self.cells.len() {
            if labels[first] != 0 || !member(self.cells[first]) {
                continue;
            }
            count += 1;
            // A whole run of a row at a time, since a list of single cells can outgrow the grid many times over.
            pending.push(self.cell(first));
            while let Some((column, row)) = pending.pop() {
                let is_new = |column, row| member(self.at(column, row)) && labels[self.index(column, row)] == 0;
                if !is_new(column, row) {
                    continue;
                }
                let left = (0..column).rfind(|&x| !is_new(x, row)).map_or(0, |x| x + 1);
                let end = (column..).find(|&x| !is_new(x, row)).unwrap_or(column);
                for y in [row - 1, row + 1] {
                    let begins_run = |&x: &i32| is_new(x, y) && (x == left || !is_new(x - 1, y));
                    pending.extend((left..end).filter(begins_run).map(|x| (x, y)));
                }
                labels[self.index(left, row)..][..(end - left) as usize].fill(count);
            }
        }
        labels
    }

    /// The cells one step away. A diagonal step needs the two cells beside it to be walkable too.
    pub(in crate::world) fn neighbours(&self, (column, row): (i32, i32)) -> impl Iterator<Item = (i32, i32)> {
        let open = |column, row| self.at(column, row).is_walkable();
        let steps = STEPS.iter().map(move |(across, down)| (column + across, row + down));
        steps.filter(move |&(x, y)| open(x, y) && open(x, row) && open(column, y))
    }

    #[inline]
    pub(in crate::world) fn index(&self, column: i32, row: i32) -> usize {
        row as usize * self.width + column as usize
    }

    pub(in crate::world) fn cell(&self, index: usize) -> (i32, i32) {
        ((index % self.width) as i32, (index / self.width) as i32)
    }
}

/// Rectangles that cover just these cells, each as its top left and bottom right `(column, row)`.
pub fn rectangles(cells: impl Iterator<Item = (i32, i32)>) -> Vec<[(i32, i32); 2]> {
    let mut cells: Vec<(i32, i32)> = cells.map(|(column, row)| (row, column)).collect();
    cells.sort_unstable();
    cells.dedup();
    let runs = cells.chunk_by(|&(row, column), &next| next == (row, column + 1));
    let mut runs: Vec<_> = runs.map(|run| (run[0].1, run[run.len() - 1].1, run[0].0)).collect();
    runs.sort_unstable();
    let stacks = runs.chunk_by(|&(left, right, row), &next| next == (left, right, row + 1));
    stacks.map(|stack| [(stack[0].0, stack[0].2), (stack[0].1, stack[stack.len() - 1].2)]).collect()
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.drawing())
    }
}
