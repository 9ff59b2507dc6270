" Syntax colouring for the rule language of scorep-rules.
if exists('b:current_syntax')
  finish
endif

syntax iskeyword @,48-57,_,.,+,-

syntax keyword scoreprulesStatement adapt declare let
syntax keyword scoreprulesOperator and or not AND OR NOT in like matches
syntax keyword scoreprulesTest always arg defined DEFINED direct except program uses
syntax keyword scoreprulesOutput drop error force note warn weak
syntax keyword scoreprulesOutput skip nextgroup=scoreprulesSource skipwhite
syntax keyword scoreprulesValue source.path source.skipped target.skipped
syntax keyword scoreprulesValue lang step config target.name target.type target.dir target.built target.external target.tool rules.dir
syntax keyword scoreprulesValue compiler.id compiler.version compiler.path compiler.name
syntax keyword scoreprulesValue scorep.version scorep.components scorep.prefix scorep.libdir scorep.applying

" What follows these is a pattern, even if it looks like a keyword or an option.
syntax keyword scoreprulesTest link library flag via nextgroup=scoreprulesPattern skipwhite
syntax keyword scoreprulesStatement disable nextgroup=scoreprulesPattern skipwhite

" These words are keywords only in these places, and are otherwise free to be variables.
syntax match scoreprulesStatement /\<list\ze\s*@/
syntax match scoreprulesOperator /\%(\%(\k\|["}>]\)\s\+\)\@40<=under\>\ze\s*[[:alnum:]_"(@$]/
syntax match scoreprulesTest /\<any\ze\s\+lang\>/

syntax match scoreprulesShared /@\h\w*\%([.-]\w\+\)*/
syntax match scoreprulesTest /\<\%(calls\|defines\|mentions\)\>\ze\%(\s*[("]\|\s\+\%(\%(and\|AND\|or\|OR\|like\|matches\|in\|under\)\>\)\@![[:alnum:]_*?@[]\)/ nextgroup=scoreprulesPattern skipwhite

syntax match scoreprulesValue /\<env\.\w\+/
syntax match scoreprulesSource /source\>/ contained
syntax match scoreprulesOutput /\<also\ze\s\+--\|\<setenv\ze\s\+\w\+\s*=[^=>]\|\%(\<drop\s\+\)\@20<=setenv\>/
syntax match scoreprulesOutput /\<avoid\ze\s*"/
syntax match scoreprulesStatement /\%(\<declare\s\+\)\@20<=installation\>/
syntax match scoreprulesNumber /\<\d\+\%(\.\d\+\)*\%(-\w\+\)\=\>/
syntax match scoreprulesId /\%(^\s*\|\<adapt\s\+\)\@40<=\w\k*\s*::\@!/
syntax match scoreprulesOption /--\a[[:alnum:]_:-]*\%(=>\@!\%(\%(=>\)\@![^ \t,()"]\)*\)\=/
syntax match scoreprulesOperator /[=!<>+]=\|[<>=]/
syntax match scoreprulesArrow /=>/
syntax match scoreprulesVariable /\${[^${} \t"]\+}\|<lang>/
syntax match scoreprulesPattern /#\@!\%(\%(=>\)\@![^ \t,()"]\)\+/ contained
      \ contains=scoreprulesVariable,scoreprulesShared
syntax match scoreprulesEscape /\\["\\$]/ contained
syntax region scoreprulesString start=/"/ skip=/\\./ end=/"/ oneline contains=scoreprulesEscape,scoreprulesVariable
syntax match scoreprulesComment /#.*/ contains=@Spell

highlight default link scoreprulesStatement Statement
highlight default link scoreprulesOperator Operator
highlight default link scoreprulesArrow Statement
highlight default link scoreprulesTest Conditional
highlight default link scoreprulesOutput Keyword
highlight default link scoreprulesSource Keyword
highlight default link scoreprulesValue Identifier
highlight default link scoreprulesVariable Identifier
highlight default link scoreprulesShared Identifier
highlight default link scoreprulesId Function
highlight default link scoreprulesOption Type
highlight default link scoreprulesNumber Number
highlight default link scoreprulesPattern Constant
highlight default link scoreprulesString String
highlight default link scoreprulesEscape SpecialChar
highlight default link scoreprulesComment Comment

let b:current_syntax = 'scoreprules'
