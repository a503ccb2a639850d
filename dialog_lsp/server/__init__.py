"""The language server. It is the only code that knows the protocol."""

from __future__ import annotations

import argparse
import gc

from dialog_lsp import __version__


def main() -> None:
    parser = argparse.ArgumentParser(
        "dialog-lsp", description="The language server for dialog files, on stdio."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("--stdio", action="store_true", help="the default; some editors always pass it")
    parser.parse_args()
    # The protocol's classes are many and live for ever: collecting among them only causes pauses.
    gc.disable()
    from dialog_lsp.server.app import create_server

    server = create_server()
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)
    gc.enable()
    server.start_io()
