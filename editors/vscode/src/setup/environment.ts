/**
 * Installs the carried wheel in a private virtual environment.
 *
 * Every attempt gets a new folder, named after the wheel's content, and marks it as ready last of all.
 * So a killed attempt, a second window and an upgrade need no lock, and none touches a running server.
 */

import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { CancellationError, ProgressLocation, window } from "vscode";
import { reason } from "../text";
import { type Command, type Programs, SetupError, WINDOWS } from "./programs";
import { findPython } from "./python";

const READY = "last-used";
const DAY_MS = 24 * 60 * 60 * 1000;
const PIP_OPTIONS = ["--no-input", "--no-user", "--disable-pip-version-check", "--progress-bar=off"];

export async function privateServer(carried: string, home: string, programs: Programs): Promise<Command> {
  const name = (await readdir(carried)).find((file) => file.endsWith(".whl"));
  if (!name) throw new SetupError("This copy of the extension carries no server. Install the extension again.");
  const wheel = join(carried, name);
  const digest = createHash("sha256").update(await readFile(wheel)).digest("hex");
  // Short, because Windows limits the length of a path.
  const prefix = join(home, `${digest.slice(0, 12)}-`);

  await mkdir(home, { recursive: true });
  const folders = (await readdir(home)).sort().map((folder) => join(home, folder));
  const sameWheel = folders.filter((folder) => folder.startsWith(prefix));
  const chosen = (await firstWorking(sameWheel, programs)) ?? (await create(prefix, wheel, programs));
  await writeFile(join(chosen, READY), new Date().toISOString());
  for (const folder of folders.filter((other) => other !== chosen)) {
    removeIfAbandoned(folder).catch((error) => programs.log.warn(reason(error)));
  }
  return server(chosen);
}

async function firstWorking(folders: string[], programs: Programs): Promise<string | undefined> {
  for (const folder of folders) {
    // An environment dies with the Python that made it.
    if (existsSync(join(folder, READY)) && (await programs.isServer(server(folder)))) return folder;
  }
  return undefined;
}

async function create(prefix: string, wheel: string, programs: Programs): Promise<string> {
  const options = { location: ProgressLocation.Notification, title: "Setting up dialog-lsp", cancellable: true };
  return window.withProgress(options, async (progress, token) => {
    const abort = new AbortController();
    token.onCancellationRequested(() => abort.abort());
    const step = async (message: string, command: Command, advice: string) => {
      progress.report({ message });
      try {
        await programs.run(command, { signal: abort.signal });
      } catch (error) {
        if (abort.signal.aborted) throw new CancellationError();
        programs.log.error(reason(error));
        throw new SetupError(advice);
      }
    };

    progress.report({ message: "looking for Python" });
    const base = await findPython(programs);
    const folder = await mkdtemp(prefix);
    try {
      await step(
        "making a private environment",
        { command: base, args: ["-I", "-m", "venv", folder] },
        `${base} could not make an environment. Check the free disk space, or choose another Python in dialog-lsp.pythonPath.`,
      );
      await step(
        "downloading its dependencies",
        python(folder, "pip", "install", ...PIP_OPTIONS, wheel),
        "pip could not install the server's dependencies; the log says why. Check pip's network and proxy " +
          "settings and try again, or install dialog-lsp yourself and give its path in dialog-lsp.serverPath.",
      );
    } catch (error) {
      await remove(folder).catch((failure) => programs.log.warn(reason(failure)));
      throw error;
    }
    return folder;
  });
}

/** The delays spare an attempt that is under way, and a server that another window still runs. */
async function removeIfAbandoned(folder: string): Promise<void> {
  const ready = existsSync(join(folder, READY));
  const { mtimeMs } = await stat(ready ? join(folder, READY) : folder);
  if (Date.now() - mtimeMs < (ready ? 30 : 1) * DAY_MS) return;
  await rm(join(folder, READY), { force: true });
  await remove(folder);
}

function remove(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3 });
}

function server(folder: string): Command {
  return python(folder, "dialog_lsp.server");
}

function python(folder: string, module: string, ...args: string[]): Command {
  const command = WINDOWS ? join(folder, "Scripts", "python.exe") : join(folder, "bin", "python");
  return { command, args: ["-I", "-m", module, ...args] };
}
