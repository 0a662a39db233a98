// The ground of a board, on which the parts of the page draw what they have to add.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { At, Board } from "../engine/protocol";
import { Button } from "../parts/button";
import { Icon } from "../parts/icon";
import { CELL, isAt, onto, WAYS } from "./geometry";
import { Creature, Ground } from "./pieces";

/** Room for the numbers of rows and columns. */
const MARGIN = 26;

export type Layout = Omit<Board, "legend">;

export interface Pointing {
  onPick?: (at: At) => void;
  /** A stroke begins on any square for which this is true. */
  onPress?: (at: At) => boolean;
  onDrag?: (at: At) => void;
  onRelease?: () => void;
}

interface Props extends Pointing {
  board: Layout;
  label: string;
  /** The fewest pixels to a square. A board that does not then fit scrolls. */
  leastPixels: number;
  isNumbered?: boolean;
  /** Asks for the part round another square, of a map that is too large to draw whole. */
  onLook: (centre: At) => void;
  children?: ComponentChildren;
}

function Terrain({ board }: { board: Layout }): VNode {
  const { corner, size, looks, cells, walls, tokens } = board;
  const edges = [
    ...walls[0].map(([row, col]) => `M${(col + 1) * CELL} ${row * CELL}v${CELL}`),
    ...walls[1].map(([row, col]) => `M${col * CELL} ${(row + 1) * CELL}h${CELL}`),
  ];
  const squares = cells.map(([place, sight], index) => {
    const at: At = [corner[0] + Math.floor(index / size[1]), corner[1] + (index % size[1])];
    const look = looks[place];
    const isRecalled = look?.isCreature && !tokens.some((token) => isAt(token.at, at));
    return (
      <g key={String(at)} class={sight} style={{ transform: onto(at) }}>
        <rect class={`floor${(at[0] + at[1]) & 1}`} x="-20" y="-20" width="40" height="40" />
        {look && sight !== "unknown" && <Ground look={look} />}
        {look && isRecalled && <Creature look={look} />}
        {isRecalled && sight === "remembered" && (
          <text class="doubt" x="14" y="-12">
            ?
          </text>
        )}
      </g>
    );
  });
  return (
    <g aria-hidden="true">
      {squares}
      <path class="thin-wall" d={edges.join("")} />
    </g>
  );
}

function Numbers({ corner, size }: Pick<Layout, "corner" | "size">): VNode {
  const along = (axis: 0 | 1) =>
    Array.from({ length: size[axis] }, (_, at) => corner[axis] + at).filter((it) => it >= 0);
  return (
    <g class="numbers" aria-hidden="true">
      {along(0).map((row) => (
        <text key={row} x={corner[1] * CELL - MARGIN / 2} y={(row + 0.5) * CELL}>
          {row}
        </text>
      ))}
      {along(1).map((col) => (
        <text key={col} x={(col + 0.5) * CELL} y={corner[0] * CELL - MARGIN / 2}>
          {col}
        </text>
      ))}
    </g>
  );
}

function Panning({ board, onLook }: Pick<Props, "board" | "onLook">): VNode {
  const { start, corner, centre, size, whole } = board;
  const moved = (axis: 0 | 1, sign: number) => {
    if (sign === 0) return centre[axis];
    const middle = corner[axis] + (size[axis] >> 1) * (1 + sign);
    return Math.max(0, Math.min(middle, start[axis] + whole[axis] - 1));
  };
  return (
    <div class="panning">
      <span>
        Rows {corner[0]} to {corner[0] + size[0] - 1}, columns {corner[1]} to{" "}
        {corner[1] + size[1] - 1}
      </span>
      {(["north", "east", "south", "west"] as const).map((way, quarters) => (
        <Button
          key={way}
          label={`Look ${way}`}
          onClick={() => onLook([moved(0, WAYS[way][0]), moved(1, WAYS[way][1])])}
        >
          <Icon name="arrow" turn={90 * quarters} />
        </Button>
      ))}
    </div>
  );
}

export function BoardView(props: Props): VNode {
  const { board, label, leastPixels, isNumbered, children } = props;
  const { corner, size, centre } = board;
  const scroller = useRef<HTMLDivElement>(null);
  const stroke = useRef<At | null>(null);
  const margin = isNumbered ? MARGIN : 0;
  const [left, top] = [corner[1] * CELL - margin, corner[0] * CELL - margin];
  const [width, height] = [size[1] * CELL + margin, size[0] * CELL + margin];

  useLayoutEffect(() => {
    const box = scroller.current;
    const share = ((centre[1] + 0.5) * CELL - left) / width;
    box?.scrollTo({ left: share * box.scrollWidth - box.clientWidth / 2 });
  }, [centre[1], left, width]);

  const squareOf = (event: MouseEvent): At | null => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const row = Math.floor((top + ((event.clientY - box.top) / box.height) * height) / CELL);
    const col = Math.floor((left + ((event.clientX - box.left) / box.width) * width) / CELL);
    const [down, across] = [row - corner[0], col - corner[1]];
    const isInside = down >= 0 && down < size[0] && across >= 0 && across < size[1];
    return isInside && row >= 0 && col >= 0 ? [row, col] : null;
  };
  const release = () => {
    if (stroke.current) props.onRelease?.();
    stroke.current = null;
  };
  const terrain = useMemo(() => <Terrain board={board} />, [board]);

  return (
    <>
      <div class="board" ref={scroller} tabIndex={0}>
        {/* biome-ignore lint/a11y/useKeyWithClickEvents: the squares within it take the keys */}
        <svg
          role="group"
          aria-label={label}
          viewBox={`${left} ${top} ${width} ${height}`}
          style={{ "--cols": width / CELL, "--rows": height / CELL, "--least": `${leastPixels}px` }}
          onClick={(event) => {
            const at = squareOf(event);
            if (at) props.onPick?.(at);
          }}
          onPointerDown={(event) => {
            const at = squareOf(event);
            if (event.button !== 0 || !at || !props.onPress?.(at)) return;
            stroke.current = at;
            event.currentTarget.setPointerCapture(event.pointerId);
          }}
          onPointerMove={(event) => {
            const at = stroke.current && squareOf(event);
            if (!at || isAt(at, stroke.current)) return;
            stroke.current = at;
            props.onDrag?.(at);
          }}
          onPointerUp={release}
          onPointerCancel={release}
        >
          {terrain}
          {isNumbered && <Numbers corner={corner} size={size} />}
          {children}
        </svg>
      </div>
      {!isAt(size, board.whole) && <Panning board={board} onLook={props.onLook} />}
    </>
  );
}
