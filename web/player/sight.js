// What a guard can see. Places are [column, row] in cells, and whole numbers are the centres of cells.

/** @typedef {[number, number]} Point */

const WALL = "#";
const COVER = '"';
export const DOOR = "+";
const DEGREES_A_RAY = 0.75;

/**
 * The outline of a view cone, cut short by whatever blocks sight.
 * @param {string[]} rows The level's drawing, with a `+` for each cell of a shut door.
 * @param {Point} eye
 * @param {number} facing In degrees: 0 is right and 90 is down.
 * @param {number} fov The whole angle, in degrees.
 * @param {number} reach In cells.
 * @returns {Point[]}
 */
export function cone(rows, eye, facing, fov, reach) {
  const rays = Math.max(1, Math.ceil(fov / DEGREES_A_RAY));
  const outline = [eye];
  for (let ray = 0; ray <= rays; ray++) {
    const angle = ((facing + fov * (ray / rays - 0.5)) * Math.PI) / 180;
    const [across, down] = [Math.cos(angle), Math.sin(angle)];
    const length = clearLength(rows, eye, [across, down], reach);
    outline.push([eye[0] + across * length, eye[1] + down * length]);
  }
  return outline;
}

/**
 * How far a ray gets, cell by cell. An eye in cover or in a doorway sees out of it.
 * @param {string[]} rows
 * @param {Point} eye
 * @param {Point} way A step of length 1.
 * @param {number} reach
 */
function clearLength(rows, [x, y], [across, down], reach) {
  /** @type {(cell: number, start: number, step: number) => number} */
  const exit = (cell, start, step) => (step === 0 ? Infinity : (cell + Math.sign(step) / 2 - start) / step);
  let [column, row] = [Math.round(x), Math.round(y)];
  /** @type {string | undefined} */
  let own = rows[row]?.[column];
  for (;;) {
    const [toColumn, toRow] = [exit(column, x, across), exit(row, y, down)];
    const length = Math.min(toColumn, toRow);
    if (length >= reach) return reach;
    if (toColumn < toRow) column += Math.sign(across);
    else row += Math.sign(down);
    const terrain = rows[row]?.[column] ?? WALL;
    if (terrain !== own) own = undefined;
    if (terrain === WALL || ((terrain === COVER || terrain === DOOR) && !own)) return length;
  }
}
