/** Finds a Python that can make the private environment. */

import { type Programs, SetupError, WINDOWS } from "./programs";
import { configuredProgram } from "./settings";

const NAMES = WINDOWS
  ? ["py", "python", "python3"]
  : ["python3", "python", "python3.14", "python3.13", "python3.12", "python3.11"];

export async function findPython(programs: Programs): Promise<string> {
  const configured = configuredProgram("pythonPath", programs);
  const passes = (command: string, code: string) => programs.succeeds({ command, args: ["-I", "-c", code] });
  let withoutVenv: string | undefined;
  for (const python of configured ? [configured] : programs.find(...NAMES)) {
    if (!(await passes(python, "import sys; sys.exit(sys.version_info < (3, 11))"))) continue;
    if (await passes(python, "import ensurepip, venv")) return python;
    withoutVenv ??= python;
  }
  if (withoutVenv) {
    throw new SetupError(
      `${withoutVenv} cannot make virtual environments. Install its venv module ` +
        "(on Debian and Ubuntu: sudo apt install python3-venv), then try again.",
    );
  }
  throw new SetupError(
    configured
      ? `${configured} is not Python 3.11 or later. Correct dialog-lsp.pythonPath, or clear that setting.`
      : "Python 3.11 or later was not found. Install it and restart VS Code, or give its path in dialog-lsp.pythonPath.",
  );
}
