//! Downsampling that preserves connectivity, by the largest connected component of the samples in each cell. A thin
//! wall still parts two cells, and a narrow door still joins them.

use std::cmp::Reverse;

/// The eight cells around one, in order round it. Those at even places share a side with it.
const RING: [(isize, isize); 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// The size of something that is stored row by row.
#[derive(Debug, Clone, Copy)]
pub struct Extent {
    pub width: usize,
    pub height: usize,
}

impl Extent {
    pub fn count(self) -> usize {
        self.width * self.height
    }

    pub fn place(self, index: usize) -> (usize, usize) {
        (index % self.width, index / self.width)
    }

    /// The indices that share a side with one.
    pub fn sides(self, index: usize) -> impl Iterator<Item = usize> {
        let place = self.place(index);
        RING.into_iter().step_by(2).filter_map(move |step| self.beside(place, step))
    }

    pub fn beside(self, (x, y): (usize, usize), (across, down): (isize, isize)) -> Option<usize> {
        let (x, y) = (x.checked_add_signed(across)?, y.checked_add_signed(down)?);
        (x < self.width && y < self.height).then_some(y * self.width + x)
    }
}

/// Samples in squares of `per_cell` by `per_cell`. The last column and row of cells may be cut short.
#[derive(Debug, Clone, Copy)]
pub struct Samples {
    pub extent: Extent,
    pub per_cell: usize,
}

/// The largest joined group of open samples in a cell.
#[derive(Clone, Copy, Default)]
struct OpenRegion {
    size: u32,
    /// Whether it is too small a part of its cell to be worth keeping for its own sake.
    is_slight: bool,
}

impl Samples {
    pub fn cells(self) -> Extent {
        Extent { width: self.extent.width.div_ceil(self.per_cell), height: self.extent.height.div_ceil(self.per_cell) }
    }

    pub fn cell_of(self, sample: usize) -> usize {
        let (x, y) = self.extent.place(sample);
        y / self.per_cell * self.cells().width + x / self.per_cell
    }

    pub fn within(self, cell: usize) -> impl Iterator<Item = usize> {
        let (column, row) = self.cells().place(cell);
        let span = move |at: usize, end: usize| at * self.per_cell..end.min((at + 1) * self.per_cell);
        let Extent { width, height } = self.extent;
        span(row, height).flat_map(move |y| span(column, width).map(move |x| y * width + x))
    }

    /// Which cells can be walked on. Two that share a side are always joined by their samples.
    ///
    /// `joined` says whether two open samples that share a side can be walked between. `open` is left holding only the
    /// samples of those components.
    pub fn walkable(self, open: &mut [bool], joined: impl Fn(usize, usize) -> bool) -> Vec<bool> {
        let cells = self.cells();
        let mut seen = vec![false; open.len()];
        let pieces: Vec<OpenRegion> =
            (0..cells.count()).map(|cell| self.keep_largest(cell, open, &mut seen, &joined)).collect();
        let mut order: Vec<u32> = (0..cells.count() as u32).filter(|&cell| pieces[cell as usize].size > 0).collect();
        order.sort_by_key(|&cell| Reverse(pieces[cell as usize].size));

        // Of two cells that a wall parts, the emptier one becomes the wall.
        let mut walkable = vec![false; cells.count()];
        for cell in order.iter().map(|&cell| cell as usize) {
            let meets = |other| self.border(cell, other).any(|(a, b)| open[a] && open[b] && joined(a, b));
            walkable[cell] = cells.sides(cell).all(|other| !walkable[other] || meets(other));
        }
        for cell in order.iter().rev().map(|&cell| cell as usize).filter(|&cell| pieces[cell].is_slight) {
            walkable[cell] = walkable[cell] && runs_around(cells, &walkable, cell) > 1;
        }
        walkable
    }

    fn keep_largest(
        self,
        cell: usize,
        open: &mut [bool],
        seen: &mut [bool],
        joined: &impl Fn(usize, usize) -> bool,
    ) -> OpenRegion {
        let mut largest = Vec::new();
        for first in self.within(cell) {
            if !open[first] || std::mem::replace(&mut seen[first], true) {
                continue;
            }
            let (mut piece, mut next) = (vec![first], 0);
            while let Some(&sample) = piece.get(next) {
                for other in self.extent.sides(sample) {
                    if open[other] && !seen[other] && self.cell_of(other) == cell && joined(sample, other) {
                        seen[other] = true;
                        piece.push(other);
                    }
                }
                next += 1;
            }
            if piece.len() > largest.len() {
                std::mem::swap(&mut piece, &mut largest);
            }
            piece.iter().for_each(|&sample| open[sample] = false);
        }
        let whole = self.per_cell * self.per_cell;
        let holds_centre = whole % 2 == 1 && self.within(cell).nth(whole / 2).is_some_and(|centre| open[centre]);
        OpenRegion { size: largest.len() as u32, is_slight: 2 * largest.len() < whole && !holds_centre }
    }

    /// The pairs of samples that face each other across the side that two cells share.
    fn border(self, cell: usize, other: usize) -> impl Iterator<Item = (usize, usize)> {
        let ((column, row), (_, upper)) = (self.cells().place(cell.max(other)), self.cells().place(cell.min(other)));
        let corner = (column * self.per_cell, row * self.per_cell);
        let (along, back) = if upper == row { ((0, 1), 1) } else { ((1, 0), self.extent.width) };
        let line =
            (0..self.per_cell as isize).filter_map(move |at| self.extent.beside(corner, (along.0 * at, along.1 * at)));
        line.map(move |sample| (sample - back, sample))
    }
}

/// How many stretches of floor lie beside a cell, parted by walls. With more than one, the cell would be a passage
/// between them, and with none, floor either surrounds it or does not touch it.
pub fn runs_around(cells: Extent, walkable: &[bool], cell: usize) -> usize {
    let ring = RING.map(|step| cells.beside(cells.place(cell), step).is_some_and(|other| walkable[other]));
    let ends_a_run = |&side: &usize| ring[side] && !(ring[side + 1] && ring[(side + 2) % 8]);
    (0..8).step_by(2).filter(ends_a_run).count()
}
