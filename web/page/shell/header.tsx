// The ways to other tabs and other quests.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Swatch } from "../board/pieces";
import { Button } from "../parts/button";
import { Icon } from "../parts/icon";
import { examples, isSame, openSource, source } from "../state/draft";
import { openNew } from "../state/files";
import { type Tab, tab } from "../state/tab";
import { OpenDialog } from "./drafts";
import { ShareDialog } from "./share";

const TABS: [Tab, string][] = [
  ["play", "Play"],
  ["plan", "Plan"],
  ["edit", "Edit"],
  ["measure", "Measure"],
];

/** So that the keys of a game work at once. */
const focusMain = () => document.querySelector("main")?.focus({ preventScroll: true });

export function Header(): VNode {
  const [dialog, setDialog] = useState<"open" | "share" | null>(null);
  const close = () => setDialog(null);
  const show = (name: Tab) => {
    tab.value = name;
    scrollTo({ top: 0 });
    focusMain();
  };
  return (
    <header>
      <p class="brand">
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <rect width="16" height="16" rx="3.5" fill="#161a23" />
          <path d="M2.5 2.5h5v5h-5zM8.5 8.5h5v5h-5z" fill="#465067" />
          <circle cx="11" cy="5" r="2.6" fill="#ffd75f" />
          <circle cx="5" cy="11" r="2.6" fill="#5fd7d7" />
        </svg>
        gridquest
      </p>
      <nav class="tabs" aria-label="Parts of the playground">
        {TABS.map(([name, label]) => (
          <button
            key={name}
            type="button"
            aria-current={tab.value === name}
            onClick={() => show(name)}
          >
            <Icon name={name} />
            {label}
          </button>
        ))}
      </nav>
      <div class="row">
        <Button icon="add" look="quiet" onClick={openNew}>
          New
        </Button>
        <Button icon="open" look="quiet" onClick={() => setDialog("open")}>
          Open
        </Button>
        <Button icon="share" look="primary" onClick={() => setDialog("share")}>
          Share
        </Button>
      </div>
      {dialog === "open" && <OpenDialog onClose={close} />}
      {dialog === "share" && <ShareDialog onClose={close} />}
    </header>
  );
}

export function Examples(): VNode {
  const open = (example: string) => {
    if (tab.value === "plan") tab.value = "play";
    openSource({ example }).then(focusMain);
  };
  return (
    <nav class="examples" aria-label="Bundled quests">
      {examples.map(({ name, title, about, emblem }) => (
        <button
          key={name}
          type="button"
          title={about}
          aria-current={isSame(source.value, { example: name })}
          onClick={() => open(name)}
        >
          {emblem && <Swatch look={emblem} />}
          {title}
        </button>
      ))}
    </nav>
  );
}
