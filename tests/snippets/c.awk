# Joins a page's C fragments, whose files are named after their first lines, into one translation unit.
# Includes, types and functions go to the top. The rest runs in one function, where each fragment sees the
# variables of those before it.
FNR == 1 {
    first = FILENAME
    sub(/.*\//, "", first)
    body = body "{\n"
    closers = closers "}"
}
{ line = "#line " (first + FNR - 1) " \"" page "\"\n" $0 "\n" }
within {
    top = top line
    within = !/^}/
    next
}
/^(#include|#define|typedef |struct [a-z_]* \{)/ || /^(static |void |int |bool |float )[^=]*\(/ {
    top = top line
    within = !/^#/ && !/[;}] *(\/\*.*)?$/
    next
}
{ body = body line }
END { print "#include \"game.h\"\n" top "void page(void) {\n" body closers "}" }
