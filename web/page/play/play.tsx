// The tab in which a game is played or watched.

import type { VNode } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { isWide } from "../board/geometry";
import { Button } from "../parts/button";
import { Players } from "../parts/fields";
import { ProblemBox } from "../parts/odds";
import type { Quest } from "../state/draft";
import { download, nameWith } from "../state/files";
import { warn } from "../state/notices";
import { Actions } from "./actions";
import { Banners, Ending } from "./banners";
import { chances, Hints, OnwardOdds, useHint, useOnwardOdds } from "./forecast";
import * as game from "./game";
import { Log, Roster } from "./status";
import { areOddsShown, onKey, showsHints } from "./steering";
import { Table } from "./table";
import { Transport } from "./transport";

/** A watched step stays this long, and longer for each line that there is to read. */
const PAUSE_MS = 220;
const LINE_MS = 260;

function usePlayback(shown: game.Shown | null): void {
  const [isRunning, speed] = [game.isRunning.value, game.speed.value];
  useEffect(() => {
    if (!shown || !isRunning || !game.canGoOn(shown.frame)) return;
    const { frame, motion } = shown;
    const lines = frame.log.filter(({ step }) => step === frame.step).length;
    const pause = game.hasPerson.value ? 0 : (PAUSE_MS + LINE_MS * Math.min(lines, 4)) / speed;
    const timer = setTimeout(() => game.advance(shown), motion.length * motion.beatMs + pause);
    return () => clearTimeout(timer);
  }, [shown, isRunning, speed]);
}

function Game({ quest, setup }: { quest: Quest; setup: game.Setup }): VNode {
  const [shown, problem] = [game.shown.value, game.problem.value];
  const frame = shown?.frame;
  const odds = useOnwardOdds(setup, frame?.step);
  const hint = useHint(setup, frame, showsHints.value);
  const asking = !frame?.ending && !frame?.fault && shown?.lastAsking;
  const save = async () => download(nameWith(".jsonl"), await game.record());
  usePlayback(shown);
  return (
    <div class={`game ${isWide(setup.quest.outline.size) ? "wide" : "tall"}`}>
      <div class="stack">
        <Banners quest={quest} setup={setup} />
        {problem && <ProblemBox problem={problem} />}
        <div class="stage">
          {!shown && !problem && <p class="curtain">Setting up the game…</p>}
          {shown && <Table shown={shown} best={hint.isCurrent ? hint.result?.best : null} />}
          {frame && (
            <Transport frame={frame} chances={(areOddsShown() && chances.get(setup)) || []} />
          )}
          <p class="remark" role="status">
            {game.remark.value}
          </p>
        </div>
        {frame?.fault && <ProblemBox problem={{ name: "", message: frame.fault, run: null }} />}
      </div>
      {frame && !frame.passTo && (
        <div class="panels">
          <div role="status" class="outcome">
            <Ending quest={quest} frame={frame} />
          </div>
          {asking && <Actions asking={asking} />}
          {asking && showsHints.value && <Hints hint={hint} />}
          <Roster frame={frame} />
          <Log
            frame={frame}
            story={setup.quest.outline.story}
            isSpoken={game.hasPerson.value || !game.isRunning.value}
          />
          <OnwardOdds setup={setup} frame={frame} odds={odds} />
        </div>
      )}
      <div class="row tools">
        <Players
          sides={quest.outline.sides}
          players={setup.players}
          onChange={(players) => game.restart(quest, { players })}
        />
        <Button icon="again" onClick={() => game.restart(quest, { run: setup.run + 1 })}>
          New game
        </Button>
        <Button icon="save" disabled={!frame} onClick={() => save().catch(warn)}>
          Save game
        </Button>
        <Button pressed={frame?.isDebugging ?? false} onClick={() => game.move("toggleDebug")}>
          Show every roll
        </Button>
        <span class="note">
          Run {setup.run} of seed {setup.quest.draft.seed}
        </span>
      </div>
    </div>
  );
}

export function Play({ quest }: { quest: Quest }): VNode | null {
  const setup = game.setup.value;
  useLayoutEffect(() => {
    const isInHand = game.hasChosen.value && !game.shown.value?.frame.ending;
    const now = game.setup.value;
    if (!now || (now.quest !== quest && !isInHand)) game.restart(quest);
  }, [quest]);
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  return setup && <Game quest={quest} setup={setup} />;
}
