/* Finding a table's separator and its header, and walking its rows. */
#include "text/csv.h"

#include "text/csv_cells.h"

#include <string.h>

enum {
    SAMPLE_ROWS = 64,       /* rows of numbers from which a file's habits are judged */
    SAMPLE_BYTES = 1 << 19, /* of the file that are searched for them and for the header */
    SHOWN = 40,             /* bytes of a cell in a message */
};

typedef kwit_csv_row row;

bool kwit_csv_is_number(const kwit_csv *csv, int32_t column, double *value) {
    return kwit_csv_parse_cell(csv->cells[column], csv->decimal, value);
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
        bool number = kwit_csv_parse_cell(cells[i], 0, &value);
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
            r = kwit_csv_split_row(r.next, 0, *separator, csv->cells, KWIT_CSV_MAX_COLUMNS);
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
    kwit_csv_split_row(r.start, r.line, csv->separator, csv->cells, csv->columns);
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
        int mark = kwit_csv_parse_cell(csv->cells[i], 0, &value) ? kwit_csv_proven_decimal(csv->cells[i]) : 0;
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
        r = kwit_csv_split_row(r.next, r.next_line, csv->separator, csv->cells, KWIT_CSV_MAX_COLUMNS);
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
        row r =
            kwit_csv_split_row(csv->next, csv->next_line, csv->separator, csv->cells, KWIT_CSV_MAX_COLUMNS);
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

/* A bound on the rows, which stops at `most` unless that is 0. */
static size_t count_rows(const kwit_file *file, size_t most) {
    size_t rows = 1;
    for (const char *p = strchr(file->text, '\n'); p && rows != most; p = strchr(p + 1, '\n')) {
        rows++;
    }
    return rows;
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
    csv->most_rows = count_rows(file, options->most_rows);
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
        row r = kwit_csv_split_row(csv->next, csv->next_line, csv->separator, csv->cells, csv->columns);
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
        if (r.count <= csv->columns && csv->rows_read++ < csv->most_rows) {
            return true;
        }
        csv->failed = true;
        if (r.count <= csv->columns) {
            return kwit_fail(csv->loader, KWIT_OVER_LIMIT, (kwit_origin){csv->file, r.line, 1},
                             "the table has over %zu rows; thin them out", csv->most_rows);
        }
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

kwit_origin kwit_csv_at(const kwit_csv *csv, int32_t column) {
    return kwit_csv_cell_origin(csv, csv->row, csv->line, column);
}

kwit_origin kwit_csv_name_at(const kwit_csv *csv, int32_t column) {
    return kwit_csv_cell_origin(csv, csv->header_row, csv->header.line, column);
}
