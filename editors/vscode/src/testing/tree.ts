/** Keeps the Test Explorer's files and cases equal to the server's. */

import { basename, dirname } from "node:path";
import { Range, type TestController, type TestItem, type TestItemCollection, Uri, workspace } from "vscode";
import { type TestCase, type TestFile, Tests } from "../protocol";
import type { Server } from "../server";
import { label, reason } from "../text";

export class TestTree {
  /** By file: whether it changed again while the server was being asked about it. */
  private readonly asking = new Map<string, boolean>();

  constructor(
    private readonly controller: TestController,
    private readonly server: Server,
  ) {}

  file(uri: string): TestItem | undefined {
    return this.controller.items.get(fileId(uri));
  }

  /** Without a `uri`, the whole workspace. */
  async refresh(uri?: string): Promise<void> {
    try {
      const answer = await this.server.client?.sendRequest(Tests, { uri });
      if (!answer) return;
      const shown = answer.files.filter((file) => file.cases.length > 0).map((file) => this.show(file));
      if (uri === undefined) keepOnly(this.controller.items, shown);
      else if (shown.length === 0) this.controller.items.delete(fileId(uri));
    } catch (error) {
      this.server.log.warn(`Could not list the tests: ${reason(error)}`);
    }
  }

  /** One request a file at a time, so that fast typing in a large set builds no queue. */
  async changed(uri: string): Promise<void> {
    if (this.asking.has(uri)) {
      this.asking.set(uri, true);
      return;
    }
    do {
      this.asking.set(uri, false);
      await this.refresh(uri);
    } while (this.asking.get(uri));
    this.asking.delete(uri);
  }

  private show({ uri, cases }: TestFile): TestItem {
    const location = Uri.parse(uri);
    const file = this.ensure(this.controller.items, fileId(uri), label(basename(location.fsPath)), location);
    const folder = dirname(workspace.asRelativePath(location));
    file.description = folder === "." ? undefined : folder;
    keepOnly(
      file.children,
      cases.map((testCase, index) => this.showCase(file, testCase, index)),
    );
    return file;
  }

  private showCase(file: TestItem, { id, name, line, sheet }: TestCase, index: number): TestItem {
    const item = this.ensure(file.children, itemId(id), label(name), file.uri);
    item.sortText = String(index).padStart(8, "0");
    // A workbook's row is no line of any text editor.
    if (sheet) item.description = `${sheet}, row ${line}`;
    else item.range = new Range(line - 1, 0, line - 1, 0);
    return item;
  }

  /** Items are reused, because a run in progress and the last results refer to them. */
  private ensure(items: TestItemCollection, id: string, text: string, uri: Uri | undefined): TestItem {
    let item = items.get(id);
    if (!item) items.add((item = this.controller.createTestItem(id, text, uri)));
    item.label = text;
    return item;
  }
}

/** VS Code refuses some characters in an id, and a case's id holds a user's text. */
export function itemId(caseId: string): string {
  return JSON.stringify(caseId);
}

export function caseId(item: TestItem): string {
  return JSON.parse(item.id) as string;
}

export function members(items: TestItemCollection): TestItem[] {
  return [...items].map(([, item]) => item);
}

/** The server and VS Code escape a URI differently. */
function fileId(uri: string): string {
  return Uri.parse(uri).toString();
}

function keepOnly(items: TestItemCollection, wanted: TestItem[]): void {
  const kept = new Set(wanted.map((item) => item.id));
  for (const { id } of members(items)) {
    if (!kept.has(id)) items.delete(id);
  }
}
