/** Reads the settings that name a program. VS Code hides an untrusted workspace's values of them. */

import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { workspace } from "vscode";
import { type Programs, SetupError } from "./programs";

export function configuredProgram(key: "serverPath" | "pythonPath", programs: Programs): string | undefined {
  const value = workspace.getConfiguration("dialog-lsp").get<unknown>(key);
  const written = typeof value === "string" ? value.trim() : "";
  if (!written) return undefined;
  if (/^~[\\/]/.test(written)) return join(homedir(), written.slice(2));
  if (written === basename(written)) {
    const [found] = programs.find(written.replace(/\.exe$/i, ""));
    if (found) return found;
    throw new SetupError(`"${written}" is not on PATH. Give its full path in dialog-lsp.${key}, or clear that setting.`);
  }
  // A relative path in the user's own settings must not reach a program that a stranger's folder supplies.
  const folder = workspace.isTrusted ? workspace.workspaceFolders?.[0]?.uri.fsPath : undefined;
  return resolve(folder ?? programs.cwd, written);
}
