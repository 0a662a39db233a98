// The CodeMirror editor. It outlives its tab, and so keeps its cursor and what can be undone.

import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Text } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  hoverTooltip,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { effect, signal } from "@preact/signals";
import type { Note, Word } from "../engine/protocol";
import { changeText, checked, draft, openings } from "../state/draft";
import { questLanguage } from "./language";
import { complete, wordAt } from "./vocabulary";

export const wordAtCursor = signal<Word | undefined>(undefined);

const hoverHelp = hoverTooltip(
  async ({ state }, pos) => {
    const word = await wordAt(state.doc, pos);
    if (!word) return null;
    const dom = document.createElement("p");
    dom.className = "word-help";
    dom.textContent = `${word.usage ?? word.name}: ${word.about.replaceAll("`", "")}`;
    return { pos, above: true, create: () => ({ dom }) };
  },
  { hideOnChange: true },
);

const extensions = [
  lineNumbers(),
  lintGutter(),
  highlightActiveLine(),
  history(),
  bracketMatching(),
  closeBrackets(),
  questLanguage,
  hoverHelp,
  autocompletion({ override: [complete], icons: false }),
  keymap.of([
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...historyKeymap,
    ...searchKeymap,
    ...lintKeymap,
  ]),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ "aria-label": "The quest's text", tabindex: "0" }),
  EditorView.updateListener.of(async ({ docChanged, selectionSet, state }) => {
    if (docChanged) changeText(state.doc.toString());
    if (selectionSet) wordAtCursor.value = await wordAt(state.doc, state.selection.main.head);
  }),
];

function rangeOf({ span }: Note, doc: Text): { from: number; to: number } {
  const [from = 0, to = 0] = (span ?? []).map(([number, col]) => {
    const line = doc.line(Math.min(number, doc.lines));
    return Math.min(line.from + col, line.to);
  });
  return { from, to };
}

function create(): EditorView {
  const view = new EditorView();
  effect(() => {
    openings.value;
    view.setState(EditorState.create({ doc: draft.peek().text, extensions }));
    wordAtCursor.value = undefined;
  });
  effect(() => {
    const { notes = [], text } = checked.value ?? {};
    if (text !== draft.peek().text) return;
    const diagnostic = (note: Note): Diagnostic => ({
      ...rangeOf(note, view.state.doc),
      severity: note.isFault ? "error" : "warning",
      message: [note.message, ...note.help].join("\n"),
    });
    view.dispatch(setDiagnostics(view.state, notes.filter(({ span }) => span).map(diagnostic)));
  });
  return view;
}

let made: EditorView | undefined;

export function editor(): EditorView {
  made ??= create();
  return made;
}

export function goTo(note: Note): void {
  const { from, to } = rangeOf(note, editor().state.doc);
  editor().dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
  editor().focus();
}

/** Changes only the part that differs, as one step to undo. */
export function replaceText(text: string): void {
  const old = editor().state.doc.toString();
  const shortest = Math.min(old.length, text.length);
  let [from, kept] = [0, 0];
  while (from < shortest && old[from] === text[from]) from++;
  while (from + kept < shortest && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
  const changes = { from, to: old.length - kept, insert: text.slice(from, text.length - kept) };
  if (old !== text) editor().dispatch({ changes, annotations: isolateHistory.of("full") });
}
