"""A real server process, with a client that keeps files as an editor does."""

import asyncio
import shutil
import sys
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

ENCODINGS = {"visual-studio-code": "utf-16", "neovim": "utf-8", "emacs": "utf-32"}
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
SERVER = ClientServerConfig(server_command=[str(Path(sys.executable).with_name("dialog-lsp"))])


class Editor:
    def __init__(self, client, root, encoding):
        self.client, self.root, self.encoding = client, root, encoding
        self.texts = {}
        self.version = 0

    def uri(self, name):
        return (self.root / name).as_uri()

    def document(self, name):
        return types.TextDocumentIdentifier(uri=self.uri(name))

    def text(self, name):
        return self.texts[name] if name in self.texts else (self.root / name).read_text(encoding="utf-8")

    def open(self, name, text=None):
        self.texts[name] = self.text(name) if text is None else text
        item = types.TextDocumentItem(
            uri=self.uri(name), language_id="text", version=0, text=self.texts[name]
        )
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(text_document=item))

    def replace(self, name, old, new):
        assert old in self.text(name)
        if name not in self.texts:
            self.open(name)
        self.texts[name] = self.texts[name].replace(old, new, 1)
        self.version += 1
        document = types.VersionedTextDocumentIdentifier(uri=self.uri(name), version=self.version)
        change = types.TextDocumentContentChangeWholeDocument(text=self.texts[name])
        params = types.DidChangeTextDocumentParams(text_document=document, content_changes=[change])
        self.client.text_document_did_change(params)

    def close(self, name):
        del self.texts[name]
        self.client.text_document_did_close(
            types.DidCloseTextDocumentParams(text_document=self.document(name))
        )

    def offset(self, name, position):
        codec, size = CODECS[self.encoding]
        lines = self.text(name).split("\n")
        before = lines[position.line].encode(codec)[: position.character * size].decode(codec)
        return sum(len(line) + 1 for line in lines[: position.line]) + len(before)

    def at(self, name, marked):
        """The document and position of the `|` in a piece of its text."""
        before, _, after = marked.partition("|")
        text = self.text(name)
        lines = text[: text.index(before + after) + len(before)].split("\n")
        codec, size = CODECS[self.encoding]
        position = types.Position(line=len(lines) - 1, character=len(lines[-1].encode(codec)) // size)
        return {"text_document": self.document(name), "position": position}

    def apply(self, changes):
        for uri, edits in changes.items():
            name = uri.removeprefix(self.root.as_uri() + "/")
            text = self.text(name)
            for edit in reversed(edits):
                start, end = self.offset(name, edit.range.start), self.offset(name, edit.range.end)
                text = text[:start] + edit.new_text + text[end:]
            self.replace(name, self.text(name), text)

    def covered(self, name, range):
        return self.text(name)[self.offset(name, range.start) : self.offset(name, range.end)]

    def shown(self, name):
        found = self.client.diagnostics.get(self.uri(name), ())
        return [
            (d.code, self.covered(name, d.range))
            for d in found
            if d.severity != types.DiagnosticSeverity.Hint
        ]

    async def shows(self, name, *expected):
        """Waits until the file's diagnostics are these pairs of rule and marked text."""
        for _ in range(2000):
            if self.shown(name) == list(expected):
                break
            await asyncio.sleep(0.01)
        assert self.shown(name) == list(expected)

    async def lenses(self, name):
        return await self.client.text_document_code_lens_async(
            types.CodeLensParams(text_document=self.document(name))
        )

    async def click(self, lens):
        params = types.ExecuteCommandParams(command=lens.command.command, arguments=lens.command.arguments)
        return await self.client.workspace_execute_command_async(params)


@pytest.fixture
def profile():
    """Tests of positions override this with each of the three clients."""
    return "neovim"


@pytest_lsp.fixture(config=SERVER)
async def client(lsp_client: LanguageClient):
    yield lsp_client


@pytest.fixture
async def editor(client, profile, tmp_path):
    shutil.copytree(Path(__file__).parents[2] / "examples", tmp_path, dirs_exist_ok=True)
    folders = [types.WorkspaceFolder(uri=tmp_path.as_uri(), name="examples")]
    params = types.InitializeParams(capabilities=client_capabilities(profile), workspace_folders=folders)
    result = await client.initialize_session(params)
    assert (result.capabilities.position_encoding or "utf-16") == ENCODINGS[profile]
    yield Editor(client, tmp_path, ENCODINGS[profile])
    await client.shutdown_session()
