" Comments and :make for the rule language of scorep-rules.
if exists('b:did_ftplugin')
  finish
endif
let b:did_ftplugin = 1

setlocal comments=:# commentstring=#\ %s
compiler scoreprules
let b:undo_ftplugin = 'setlocal comments< commentstring< makeprg< errorformat<'
