# The mistakes that `harden` makes, by language id. Each replaces a match of `find` with one of `with`.
# No mistake is made in comments, strings or what `skip` matches. One that does not compile is dropped, so a pattern may be loose.

c: &c
  skip: '#\s*(?:include|pragma)[^\n]*|\b(?:import|using|package) [^=\n]*;|\b(?:vector|pair|map|set|queue|deque|stack|tuple|array|template|function|greater|bitset|multiset|\w+_(?:map|set|queue|cast|limits)|[A-Z][a-z]\w+)\s*<|<<=?|>>=?|->|::<|=>'
  mistakes:
    - &at_most {kind: comparison, find: '<=', with: ['<']}
    - &at_least {kind: comparison, find: '>=', with: ['>']}
    - &less {kind: comparison, find: '<([^=])', with: ['<=$1']}
    - &greater {kind: comparison, find: '( > |>(\d))', with: [' >= $2']}
    - &equal {kind: comparison, find: '==', with: ['!=', '>=', '<=']}
    - &unequal {kind: comparison, find: '!=', with: ['<', '>']}
    - &plus_one {kind: off by one, find: '([\w)\]]) ?[-+] ?1\b([^.])', with: ['$1$2']}
    - &bound {kind: off by one, find: '(< ?[A-Za-z_][\w.]*(?:\(\))?) ?;', with: ['$1 - 1;']}
    - &start {kind: initial value, find: '([^=!<>]= ?)0\b([^.x])', with: ['${1}1$2']}
    - &start_one {kind: initial value, find: '([^=!<>]= ?)-?1\b([^.e])', with: ['${1}0$2']}
    - &infinity {kind: initial value, find: '-? ?\b(?:1e(?:9|1[0-8])|\w*(?:INF|inf)\w*|[A-Z]+_M(?:AX|IN)|\w+(?:\.|::)M(?:AX|IN)\w*)\b([^(\w=]*[;,)\]\n])', with: ['0$1', '1000000$1']}
    - &first_item {kind: initial value, find: '= ?\w+\[0\]', with: ['= 0']}
    - &number {kind: off by one, find: '([<>=] ?)([2-9]|[1-9]\d)\b([^.e])', with: ['$1($2 + 1)$3', '$1($2 - 1)$3']}
    - &min {kind: min for max, find: '\bmin\(', with: ['max(']}
    - &max {kind: min for max, find: '\bmax\(', with: ['min(']}
    - &choice {kind: dropped case, find: '([^.\w])(?:std::|Math\.)?m(?:in|ax)\(((?:[^(),]|\([^()]*\))+), ?((?:[^(),]|\([^()]*\))+)\)', with: ['$1($2)', '$1($3)']}
    - &absolute {kind: dropped case, find: '([^.\w])(?:std::|Math\.)?(?:ll|f)?abs\(', with: ['$1(']}
    - &swapped {kind: swapped operands, find: '\b([A-Za-z_]\w*(?:\[\w+\])*)( ?[-/%] ?)([A-Za-z_]\w*(?:\[\w+\])*)([^\w(.\[:])', with: ['$3$2$1$4']}
    - &indices {kind: swapped operands, find: '\[(\w+)\]\[(\w+)\]', with: ['[$2][$1]']}
    - &modulus {kind: dropped modulus, find: ' ?% ?(?:[A-Za-z_]\w*|\d{3,})([^\w(.\[])', with: ['$1']}
    - &sum {kind: dropped case, find: '\+=', with: ['=']}
    - &and {kind: dropped case, find: '&&', with: ['||']}
    - &or {kind: dropped case, find: '\|\|', with: ['&&']}
    - &branch {kind: dropped branch, find: '\bif ?\(', with: ['if (1 == 0 && ', 'if (1 == 1 || ']}
    - &loop {kind: dropped branch, find: '\bwhile( ?\()', with: ['if$1']}
    - &statement {kind: dropped statement, find: '(?m)^([ \t]+)(?:[\w.\[\]+\- ]*[\w\]] ?[-+*%|]?=[^=\n]*|\w+(?:\[\w+\])*(?:\+\+|--)|(?:[\w\[\]]+\.)+\w+\([^\n]*\)|(?:std::)?(?:sort|swap|reverse|memset|fill)\([^\n]*\)|break|continue);[ \t]*$', with: ['$1;']}
    - {kind: narrower type, find: '\b(?:long long(?: int)?|int64_t|long)\b', with: [int, double]}
    - {kind: narrower type, find: '\bll\b( \w|>)', with: ['int$1']}
    - &cast {kind: narrower type, find: '\b1[lL]+ ?\* ?|\((?:long long|long|ll)\) ?', with: ['']}
    - &float {kind: narrower type, find: '\bdouble\b', with: [float]}
    - &array {kind: array too small, find: '(\[|[A-Z]{1,6} ?= ?)(\d{3,})\b', with: ['$1$2 / 2']}
