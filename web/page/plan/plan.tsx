// The tab in which help is sent by hand, or by the planner.

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { BoardView } from "../board/board";
import { inWords, isAt, nearest, onto } from "../board/geometry";
import { Creature, Legend, Swatch } from "../board/pieces";
import { Squares } from "../board/squares";
import { Tokens } from "../board/tokens";
import type { At, Draft, Opening, Order, Reserve, Worth } from "../engine/protocol";
import { shareWork } from "../engine/shared-work";
import { quick } from "../engine/thread";
import { Button } from "../parts/button";
import { Select } from "../parts/fields";
import { Icon } from "../parts/icon";
import { ProblemBox } from "../parts/odds";
import { Report } from "../parts/report";
import { useWork, type Working } from "../parts/use-work";
import { change, isSame, draft as openDraft, type Quest } from "../state/draft";
import { cancelSearch, findBest, found, searching, watchRescue } from "./search";
import { TurnChart, turnsToTry, weights } from "./turns";

/** The games that one comparison plays in all. */
const GAMES = 200_000;
/** A touch this near to a square that can take an order is meant for it. */
const SNAP_SQUARES = 1.5;

const squareOf = ({ row, col }: Order): At => [row, col];
const isSameOrder = (a: Order, b: Order) =>
  isAt(squareOf(a), squareOf(b)) && a.turn === b.turn && a.kind === b.kind;

/** The worth of each plan, and its gain on the first. With only the first, nothing is played. */
function useWorths(draft: Draft, plans: Order[][]): Working<Worth[]> {
  const args = { draft: { ...draft, orders: [] }, plans };
  const goal = { runs: Math.ceil(GAMES / plans.length), seconds: 4 };
  return useWork<Worth[]>(
    async (signal, onResult) =>
      plans.length > 1 ? shareWork("plans", args, { ...goal, signal, onResult }) : onResult([]),
    [draft.text, JSON.stringify([draft.settings, draft.seed, plans])],
  );
}

