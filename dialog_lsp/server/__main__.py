"""Lets an editor start the server as `python -m dialog_lsp.server`."""

from dialog_lsp.server import main

main()
