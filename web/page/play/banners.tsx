// What is said above and below the board.

import type { VNode } from "preact";
import type { Frame } from "../engine/protocol";
import { Button } from "../parts/button";
import { Icon } from "../parts/icon";
import type { Quest } from "../state/draft";
import { tab } from "../state/tab";
import * as game from "./game";

export function Ending({ quest, frame }: { quest: Quest; frame: Frame }): VNode | null {
  const { ending } = frame;
  const { run = 0, rescue } = game.setup.value ?? {};
  const needsHelp = ending?.result === "loss" && !rescue && quest.outline.reserves.length > 0;
  return (
    ending && (
      <div class={`banner ending ${ending.result}`}>
        <Icon name={ending.result} />
        <p>
          <b>{ending.words}</b> {ending.epilogue}
        </p>
        {needsHelp && (
          <Button icon="plan" onClick={() => (tab.value = "plan")}>
            Send help
          </Button>
        )}
        <Button icon="again" look="primary" onClick={() => game.restart(quest, { run: run + 1 })}>
          Next game
        </Button>
      </div>
    )
  );
}

export function Banners({ quest, setup }: { quest: Quest; setup: game.Setup }): VNode {
  const isHelped = setup.rescue === "with";
  return (
    <>
      {setup.quest !== quest && game.hasChosen.value && (
        <div class="banner">
          <p>The quest has changed since this game began.</p>
          <Button icon="again" onClick={() => game.restart(quest)}>
            Start again
          </Button>
        </div>
      )}
      {setup.rescue && (
        <div class="banner">
          <Icon name="plan" />
          <p>
            {isHelped
              ? "Your plan saves this game. On the same luck, it is not won without help."
              : "This is the same game, with no help sent."}
          </p>
          <Button onClick={() => game.restart(quest, { rescue: isHelped ? "without" : "with" })}>
            {isHelped ? "See it without help" : "See it with help"}
          </Button>
        </div>
      )}
    </>
  );
}
