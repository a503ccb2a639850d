/** The entry point: wires the parts together. */

import { commands, type ExtensionContext, workspace } from "vscode";
import { whenOursAppears } from "./detection";
import { RUN_TESTS, type RunTarget } from "./protocol";
import { claimScripts } from "./scripts";
import { Server } from "./server";
import { createExplorer, type Explorer } from "./testing/explorer";

let running: Server | undefined;

export function activate(context: ExtensionContext): void {
  let explorer: Explorer | undefined;
  const server = new Server(context, {
    executeCommand: (command, args, next) =>
      command === RUN_TESTS ? explorer?.runLens(args[0] as RunTarget) : next(command, args),
  });
  running = server;

  const start = () => {
    // Not sooner: a test controller brings up the Testing view, which other projects have no use for.
    if (!explorer) context.subscriptions.push((explorer = createExplorer(server)));
    return server.restart();
  };
  context.subscriptions.push(
    whenOursAppears(() => explorer ?? start()),
    claimScripts(server, context.workspaceState),
    commands.registerCommand("dialog-lsp.restart", start),
    commands.registerCommand("dialog-lsp.showLog", () => server.log.show()),
    workspace.onDidChangeConfiguration((change) => {
      const programs = ["dialog-lsp.serverPath", "dialog-lsp.pythonPath"];
      if (explorer && programs.some((key) => change.affectsConfiguration(key))) void server.restart();
    }),
  );
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}
