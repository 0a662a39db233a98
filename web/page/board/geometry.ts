import type { At } from "../engine/protocol";

/** The side of a square, in the units of the drawing. */
export const CELL = 40;

/** Each direction, with its step, in the order of a keypad's rows from the top. */
export const WAYS = {
  "north-west": [-1, -1],
  north: [-1, 0],
  "north-east": [-1, 1],
  west: [0, -1],
  east: [0, 1],
  "south-west": [1, -1],
  south: [1, 0],
  "south-east": [1, 1],
} satisfies Record<string, At>;

export type Way = keyof typeof WAYS;

export const ARROWS: Record<string, Way | undefined> = {
  ArrowUp: "north",
  ArrowDown: "south",
  ArrowLeft: "west",
  ArrowRight: "east",
};

export const isAt = (a: At, b: At | null | undefined): boolean => a[0] === b?.[0] && a[1] === b[1];
export const inWords = ([row, col]: At): string => `row ${row}, column ${col}`;

/** Whether a board of this size should have the width of the page to itself. */
export const isWide = ([rows, cols]: At): boolean => cols > 20 && cols > 2.1 * rows;

/** The CSS transform that puts a drawing's origin in the middle of a square. */
export const onto = ([row, col]: At): string =>
  `translate(${(col + 0.5) * CELL}px, ${(row + 0.5) * CELL}px)`;

function least(squares: At[], cost: (at: At) => number): At | undefined {
  const finite = squares.filter((at) => cost(at) < Infinity);
  return finite.reduce((best, at) => (best && cost(best) <= cost(at) ? best : at), finite[0]);
}

export const nearest = (squares: At[], [row, col]: At): At | undefined =>
  least(squares, (at) => Math.hypot(at[0] - row, at[1] - col));

/** The square that lies most nearly that way, and then nearest. */
export function nextToward(squares: At[], from: At, way: Way): At | undefined {
  const [down, right] = WAYS[way];
  return least(squares, (at) => {
    const [rows, cols] = [at[0] - from[0], at[1] - from[1]];
    const [ahead, aside] = [rows * down + cols * right, rows * right - cols * down];
    return ahead > 0 ? ahead + 100 * Math.abs(aside) : Infinity;
  });
}
