/** Tells, without the server, whether a window may hold a file of ours. Other projects never wait for Python. */

import { extname } from "node:path";
import { Disposable, Range, type TextDocument, workspace } from "vscode";

const SURE_NAMES = "**/{*.dialog,*.lg,*.lu,*.botproj,*.mcs.yml,chatbot.yaml,chatbot.yml,dialog-lint.yaml}";
const HEAD_LINES = 200;

const COLUMN = /\b(?:test.?case|request|expected.?(?:response|state|memory|contains)|pre.?actions)\b/gi;
const SCRIPT_TAG = /^(?:theme|patterns|require|init):|^\s*state:[^\n=]*\n\s+(?:(?:q|intent|event)!?|a|script):/m;
const DIALOG_KIND = /\$kind["']?\s*:|^kind:\s*(?:AdaptiveDialog|Workflow)\b/m;

/** Calls `found` at most once. */
export function whenOursAppears(found: () => void): Disposable {
  let waiting = true;
  const finish = () => {
    if (!waiting) return;
    stop();
    found();
  };
  const inspect = (document: TextDocument) => {
    if (looksOurs(document)) finish();
  };
  const search = async () => {
    if ((await workspace.findFiles(SURE_NAMES, "**/node_modules/**", 1)).length > 0) finish();
  };
  const watcher = workspace.createFileSystemWatcher(SURE_NAMES, false, true, true);
  const listeners = Disposable.from(
    watcher,
    watcher.onDidCreate(search),
    workspace.onDidChangeWorkspaceFolders(search),
    workspace.onDidOpenTextDocument(inspect),
    workspace.onDidSaveTextDocument(inspect),
  );
  const stop = () => {
    waiting = false;
    listeners.dispose();
  };
  workspace.textDocuments.forEach(inspect);
  if (waiting) void search();
  return new Disposable(stop);
}

function looksOurs(document: TextDocument): boolean {
  if (document.uri.scheme !== "file") return false;
  const head = () => document.getText(new Range(0, 0, HEAD_LINES, 0));
  switch (extname(document.fileName)) {
    case ".dialog":
    case ".lg":
    case ".lu":
      return true;
    case ".sc":
      return SCRIPT_TAG.test(head());
    case ".csv":
    case ".tsv":
      return namesTwoColumns(head());
    case ".yaml":
    case ".yml":
      return DIALOG_KIND.test(head()) || namesTwoColumns(head());
    default:
      return false;
  }
}

function namesTwoColumns(text: string): boolean {
  return new Set(text.toLowerCase().match(COLUMN)).size > 1;
}
