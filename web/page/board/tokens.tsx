// The creatures on a board, and the moves and blows by which they came to stand as they do.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { At, Member, Token } from "../engine/protocol";
import type { Choreography, Flash, Pose } from "./choreography";
import { CELL, isAt, onto } from "./geometry";
import { Creature } from "./pieces";

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

/** A step's choreography, at some speed. */
export interface Motion extends Choreography {
  beatMs: number;
  /** Those who were on the board before the step, and are not now. */
  departed: Token[];
}

/** Creatures that share a square stand round its middle. */
function restingPose(token: Token, tokens: Token[]): Pose {
  const sharing = tokens.filter((other) => isAt(other.at, token.at));
  if (!sharing.includes(token)) return { time: 0, at: token.at, scale: 0 };
  if (sharing.length === 1) return { time: 0, at: token.at, scale: 1 };
  const angle = 2 * Math.PI * (sharing.indexOf(token) / sharing.length + 5 / 8);
  const at: At = [token.at[0] + 0.26 * Math.sin(angle), token.at[1] + 0.26 * Math.cos(angle)];
  return { time: 0, at, scale: 0.72 };
}

const transformOf = ({ at, scale }: Pose) => `${onto(at)} scale(${scale})`;

interface PieceProps {
  token: Token;
  rest: Pose;
  health: Member["health"] | undefined;
  isChoosing: boolean;
  motion: Motion | undefined;
}

function Piece({ token, rest, health, isChoosing, motion }: PieceProps): VNode {
  const group = useRef<SVGGElement>(null);
  useLayoutEffect(() => {
    const poses = motion?.poses.get(token.id);
    if (!motion || !poses?.[0] || prefersStillness.matches) return;
    const frames = [{ ...poses[0], time: 0 }, ...poses.slice(0, -1)].map((pose) => ({
      transform: transformOf(pose),
      offset: pose.time / motion.length,
      easing: "ease-in-out",
    }));
    // The last pose is left to the resting one, which may be to one side of its square.
    const timing = { duration: motion.length * motion.beatMs };
    const end = { offset: (poses.at(-1)?.time ?? 0) / motion.length };
    const transform = group.current?.style.transform;
    const animation = group.current?.animate([...frames, { ...end, transform }], timing);
    return () => animation?.cancel();
  }, [motion, token.id]);
  return (
    <g class="token" ref={group} style={{ transform: transformOf(rest) }}>
      <title>{token.name}</title>
      {isChoosing && <circle class="chooser" r="21" />}
      <Creature look={token.look} health={health} />
    </g>
  );
}

function Burst({ flash, motion }: { flash: Flash; motion: Motion }): VNode {
  const { at, from = at, kind, text, time } = flash;
  const [down, across] = [(from[0] - at[0]) * CELL, (from[1] - at[1]) * CELL];
  // Figures on one square take turns to stand left and right.
  const sharing = motion.flashes.filter((other) => other.text && isAt(other.at, at));
  const aside = sharing.length < 2 ? 0 : sharing.indexOf(flash) % 2 ? 17 : -17;
  const style = { "--delay": `${time * motion.beatMs}ms`, "--aside": `${aside}px` };
  return (
    <g class={`flash ${kind}`} style={{ transform: onto(at), ...style }}>
      {Math.hypot(down, across) > 1.5 * CELL && <path d={`M${across} ${down}L0 0`} />}
      <circle r="20" />
      <text>{kind === "death" ? "†" : text}</text>
    </g>
  );
}

interface Props {
  tokens: Token[];
  roster?: Member[];
  chooser?: string | null;
  motion?: Motion;
  /** It differs from step to step. */
  step?: number;
}

export function Tokens({ tokens, roster, chooser, motion, step }: Props): VNode {
  return (
    <g aria-hidden="true">
      {[...(motion?.departed ?? []), ...tokens.toReversed()].map((token) => (
        <Piece
          key={token.id}
          token={token}
          rest={restingPose(token, tokens)}
          health={roster?.find(({ id }) => id === token.id)?.health}
          isChoosing={token.id === chooser}
          motion={motion}
        />
      ))}
      <g key={step}>
        {motion?.flashes.map((flash, place) => (
          <Burst key={place} flash={flash} motion={motion} />
        ))}
      </g>
    </g>
  );
}
