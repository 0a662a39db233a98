// A position in words: who is there, and what has happened.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { inWords } from "../board/geometry";
import { inked, Swatch } from "../board/pieces";
import type { Board, Frame } from "../engine/protocol";

export function Roster({ frame }: { frame: Frame }): VNode | null {
  const { roster, tallies, isDebugging } = frame;
  if (roster.length + tallies.length === 0) return null;
  return (
    <section class="card roster" aria-label="Status">
      <h2>Status</h2>
      {tallies.length > 0 && <p class="tallies">{tallies.join(" · ")}</p>}
      <ul>
        {roster.map(({ id, name, at, look, health, stats, lastSeen }) => {
          const place = isDebugging ? [inWords(at)] : [];
          const seen = lastSeen === null ? [] : [`last seen in turn ${lastSeen}`];
          return (
            <li key={id} style={inked(look)}>
              <Swatch look={look} />
              <span class="name">{name}</span>
              {health && (
                <>
                  <span class="meter">
                    <i style={{ width: `${(100 * health[0]) / health[1]}%` }} />
                  </span>
                  <span class="amount">
                    <span class="unseen">health </span>
                    {health[0]}/{health[1]}
                  </span>
                </>
              )}
              <span class="note">{[...stats, ...place, ...seen].join(" · ")}</span>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

interface LogProps {
  frame: Frame;
  story: string;
  /** Whether a screen reader is to read out new lines. */
  isSpoken: boolean;
}

export function Log({ frame, story, isSpoken }: LogProps): VNode {
  const box = useRef<HTMLDivElement>(null);
  const { log } = frame;
  useLayoutEffect(() => {
    if (log.length > 0) box.current?.scrollTo({ top: box.current.scrollHeight });
  }, [log]);
  return (
    <section class="card journal">
      <h2>Log</h2>
      <div
        class="log"
        role="log"
        aria-label="Log"
        aria-live={isSpoken ? "polite" : "off"}
        tabIndex={0}
        ref={box}
      >
        {story && <p class="story">{story}</p>}
        {log.map(({ step, turn, tone, text }, place) => (
          <p
            key={`${step} ${place - log.findIndex((line) => line.step === step)}`}
            class={`line ${tone} ${turn === log.at(-1)?.turn ? "latest" : ""}`}
          >
            <span class="when">{turn !== log[place - 1]?.turn && turn}</span> <span>{text}</span>
          </p>
        ))}
      </div>
    </section>
  );
}

/** For a screen reader: who stands where, and the rows as the quest would write them. */
export function BoardInWords({ board }: { board: Board }): VNode {
  const { corner, size, cells, looks, tokens } = board;
  const glyphs = cells.map(([look, sight]) => (sight === "unknown" ? "?" : looks[look]?.glyph));
  const rows = Array.from({ length: size[0] }, (_, row) =>
    glyphs.slice(row * size[1], (row + 1) * size[1]).join(""),
  );
  return (
    <section class="unseen" aria-label="The board in words">
      <p>{tokens.map(({ name, at }) => `${name} is at ${inWords(at)}.`).join(" ")}</p>
      <p>The map follows, from {inWords(corner)}.</p>
      <pre>{rows.join("\n")}</pre>
    </section>
  );
}
