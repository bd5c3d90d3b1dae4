-- Drives urllint lsp from a real Neovim, in a copy of the module beside this file.
-- The set-up is the one in docs/editors.md.
vim.lsp.config('urllint', {
  cmd = { 'urllint', 'lsp' },
  filetypes = { 'go' },
  root_markers = { 'go.work', 'go.mod' },
})
vim.lsp.enable('urllint')

---@param what string
---@param happened fun(): boolean
local function await(what, happened)
  assert(vim.wait(60000, happened), 'timed out waiting for ' .. what)
  print('ok: ' .. what .. '\n')
end

---@param row integer counted from 0
---@return string
local function line(row)
  return vim.api.nvim_buf_get_lines(0, row, row + 1, true)[1]
end

vim.cmd.edit('app.go')
await('the server to attach', function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)

local row = vim.fn.search('PathEscape') - 1
local right = line(row)
vim.api.nvim_buf_set_lines(0, row, row + 1, true, { (right:gsub('PathEscape', 'QueryEscape')) })
await('a diagnostic on an unsaved edit', function() return #vim.diagnostic.get(0) == 1 end)

local found = vim.diagnostic.get(0)[1]
local underlined = line(found.lnum):sub(found.col + 1, found.end_col)
assert(found.code == 'query-escape-in-path', vim.inspect(found))
assert(underlined == 'url.QueryEscape(name)', 'after the emoji, the diagnostic underlines ' .. underlined)
print('ok: the right column after an emoji\n')

vim.api.nvim_win_set_cursor(0, { row + 1, found.col })
vim.lsp.buf.code_action({
  apply = true,
  ---@param action lsp.CodeAction
  ---@return boolean
  filter = function(action) return action.isPreferred == true end,
})
await('the quick fix to be applied', function() return line(row) == right end)
await('the diagnostic to go', function() return #vim.diagnostic.get(0) == 0 end)