function Score({ draft, orders }: { draft: Draft; orders: Order[] }): VNode {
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

interface OrdersProps {
  orders: Order[];
  reserves: Reserve[];
  selected: number;
  onSelect: (place: number) => void;
}

function Orders({ orders, reserves, selected, onSelect }: OrdersProps): VNode {
  const row = (order: Order, place: number) => {
    const reserve = reserves.find(({ kind }) => kind === order.kind);
    const onTurn = ({ currentTarget: field }: { currentTarget: HTMLInputElement }) => {
      if (!field.reportValidity()) return;
      change({ orders: orders.with(place, { ...order, turn: field.valueAsNumber }) });
    };
    return (
      <li key={place} class={place === selected ? "chosen" : ""}>
        <button type="button" aria-pressed={place === selected} onClick={() => onSelect(place)}>
          {reserve && <Swatch look={reserve.look} />}
          <span>
            <b>{reserve?.name}</b> to {inWords(squareOf(order))}
          </span>
        </button>
        <label>
          in turn{" "}
          <input
            type="number"
            required
            min={reserve?.turns[0]}
            max={reserve?.turns[1]}
            value={order.turn}
            onFocus={() => onSelect(place)}
            onChange={onTurn}
          />
        </label>
        <Button
          icon="close"
          look="quiet"
          label={`Withdraw order ${place + 1}`}
          onClick={() => change({ orders: orders.toSpliced(place, 1) })}
        />
      </li>
    );
  };
  return <ol class="orders">{orders.map(row)}</ol>;
}

function BestPlan({ quest, orders }: { quest: Quest; orders: Order[] }): VNode {
  const most = Math.min(
    10,
    quest.outline.reserves.reduce((sum, it) => sum + it.most, 0),
  );
  const [asked, setAsked] = useState(0);
  const count = Math.min(most, asked || orders.length || 1);
  const [search, best] = [searching.value, found.value];
  const isBest = best && isSame(best.quest, quest.draft);
  return (
    <>
      <div class="row tools">
        {search ? (
          <>
            <progress aria-label="The search" value={search.share} />
            <Button onClick={cancelSearch}>Cancel</Button>
          </>
        ) : (
          <>
            <Button icon="best" look="primary" onClick={() => findBest(quest, count)}>
              Find the best plan
            </Button>
            <Select
              label="Sending"
              value={String(count)}
              options={Array.from({ length: most }, (_, it) => [`${it + 1}`, `${it + 1}`])}
              onChange={(value) => setAsked(Number(value))}
            />
            <Button icon="play" disabled={orders.length === 0} onClick={() => watchRescue(quest)}>
              Watch a game that it saves
            </Button>
            {isBest && best.replaced.length > 0 && (
              <Button icon="undo" onClick={() => change({ orders: best.replaced })}>
                Back to my plan
              </Button>
            )}
          </>
        )}
      </div>
      {isBest && (
        <details class="why">
          <summary>This is the best plan found. Read the planner's report</summary>
          <Report html={best.report} />
        </details>
      )}
    </>
  );
}

export function Plan({ quest, first }: { quest: Quest; first: Reserve }): VNode {
  const { draft, outline } = quest;
  const { reserves } = outline;
  const [kind, setKind] = useState(first.kind);
  const [wanted, setSelected] = useState(0);
  const [centre, setCentre] = useState<At | null>(null);
  const [showsWorth, setShowsWorth] = useState(false);
  const isDragging = useRef(false);
  const opening = useWork<Opening>(
    async (signal, show) => show(await quick.call("opening", { draft, centre }, { signal })),
    [draft.text, JSON.stringify([draft.settings, draft.seed, centre])],
  );

  // The draft's own orders are a moment ahead of the quest's, but may hold some that it refuses.
  const given = openDraft.value.orders;
  const own = given.length === draft.orders.length ? given : draft.orders;
  const orders = searching.value?.orders ?? own;
  const selected = Math.min(wanted, own.length - 1);
  const order = own[selected];
  const reserveOf = (wanted: string) => reserves.find((it) => it.kind === wanted) ?? first;
  const squaresOf = (it: Reserve) => opening.result?.squares[reserves.indexOf(it)] ?? [];
  const reserve = reserveOf(kind);
  const left = reserve.most - own.filter((it) => it.kind === reserve.kind).length;
  /** The order that a click would move, once there are no more to send. */
  const moving =
    left > 0 ? -1 : order?.kind === kind ? selected : own.findLastIndex((it) => it.kind === kind);

  const sentTo = ([row, col]: At): Order[] => {
    const moved = own[moving];
    if (moved) return own.with(moving, { ...moved, row, col });
    return [...own, { turn: reserve.turns[0], row, col, kind: reserve.kind }];
  };
  const squares = squaresOf(reserve);
  const others = own.filter((_, place) => place !== moving);
  const bySquare = useWorths(draft, [others, ...(showsWorth ? squares.map(sentTo) : [])]);
  const turns = order ? turnsToTry(reserveOf(order.kind).turns) : [];
  const inTurn = (turn: number) => (order ? own.with(selected, { ...order, turn }) : own);
  const byTurn = useWorths(draft, [own.toSpliced(selected, 1), ...turns.map(inTurn)]);

  const pinAt = (at: At) => own.findLastIndex((it) => isAt(squareOf(it), at));
  const send = (to: At) => {
    cancelSearch();
    setSelected(moving < 0 ? own.length : moving);
    change({ orders: sentTo(to) });
  };
  const onPick = (at: At) => {
    const to = nearest(squares, at);
    if (isDragging.current || !to) return;
    if (Math.hypot(to[0] - at[0], to[1] - at[1]) <= SNAP_SQUARES) send(to);
  };
  const onPress = (at: At) => {
    isDragging.current = pinAt(at) >= 0;
    if (isDragging.current) setSelected(pinAt(at));
    return isDragging.current;
  };
  const onDrag = (at: At) => {
    const to = order && nearest(squaresOf(reserveOf(order.kind)), at);
    const moved = order && to && { ...order, row: to[0], col: to[1] };
    if (moved && !isSameOrder(moved, order)) change({ orders: own.with(selected, moved) });
  };

  const worths = showsWorth ? (bySquare.result?.slice(1) ?? []) : [];
  const sizes = weights(worths);
  const choices = squares.map((at, place) => {
    const gain = worths[place]?.gain;
    const label = `Send to ${inWords(at)}${gain ? `: ${gain.text} points` : ""}`;
    return { at, label, weight: sizes[place] };
  });
  const board = opening.result?.board;
  return (
    <div class="stack plan">
      {opening.problem && <ProblemBox problem={opening.problem} />}
      <div class="stage">
        <div class="row prompt">
          <Swatch look={reserve.look} />
          <p role="status">
            {searching.value
              ? "Searching. The best plan so far is on the board."
              : left > 0
                ? `Pick a marked square to send help: ${reserve.name}, ${left} left.`
                : "All are sent. Drag one, or pick another square for it."}
          </p>
          {reserves.length > 1 && (
            <Select
              label="Send"
              value={reserve.kind}
              options={reserves.map((it) => [it.kind, it.name])}
              onChange={setKind}
            />
          )}
          <Button icon="hint" pressed={showsWorth} onClick={() => setShowsWorth(!showsWorth)}>
            Show each square's worth
          </Button>
        </div>
        {board && (
          <BoardView
            board={board}
            label="Where to send help"
            leastPixels={24}
            isNumbered
            onLook={setCentre}
            {...{ onPick, onPress, onDrag }}
          >
            <Squares choices={choices} look="open" near={board.centre} onChoose={send} />
            <Tokens tokens={board.tokens} />
            {orders.map((it, place) => (
              <g key={place} class="pin" style={{ transform: onto(squareOf(it)) }}>
                <g>
                  {place === selected && <circle class="chooser" r="21" />}
                  <Creature look={reserveOf(it.kind).look} />
                  <circle class="badge" cx="14" cy="-14" r="10.5" />
                  <text class="when" x="14" y="-14">
                    {it.turn}
                  </text>
                </g>
              </g>
            ))}
          </BoardView>
        )}
        {board && <Legend items={board.legend} />}
      </div>
      <Score draft={draft} orders={orders} />
      <BestPlan quest={quest} orders={own} />
      {order && (
        <div class="pair">
          <section class="card">
            <h2>Your orders</h2>
            <Orders orders={own} reserves={reserves} selected={selected} onSelect={setSelected} />
          </section>
          <section class="card" aria-busy={byTurn.isBusy}>
            <h2>When to send it</h2>
            <TurnChart
              turn={order.turn}
              allowed={reserveOf(order.kind).turns}
              worths={byTurn.result?.slice(1) ?? []}
              onChange={(turn) => change({ orders: inTurn(turn) })}
            />
            <p class="note">What this order adds to the chance of a win, in points, by turn.</p>
          </section>
        </div>
      )}
    </div>
  );
}
