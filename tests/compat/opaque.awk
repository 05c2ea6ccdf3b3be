# Given a layout and then abidw's XML, leaves only the declaration of each struct that is not public. abidw's own
# filter goes by the base names of headers, and several private ones share theirs with a public one.
BEGIN { FS = "[ ']+" }
NR == FNR {
    if ($1 == "struct") public[$2]
    next
}
skips {
    skips = $0 != "    </class-decl>"
    next
}
/^    <class-decl .*[^\/]>$/ && !($4 in public) {
    sub(/ size-in-bits='[0-9]*'/, "")
    sub(/>$/, " is-declaration-only='yes'/>")
    skips = 1
}
{ print }
