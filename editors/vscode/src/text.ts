/** Keeps text from users and their bots from being read as markup. */

/** Test output and messages go to a terminal, which would obey control characters. */
export function printable(text: string): string {
  return text
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

/** A label draws `$(name)` as an icon. */
export function label(text: string): string {
  return printable(text).replace(/\s+/g, " ").replace(/\$\((?=[\w~-]+\))/g, "\\$&");
}

/** A notification draws `[text](command:name)` as a link that runs the command. */
export function notice(text: string): string {
  return printable(text).replaceAll("](", "] (");
}

export function reason(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
