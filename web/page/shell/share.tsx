import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../parts/button";
import { Dialog } from "../parts/dialog";
import { useWork } from "../parts/use-work";
import { draft } from "../state/draft";
import { makeLink, saveCopy, saveQuest } from "../state/files";

/** Mail and chat programs cut links at about this length. */
const LONG_LINK = 8000;

export function ShareDialog({ onClose }: { onClose: () => void }): VNode {
  const { result: link = "" } = useWork<string>(async (_, show) => show(await makeLink()), []);
  const [copied, setCopied] = useState("");
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link);
      setCopied("Copied.");
    } catch {
      setCopied("This browser does not let the page copy. Select the link, and copy it yourself.");
    }
  };
  const { settings, orders } = draft.value;
  return (
    <Dialog title="Share" onClose={onClose}>
      <div class="stack share">
        <h3>A link</h3>
        <div class="row">
          <input
            aria-label="Link"
            readOnly
            value={link}
            onFocus={(event) => event.currentTarget.select()}
          />
          <Button look="primary" onClick={copy}>
            Copy link
          </Button>
        </div>
        <p class="note">
          <b role="status">{copied}</b> It holds the quest, its settings, orders and seed. Nothing
          is uploaded.
          {location.protocol === "file:" &&
            " This page is a file on your device, so the link works only here: send others a copy."}
          {link.length > LONG_LINK &&
            " It is long, and some programs will cut it. A copy is safer."}
        </p>
        <h3>A file</h3>
        <div class="row">
          <Button icon="save" onClick={saveCopy}>
            Save a copy
          </Button>
          <p class="note">This whole page with your quest inside. It works offline.</p>
        </div>
        <div class="row">
          <Button icon="save" onClick={saveQuest}>
            Save the .toml
          </Button>
          <p class="note">
            The text alone, for the command and for Python.
            {settings.length + orders.length > 0 && " It lacks the settings and orders made here."}
          </p>
        </div>
      </div>
    </Dialog>
  );
}
