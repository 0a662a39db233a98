// How ground and creatures are drawn, each about the middle of its square.

import type { VNode } from "preact";
import type { LegendItem, Look } from "../engine/protocol";

export const inked = ({ colour, tint }: Look): Record<string, string> => ({
  "--glyph": colour,
  "--tint": tint ?? colour,
});

/** All but a creature. */
export function Ground({ look }: { look: Look }): VNode {
  const { glyph, tint, isWall, isCreature } = look;
  // The floor's dots are grey, and should not vie with those that mean something.
  const isGrey = /^#(..)\1\1$/.test(look.colour);
  const isShown = !isCreature && glyph !== " ";
  return (
    <g class={isWall ? "wall" : "ground"} style={inked(look)}>
      {isWall && isShown && <rect class="shade" x="-19" y="-18" width="38" height="38" rx="6" />}
      {isWall && isShown && <rect class="top" x="-19" y="-19" width="38" height="35" rx="6" />}
      {isWall && !isShown && <rect class="void" x="-20" y="-20" width="40" height="40" />}
      {!isWall && tint && <rect class="tint" x="-20" y="-20" width="40" height="40" />}
      {isShown && (glyph === "." ? <circle r={isGrey ? 1.6 : 4} /> : <text>{glyph}</text>)}
    </g>
  );
}

export function Creature({
  look,
  health,
}: {
  look: Look;
  health?: [number, number] | null;
}): VNode {
  const share = health && Math.min(1, Math.max(0, health[0] / health[1]));
  return (
    <g class="creature" style={inked(look)}>
      <circle class="glow" r="20" />
      <circle class="body" r="16" />
      <text>{look.glyph}</text>
      {typeof share === "number" && (
        <g class={`health ${share < 0.35 ? "low" : ""}`}>
          <rect x="-15" y="14" width="30" height="6" rx="3" />
          <rect x="-14" y="15" width={28 * share} height="4" rx="2" />
        </g>
      )}
    </g>
  );
}

/** One square by itself, for use among words. */
export function Swatch({ look }: { look: Look }): VNode {
  return (
    <svg class="swatch" viewBox="-21 -21 42 42" aria-hidden="true">
      {look.isCreature ? <Creature look={look} /> : <Ground look={look} />}
    </svg>
  );
}

export function Legend({ items }: { items: LegendItem[] }): VNode {
  return (
    <ul class="legend" aria-label="Legend">
      {[...Map.groupBy(items, ({ name }) => name)].map(([name, alike]) => (
        <li key={name}>
          {alike.map(({ glyph, look }) => (
            <Swatch key={glyph} look={look} />
          ))}
          <span class="unseen">{alike.map(({ glyph }) => glyph).join(" ")} is </span>
          {name}
        </li>
      ))}
    </ul>
  );
}
