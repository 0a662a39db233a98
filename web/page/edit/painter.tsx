// Paints the rows of the map. The library writes them back into the text.

import { undo } from "@codemirror/commands";
import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { BoardView, type Layout } from "../board/board";
import { inWords } from "../board/geometry";
import { Swatch } from "../board/pieces";
import { Squares } from "../board/squares";
import type { At, LegendItem, Look } from "../engine/protocol";
import { quick } from "../engine/thread";
import { Button } from "../parts/button";
import { checked, draft } from "../state/draft";
import { warn } from "../state/notices";
import { editor, replaceText } from "./editor";

const WINDOW: At = [24, 36];

const plain = (glyph: string): Look => ({
  glyph,
  colour: "#9e9e9e",
  tint: null,
  isCreature: false,
  isWall: false,
});

/** A terrain that is shown as a blank would be hard to paint with. */
const lookOf = ({ glyph, look }: LegendItem): Look => ({
  ...look,
  glyph,
  isWall: look.isWall && look.glyph !== " ",
});

function layOut(rows: string[], brushes: LegendItem[], centre: At): Layout {
  const whole: At = [rows.length, Math.max(...rows.map((row) => [...row].length))];
  const size: At = [Math.min(whole[0], WINDOW[0]), Math.min(whole[1], WINDOW[1])];
  const first = (axis: 0 | 1) =>
    Math.max(0, Math.min(centre[axis] - (size[axis] >> 1), whole[axis] - size[axis]));
  const corner: At = [first(0), first(1)];
  const glyphs = rows.slice(corner[0], corner[0] + size[0]).flatMap((row) => {
    const all = [...row];
    return Array.from({ length: size[1] }, (_, col) => all[corner[1] + col] ?? " ");
  });
  const known = new Map(brushes.map((brush) => [brush.glyph, lookOf(brush)]));
  const looks = glyphs.map((glyph) => known.get(glyph) ?? plain(glyph));
  const cells = looks.map((_, place): Layout["cells"][0] => [place, "seen"]);
  return { start: [0, 0], corner, whole, size, centre, looks, cells, walls: [[], []], tokens: [] };
}

function painted(rows: string[], [row, col]: At, glyph: string, floor: string): string[] {
  const glyphs = [...(rows[row] ?? "")];
  while (glyphs.length <= col) glyphs.push(floor);
  return rows.with(row, glyphs.with(col, glyph).join(""));
}

/** Each square on the way from one to another, since a quick stroke skips some. */
function line(from: At, to: At): At[] {
  const length = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  const along = (axis: 0 | 1, step: number) =>
    Math.round(from[axis] + ((to[axis] - from[axis]) * step) / length);
  return Array.from({ length }, (_, step) => [along(0, step + 1), along(1, step + 1)]);
}

/** Grows or shrinks just inside the last item, which is most often a wall. */
function resized<Item>(items: Item[], by: number, blank: (like: Item) => Item): Item[] {
  const like = items.at(-2) ?? items[0];
  if (by > 0 && like !== undefined) return items.toSpliced(-1, 0, blank(like));
  return items.length > 1 ? items.toSpliced(-2, 1) : items;
}

export function Painter({ rows, brushes }: { rows: string[]; brushes: LegendItem[] }): VNode {
  const floor = brushes[0]?.glyph ?? ".";
  const [wanted, setBrush] = useState<string>();
  const [centre, setCentre] = useState<At>([0, 0]);
  /** What has been painted over `rows`, until the text has caught up. */
  const [, redraw] = useState<string[]>();
  const wet = useRef<{ over: string[]; rows: string[]; at: At; isHeld: boolean }>(null);
  const brush = (brushes.find(({ glyph }) => glyph === wanted) ?? brushes[1])?.glyph ?? floor;
  const latest = () =>
    wet.current && (wet.current.isHeld || wet.current.over === rows) ? wet.current.rows : rows;
  const shown = latest();
  const board = useMemo(() => layOut(shown, brushes, centre), [shown, brushes, centre]);

  const hold = (next: string[], at: At = [0, 0]) => {
    wet.current = { over: rows, rows: next, at, isHeld: true };
    redraw(next);
    return true;
  };
  const dab = (now: string[], at: At) => painted(now, at, brush, floor);
  const write = async () => {
    const stroke = wet.current;
    if (!stroke) return;
    const text = await quick
      .call("redraw", { text: draft.value.text, rows: stroke.rows })
      .catch(warn);
    Object.assign(stroke, { isHeld: false, over: checked.value?.rows });
    if (text) replaceText(text);
  };
  const paintAll = (next: string[]) => hold(next) && write();
  const isCreature = (glyph: string) =>
    brushes.some((it) => it.glyph === glyph && it.look.isCreature);
  const cleared = (row: string) => [...row].map((it) => (isCreature(it) ? floor : it)).join("");
  const sizes = {
    row: (by: number) => resized(latest(), by, cleared),
    column: (by: number) => latest().map((row) => resized([...row], by, cleared).join("")),
  };

  const names = new Map(brushes.map(({ glyph, name }) => [glyph, name]));
  const choices = board.looks.map(({ glyph }, place) => {
    const [row, col] = [Math.floor(place / board.size[1]), place % board.size[1]];
    const at: At = [board.corner[0] + row, board.corner[1] + col];
    return { at, label: `${names.get(glyph) ?? glyph}, ${inWords(at)}` };
  });
  return (
    <section class="stage painter" aria-label="The map">
      <div class="row brushes">
        {brushes.map((item) => (
          <Button
            key={item.glyph}
            pressed={item.glyph === brush}
            onClick={() => setBrush(item.glyph)}
          >
            <Swatch look={lookOf(item)} />
            {item.name}
          </Button>
        ))}
      </div>
      <BoardView
        board={board}
        label="Paint the map"
        leastPixels={10}
        onLook={setCentre}
        onPress={(at) => hold(dab(latest(), at), at)}
        onDrag={(at) => hold(line(wet.current?.at ?? at, at).reduce(dab, latest()), at)}
        onRelease={write}
      >
        <Squares
          choices={choices}
          look="plain"
          near={centre}
          onChoose={(at) => paintAll(dab(latest(), at))}
        />
      </BoardView>
      <div class="row sizing">
        {Object.entries(sizes).map(([name, resize], axis) => (
          <span key={name} class="row">
            <Button icon="less" label={`Remove a ${name}`} onClick={() => paintAll(resize(-1))} />
            {board.whole[axis]} {name}
            {board.whole[axis] === 1 ? "" : "s"}
            <Button icon="add" label={`Add a ${name}`} onClick={() => paintAll(resize(1))} />
          </span>
        ))}
        <Button icon="undo" label="Undo" onClick={() => undo(editor())} />
      </div>
    </section>
  );
}
