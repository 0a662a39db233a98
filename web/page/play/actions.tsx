// The choices that a person has.

import type { VNode } from "preact";
import { inWords, WAYS, type Way } from "../board/geometry";
import type { Asking, At, Offer } from "../engine/protocol";
import { Button } from "../parts/button";
import { Dialog } from "../parts/dialog";
import { Icon } from "../parts/icon";
import { act } from "./game";
import { aiming, choose, go, isCheating, showsHints, take } from "./steering";

export const aimInWords = ({ target, direction, at, name }: Offer): string =>
  target ?? direction ?? (at ? inWords(at) : name);

function Pad({ asking: { offers, directions }, base }: { asking: Asking; base: string }): VNode {
  const ways = Object.entries(WAYS).filter(([way]) => directions.includes(way));
  const button = ([way, [down, right]]: [string, At]) => (
    <button
      type="button"
      key={way}
      class="button bare"
      style={{ gridArea: `${2 + down} / ${2 + right}` }}
      aria-label={`${base || "Move"} ${way}`}
      aria-disabled={!offers.some((offer) => offer.base === base && offer.direction === way)}
      onClick={() => go(way as Way)}
    >
      <Icon name="arrow" turn={(Math.atan2(right, -down) * 180) / Math.PI} />
    </button>
  );
  return <div class="pad">{ways.map(button)}</div>;
}

function Cheats({ asking }: { asking: Asking }): VNode {
  const close = () => {
    isCheating.value = false;
  };
  const cheat = (name: string) => {
    close();
    act(() => ({ cheat: name }));
  };
  const onKey = (event: KeyboardEvent) => {
    const item = asking.cheats.find(({ key }) => key === event.key.toUpperCase());
    event.stopPropagation();
    if (item && !event.ctrlKey && !event.metaKey) cheat(item.name);
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys are short cuts to the buttons
    <div onKeyDown={onKey}>
      <Dialog title="Cheats" onClose={close}>
        <div class="stack">
          {asking.cheats.map(({ name, label, key }) => (
            <Button key={name} shortcut={key} onClick={() => cheat(name)}>
              {label}
            </Button>
          ))}
        </div>
      </Dialog>
    </div>
  );
}

export function Actions({ asking }: { asking: Asking }): VNode {
  const { menu, offers, words, cheats } = asking;
  const aimed = offers.filter(({ base }) => base === aiming.value);
  const hasPad = aimed.some((offer) => offer.direction) || menu.some(({ name }) => name === "");
  return (
    <section class="card actions" aria-label="Actions">
      {hasPad && <Pad asking={asking} base={aiming.value ?? ""} />}
      <div class="stack">
        <h2 aria-live="polite">{aiming.value ? `Aim: ${aiming.value}` : (words ?? "Your move")}</h2>
        <div class="row">
          {aimed
            .filter(({ target }) => target)
            .map((offer) => (
              <Button key={offer.name} look="primary" onClick={() => choose(offer.name)}>
                {aimInWords(offer)}
              </Button>
            ))}
          {menu
            .filter(({ name }) => name !== "")
            .map(({ name, label, key }) => (
              <span key={name} class={offers.some(({ base }) => base === name) ? "" : "refused"}>
                <Button
                  shortcut={key}
                  pressed={aiming.value === name || undefined}
                  onClick={() => take(name)}
                >
                  {label}
                </Button>
              </span>
            ))}
        </div>
        <div class="row">
          <Button
            icon="hint"
            look="quiet"
            shortcut="I"
            pressed={showsHints.value}
            onClick={() => (showsHints.value = !showsHints.value)}
          >
            Hints
          </Button>
          {cheats.length > 0 && (
            <Button look="quiet" onClick={() => (isCheating.value = true)}>
              Cheats
            </Button>
          )}
        </div>
      </div>
      {isCheating.value && <Cheats asking={asking} />}
    </section>
  );
}
