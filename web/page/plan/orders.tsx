import type { VNode } from "preact";
import { inWords } from "../board/geometry";
import { Swatch } from "../board/pieces";
import type { At, Order, Reserve } from "../engine/protocol";
import { Button } from "../parts/button";
import { change } from "../state/draft";

export const squareOf = ({ row, col }: Order): At => [row, col];

interface OrdersProps {
  orders: Order[];
  reserves: Reserve[];
  selected: number;
  onSelect: (place: number) => void;
}

export function Orders({ orders, reserves, selected, onSelect }: OrdersProps): VNode {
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
