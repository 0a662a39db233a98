// A slider, a switch or a field for each setting.

import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import type { Setting } from "../engine/protocol";
import { quick } from "../engine/thread";
import { Button } from "../parts/button";
import { isFlag, stopsFor } from "../parts/slider";
import { pause, useWork } from "../parts/use-work";
import { change, draft, type Quest } from "../state/draft";
import { isSeed } from "../state/link";

/** Sliders are fitted once typing has paused, since that loads the quest several times for each. */
const FITTING_DELAY_MS = 400;

/** The stops that the quest accepts. */
function useStops({ draft }: Quest, [name, written]: Setting): string[] {
  const stops = stopsFor(written);
  const own = stops.findIndex((it) => Number.parseFloat(it) === Number.parseFloat(written));
  const { result: [below, above] = [Infinity, Infinity] } = useWork<[number, number]>(
    async (signal, show) => {
      await pause(FITTING_DELAY_MS);
      const lists: [string[], string[]] = [stops.slice(0, own).reverse(), stops.slice(own + 1)];
      if (own >= 0) show(await quick.call("accepted", { draft, name, lists }, { signal }));
    },
    [draft.text, name],
  );
  return stops.slice(Math.max(0, own - below), own + above + 1);
}

function Control({ quest, setting }: { quest: Quest; setting: Setting }): VNode {
  const [[name, written], id] = [setting, useId()];
  const stops = useStops(quest, setting);
  const given = new Map(draft.value.settings).get(name);
  const value = given ?? new Map(quest.outline.values).get(name) ?? written;
  const set = (value: string) => {
    const settings = new Map(draft.value.settings).set(name, value);
    if (value === written || value === "") settings.delete(name);
    change({ settings: [...settings] });
  };
  const stop = stops.findIndex((it) => Number.parseFloat(it) >= Number.parseFloat(value));
  return (
    <div class={`setting ${given === undefined ? "" : "changed"}`}>
      <label for={id}>
        <span class="unseen">{name.replace(/[^.]*$/, "")}</span>
        {name.replace(/.*\./, "")}
      </label>
      {given !== undefined && (
        <Button
          icon="undo"
          look="quiet"
          label={`Reset ${name} to ${written}`}
          onClick={() => set("")}
        />
      )}
      {isFlag(written) ? (
        <input
          id={id}
          type="checkbox"
          checked={value === "true" || value === "1"}
          onChange={(event) => set(String(event.currentTarget.checked))}
        />
      ) : (
        <TextField id={id} value={value} onChange={set} />
      )}
      {stops.length > 1 && (
        <input
          type="range"
          aria-label={name}
          aria-valuetext={value}
          max={stops.length - 1}
          value={stop < 0 ? stops.length - 1 : stop}
          onInput={(event) => set(stops[event.currentTarget.valueAsNumber] ?? written)}
        />
      )}
    </div>
  );
}

interface FieldProps {
  id: string;
  value: string;
  isValid?: (typed: string) => boolean;
  onChange: (value: string) => void;
}

/** What is typed stays as it is typed until the field is left. */
function TextField({ id, value, isValid = () => true, onChange }: FieldProps): VNode {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <input
      id={id}
      type="text"
      value={typed ?? value}
      aria-invalid={typed !== null && !isValid(typed.trim())}
      spellcheck={false}
      autocapitalize="off"
      onBlur={() => setTyped(null)}
      onInput={({ currentTarget: { value } }) => {
        setTyped(value);
        if (isValid(value.trim())) onChange(value.trim());
      }}
    />
  );
}

function Group({
  quest,
  name,
  settings,
}: {
  quest: Quest;
  name: string;
  settings: Setting[];
}): VNode {
  const [isOpen, setOpen] = useState(false);
  const changed = draft.value.settings.filter(([it]) => it.startsWith(`${name}.`)).length;
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {name} {changed > 0 && <span class="tag">{changed} changed</span>}
      </summary>
      {isOpen && settings.map((it) => <Control key={it[0]} quest={quest} setting={it} />)}
    </details>
  );
}

export function Settings({ quest }: { quest: Quest }): VNode {
  const groups = Map.groupBy(quest.written, ([name]) => name.replace(/\.?[^.]*$/, ""));
  const { settings, seed } = draft.value;
  return (
    <section class="card settings" aria-label="Settings">
      <div class="card-head">
        <h2>Settings</h2>
        {settings.length > 0 && (
          <Button look="quiet" onClick={() => change({ settings: [] })}>
            Reset all
          </Button>
        )}
      </div>
      {groups.get("")?.map((it) => (
        <Control key={it[0]} quest={quest} setting={it} />
      ))}
      {[...groups].map(
        ([name, settings]) => name && <Group key={name} {...{ quest, name, settings }} />,
      )}
      <div class="setting seed">
        <label for="seed">Seed</label>
        <TextField id="seed" value={seed} isValid={isSeed} onChange={(seed) => change({ seed })} />
      </div>
    </section>
  );
}