cpp: *c

java:
  skip: '\b(?:import|package) [^\n]*;|\b[A-Z][a-z]\w+<[^;=(]*>|<<=?|>>>?=?|->'
  mistakes: [*at_most, *at_least, *less, *greater, *equal, *unequal, *plus_one, *bound, *start, *start_one, *infinity, *first_item,
    *number, *min, *max, *choice, *absolute, *swapped, *indices, *modulus, *sum, *and, *or, *branch, *loop, *statement, *cast, *array,
    {kind: narrower type, find: '\blong( \w+ ?= ?0)L?\b', with: ['int$1']},
    {kind: narrower type, find: '\blong( \w+ ?= ?)([^;,]+);', with: ['long$1(int) ($2);']}]

rust:
  skip: '\buse [^\n]*;|#!?\[[^\n]*|(?:::|\b[A-Z]\w*|fn \w+|impl)<|<<=?|>>=?|->|=>'
  mistakes: [*at_most, *at_least, *less, *greater, *equal, *unequal, *plus_one, *start, *start_one, *infinity, *first_item,
    *number, *min, *max, *swapped, *indices, *modulus, *sum, *and, *or, *statement, *array,
    {kind: off by one, find: '\.\.=', with: ['..']},
    {kind: off by one, find: '\b0\.\.', with: ['1..']},
    {kind: off by one, find: '\.\.([a-z][\w.]*(?:\(\))?) \{', with: ['..$1 - 1 {']},
    {kind: dropped case, find: '\.(?:abs\(\)|m(?:in|ax)\((?:[^()]|\([^()]*\))+\))', with: ['']},
    {kind: dropped branch, find: '\bif ([^l]|l[^e])', with: ['if false && $1', 'if true || $1']},
    {kind: dropped branch, find: '\bwhile\b', with: [if]},
    {kind: narrower type, find: '\b([iu])64\b', with: ['${1}32'], everywhere: true},
    {kind: narrower type, find: '\b([iu])128\b', with: ['${1}64'], everywhere: true},
    {kind: narrower type, find: '\bf64\b', with: [f32], everywhere: true}]

python: &python
  skip: '(?m:^(?:import|from) [^\n]*)|__name__ ==|<<=?|>>=?|->'
  mistakes: [*at_most, *at_least, *less, *greater, *equal, *unequal, *plus_one, *start, *start_one, *infinity, *first_item,
    *number, *min, *max, *choice, *absolute, *swapped, *indices, *modulus, *sum,
    {kind: off by one, find: '\brange\(((?:[^(),]|\([^()]*\))+)\)', with: ['range($1 - 1)', 'range(1, $1)']},
    {kind: off by one, find: '\brange\(([^(),]+),((?:[^(),]|\([^()]*\))+)\)', with: ['range($1,$2 - 1)', 'range($1 + 1,$2)']},
    {kind: off by one, find: '(\bfor [\w, ]+ in \w+):', with: ['$1[1:]:', '$1[:-1]:']},
    {kind: initial value, find: '-?(?:float\(.{5,6}\)|math\.inf|10 ?\*\* ?1\d)', with: ['0', '10**6']},
    {kind: dropped case, find: '\band\b', with: [or]},
    {kind: dropped case, find: '\bor\b', with: [and]},
    {kind: dropped case, find: '\b(?:sorted|set|reversed)\((\w)', with: ['list($1']},
    {kind: dropped branch, find: '(?m)^([ \t]*(?:el)?if )', with: ['${1}False and ', '${1}True or ']},
    {kind: dropped branch, find: '\bwhile\b', with: [if]},
    {kind: dropped statement, find: '(?m)^([ \t]*)(?:(?:[\w\[\]]+\.)+\w+\([^\n]*\)|break|continue)$', with: ['${1}pass']},
    {kind: dropped statement, find: '(?m)^([ \t]+)[\w.\[\], +-]+ [-+*%|]?= [^\n]*[\w)\]}]$', with: ['${1}pass']},
    {kind: narrower type, find: '\b([\w\[\]]+|\([^()]*\)) ?// ?(\w+)\b([^(.\[])', with: ['int($1 / $2)$3']},
    {kind: narrower type, find: '(?m)^([ \t]*)print\(([\w.\[\]() *+-]+)\)$', with: ['${1}print(($2 + 2**31) % 2**32 - 2**31)']}]
pypy: *python
