" udev, polkit and Snort also have *.rules, so ours are known by their place or by their statements.
function! s:Detect() abort
  let l:statement = '\C^[^#]*=>\s*\%(--\|\u\|"\|\%(weak\|force\|drop\|uses\|skip\|note\|warn\|error\)\>\)'
        \ . '\|^declare \%(option\|component\) \|^disable std\.\|^l\%(ist\|et\) @'
  if expand('<afile>:p') =~# '/scorep\.rules$\|/scorep-rules/' || match(getline(1, 200), l:statement) >= 0
    setlocal filetype=scoreprules
  endif
endfunction

autocmd BufNewFile,BufRead *.rules call s:Detect()
