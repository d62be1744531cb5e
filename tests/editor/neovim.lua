-- Works through a round as a person would, after editors/neovim.lua. An error fails the test.
local function wait(what, holds)
  assert(vim.wait(120000, holds, 20), "gave up waiting for " .. what .. vim.inspect(vim.diagnostic.get(0)))
end

local function sees(text)
  wait(text, function()
    local found = vim.diagnostic.get(0)
    return #found == 1 and found[1].message:find(text, 1, true) ~= nil
  end)
end

local function act(title)
  vim.lsp.buf.code_action({ apply = true, filter = function(it) return it.title == "Sprague: " .. title end })
end

local ended = 0
vim.api.nvim_create_autocmd("LspProgress", { pattern = "end", callback = function() ended = ended + 1 end })

vim.cmd.edit("b.py")
wait("the lenses", function() return #vim.lsp.codelens.get({ bufnr = 0 }) == 4 end)
vim.api.nvim_buf_set_lines(0, 0, 0, false, { "print(7)" })
vim.cmd.write()
sees("WA on sample/1")
vim.api.nvim_buf_set_lines(0, 0, 1, false, {})
vim.cmd.write()
wait("the samples to pass", function() return ended == 2 and #vim.diagnostic.get(0) == 0 end)
act("Stress")
sees("stress found WA on 5")
act("Keep as a test")
sees("WA on mine-1")
