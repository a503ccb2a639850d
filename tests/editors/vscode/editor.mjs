// Starts code-server with the built extension, on a machine that seems to have nothing but Python.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const { CODE_SERVER, CHROMIUM, PYTHON, ARTIFACTS } = process.env;
const CHECKOUT = fileURLToPath(new URL("../../..", import.meta.url));

const SETTINGS = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.showFoldingControls": "always",
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "files.hotExit": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  // The page can be read only if the terminal of test output is not a canvas.
  "terminal.integrated.gpuAcceleration": "off",
  "testing.automaticallyOpenPeekView": "never",
  "testing.automaticallyOpenTestResults": "neverOpen",
  "window.commandCenter": false,
  "window.title": "${activeEditorShort}",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.enableExperiments": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

/** Stands for the extensions that users have for Scala and CSV. */
const NEIGHBOUR = {
  name: "neighbour",
  publisher: "test",
  version: "1.0.0",
  engines: { vscode: "*" },
  contributes: {
    languages: [
      { id: "scala", aliases: ["Scala"], extensions: [".sc"] },
      { id: "csv", aliases: ["CSV"], extensions: [".csv"] },
    ],
  },
};

export function writeJson(path, value) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, JSON.stringify(value));
}

export class Editor {
  root = fs.mkdtempSync(join(tmpdir(), "dialog-lsp-vscode-"));
  storage = join(this.root, "data/User/globalStorage/dialog-lsp.dialog-lsp");
  #server;
  #browser;
  #url;

  constructor() {
    execFileSync(PYTHON, ["-m", "tests.editors.workspace", this.root], { cwd: CHECKOUT });
    fs.writeFileSync(join(this.root, "config.yaml"), "auth: none\n");
    writeJson(join(this.root, "data/User/settings.json"), SETTINGS);
    writeJson(join(this.root, "extensions/test.neighbour-1.0.0/package.json"), NEIGHBOUR);
    fs.mkdirSync(join(this.root, "bin"));
    fs.mkdirSync(join(this.root, "home"));
  }

  /** Puts a bare Python on the editor's PATH. */
  installPython() {
    const base = execFileSync(PYTHON, ["-c", "import sys; print(sys._base_executable)"], { encoding: "utf8" });
    fs.symlinkSync(fs.realpathSync(base.trim()), join(this.root, "bin/python3"));
  }

  /** Puts the checkout's own server on the editor's PATH. */
  installServer() {
    fs.symlinkSync(join(dirname(PYTHON), "dialog-lsp"), join(this.root, "bin/dialog-lsp"));
  }

  async start({ trusted }) {
    const bin = dirname(CODE_SERVER);
    const node = join(bin, "node");
    const options = [
      // The launcher script needs a shell's tools on PATH, and would bring the system's Python with them.
      join(bin, "../share/code-server/out/node/entry.js"),
      ...["--config", join(this.root, "config.yaml")],
      ...["--user-data-dir", join(this.root, "data")],
      ...["--extensions-dir", join(this.root, "extensions")],
    ];
    const env = {
      ...process.env,
      PATH: join(this.root, "bin"),
      HOME: join(this.root, "home"),
      // pip must still find its index, which the real home folder may name.
      XDG_CONFIG_HOME: process.env.XDG_CONFIG_HOME ?? join(process.env.HOME, ".config"),
      EXTENSIONS_GALLERY: "{}",
      // Or VS Code would take PATH from a login shell.
      VSCODE_CLI: "1",
    };
    execFileSync(node, [...options, "--install-extension", join(CHECKOUT, "editors/vscode/dialog-lsp.vsix")], { env });

    options.push("--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check", "--disable-proxy");
    if (trusted) options.push("--disable-workspace-trust");
    this.#server = spawn(node, options, { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
    this.#url = await new Promise((resolve, reject) => {
      let said = "";
      this.#server.on("exit", () => reject(new Error(`code-server ended: ${said}`)));
      this.#server.stdout.on("data", (text) => {
        const address = /(http:\/\/127\.0\.0\.1:\d+)\//.exec((said += text));
        if (address) resolve(address[1]);
      });
    });
    this.#browser = await chromium.launch({
      executablePath: CHROMIUM,
      args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    this.page = await this.#browser.newPage({ viewport: { width: 1200, height: 720 } });
    this.page.setDefaultTimeout(60_000);
  }

  async openFolder(name) {
    await this.page.goto(`${this.#url}/?folder=${encodeURIComponent(join(this.root, name))}`);
    await this.page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
  }

  environments() {
    const folder = join(this.storage, "envs");
    return fs.existsSync(folder) ? fs.readdirSync(folder) : [];
  }

  /** The logs with this name, of every window so far. */
  log(name = "Dialog Files.log") {
    const folder = join(this.root, "data/logs");
    const paths = fs.readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(name));
    return paths.map((path) => fs.readFileSync(join(folder, path), "utf8")).join("");
  }

  /** Runs one step of a scenario. A failure leaves a screenshot and the log, and ends the scenario. */
  async step(name, body) {
    const began = Date.now();
    try {
      await body();
    } catch (error) {
      await this.page.screenshot({ path: join(ARTIFACTS, `failed ${name}.png`) });
      fs.writeFileSync(join(ARTIFACTS, `failed ${name}.log`), this.log());
      throw new Error(`${name} (see ${ARTIFACTS}): ${error.message}`, { cause: error });
    }
    console.log(`ok: ${name} (${((Date.now() - began) / 1000).toFixed(1)} s)`);
  }

  async close() {
    await this.#browser?.close();
    if (this.#server?.exitCode === null) {
      const ended = once(this.#server, "exit");
      process.kill(-this.#server.pid, "SIGKILL");
      await ended;
    }
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}
