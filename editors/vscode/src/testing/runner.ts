/** Runs the cases of a request on the server, one file at a time. */

import { randomUUID } from "node:crypto";
import { commands, type TestController, type TestItem, TestMessage, window, workspace } from "vscode";
import type { TestRun, TestRunRequest } from "vscode";
import { ExecuteCommandRequest } from "vscode-languageclient/node";
import { type CaseResult, RUN_TESTS, type RunTarget } from "../protocol";
import type { Server } from "../server";
import { printable, reason } from "../text";
import { report } from "./report";
import { caseId, members } from "./tree";

export async function runTests(controller: TestController, server: Server, request: TestRunRequest): Promise<void> {
  if (!workspace.isTrusted) return void askForTrust();
  const selection = select(controller, request);
  const run = controller.createTestRun(request);
  try {
    for (const item of [...selection.values()].flat()) run.enqueued(item);
    for (const [file, cases] of selection) {
      if (!run.token.isCancellationRequested) await runFile(server, run, file, cases);
    }
  } finally {
    run.end();
  }
}

async function askForTrust(): Promise<void> {
  const message = "A test runs the bot's code, so it needs a trusted workspace.";
  if (await window.showWarningMessage(message, "Manage Workspace Trust")) {
    await commands.executeCommand("workbench.trust.manage");
  }
}

/** The cases to run, by file. */
function select(controller: TestController, request: TestRunRequest): Map<TestItem, TestItem[]> {
  const excluded = new Set(request.exclude);
  const included = request.include ?? members(controller.items);
  const selection = new Map<TestItem, TestItem[]>();
  for (const item of new Set(included.flatMap((item) => (item.parent ? [item] : members(item.children))))) {
    const file = item.parent;
    if (!file || excluded.has(file) || excluded.has(item)) continue;
    const cases = selection.get(file) ?? [];
    cases.push(item);
    selection.set(file, cases);
  }
  return selection;
}

async function runFile(server: Server, run: TestRun, file: TestItem, cases: TestItem[]): Promise<void> {
  const waiting = new Map(cases.map((item) => [caseId(item), item]));
  const target: RunTarget = { uri: file.id, cases: [...waiting.keys()], run: randomUUID() };
  const ended = (result: CaseResult) => {
    const item = waiting.get(result.id);
    waiting.delete(result.id);
    if (item) report(run, item, result);
  };
  const listener = server.onCaseEnded((event) => {
    if (event.run === target.run) ended(event.case);
  });
  let cause = "the file no longer has this case";
  try {
    const client = server.client;
    if (!client) throw new Error('the server is not running; use "Dialog Files: Restart Server"');
    for (const item of cases) run.started(item);
    const params = { command: RUN_TESTS, arguments: [target] };
    const results: { cases: CaseResult[] } = await client.sendRequest(ExecuteCommandRequest.type, params, run.token);
    results.cases.forEach(ended);
  } catch (error) {
    cause = reason(error);
  } finally {
    listener.dispose();
  }
  for (const item of waiting.values()) {
    if (run.token.isCancellationRequested) run.skipped(item);
    else run.errored(item, new TestMessage(printable(`Not run: ${cause}`)));
  }
}
