// One of the library's HTML reports, shown within the page.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const STYLE = `
  :host { display: block; color: var(--text); overflow-wrap: anywhere }
  .cards { margin-top: 0 }
  button { padding: .15rem .6rem; border: 1px solid var(--accent); border-radius: 1rem;
    background: none; color: var(--accent); font: inherit; white-space: nowrap; cursor: pointer }
  button::before { content: "▶\uFE0E " / ""; font-size: .7em }
  button:hover, tr:has([data-run]):hover :only-of-type:is(button) { background: var(--rule) }
  #endings tr:has(button) { cursor: pointer }`;

interface Props {
  html: string;
  /** If it is given, each run that the report names is a button. */
  onRun?: (run: number) => void;
}

export function Report({ html, onRun }: Props): VNode {
  const host = useRef<HTMLDivElement>(null);
  const play = useRef(onRun);
  play.current = onRun;
  useLayoutEffect(() => {
    const page = new DOMParser().parseFromString(html, "text/html");
    page.querySelector("style")?.append(STYLE);
    for (const cell of page.querySelectorAll<HTMLElement>("[data-run]")) {
      if (!play.current) break;
      const button = page.createElement("button");
      button.setAttribute("aria-label", `Watch run ${cell.dataset.run}`);
      button.append(...cell.childNodes);
      cell.append(button);
      const target = cell.closest("#endings tr") ?? button;
      target.addEventListener("click", () => play.current?.(Number(cell.dataset.run)));
    }
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: "open" });
    const blocks = page.querySelectorAll("style, main > *, footer > h2, #command");
    root?.replaceChildren(...blocks);
  }, [html]);
  return <div class="report" ref={host} />;
}
