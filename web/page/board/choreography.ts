// Times the beats of a step. Creatures move side by side, but a blow waits for both of its parties.

import type { At, Beat, Token } from "../engine/protocol";

/** Where a creature is, and how large, at a time that is counted in beats. */
export interface Pose {
  time: number;
  at: At;
  scale: number;
}

export interface Flash {
  time: number;
  at: At;
  kind: "blow" | "heal" | "death";
  text: string;
  /** Where a blow came from. */
  from?: At;
}

export interface Choreography {
  length: number;
  poses: Map<string, Pose[]>;
  flashes: Flash[];
}

/** `tokens` tells where each creature stood before, or else where it ends. */
export function choreograph(beats: Beat[], tokens: Token[]): Choreography {
  const [poses, flashes] = [new Map<string, Pose[]>(), [] as Flash[]];
  const latest = (id: string | null): Pose | undefined => {
    const at = tokens.find((token) => token.id === id)?.at;
    return poses.get(id ?? "")?.at(-1) ?? (at && { time: 0, at, scale: 1 });
  };
  const add = (id: string, ...more: Pose[]) => poses.set(id, [...(poses.get(id) ?? []), ...more]);

  for (const beat of beats) {
    const now = latest(beat.id);
    const time = now?.time ?? 0;
    switch (beat.kind) {
      case "enter":
        add(beat.id, { time, at: beat.at, scale: 0 }, { time: time + 1, at: beat.at, scale: 1 });
        break;
      case "move":
        add(beat.id, { time, at: beat.from, scale: 1 }, { time: time + 1, at: beat.to, scale: 1 });
        break;
      case "death":
      case "exit":
        add(beat.id, { time, at: beat.at, scale: 1 }, { time: time + 1, at: beat.at, scale: 0 });
        if (beat.kind === "death") flashes.push({ time, at: beat.at, kind: "death", text: "" });
        break;
      case "heal":
        if (now) flashes.push({ time, at: now.at, kind: "heal", text: `+${beat.gain}` });
        break;
      case "blow": {
        if (!now) break;
        const striker = beat.by === beat.id ? undefined : latest(beat.by);
        const start = Math.max(time, striker?.time ?? 0);
        const after = (pose: Pose, wait: number, scale = 1) => ({
          ...pose,
          time: start + wait,
          scale,
        });
        add(beat.id, after(now, 0.4), after(now, 0.6, 0.8), after(now, 1));
        if (striker && beat.by) {
          const lean = (axis: 0 | 1) =>
            striker.at[axis] + 0.35 * Math.sign(now.at[axis] - striker.at[axis]);
          const lunge = after({ ...striker, at: [lean(0), lean(1)] }, 0.4, 1.15);
          add(beat.by, after(striker, 0), lunge, after(striker, 1));
        }
        const text = beat.damage > 0 ? `−${beat.damage}` : "0";
        flashes.push({ time: start + 0.4, at: now.at, kind: "blow", text, from: striker?.at });
      }
    }
  }
  const length = Math.max(0, ...[...poses.values()].map((all) => all.at(-1)?.time ?? 0));
  return { length, poses, flashes };
}
