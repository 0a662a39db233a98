import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button } from "../parts/button";
import { Dialog } from "../parts/dialog";
import { isSame, openSource, source } from "../state/draft";
import { openFile } from "../state/files";
import { discard, list, type Stored } from "../state/storage";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function details({ time, draft: { settings, orders } }: Stored): string {
  const sent = orders.length > 0 ? [`${orders.length} sent`] : [];
  return [when.format(time), ...settings.map((it) => it.join("=")), ...sent].join(" · ");
}

/** Opens a file or a draft. */
export function OpenDialog({ onClose }: { onClose: () => void }): VNode {
  const picker = useRef<HTMLInputElement>(null);
  const [{ drafts, unreadable }, setListed] = useState(list);
  const remove = ({ id, title }: Stored) => {
    if (confirm(`Delete the draft of ${title}? This cannot be undone.`)) discard(id);
    setListed(list());
  };
  const closing = (opening: Promise<unknown>) => {
    onClose();
    return opening;
  };
  return (
    <Dialog title="Open" onClose={onClose}>
      <div class="stack">
        <Button icon="open" look="primary" onClick={() => picker.current?.click()}>
          Choose a quest or a saved game
        </Button>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ currentTarget: { files } }) => files?.[0] && closing(openFile(files[0]))}
        />
        <p class="note">You can also drop a .toml or .jsonl file anywhere on the page.</p>
        <h3>Your drafts</h3>
        {drafts.length === 0 && (
          <p class="note">Whatever you change is kept here, in this browser.</p>
        )}
        <ul class="drafts">
          {drafts.map((stored) => {
            const { id, title } = stored;
            return (
              <li key={id}>
                <button type="button" onClick={() => closing(openSource({ id }))}>
                  <b>{title}</b> <span class="note">{details(stored)}</span>
                </button>
                {isSame(source.value, { id }) ? (
                  <span class="tag">open</span>
                ) : (
                  <Button
                    icon="close"
                    look="quiet"
                    label={`Delete ${title}`}
                    onClick={() => remove(stored)}
                  />
                )}
              </li>
            );
          })}
        </ul>
        {unreadable > 0 && (
          <p class="note">
            Drafts that are damaged, or need a newer playground: {unreadable}. They are left as they
            are.
          </p>
        )}
      </div>
    </Dialog>
  );
}
