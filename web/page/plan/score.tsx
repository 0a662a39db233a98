import type { VNode } from "preact";
import type { Draft, Order } from "../engine/protocol";
import { Icon } from "../parts/icon";
import { ProblemBox } from "../parts/odds";
import { useWorths } from "./worths";

export function Score({ draft, orders }: { draft: Draft; orders: Order[] }): VNode {
  const { result: [alone, helped] = [], problem, isBusy } = useWorths(draft, [[], orders]);
  if (problem) return <ProblemBox problem={problem} />;
  const [from, to] = [100 * (alone?.win.value ?? 0), 100 * (helped?.win.value ?? 0)];
  return (
    <section class="card score" aria-label="Chance of a win" aria-live="polite" aria-busy={isBusy}>
      <p>
        <span class="note">Without help</span> <b>{alone?.win.text ?? "…"}</b>
      </p>
      <Icon name="arrow" turn={90} />
      <p class="helped">
        <span class="note">With this plan</span> <b>{helped?.win.text ?? "…"}</b>
      </p>
      {orders.length > 0 && helped?.gain && (
        <p class="gain">
          <b>{helped.gain.text} points</b> <span class="note">{helped.gain.interval}</span>
        </p>
      )}
      <span class="meter">
        <i style={{ width: `${Math.min(from, to)}%` }} />
        <i class={to < from ? "lost" : "gained"} style={{ width: `${Math.abs(to - from)}%` }} />
      </span>
    </section>
  );
}
