# Writes each fenced block of a page to FOLDER/LINE, and prints "LINE TAG WORD" for it.
match($0, /^ *```/) {
    if (file) {
        close(file)
        file = ""
        next
    }
    indent = RLENGTH - 3
    file = folder "/" (NR + 1)
    printf "" >file
    print NR + 1, substr($0, RLENGTH + 1)
    next
}
file { print substr($0, indent + 1) >file }
# Code that is only indented has no tag, so nothing would check it.
!file && /^    / && blank {
    print FILENAME ":" NR ": put this code between fences, with a tag" >"/dev/stderr"
    exit 1
}
{ blank = !NF }
