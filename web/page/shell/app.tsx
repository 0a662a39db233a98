// The frame of the page.

import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Edit } from "../edit/edit";
import { Measure } from "../measure/measure";
import { Button } from "../parts/button";
import { Icon } from "../parts/icon";
import { Prose } from "../parts/prose";
import { Plan } from "../plan/plan";
import { Play } from "../play/play";
import { checked, draft, isStale, openings, openSource, quest, source } from "../state/draft";
import { saveCopy } from "../state/files";
import { notice } from "../state/notices";
import { storageProblem } from "../state/storage";
import { tab } from "../state/tab";
import { Examples, Header } from "./header";
import { LiveOdds, useOdds } from "./live-odds";
import { Settings } from "./settings";

function Troubles(): VNode {
  const fault = checked.value?.notes.find(({ isFault }) => isFault);
  return (
    <>
      {storageProblem.value && (
        <div class="banner warning" role="alert">
          <Icon name="warning" />
          <p>
            {storageProblem.value}, so your draft is kept only until this page is closed. Save a
            copy to keep it.
          </p>
          <Button icon="save" onClick={saveCopy}>
            Save a copy
          </Button>
        </div>
      )}
      {fault && tab.value !== "edit" && (
        <div class="banner warning" role="alert">
          <Icon name="warning" />
          <p>
            <b>Fault:</b> <Prose text={fault.message} />.{" "}
            {quest.value && "What you see is stale: it is from before that."}
          </p>
          <Button icon="edit" onClick={() => (tab.value = "edit")}>
            See the text
          </Button>
        </div>
      )}
    </>
  );
}

function Content(): VNode | null {
  const open = quest.value;
  if (tab.value === "edit") return <Edit />;
  if (!open) return null;
  if (tab.value === "play") return <Play quest={open} />;
  if (tab.value === "measure") return <Measure quest={open} />;
  const [first] = open.outline.reserves;
  if (first) return <Plan quest={open} first={first} />;
  return (
    <div class="card stack empty">
      <h2>This quest has nobody to send</h2>
      <p>
        A plan sends help to a square, in a turn. To allow that, add a table like this to the text,
        with a kind of creature of your own:
      </p>
      <pre>{'[[reinforcements]]\nkind = "ninja"\nmost = 3\nat = "floor"\nturns = "1..25"'}</pre>
      <Button icon="plan" onClick={() => openSource({ example: "dragons-hollow" })}>
        Plan the rescue in Dragon's Hollow
      </Button>
    </div>
  );
}

function Workspace(): VNode {
  const open = quest.value;
  const odds = useOdds(open);
  const title = open?.outline.title ?? (checked.value ? draft.value.name : "Opening…");
  useEffect(() => {
    document.title = `${title} · gridquest`;
  }, [title]);
  return (
    <div class={`workspace on-${tab.value}`}>
      <main tabIndex={-1}>
        <div class="title">
          <h1>{title}</h1>
          {"id" in source.value && <span class="tag">your draft</span>}
          <p>{open?.outline.about}</p>
        </div>
        <Troubles />
        <Content />
      </main>
      <aside aria-label="Odds and settings">
        {open && <LiveOdds quest={open} odds={odds} />}
        {open && <Settings quest={open} />}
        {odds.result && (
          <p class="glance" aria-hidden="true">
            <b>{odds.result.win.text}</b> {isStale.value || odds.problem ? "stale" : "win"}
          </p>
        )}
      </aside>
    </div>
  );
}

function Notice(): VNode {
  const { text, isProblem } = notice.value ?? {};
  return (
    <div class="notice" role="alert">
      {text && (
        <div class={`banner ${isProblem ? "warning" : ""}`}>
          {isProblem && <Icon name="warning" />}
          <p>{text}</p>
          <Button icon="close" look="quiet" label="Dismiss" onClick={() => (notice.value = null)} />
        </div>
      )}
    </div>
  );
}

export function App(): VNode {
  return (
    <>
      <Header />
      <Examples />
      <Workspace key={openings.value} />
      <Notice />
    </>
  );
}
