// The tab in which a quest is measured. Each result is the library's own report.

import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Icon } from "../parts/icon";
import { ProblemBox } from "../parts/odds";
import { Report } from "../parts/report";
import { startGame } from "../play/game";
import { isStale, type Quest } from "../state/draft";
import { ask, Form, fill, form, KINDS } from "./form";
import { begin, type Kind, type Study, studies } from "./study";

function Result({ quest, study }: { quest: Quest; study: Study }): VNode {
  const { asked, status, html, problem } = study;
  const isOld = asked.quest !== quest || isStale.value;
  const onRun = (run: number) =>
    startGame({ quest: asked.quest, run, players: asked.question.players });
  const words = {
    running: "Working…",
    done: "Done.",
    cancelled: html ? "Cancelled. This is what had been found by then." : "Cancelled.",
    failed: "",
  };
  return (
    <>
      <p role="status" class={status === "cancelled" ? "note" : "unseen"}>
        {words[status]}
      </p>
      {isOld && (
        <p class="banner warning">
          <Icon name="warning" /> Stale: the quest has changed since this was measured.
        </p>
      )}
      {problem && <ProblemBox problem={problem} onRun={onRun} />}
      {html && <Report html={html} onRun={asked.kind === "odds" ? onRun : undefined} />}
    </>
  );
}

export function Measure({ quest }: { quest: Quest }): VNode {
  const { kind } = form.value;
  const study = studies.value[kind];
  useEffect(() => {
    if (kind === "odds" && studies.value.odds?.asked.quest !== quest) begin(ask(quest));
  }, [kind, quest]);
  return (
    <div class="stack measure">
      <div class="kinds">
        {Object.entries(KINDS).map(([it, { title, about }]) => (
          <button
            key={it}
            type="button"
            aria-pressed={it === kind}
            onClick={() => fill({ kind: it as Kind })}
          >
            <b>{title}</b> <span class="note">{about}</span>
          </button>
        ))}
      </div>
      <Form quest={quest} study={study} />
      {study && <Result quest={quest} study={study} />}
    </div>
  );
}
