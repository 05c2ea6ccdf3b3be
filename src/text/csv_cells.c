#include "text/csv_cells.h"

#include "base/number.h"

#include <string.h>

enum {
    NUMBER_ROOM = 96
};

/* ---- Cells ---- */

static size_t blank_at(const char *p, char separator) {
    if (*p == ' ' || (*p == '\t' && separator != '\t')) {
        return 1;
    }
    return p[0] == '\xC2' && p[1] == '\xA0' ? 2 : 0; /* a no-break space */
}

static const char *skip_blanks(const char *p, char separator) {
    for (size_t size = blank_at(p, separator); size > 0; size = blank_at(p, separator)) {
        p += size;
    }
    return p;
}

static kwit_csv_cell trimmed(const char *start, const char *end) {
    while (start < end && blank_at(start, 0)) {
        start += blank_at(start, 0);
    }
    while (end > start && (blank_at(end - 1, 0) == 1 || (end - start > 1 && blank_at(end - 2, 0) == 2))) {
        end -= blank_at(end - 1, 0) == 1 ? 1 : 2;
    }
    return (kwit_csv_cell){start, (size_t)(end - start)};
}

/* The quote that ends a cell, or NULL if the opening one is just a character. */
static const char *closing_quote(const char *open, char separator) {
    const char *p = strchr(open + 1, '"');
    while (p && p[1] == '"') {
        p = strchr(p + 2, '"');
    }
    if (!p) {
        return NULL;
    }
    const char *after = separator == ' ' ? p + 1 : skip_blanks(p + 1, separator);
    return *after == separator || *after == '\n' || *after == '\0' ? p : NULL;
}

/* Reads one cell, and returns the separator or line end after it. A " #" after a number starts a comment. */
static const char *split_cell(const char *p, char separator, kwit_csv_cell *cell, int32_t *line) {
    p = skip_blanks(p, separator);
    const char *close = *p == '"' ? closing_quote(p, separator) : NULL;
    if (close) {
        *cell = trimmed(p + 1, close);
        for (; p < close; p++) {
            *line += *p == '\n';
        }
        return separator == ' ' ? close + 1 : skip_blanks(close + 1, separator);
    }
    const char *end = p;
    if (separator == ' ' && *p == '#') {
        *cell = trimmed(p, p);
        return p + strcspn(p, "\n");
    }
    for (; *end && *end != '\n' && *end != separator; end++) {
        if (*end == '#' && end > p && end[-1] == ' ' && (*p == '-' || (*p >= '0' && *p <= '9'))) {
            *cell = trimmed(p, end);
            return end + strcspn(end, "\n");
        }
    }
    *cell = trimmed(p, end);
    return end;
}

/* A spreadsheet's error, such as #DIV/0!, is a faulty cell. Reading it as a comment would silently drop its
 * row. */
static bool starts_comment(const char *p) {
    static const char *const ERRORS[] = {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
    for (size_t i = 0; *p == '#' && i < KWIT_COUNT(ERRORS); i++) {
        if (strncmp(p, ERRORS[i], strlen(ERRORS[i])) == 0) {
            return false;
        }
    }
    return *p == '#';
}

kwit_csv_row kwit_csv_split_row(const char *p, int32_t line, char separator, kwit_csv_cell *cells,
                                int32_t room) {
    kwit_csv_row r = {.start = p, .line = line, .next_line = line};
    if (starts_comment(skip_blanks(p, separator))) {
        p = skip_blanks(p, separator) + 1;
        r.comment = true;
    }
    r.comment = r.comment || strncmp(p, "```", 3) == 0; /* a fence, pasted along with the table */
    for (;; p++) {
        kwit_csv_cell cell;
        p = split_cell(p, separator, &cell, &r.next_line);
        if (r.cells == 0 && cell.length > 0 && starts_comment(cell.text)) {
            cell = trimmed(cell.text + 1, cell.text + cell.length);
            r.comment = true;
        }
        if (r.cells < room) {
            cells[r.cells] = cell;
        }
        r.cells++;
        if (cell.length > 0) {
            r.count = r.cells;
        }
        if (r.cells > KWIT_CSV_MAX_COLUMNS) {
            r.count = r.cells;
            p += strcspn(p, "\n");
        }
        if (*p != separator) {
            break;
        }
    }
    r.next = p + (*p == '\n');
    r.next_line++;
    return r;
}

bool kwit_csv_too_many_columns(const kwit_csv *csv, int32_t line) {
    return kwit_fail(csv->loader, KWIT_OVER_LIMIT, (kwit_origin){csv->file, line, 1},
                     "the table has over %d columns; remove those that are not needed", KWIT_CSV_MAX_COLUMNS);
}

kwit_origin kwit_csv_cell_origin(const kwit_csv *csv, const char *start, int32_t line, int32_t column) {
    const char *p = start;
    for (int32_t i = 0, ignored = 0; i < column; i++) {
        kwit_csv_cell cell;
        p = split_cell(p, csv->separator, &cell, &ignored);
        if (*p != csv->separator) {
            break;
        }
        p++;
    }
    kwit_origin at = {csv->file, line, 1};
    for (const char *end = skip_blanks(p, csv->separator); start < end; start++) {
        at.line += *start == '\n';
        at.column = *start == '\n' ? 1 : at.column + ((*start & 0xC0) != 0x80);
    }
    return at;
}

/* ---- Numbers ---- */

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Whether the mark at `i` has one to three digits before it, not just a 0, and exactly three after. */
static bool groups_thousands(kwit_csv_cell cell, size_t i) {
    size_t before = 0;
    size_t after = 0;
    while (before < i && is_digit(cell.text[i - before - 1])) {
        before++;
    }
    while (i + after + 1 < cell.length && is_digit(cell.text[i + after + 1])) {
        after++;
    }
    return after == 3 && before >= 1 && before <= 3 && !(before == 1 && cell.text[i - 1] == '0');
}

char kwit_csv_proven_decimal(kwit_csv_cell cell) {
    char mark = 0;
    for (size_t i = 0; i < cell.length; i++) {
        char c = cell.text[i];
        if (c != '.' && c != ',') {
            continue;
        }
        if (c == mark) {
            return c == '.' ? ',' : '.';
        }
        if (mark || !groups_thousands(cell, i)) {
            return c;
        }
        mark = c;
    }
    return 0;
}

bool kwit_csv_parse_cell(kwit_csv_cell cell, char usual, double *value) {
    if (usual != ',' && kwit_parse_number(cell.text, cell.length, value)) {
        return true;
    }
    char decimal = kwit_csv_proven_decimal(cell);
    if (!decimal) {
        decimal = usual;
    }
    char plain[NUMBER_ROOM];
    size_t length = 0;
    for (size_t i = 0; i < cell.length && cell.length <= sizeof plain; i++) {
        const char *p = cell.text + i;
        bool mark = *p == '.' || *p == ',';
        if (strncmp(p, "\xE2\x88\x92", 3) == 0) { /* a typeset minus */
            plain[length++] = '-';
            i += 2;
        } else if (mark && (*p == decimal || !decimal)) {
            plain[length++] = '.';
        } else if (!((mark || *p == '\'') && groups_thousands(cell, i))) {
            plain[length++] = *p;
        }
    }
    return length > 0 && kwit_parse_number(plain, length, value);
}
