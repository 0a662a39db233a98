// The tab in which a quest is written.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isWide } from "../board/geometry";
import type { Note } from "../engine/protocol";
import { Icon } from "../parts/icon";
import { Prose } from "../parts/prose";
import { checked, quest } from "../state/draft";
import { editor, goTo, wordAtCursor } from "./editor";
import { Painter } from "./painter";

function Notes({ notes }: { notes: Note[] }): VNode {
  const item = (note: Note, place: number) => (
    <button
      key={place}
      type="button"
      class={note.isFault ? "loss" : "warning"}
      onClick={() => goTo(note)}
    >
      <Icon name={note.isFault ? "loss" : "warning"} />
      <span>
        <b>
          {note.isFault ? "Fault" : "Warning"}
          {note.span && ` in line ${note.span[0][0]}`}:
        </b>{" "}
        <Prose text={note.message} />
        {note.help.map((help) => (
          <span key={help} class="note">
            <Prose text={help} />
          </span>
        ))}
      </span>
    </button>
  );
  return (
    <div class="notes" role="status">
      {notes.map(item)}
      {notes.length === 0 && (
        <p class="win">
          <Icon name="win" /> No faults
        </p>
      )}
    </div>
  );
}

function Help(): VNode {
  const word = wordAtCursor.value;
  return (
    <p class="help">
      {word ? (
        <Prose text={`\`${word.usage ?? word.name}\` ${word.about}`} />
      ) : (
        "Put the cursor on a word to read what it means. Ctrl+Space lists what can be written there."
      )}
    </p>
  );
}

export function Edit(): VNode {
  const host = useRef<HTMLDivElement>(null);
  const rows = useRef<string[] | null>(null);
  useLayoutEffect(() => host.current?.append(editor().dom), []);
  // While the text is not TOML, the last map stays, but cannot be painted.
  const written = checked.value?.rows;
  rows.current = written ?? rows.current;
  const brushes = quest.value?.outline.brushes;
  return (
    <div class={`edit ${isWide(quest.value?.outline.size ?? [1, 1]) ? "wide" : "tall"}`}>
      <section class="card writing" aria-label="The text">
        <div class="editor" ref={host} />
        <Help />
        {checked.value && <Notes notes={checked.value.notes} />}
      </section>
      <div inert={!written} class={`map ${written ? "" : "waiting"}`}>
        {rows.current && brushes && <Painter rows={rows.current} brushes={brushes} />}
      </div>
    </div>
  );
}
