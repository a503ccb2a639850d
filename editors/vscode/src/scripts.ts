/** Gives JAICP's language to the `.sc` files that the server recognises. Scala uses that suffix too. */

import { Disposable, languages, type Memento, type TextDocument, workspace } from "vscode";
import { Platform } from "./protocol";
import type { Server } from "./server";
import { reason } from "./text";

const JAICP = "jaicp";

export function claimScripts(server: Server, memory: Memento): Disposable {
  const seen = new WeakSet(workspace.textDocuments);
  // Remembered, because a reloaded window restores the chosen language with no sign that it was a choice.
  const choiceKey = (document: TextDocument) => `language:${document.uri.toString()}`;

  const claimable = (document: TextDocument) =>
    isScript(document) &&
    !document.isClosed &&
    document.languageId !== JAICP &&
    document.languageId !== memory.get(choiceKey(document)) &&
    !isAssociated(document);

  const claim = async (document: TextDocument) => {
    if (!claimable(document)) return;
    try {
      const answer = await server.client?.sendRequest(Platform, { uri: document.uri.toString() });
      if (answer?.platform === JAICP && claimable(document)) await languages.setTextDocumentLanguage(document, JAICP);
    } catch (error) {
      server.log.warn(reason(error));
    }
  };

  return Disposable.from(
    server.onStarted(() => workspace.textDocuments.forEach(claim)),
    workspace.onDidSaveTextDocument(claim),
    workspace.onDidOpenTextDocument((document) => {
      if (!isScript(document)) return;
      // A change of language shows as the same document being opened again.
      if (seen.has(document)) {
        void memory.update(choiceKey(document), document.languageId === JAICP ? undefined : document.languageId);
      } else {
        seen.add(document);
        void claim(document);
      }
    }),
  );
}

function isScript(document: TextDocument): boolean {
  return document.uri.scheme === "file" && document.fileName.endsWith(".sc");
}

function isAssociated(document: TextDocument): boolean {
  const associations = workspace.getConfiguration("files", document.uri).get<object>("associations") ?? {};
  return Object.keys(associations).some(
    (glob) => languages.match({ pattern: glob.includes("/") ? glob : `**/${glob}` }, document) > 0,
  );
}
