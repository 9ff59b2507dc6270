" Makes :make run `scorep-rules check`, and jump to what it finds.
if exists('current_compiler')
  finish
endif
let current_compiler = 'scoreprules'

" The files of a folder form one layer and share their names, so they are checked together.
CompilerSet makeprg=scorep-rules\ check\ --\ %:h:S
" The last pattern drops the copy of the source line, and the marks under it.
CompilerSet errorformat=%f:%l:%c:\ %trror:\ %m,%f:%l:%c:\ %tarning:\ %m,%f:%l:%c:\ %tote:\ %m,%-G%*[\ 0-9]\|%.%#
