vim.cmd.runtime("syntax/jsonc.vim")
