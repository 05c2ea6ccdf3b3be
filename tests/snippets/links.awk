# Checks the relative links of the Markdown pages that it is given, which it must be given all at once: each leads to a
# file that exists, and an anchor to a heading in it. So does each path in backquotes that starts with one of the project's
# folders, unless it has a wildcard or a placeholder in capitals. Prints each fault, and then exits with 1.
FNR == 1 { fenced = 0 }
/^ *```/ { fenced = !fenced }
fenced { next }
/^#+ / { add_heading($0) }
{
    for (rest = $0; match(rest, /`(src|tests|examples|behaviours|docs|include)\/[a-z0-9_.\/-]*[` ]/); rest = substr(rest, RSTART + RLENGTH))
        add_path(substr(rest, RSTART + 1, RLENGTH - 2))
    rest = $0
    gsub(/`[^`]*`/, "code", rest)
    while (match(rest, /\]\([^)]*\)/)) {
        add_link(substr(rest, RSTART + 2, RLENGTH - 3))
        rest = substr(rest, RSTART + RLENGTH)
    }
}
END {
    for (i = 1; i <= links; i++) {
        if (system("test -e '" file[i] "'") != 0)
            fault(place[i] ": there is no file " file[i])
        else if (anchor[i] != "" && !((file[i], anchor[i]) in headings))
            fault(place[i] ": " file[i] " has no heading #" anchor[i])
    }
    if (!links)
        fault("no page has a link")
    exit faults > 0
}

function fault(message) {
    print message
    faults++
}

# A heading's anchor, as GitHub makes it. A repeated one gains -1, -2 and so on.
function add_heading(text,    repeats) {
    sub(/^#+ +/, "", text)
    gsub(/\]\([^)]*\)/, "", text)
    text = tolower(text)
    gsub(/[^a-z0-9 _-]/, "", text)
    gsub(/ /, "-", text)
    repeats = seen[FILENAME, text]++
    headings[FILENAME, repeats ? text "-" repeats : text]
}

function add_link(target,    parts) {
    if (target ~ /^[a-z]+:/)
        return
    split(target, parts, "#")
    add_path(parts[1] == "" ? FILENAME : beside(FILENAME, parts[1]))
    anchor[links] = parts[2]
}

function add_path(path) {
    links++
    place[links] = FILENAME ":" FNR
    file[links] = path
}

# A path that is relative to a page, as a path from the project's root.
function beside(page, path,    folder) {
    folder = page
    sub(/[^\/]*$/, "", folder)
    while (folder != "" && sub(/^\.\.\//, "", path))
        sub(/[^\/]*\/$/, "", folder)
    return folder path
}
