// The board of a game, with the marks that guide a choice.

import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { BoardView } from "../board/board";
import { onto } from "../board/geometry";
import { Legend } from "../board/pieces";
import { Squares } from "../board/squares";
import { Tokens } from "../board/tokens";
import { Button } from "../parts/button";
import { aimInWords } from "./actions";
import * as game from "./game";
import { BoardInWords } from "./status";
import { aiming, offersOf, pick } from "./steering";

export function Table({
  shown,
  best,
}: {
  shown: game.Shown;
  best: string | null | undefined;
}): VNode {
  const { frame, motion } = shown;
  const { board, asking, passTo } = frame;
  const aimed = offersOf(aiming.value);
  const choices = aimed.flatMap((it) => (it.at ? { at: it.at, label: aimInWords(it) } : []));
  const hinted = asking?.offers.find(({ name }) => name === best)?.at;
  const ready = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (passTo) ready.current?.querySelector("button")?.focus();
  }, [passTo]);
  if (passTo) {
    return (
      <div class="curtain" ref={ready}>
        <p>Hand the screen to {passTo}.</p>
        <Button look="primary" onClick={() => game.move("pass")}>
          Ready
        </Button>
      </div>
    );
  }
  return (
    <>
      <BoardView
        board={board}
        label="The board"
        leastPixels={game.hasPerson.value ? 16 : 11}
        onPick={pick}
        onLook={(lookAt) => (game.hasPerson.value ? game.move : game.review)({ lookAt })}
      >
        {offersOf(aiming.value === null ? "" : null).map(
          ({ name, at }) =>
            at && (
              <rect
                key={name}
                class="way"
                x="-16"
                y="-16"
                width="32"
                height="32"
                rx="8"
                style={{ transform: onto(at) }}
              />
            ),
        )}
        <Tokens {...frame} tokens={board.tokens} chooser={asking?.chooser} motion={motion} />
        {hinted && (
          <g class="hinted" style={{ transform: onto(hinted) }}>
            <rect x="-17" y="-17" width="34" height="34" rx="8" />
            <text x="11" y="-9">
              !
            </text>
          </g>
        )}
        {choices.length > 0 && (
          <Squares
            choices={choices}
            look="target"
            near={board.centre}
            takesFocus={!aimed[0]?.direction}
            onChoose={pick}
          />
        )}
      </BoardView>
      <Legend items={board.legend} />
      <BoardInWords board={board} />
    </>
  );
}
