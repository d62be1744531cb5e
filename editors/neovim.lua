-- For Neovim 0.12 or later. Add this to your init.lua.
vim.lsp.config("sprague", {
  cmd = { "sprague", "lsp" },
  filetypes = { "c", "cpp", "cs", "go", "java", "javascript", "python", "rust", "typescript" },
})
vim.lsp.enable("sprague")
vim.lsp.codelens.enable()
vim.diagnostic.config({ virtual_lines = true })
