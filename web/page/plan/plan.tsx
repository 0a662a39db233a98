// The tab in which help is sent by hand, or by the planner.

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { BoardView } from "../board/board";
import { inWords, isAt, nearest, onto } from "../board/geometry";
import { Creature, Legend, Swatch } from "../board/pieces";
import { Squares } from "../board/squares";
import { Tokens } from "../board/tokens";
import type { At, Opening, Order, Reserve } from "../engine/protocol";
import { quick } from "../engine/thread";
import { Button } from "../parts/button";
import { Select } from "../parts/fields";
import { ProblemBox } from "../parts/odds";
import { useWork } from "../parts/use-work";
import { change, draft as openDraft, type Quest } from "../state/draft";
import { BestPlan, PlannersReport } from "./best-plan";
import { Orders, squareOf } from "./orders";
import { Score } from "./score";
import { cancelSearch, searching } from "./search";
import { TurnChart, turnsToTry } from "./turns";
import { useWorths, weights } from "./worths";

/** A touch this near to a square that can take an order is meant for it. */
const SNAP_SQUARES = 1.5;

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
    if (!order || !to || isAt(to, squareOf(order))) return;
    change({ orders: own.with(selected, { ...order, row: to[0], col: to[1] }) });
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
      <div class="pair">
        <div class="stack">
          <Score draft={draft} orders={orders} />
          <BestPlan quest={quest} orders={own} />
        </div>
        <section class="card" aria-label="Orders" aria-busy={byTurn.isBusy}>
          <h2>When to send it</h2>
          {order ? (
            <TurnChart
              turn={order.turn}
              allowed={reserveOf(order.kind).turns}
              worths={byTurn.result?.slice(1) ?? []}
              onChange={(turn) => change({ orders: inTurn(turn) })}
            />
          ) : (
            <p class="note">
              Pick a square first. Then a bar for each turn shows how many points it adds to the
              chance of a win.
            </p>
          )}
          <Orders orders={own} reserves={reserves} selected={selected} onSelect={setSelected} />
        </section>
      </div>
      <PlannersReport quest={quest} />
    </div>
  );
}
