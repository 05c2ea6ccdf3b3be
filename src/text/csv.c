/* Splitting a table into rows and cells, and finding its separator and its header. */
#include "text/csv.h"

#include "base/number.h"

#include <string.h>

enum {
    SAMPLE_ROWS = 64,       /* rows of numbers from which a file's habits are judged */
    SAMPLE_BYTES = 1 << 19, /* of the file that are searched for them and for the header */
    NUMBER_ROOM = 96,
    SHOWN = 40, /* bytes of a cell in a message */
};

typedef struct row {
    const char *start, *next;
    int32_t line, next_line;
    int32_t count; /* up to the last cell that is not empty */
    int32_t cells; /* with the empty ones at the end */
    bool comment;
} row;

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
    const char *after = !p ? "?" : separator == ' ' ? p + 1 : skip_blanks(p + 1, separator);
    return *after == separator || *after == '\n' || *after == '\0' ? p : NULL;
}

/* Leaves the separator or the line's end. A "#" with a space before it and a digit before that starts a
 * remark. */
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

/* A spreadsheet's error, such as #DIV/0!, is a faulty cell: as a comment it would take its row away unseen.
 */
static bool starts_comment(const char *p) {
    static const char *const ERRORS[] = {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
    for (size_t i = 0; *p == '#' && i < KWIT_COUNT(ERRORS); i++) {
        if (strncmp(p, ERRORS[i], strlen(ERRORS[i])) == 0) {
            return false;
        }
    }
    return *p == '#';
}

/* Fills at most `room` cells. */
static row split_row(const char *p, int32_t line, char separator, kwit_csv_cell *cells, int32_t room) {
    row r = {.start = p, .line = line, .next_line = line};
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
        r.count = cell.length > 0 ? r.cells : r.count;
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

/* The decimal mark that a cell proves, or 0: "1,234" proves none. */
static char proven_decimal(kwit_csv_cell cell) {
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

/* `usual` is the file's decimal mark, which decides only what the cell leaves open. */
static bool parse_cell(kwit_csv_cell cell, char usual, double *value) {
    if (usual != ',' && kwit_parse_number(cell.text, cell.length, value)) {
        return true;
    }
    char decimal = proven_decimal(cell);
    decimal = (char)(decimal ? decimal : usual);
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

bool kwit_csv_is_number(const kwit_csv *csv, int32_t column, double *value) {
    return parse_cell(csv->cells[column], csv->decimal, value);
}

bool kwit_csv_number(const kwit_csv *csv, int32_t column, double *value) {
    if (kwit_csv_is_number(csv, column, value)) {
        return true;
    }
    kwit_csv_cell cell = csv->cells[column];
    const char *name = csv->names && *csv->names[column] ? csv->names[column] : "this cell";
    if (cell.length == 0) {
        return kwit_fail(csv->loader, KWIT_BAD_FILE, kwit_csv_at(csv, column),
                         "column %d (%.60s) is empty; give it a number, or remove the row", (int)column + 1,
                         name);
    }
    return kwit_fail(csv->loader, KWIT_BAD_FILE, kwit_csv_at(csv, column),
                     "'%.*s' in column %d (%.60s) is not a number; write it like 12.5, with no unit",
                     (int)(cell.length < SHOWN ? cell.length : SHOWN), cell.text, (int)column + 1, name);
}

/* ---- The file's habits ---- */

/* Whether the row after `r`, which is row `index`, is among those that a file is judged by. */
static bool in_sample(const kwit_csv *csv, row r, int32_t index) {
    return *r.next && index < KWIT_CSV_MAX_PREAMBLE + SAMPLE_ROWS && r.next - csv->file->text < SAMPLE_BYTES;
}

/* How many more of a row's cells are numbers than words. */
static int32_t numbers_over_words(const kwit_csv_cell *cells, row r, int32_t *numbers) {
    int32_t balance = 0;
    *numbers = 0;
    for (int32_t i = 0; i < r.count && i < KWIT_CSV_MAX_COLUMNS; i++) {
        double value = 0;
        bool number = parse_cell(cells[i], 0, &value);
        *numbers += number;
        balance += number ? 1 : -(cells[i].length > 0);
    }
    return balance;
}

/* Rows that a separator cuts into cleanly read numbers count for it, and so, a little, does any row that it
 * cuts at all. Commas come last, since they may be decimal marks between another's cells. */
static char find_separator(kwit_csv *csv) {
    static const char candidates[] = ";\t|, ";
    const char *text = csv->next;
    if (strncmp(text, "sep=", 4) == 0 && text[4] && text[4] != '\n' && text[5] == '\n') {
        csv->next += 6;
        csv->next_line++;
        return text[4];
    }
    char best = ',';
    int64_t best_score = 0;
    for (const char *separator = candidates; *separator; separator++) {
        int64_t score = 0;
        int32_t clean = 0;
        row r = {.next = text};
        for (int32_t i = 0; in_sample(csv, r, i) && clean < SAMPLE_ROWS; i++) {
            r = split_row(r.next, 0, *separator, csv->cells, KWIT_CSV_MAX_COLUMNS);
            int32_t numbers = 0;
            int32_t balance = numbers_over_words(csv->cells, r, &numbers);
            bool cut = r.cells > 1 && !r.comment;
            bool numeric = cut && balance > 0 && (*separator != ' ' || (numbers > 1 && balance == numbers));
            clean += numeric;
            score += (numeric ? 4 + (balance == numbers) : 0) + (cut && *separator != ' ' ? 2 : 0);
        }
        if (score > best_score + best_score / 8) {
            best = *separator;
            best_score = score;
        }
    }
    return best;
}

static char *keep_cell(kwit_csv *csv, kwit_csv_cell cell) {
    char *text = kwit_loader_take(csv->loader, &csv->loader->scratch, cell.length + 1, 1);
    for (size_t i = 0, length = 0; text && i < cell.length; i++) {
        text[length++] = (char)(cell.text[i] == '\n' ? ' ' : cell.text[i]);
        i += cell.text[i] == '"' && i + 1 < cell.length && cell.text[i + 1] == '"';
    }
    return text;
}

static const char **keep_row(kwit_csv *csv, row r) {
    const char **texts = kwit_loader_take(csv->loader, &csv->loader->scratch, csv->columns, sizeof *texts);
    split_row(r.start, r.line, csv->separator, csv->cells, csv->columns);
    for (int32_t i = 0; texts && i < csv->columns; i++) {
        texts[i] = i < r.count ? keep_cell(csv, csv->cells[i]) : "";
        if (!texts[i]) {
            return NULL;
        }
    }
    return texts;
}

static int32_t known_names(const kwit_csv *csv, row r, const kwit_csv_options *options) {
    int32_t known = 0;
    for (int32_t i = 0; options->knows && i < r.count && i < KWIT_CSV_MAX_COLUMNS; i++) {
        char name[256] = {0};
        kwit_csv_cell cell = csv->cells[i];
        if (cell.length > 0 && cell.length < sizeof name) {
            memcpy(name, cell.text, cell.length);
            known += options->knows(options->user, name);
        }
    }
    return known;
}

typedef struct survey {
    row named;              /* the first row with the most known names */
    row first;              /* the first that is not a comment */
    row data;               /* the first of numbers */
    row words;              /* the row above that */
    int32_t points, commas; /* cells that prove each decimal mark */
} survey;

static void count_decimals(const kwit_csv *csv, row r, survey *found) {
    for (int32_t i = 0; i < r.count && i < KWIT_CSV_MAX_COLUMNS; i++) {
        double value = 0;
        int mark = parse_cell(csv->cells[i], 0, &value) ? proven_decimal(csv->cells[i]) : 0;
        found->points += mark == '.';
        found->commas += mark == ',';
    }
}

static survey survey_rows(kwit_csv *csv, const kwit_csv_options *options) {
    survey found = {0};
    int32_t most_known = 0;
    int32_t numeric = 0;
    row r = {.next = csv->next, .next_line = csv->next_line};
    for (int32_t i = 0; in_sample(csv, r, i) && numeric < SAMPLE_ROWS; i++) {
        r = split_row(r.next, r.next_line, csv->separator, csv->cells, KWIT_CSV_MAX_COLUMNS);
        int32_t numbers = 0;
        if (r.count == 0) {
            continue;
        }
        found.first = found.first.start || r.comment ? found.first : r;
        if (!r.comment && numbers_over_words(csv->cells, r, &numbers) > 0) {
            found.data = numeric++ == 0 ? r : found.data;
            count_decimals(csv, r, &found);
            continue;
        }
        found.words =
            numeric == 0 && (!r.comment || !found.words.start || found.words.comment) ? r : found.words;
        int32_t known = known_names(csv, r, options);
        if (known > most_known || (known > 0 && known == most_known && found.named.comment && !r.comment)) {
            most_known = known;
            found.named = r;
        }
    }
    return found;
}

static row choose_header(const survey *found) {
    if (found->named.start || !found->data.start) {
        return found->named.start ? found->named : found->first;
    }
    /* A title or a comment has fewer cells than the table. */
    bool fits = found->words.count >= found->data.count - !found->words.comment &&
                (found->words.count > 1 || (found->data.count == 1 && !found->words.comment));
    return fits ? found->words : (row){0};
}

static bool read_units(kwit_csv *csv) {
    for (int32_t i = 0; *csv->next && i < SAMPLE_ROWS; i++) {
        row r = split_row(csv->next, csv->next_line, csv->separator, csv->cells, KWIT_CSV_MAX_COLUMNS);
        int32_t numbers = 0;
        if (numbers_over_words(csv->cells, r, &numbers) >= 0 && numbers > 0 && !r.comment) {
            break;
        }
        if (r.count > 0 && !r.comment && !csv->units && !(csv->units = keep_row(csv, r))) {
            return false;
        }
        csv->next = r.next;
        csv->next_line = r.next_line;
    }
    return true;
}

static bool refuse_columns(const kwit_csv *csv, int32_t line) {
    return kwit_fail(csv->loader, KWIT_OVER_LIMIT, (kwit_origin){csv->file, line, 1},
                     "the table has over %d columns; remove those that are not needed", KWIT_CSV_MAX_COLUMNS);
}

bool kwit_csv_open(kwit_csv *csv, kwit_loader *loader, const kwit_file *file,
                   const kwit_csv_options *options) {
    const kwit_csv_options none = {0};
    options = options ? options : &none;
    *csv = (kwit_csv){
        .loader = loader, .file = file, .next_line = 1, .keep_empty_rows = options->keep_empty_rows};
    csv->cells =
        file ? kwit_loader_take(loader, &loader->scratch, KWIT_CSV_MAX_COLUMNS, sizeof *csv->cells) : NULL;
    if (!csv->cells) {
        return false;
    }
    csv->next = file->text;
    csv->separator = find_separator(csv);
    survey found = survey_rows(csv, options);
    row header = choose_header(&found);
    row top = header.start ? header : found.data;
    csv->header = (kwit_origin){file, top.start ? top.line : 1, 1};
    if (!top.start) {
        return kwit_fail(loader, KWIT_BAD_FILE, csv->header,
                         "the file has no table; save it as CSV, with a row of names and then the data");
    }
    if (top.cells > KWIT_CSV_MAX_COLUMNS) {
        return refuse_columns(csv, top.line);
    }
    csv->decimal = (char)(found.points > found.commas ? '.' : found.commas > found.points ? ',' : 0);
    csv->columns = csv->filled = top.cells;
    csv->header_row = csv->row = top.start;
    csv->next = header.start ? top.next : top.start;
    csv->next_line = header.start ? top.next_line : top.line;
    if (header.start && top.cells == 1) {
        csv->separator = ';'; /* in one column, a comma can only be a decimal mark */
    }
    csv->most_rows = 1;
    for (const char *p = strchr(csv->next, '\n'); p; p = strchr(p + 1, '\n')) {
        csv->most_rows++;
    }
    return !header.start ||
           ((csv->names = keep_row(csv, header)) && (!options->unit_rows || read_units(csv)));
}

/* ---- Rows ---- */

static bool repeats_header(const kwit_csv *csv, row r) {
    size_t length = (size_t)(r.next - r.start);
    return csv->names && csv->columns > 1 && r.next[-1] == '\n' &&
           strncmp(r.start, csv->header_row, length) == 0;
}

bool kwit_csv_next(kwit_csv *csv) {
    while (*csv->next && !csv->failed) {
        row r = split_row(csv->next, csv->next_line, csv->separator, csv->cells, csv->columns);
        csv->row = r.start;
        csv->line = r.line;
        csv->next = r.next;
        csv->next_line = r.next_line;
        for (int32_t i = r.cells; i < csv->filled; i++) {
            csv->cells[i] = (kwit_csv_cell){"", 0};
        }
        csv->filled = r.cells < csv->columns ? r.cells : csv->columns;
        bool kept = r.count > 0 || (csv->keep_empty_rows && (r.cells > 1 || csv->columns == 1));
        if (r.comment || !kept || repeats_header(csv, r)) {
            continue;
        }
        if (r.count <= csv->columns) {
            return true;
        }
        csv->failed = true;
        if (r.count > KWIT_CSV_MAX_COLUMNS) {
            return refuse_columns(csv, r.line);
        }
        kwit_fail(csv->loader, KWIT_BAD_FILE, (kwit_origin){csv->file, r.line, 1},
                  "this row has %d cells, but line %d has %d; %s", (int)r.count, (int)csv->header.line,
                  (int)csv->columns,
                  csv->separator == ','
                      ? "if its commas are decimal marks, save the file with semicolons between cells"
                      : "remove the extra cells, or name their columns");
    }
    return false;
}

static kwit_origin cell_origin(const kwit_csv *csv, const char *start, int32_t line, int32_t column) {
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

kwit_origin kwit_csv_at(const kwit_csv *csv, int32_t column) {
    return cell_origin(csv, csv->row, csv->line, column);
}

kwit_origin kwit_csv_name_at(const kwit_csv *csv, int32_t column) {
    return cell_origin(csv, csv->header_row, csv->header.line, column);
}

/* ---- Names ---- */

/* The next letter or digit in lower case, or 0 at the end or at a bracket. */
static int next_letter(const char **name) {
    for (; **name && **name != '(' && **name != '['; ++*name) {
        int c = (unsigned char)**name;
        c += c >= 'A' && c <= 'Z' ? 'a' - 'A' : 0;
        if ((c >= 'a' && c <= 'z') || is_digit((char)c) || (c >= 0x80 && c != 0xC2 && c != 0xA0)) {
            ++*name;
            return c;
        }
    }
    return 0;
}

bool kwit_csv_same_name(const char *a, const char *b) {
    for (;;) {
        int letter = next_letter(&a);
        if (letter != next_letter(&b)) {
            return false;
        }
        if (!letter) {
            return true;
        }
    }
}

int32_t kwit_csv_column(const kwit_csv *csv, const char *const *names) {
    for (; csv->names && *names; names++) {
        for (int32_t i = 0; i < csv->columns; i++) {
            if (kwit_csv_same_name(csv->names[i], *names)) {
                return i;
            }
        }
    }
    return -1;
}
