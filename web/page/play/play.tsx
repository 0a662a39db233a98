// The tab in which a game is played or watched.

import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { BoardView } from "../board/board";
import { onto } from "../board/geometry";
import { Legend } from "../board/pieces";
import { Squares } from "../board/squares";
import { Tokens } from "../board/tokens";
import type { Frame } from "../engine/protocol";
import { Button } from "../parts/button";
import { Players, playersFor } from "../parts/fields";
import { Icon } from "../parts/icon";
import { ProblemBox } from "../parts/odds";
import type { Quest } from "../state/draft";
import { download, nameWith } from "../state/files";
import { warn } from "../state/notices";
import { tab } from "../state/tab";
import { Actions, aimInWords } from "./actions";
import { chances, Hints, OnwardOdds, useHint, useOnwardOdds } from "./forecast";
import * as game from "./game";
import { BoardInWords, Log, Roster } from "./status";
import { aiming, areOddsShown, offersOf, onKey, pick, showsHints } from "./steering";
import { Transport } from "./transport";

/** A watched step stays this long, and longer for each line that there is to read. */
const PAUSE_MS = 220;
const LINE_MS = 260;

function restart(quest: Quest, changes: Partial<game.Setup> = {}): void {
  const { run = 0, players = ["person"] } = game.setup.value ?? {};
  game.startGame({ quest, run, players: playersFor(quest.outline.sides, players), ...changes });
}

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

function Ending({ quest, frame }: { quest: Quest; frame: Frame }): VNode | null {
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
        <Button icon="again" look="primary" onClick={() => restart(quest, { run: run + 1 })}>
          Next game
        </Button>
      </div>
    )
  );
}

function Banners({ quest, setup }: { quest: Quest; setup: game.Setup }): VNode {
  const isHelped = setup.rescue === "with";
  return (
    <>
      {setup.quest !== quest && game.hasChosen.value && (
        <div class="banner">
          <p>The quest has changed since this game began.</p>
          <Button icon="again" onClick={() => restart(quest)}>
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
          <Button onClick={() => restart(quest, { rescue: isHelped ? "without" : "with" })}>
            {isHelped ? "See it without help" : "See it with help"}
          </Button>
        </div>
      )}
    </>
  );
}

function Table({ shown, best }: { shown: game.Shown; best: string | null | undefined }): VNode {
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
        onLook={(lookAt) => game.review({ lookAt })}
      >
        {offersOf(aiming.value === null ? "" : null).map(
          ({ name, at }) =>
            at && <circle key={name} class="way" r="5" style={{ transform: onto(at) }} />,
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

function Game({ quest, setup }: { quest: Quest; setup: game.Setup }): VNode {
  const [shown, problem] = [game.shown.value, game.problem.value];
  const frame = shown?.frame;
  const odds = useOnwardOdds(setup, frame?.step);
  const hint = useHint(setup, frame, showsHints.value);
  const asking = !frame?.ending && !frame?.fault && shown?.lastAsking;
  const [rows, cols] = frame?.board.size ?? [1, 3];
  const save = async () => download(nameWith(".jsonl"), await game.record());
  usePlayback(shown);
  return (
    <div class={`game ${cols / rows > 2.1 ? "wide" : "tall"}`}>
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
        <div role="status" class="outcome">
          {frame && <Ending quest={quest} frame={frame} />}
        </div>
        {frame?.fault && <ProblemBox problem={{ name: "", message: frame.fault, run: null }} />}
      </div>
      {frame && !frame.passTo && (
        <div class="panels">
          {asking && <Actions asking={asking} />}
          {asking && showsHints.value && <Hints hint={hint} />}
          <Roster frame={frame} />
          <OnwardOdds setup={setup} frame={frame} odds={odds} />
          <Log
            frame={frame}
            story={setup.quest.outline.story}
            isSpoken={game.hasPerson.value || !game.isRunning.value}
          />
        </div>
      )}
      <div class="row tools">
        <Players
          sides={quest.outline.sides}
          players={setup.players}
          onChange={(players) => restart(quest, { players })}
        />
        <Button icon="again" onClick={() => restart(quest, { run: setup.run + 1 })}>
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
  useEffect(() => {
    const isInHand = game.hasChosen.value && !game.shown.value?.frame.ending;
    const now = game.setup.value;
    if (!now || (now.quest !== quest && !isInHand)) restart(quest);
  }, [quest]);
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  return setup && <Game quest={quest} setup={setup} />;
}
