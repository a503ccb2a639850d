/** Finds and runs programs, never through a shell and never from the current folder. */

import { execFile } from "node:child_process";
import { lstatSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import type { LogOutputChannel } from "vscode";
import { reason } from "../text";

export const WINDOWS = process.platform === "win32";

const PROBE_TIMEOUT_MS = 30_000;

export interface Command {
  command: string;
  args: string[];
}

/** Its message tells the user what to do. */
export class SetupError extends Error {}

export class Programs {
  /** `cwd` is a folder of ours, so that nothing in a workspace can stand in for a program or a module. */
  constructor(
    readonly cwd: string,
    readonly log: LogOutputChannel,
  ) {}

  /** Every program with one of these names, in the order of the names. */
  find(...names: string[]): string[] {
    // An editor started from the desktop may lack the folders that pipx and Homebrew add to a shell's PATH.
    const usual = [join(homedir(), ".local", "bin")];
    if (process.platform === "darwin") usual.push("/opt/homebrew/bin", "/usr/local/bin");
    const listed = (process.env.PATH ?? "").split(delimiter).map((folder) => folder.replace(/^"(.*)"$/, "$1"));
    const folders = [...new Set([...listed, ...usual])].filter((folder) => isAbsolute(folder));
    return names
      .flatMap((name) => folders.map((folder) => join(folder, WINDOWS ? `${name}.exe` : name)))
      .filter(exists);
  }

  run({ command, args }: Command, limit: { signal: AbortSignal } | { timeout: number }): Promise<void> {
    this.log.info(`Running ${[command, ...args].join(" ")}`);
    return new Promise((resolve, reject) => {
      const options = { cwd: this.cwd, windowsHide: true, maxBuffer: Infinity, ...limit };
      const child = execFile(command, args, options, (error) => (error ? reject(error) : resolve()));
      // A program that asks a question, such as pip for a password, must fail and not wait.
      child.stdin?.end();
      child.stdout?.on("data", (text) => this.log.info(String(text).trimEnd()));
    });
  }

  async succeeds(command: Command): Promise<boolean> {
    try {
      await this.run(command, { timeout: PROBE_TIMEOUT_MS });
      return true;
    } catch (error) {
      this.log.warn(reason(error));
      return false;
    }
  }

  isServer({ command, args }: Command): Promise<boolean> {
    return this.succeeds({ command, args: [...args, "--version"] });
  }
}

function exists(path: string): boolean {
  try {
    // The Microsoft Store's programs are links that cannot be followed.
    return !lstatSync(path).isDirectory();
  } catch {
    return false;
  }
}
