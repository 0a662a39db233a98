import { render } from "preact";
import { engine } from "./engine/thread";
import { App } from "./shell/app";
import { openAtStart, openFile, openLink } from "./state/files";
import { messageOf } from "./state/notices";
import { storageProblem } from "./state/storage";

function listen(): void {
  addEventListener("hashchange", openLink);
  addEventListener("beforeunload", (event) => storageProblem.value && event.preventDefault());
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    const [file] = event.dataTransfer.files;
    if (file) openFile(file);
  };
  // They are captured, or the editor would paste the file into the open draft.
  addEventListener("dragover", onDrag, true);
  addEventListener("drop", onDrag, true);
}

const root = document.getElementById("app") as HTMLElement;
try {
  const opening = openAtStart();
  root.replaceChildren();
  render(<App />, root);
  listen();
  await Promise.all([opening, engine]);
} catch (error) {
  const advice = "It needs a recent browser, with WebAssembly, and the whole of its file.";
  render(null, root);
  root.replaceChildren(`The playground cannot start. ${advice} (${messageOf(error)})`);
}
