/* SuperTuxKart's parser is laxer than XML, and add-on tracks rely on that. It takes a bare & or < in a value,
 * attributes with no space between them, the same attribute twice (the last counts), "--" in a comment, and
 * anything before the declaration. Those are mended here, and expat does the parsing. */
#include "cli/import/lax_xml.h"

#include <string.h>

#define SPACES " \t\n"

enum {
    MOST_COMPARED = 64,    /* attributes of one tag, among which repeats are found */
    LONGEST_REFERENCE = 8, /* digits in a character's number */
};

typedef struct attribute {
    char *start; /* in the copy */
    size_t name_length, length;
} attribute;

typedef struct mender {
    const char *from;
    char *to;
    attribute attributes[MOST_COMPARED]; /* of the current tag */
    int count;
} mender;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static void put(mender *m, const char *text, size_t length) {
    memcpy(m->to, text, length);
    m->to += length;
}

static void copy(mender *m, size_t length) {
    put(m, m->from, length);
    m->from += length;
}

static void blank(char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        text[i] = text[i] == '\n' ? '\n' : ' ';
    }
}

/* Copies as spaces, up to and including `ending`. */
static void skip_past(mender *m, const char *ending) {
    size_t length = 0;
    while (m->from[length] && !starts_with(m->from + length, ending)) {
        length++;
    }
    length += m->from[length] ? strlen(ending) : 0;
    copy(m, length);
    blank(m->to - length, length);
}

static bool is_reference(const char *at) {
    static const char *const NAMED[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    for (size_t i = 0; i < KWIT_COUNT(NAMED); i++) {
        if (starts_with(at, NAMED[i])) {
            return true;
        }
    }
    if (at[1] != '#') {
        return false;
    }
    bool hexadecimal = at[2] == 'x';
    const char *number = at + 2 + hexadecimal;
    size_t digits = strspn(number, hexadecimal ? "0123456789abcdefABCDEF" : "0123456789");
    return digits > 0 && digits <= LONGEST_REFERENCE && number[digits] == ';';
}

static void copy_text(mender *m, char until) {
    while (*m->from && *m->from != until) {
        if (*m->from == '<' || (*m->from == '&' && !is_reference(m->from))) {
            put(m, *m->from++ == '<' ? "&#60;" : "&#38;", sizeof "&#60;" - 1);
        } else {
            copy(m, 1);
        }
    }
}

static void replace_earlier(mender *m, attribute latest) {
    int i = 0;
    while (i < m->count && (m->attributes[i].name_length != latest.name_length ||
                            memcmp(m->attributes[i].start, latest.start, latest.name_length) != 0)) {
        i++;
    }
    if (i < m->count) {
        blank(m->attributes[i].start, m->attributes[i].length);
    } else if (m->count < MOST_COMPARED) {
        m->count++;
    }
    if (i < m->count) {
        m->attributes[i] = latest;
    }
}

/* False at the end of the tag, or at a fault, which is left for expat to report. */
static bool copy_attribute(mender *m) {
    copy(m, strspn(m->from, SPACES));
    attribute found = {m->to, strcspn(m->from, SPACES "=<>/\"'&"), 0};
    copy(m, found.name_length);
    copy(m, strspn(m->from, SPACES "="));
    char quote = *m->from;
    if (found.name_length == 0 || (quote != '"' && quote != '\'')) {
        return false;
    }
    copy(m, 1);
    copy_text(m, quote);
    copy(m, *m->from == quote);
    found.length = (size_t)(m->to - found.start);
    replace_earlier(m, found);
    put(m, " ", !strchr(SPACES "/>", *m->from));
    return true;
}

static void copy_markup(mender *m) {
    if (starts_with(m->from, "<!--")) {
        skip_past(m, "-->");
    } else if (starts_with(m->from, "<![CDATA[")) {
        skip_past(m, "]]>");
    } else if (starts_with(m->from, "<?")) {
        skip_past(m, ">");
    } else {
        copy(m, 1 + strcspn(m->from + 1, SPACES "<>&"));
        m->count = 0;
        while (copy_attribute(m)) {
        }
    }
}

/* Each & and < may become five bytes, and each quote may gain a space. */
static size_t room_for(const kwit_file *file) {
    size_t room = file->length + 1;
    for (const char *at = strpbrk(file->text, "&<\"'"); at; at = strpbrk(at + 1, "&<\"'")) {
        room += *at == '&' || *at == '<' ? sizeof "&#60;" - 2 : 1;
    }
    return room;
}

const kwit_file *cli_mend_xml(kwit_loader *loader, const kwit_file *file) {
    kwit_file *mended = file ? kwit_loader_take(loader, &loader->scratch, 1, sizeof *mended) : NULL;
    char *text = mended ? kwit_loader_take(loader, &loader->scratch, room_for(file), 1) : NULL;
    if (!text) {
        return NULL;
    }
    mender m = {.from = file->text, .to = text};
    for (copy_text(&m, '<'); *m.from; copy_text(&m, '<')) {
        copy_markup(&m);
    }
    *mended = *file;
    mended->text = text;
    mended->length = (size_t)(m.to - text);
    return mended;
}
