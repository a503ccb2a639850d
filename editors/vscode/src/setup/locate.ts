/** Chooses the server: the configured one, else an installed one, else the one that we carry. */

import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { ExtensionContext, LogOutputChannel } from "vscode";
import type { Executable } from "vscode-languageclient/node";
import { privateServer } from "./environment";
import { type Command, Programs, SetupError } from "./programs";
import { configuredProgram } from "./settings";

export async function locateServer(context: ExtensionContext, log: LogOutputChannel): Promise<Executable> {
  const cwd = context.globalStorageUri.fsPath;
  await mkdir(cwd, { recursive: true });
  const programs = new Programs(cwd, log);
  const command =
    (await configured(programs)) ??
    (await installed(programs)) ??
    (await privateServer(context.asAbsolutePath("dist"), join(cwd, "envs"), programs));
  return { ...command, options: { cwd } };
}

async function configured(programs: Programs): Promise<Command | undefined> {
  const command = configuredProgram("serverPath", programs);
  if (!command) return undefined;
  if (await programs.isServer({ command, args: [] })) return { command, args: [] };
  throw new SetupError(`${command} does not run. Correct dialog-lsp.serverPath, or clear that setting.`);
}

async function installed(programs: Programs): Promise<Command | undefined> {
  for (const command of programs.find("dialog-lsp")) {
    if (await programs.isServer({ command, args: [] })) return { command, args: [] };
  }
  return undefined;
}
