// The shapes and lettering that every sign on a canvas is made of.

/**
 * @typedef {import("./sight.js").Point} Point
 * @typedef {CanvasRenderingContext2D} Pen
 */

export const INK = "#1b2430";
export const PAPER = "#ffffff";

/** @type {(from: Point, degrees: number, length: number) => Point} */
export function aside([x, y], degrees, length) {
  const angle = (degrees * Math.PI) / 180;
  return [x + Math.cos(angle) * length, y + Math.sin(angle) * length];
}

/** @type {(pen: Pen, points: Point[], colour: string) => void} */
export function fill(pen, points, colour) {
  pen.beginPath();
  points.forEach((point) => pen.lineTo(...point));
  pen.fillStyle = colour;
  pen.fill();
}

/** @type {(pen: Pen, points: Point[], width: number, colour: string, dashes?: number[]) => void} */
export function stroke(pen, points, width, colour, dashes = []) {
  pen.beginPath();
  points.forEach((point) => pen.lineTo(...point));
  Object.assign(pen, { lineWidth: width, strokeStyle: colour }).setLineDash(dashes);
  pen.stroke();
}

/** @type {(pen: Pen, centre: Point, radius: number, colour: string) => void} */
export function disc(pen, centre, radius, colour) {
  pen.beginPath();
  pen.arc(...centre, radius, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

/** @type {(pen: Pen, middle: Point, text: string, size: number, colour: string, halo?: string) => void} */
export function write(pen, [x, y], text, size, colour, halo = "transparent") {
  pen.font = `600 ${Math.max(size, 9)}px system-ui, sans-serif`;
  Object.assign(pen, { fillStyle: colour, strokeStyle: halo, lineWidth: 3 }).setLineDash([]);
  pen.strokeText(text, x, y + 0.5);
  pen.fillText(text, x, y + 0.5);
}
