# shellcheck shell=bash
# Sourced by the checks of the packages whose APIs the releases have recorded.

# keep_members RECORD LIST: fails unless the file LIST has every line of each release's RECORD. While renew.sh is
# recording a release, it names a folder in $KARTWIT_RECORDS, which gets the list instead.
keep_members() {
    local record
    if [ -n "${KARTWIT_RECORDS:-}" ]; then
        cp "$2" "$KARTWIT_RECORDS/$1"
        return
    fi
    for record in "$ROOT"/tests/compat/records/*/"$1"; do
        [ -s "$record" ] || { echo "No release has recorded $1." >&2 && return 1; }
        if grep -vxFf "$2" "$record"; then
            echo "The members above, which are in ${record#"$ROOT/"}, are gone." >&2
            return 1
        fi
    done
}
