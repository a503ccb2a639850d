"""Creates the server, and keeps its workspace in step with the editor."""

from __future__ import annotations

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from dialog_lsp import __version__
from dialog_lsp.server.diagnostics import Diagnostics
from dialog_lsp.server.documents import Documents
from dialog_lsp.server.testing import RUN_TESTS, Testing
from dialog_lsp.workspace.workspace import Workspace


def create_server() -> LanguageServer:
    # Whole texts only: pygls applies incremental edits to the wrong line after a U+2028 or a form feed.
    server = LanguageServer(
        "dialog-lsp", __version__, text_document_sync_kind=types.TextDocumentSyncKind.Full
    )
    workspace = Workspace()
    documents = Documents(workspace)
    diagnostics = Diagnostics(server, documents)
    testing = Testing(server, documents, diagnostics)

    def edited(uri: str, text: str) -> None:
        if path := documents.path(uri):
            documents.open_uris[path] = uri
            workspace.edit(path, text)
            diagnostics.refresh(path)

    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        encoding = server.workspace.position_encoding or "utf-16"
        documents.encoding = getattr(encoding, "value", encoding)

    @server.feature(types.INITIALIZED)
    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def folders_changed(params: object) -> None:
        uris = [folder.uri for folder in server.workspace.folders.values()] or [server.workspace.root_uri]
        diagnostics.folders = [path for uri in uris if uri and (path := documents.path(uri))]
        diagnostics.refresh()

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        edited(params.text_document.uri, params.text_document.text)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        if params.content_changes:
            edited(params.text_document.uri, params.content_changes[-1].text)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        if path := documents.path(params.text_document.uri):
            documents.open_uris.pop(path, None)
            workspace.close(path)
            diagnostics.refresh()

    @server.feature(types.TEXT_DOCUMENT_CODE_LENS)
    def code_lens(params: types.CodeLensParams) -> list[types.CodeLens]:
        return testing.lenses(params)

    @server.command(RUN_TESTS)
    async def run_tests(ls: LanguageServer, *arguments: object) -> dict[str, object]:
        return await testing.run(arguments[0] if arguments else None)

    return server
