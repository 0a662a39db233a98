// What is to be measured, and how.

import { effect, signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Setting } from "../engine/protocol";
import { Button } from "../parts/button";
import { Players, playersFor, Select } from "../parts/fields";
import { sweepValues } from "../parts/slider";
import { openings, type Quest } from "../state/draft";
import { download, nameWith } from "../state/files";
import { type Asked, begin, cancel, type Kind, type Study } from "./study";

export const KINDS: Record<
  Kind,
  { title: string; about: string; verb: string; without: string[] }
> = {
  odds: {
    title: "Odds",
    about: "How games end, and where",
    verb: "Simulate",
    without: ["person"],
  },
  sweep: {
    title: "Sweep",
    about: "Try a range of values",
    verb: "Run the sweep",
    without: ["person", "best"],
  },
  sensitivity: {
    title: "Sensitivity",
    about: "Which settings matter",
    verb: "Nudge each setting",
    without: ["person", "best"],
  },
  solve: {
    title: "Solve",
    about: "The best possible play",
    verb: "Find the best play",
    without: ["person", "search"],
  },
};
const RUNS = [100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

const FRESH = {
  kind: "odds" as Kind,
  players: [] as string[],
  aim: "win",
  minimise: false,
  runs: { odds: 100_000, sweep: 10_000, sensitivity: 10_000, solve: 0 },
  vary: [] as Setting[],
  within: "",
};
export const form = signal(FRESH);
export const fill = (changes: Partial<typeof FRESH>) => {
  form.value = { ...form.value, ...changes };
};
effect(() => {
  openings.value;
  form.value = FRESH;
});

function axes({ outline: { values } }: Quest): Setting[] {
  const chosen = form.value.vary.filter(([name]) => values.some(([known]) => known === name));
  const usual = values.slice(0, 1).map(([name, value]): Setting => [name, sweepValues(value)]);
  return chosen.length > 0 ? chosen : usual;
}

export function ask(quest: Quest): Asked {
  const { kind, aim, minimise, runs, within } = form.value;
  const { sides, objectives } = quest.outline;
  const wanted = kind === "solve" ? ["best", form.value.players[1] ?? "best"] : form.value.players;
  const hasAim = kind !== "odds" && objectives.includes(aim);
  const question = {
    draft: quest.draft,
    players: playersFor(sides, wanted, KINDS[kind].without),
    objective: hasAim ? aim : "win",
    minimise: kind === "solve" && minimise,
  };
  const vary = axes(quest).map((axis) => axis.join("="));
  return { kind, quest, question, runs: runs[kind], vary, within: Number(within) || null };
}

function Axes({ quest }: { quest: Quest }): VNode {
  const [vary, values] = [axes(quest), new Map(quest.outline.values)];
  const axisFor = (name: string): Setting => [name, sweepValues(values.get(name) ?? "")];
  const spare = [...values.keys()].find((name) => name !== vary[0]?.[0]);
  return (
    <div class="row">
      {vary.map(([name, range], place) => (
        <div key={place} class="row">
          <Select
            label={place === 0 ? "Vary" : "and"}
            value={name}
            options={[...values.keys()].map((it) => [it, it])}
            onChange={(name) => fill({ vary: vary.with(place, axisFor(name)) })}
          />
          <label class="field">
            over
            <input
              required
              value={range}
              title="Such as 1..10, or 0..1:0.1 with a step, or 1d4,1d6,1d8"
              onInput={(event) =>
                fill({ vary: vary.with(place, [name, event.currentTarget.value]) })
              }
            />
          </label>
        </div>
      ))}
      {vary.length === 1 && spare && (
        <Button icon="add" look="quiet" onClick={() => fill({ vary: [...vary, axisFor(spare)] })}>
          Vary another
        </Button>
      )}
      {vary.length > 1 && (
        <Button
          icon="close"
          look="quiet"
          label="Vary only one"
          onClick={() => fill({ vary: vary.slice(0, 1) })}
        />
      )}
    </div>
  );
}

export function Form({ quest, study }: { quest: Quest; study: Study | undefined }): VNode {
  const { kind, runs, minimise, within } = form.value;
  const { question } = ask(quest);
  const onSubmit = (event: Event) => {
    event.preventDefault();
    begin(ask(quest));
  };
  return (
    <form class="card stack" onSubmit={onSubmit}>
      {kind === "sweep" && <Axes quest={quest} />}
      <div class="row">
        <Players
          sides={quest.outline.sides}
          players={question.players}
          without={KINDS[kind].without}
          from={kind === "solve" ? 1 : 0}
          onChange={(players) => fill({ players })}
        />
        {kind !== "odds" && (
          <Select
            label="Objective"
            value={question.objective}
            options={quest.outline.objectives.map((it) => [it, it])}
            onChange={(aim) => fill({ aim })}
          />
        )}
        {kind === "solve" ? (
          <>
            <label class="field">
              <input
                type="checkbox"
                checked={minimise}
                onChange={() => fill({ minimise: !minimise })}
              />
              Minimise
            </label>
            <label class="field">
              By turn
              <input
                type="number"
                min={1}
                max={1e9}
                placeholder="any"
                value={within}
                onInput={(event) => fill({ within: event.currentTarget.value })}
              />
            </label>
          </>
        ) : (
          <Select
            label={kind === "odds" ? "Games" : "Games for each"}
            value={String(runs[kind])}
            options={RUNS.map((it) => [String(it), it.toLocaleString("en")])}
            onChange={(value) => fill({ runs: { ...runs, [kind]: Number(value) } })}
          />
        )}
        <button type="submit" class="button primary">
          {KINDS[kind].verb}
        </button>
        {study?.status === "running" && (
          <>
            <progress aria-label="Progress" {...(study.share ? { value: study.share } : {})} />
            <Button onClick={() => cancel(kind)}>Cancel</Button>
          </>
        )}
        {study?.status !== "running" && study?.html && (
          <Button icon="save" onClick={() => download(nameWith(`-${kind}.html`), study.html ?? "")}>
            Download the report
          </Button>
        )}
      </div>
    </form>
  );
}
