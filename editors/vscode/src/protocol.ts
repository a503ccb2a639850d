/** What the server adds to the Language Server Protocol. Lines count from 1. */

import { NotificationType, RequestType } from "vscode-languageclient/node";

export const RUN_TESTS = "dialog-lsp.runTests";

export interface RunTarget {
  uri: string;
  cases?: string[];
  /** Makes the server report each case as it ends, and show nothing itself. */
  run?: string;
}

export interface TestCase {
  id: string;
  name: string;
  line: number;
  sheet?: string;
}

export interface TestFile {
  uri: string;
  cases: TestCase[];
}

export type Status = "passed" | "failed" | "skipped" | "undecided";

export interface StepResult {
  line: number;
  request: string;
  status: Status;
  response: string | null;
  state: string | null;
  message: string;
  assumptions: string[];
  mismatches: { subject: string; expected: string; actual: string }[];
}

export interface Turn {
  request: string;
  replies: string[];
  state: string | null;
}

export interface CaseResult extends TestCase {
  status: Status;
  steps: StepResult[];
  transcript: Turn[];
}

export const Tests = new RequestType<{ uri?: string }, { files: TestFile[] }, void>("dialog-lsp/tests");
export const TestsChanged = new NotificationType<{ uri: string }>("dialog-lsp/testsChanged");
export const TestResult = new NotificationType<{ run: string; uri: string; case: CaseResult }>(
  "dialog-lsp/testResult",
);
export const Platform = new RequestType<{ uri: string }, { platform: string | null }, void>(
  "dialog-lsp/platform",
);
