" udev, polkit and Snort also have *.rules, so ours are known by their place or by their statements.
function! s:Detect() abort
  let l:statement = '\C^[^#]*=>\s*\%(--\|\u\|"\|\%(weak\|force\|drop\|uses\|skip\|avoid\|note\|warn\|error\)\>\)'
        \ . '\|^declare \%(option\|component\|installation\) \|^disable std\.\|^l\%(ist\|et\) @'
  if expand('<afile>:p') =~# '/scorep\.rules$\|/scorep-rules/' || match(getline(1, 200), l:statement) >= 0
    " Vim has already taken the file for one of Snort's, whose plug-in leaves this set and so keeps ours out.
    unlet! b:did_ftplugin
    setlocal filetype=scoreprules
  endif
endfunction

autocmd BufNewFile,BufRead *.rules call s:Detect()
