// Pauses, steps and scrubs.

import type { VNode } from "preact";
import type { Frame } from "../engine/protocol";
import { Button } from "../parts/button";
import { canGoOn, isRunning, review, speed } from "./game";
import { SPEEDS, togglePause } from "./steering";

/** The chance of a win through the game, drawn behind the slider. */
function Curve({ chances, steps }: { chances: number[]; steps: number }): VNode {
  const points = chances.flatMap((chance, step) => `${step - 1},${1 - chance}`);
  const [first, last] = [chances.findIndex((it) => it >= 0) - 1, chances.length - 2];
  return (
    <svg viewBox={`0 0 ${Math.max(1, steps - 1)} 1`} preserveAspectRatio="none" aria-hidden="true">
      {points.length > 1 && <polygon points={`${first},1 ${points.join(" ")} ${last},1`} />}
      <polyline points={points.join(" ")} />
    </svg>
  );
}

export function Transport({ frame, chances }: { frame: Frame; chances: number[] }): VNode {
  const { step, steps, turn } = frame;
  const isPlaying = isRunning.value && !frame.ending;
  const [isFirst, isLast] = [step <= 1, !canGoOn(frame)];
  return (
    <div class="transport">
      <Button
        icon="start"
        label="To the start"
        disabled={isFirst}
        onClick={() => review({ goTo: 1 })}
      />
      <Button icon="back" label="Step back" disabled={isFirst} onClick={() => review("back")} />
      <Button
        icon={isPlaying ? "pause" : "play"}
        label={isPlaying ? "Pause" : "Play on"}
        look="primary"
        onClick={togglePause}
      />
      <Button
        icon="forward"
        label="Step forward"
        disabled={isLast}
        onClick={() => review("forward")}
      />
      <Button
        icon="end"
        label="To the latest step"
        disabled={isLast}
        onClick={() => review({ goTo: steps })}
      />
      <div class="scrubber">
        <Curve chances={chances} steps={steps} />
        <input
          type="range"
          aria-label="Step"
          aria-valuetext={`Turn ${turn}`}
          min={1}
          max={steps}
          value={step}
          onInput={(event) => review({ goTo: event.currentTarget.valueAsNumber })}
        />
      </div>
      <span class="turn">Turn {turn}</span>
      <select
        aria-label="Speed"
        value={speed.value}
        onChange={(event) => (speed.value = Number(event.currentTarget.value))}
      >
        {SPEEDS.map((times) => (
          <option key={times} value={times}>
            ×{times}
          </option>
        ))}
      </select>
    </div>
  );
}
