/* Opening a table: detecting its separator, its decimal mark, its header and its row of units. */
#include "text/csv_cells.h"

#include <string.h>

enum {
    SAMPLE_ROWS = 64,       /* rows of numbers from which the layout is detected */
    SAMPLE_BYTES = 1 << 19, /* of the file that are searched for them and for the header */
};

typedef kwit_csv_row row;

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
        if (number) {
            balance++;
        } else if (cells[i].length > 0) {
            balance--;
        }
    }
    return balance;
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

static row split_sample(const kwit_csv *csv, row before, char separator) {
    return kwit_csv_split_row(before.next, 0, separator, csv->cells, KWIT_CSV_MAX_COLUMNS);
}

/* The mark that cuts a row into the most names that the caller knows; 0 if there is no such row. Spaces are
 * not tried, since they cut any title into words. */
static char separator_of_header(const kwit_csv *csv, const kwit_csv_options *options) {
    char best = 0;
    int32_t most = 0;
    for (const char *mark = ";,\t|"; *mark; mark++) {
        row r = {.next = csv->next};
        for (int32_t i = 0; in_sample(csv, r, i); i++) {
            r = split_sample(csv, r, *mark);
            int32_t known = r.cells > 1 && !r.comment ? known_names(csv, r, options) : 0;
            if (known > most) {
                most = known;
                best = *mark;
            }
        }
    }
    return best;
}

/* In "1,<tab>2" the tab is padding. */
static bool is_row_of_numbers(const kwit_csv *csv, row r) {
    int32_t numbers = 0;
    int32_t balance = numbers_over_words(csv->cells, r, &numbers);
    kwit_csv_cell first = csv->cells[0];
    return numbers > 1 && balance == numbers && (first.length == 0 || first.text[first.length - 1] != ',');
}

/* The first of `marks` that cuts some row into several cells, which may have to be numbers; 0 if none does.
 */
static char first_mark_that_cuts(const kwit_csv *csv, const char *marks, bool into_numbers) {
    for (; *marks; marks++) {
        row r = {.next = csv->next};
        for (int32_t i = 0; in_sample(csv, r, i); i++) {
            r = split_sample(csv, r, *marks);
            if (r.cells > 1 && !r.comment && (!into_numbers || is_row_of_numbers(csv, r))) {
                return *marks;
            }
        }
    }
    return 0;
}

/* Where there is a header, it decides. Without one, a comma comes after the other marks, since it may be the
 * decimal mark in a table that uses one of those. */
static char find_separator(kwit_csv *csv, const kwit_csv_options *options) {
    const char *text = csv->next;
    if (strncmp(text, "sep=", 4) == 0 && text[4] && text[4] != '\n' && text[5] == '\n') {
        csv->next += 6;
        csv->next_line++;
        return text[4];
    }
    char found = separator_of_header(csv, options);
    if (!found) {
        found = first_mark_that_cuts(csv, ";\t|, ", true);
    }
    if (!found) {
        found = first_mark_that_cuts(csv, ";\t|", false);
    }
    return (char)(found ? found : ',');
}

/* A spreadsheet pads a table with empty rows at its end. */
static const char *end_of_data(const kwit_csv *csv) {
    const char *end = csv->file->text + csv->file->length;
    while (end > csv->file->text && (end[-1] == csv->separator || strchr(" \t\n\"", end[-1]))) {
        end--;
    }
    return end;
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
        if (!found.first.start && !r.comment) {
            found.first = r;
        }
        if (!r.comment && numbers_over_words(csv->cells, r, &numbers) > 0) {
            if (numeric++ == 0) {
                found.data = r;
            }
            count_decimals(csv, r, &found);
            continue;
        }
        bool has_real_words = found.words.start && !found.words.comment;
        if (numeric == 0 && !(r.comment && has_real_words)) {
            found.words = r;
        }
        int32_t known = known_names(csv, r, options);
        if (known > most_known || (known > 0 && known == most_known && found.named.comment && !r.comment)) {
            most_known = known;
            found.named = r;
        }
    }
    return found;
}

static row choose_header(const survey *found) {
    if (found->named.start) {
        return found->named;
    }
    if (!found->data.start) {
        return found->first;
    }
    /* A title or a comment has fewer cells than the table. */
    bool fits = found->words.count >= found->data.count - !found->words.comment &&
                (found->words.count > 1 || (found->data.count == 1 && !found->words.comment));
    return fits ? found->words : (row){0};
}

/* A row of data may have more words than numbers, such as names and notes, but no unit is a number. */
static bool has_wanted_number(const kwit_csv *csv, row r, const kwit_csv_options *options) {
    for (int32_t i = 0; options->knows && i < r.count && i < csv->columns; i++) {
        double value = 0;
        if (kwit_csv_parse_cell(csv->cells[i], 0, &value) && options->knows(options->user, csv->names[i])) {
            return true;
        }
    }
    return false;
}

static bool read_units(kwit_csv *csv, const kwit_csv_options *options) {
    for (int32_t i = 0; *csv->next && i < SAMPLE_ROWS; i++) {
        row r =
            kwit_csv_split_row(csv->next, csv->next_line, csv->separator, csv->cells, KWIT_CSV_MAX_COLUMNS);
        int32_t numbers = 0;
        bool is_numbers = numbers_over_words(csv->cells, r, &numbers) >= 0 && numbers > 0;
        if (!r.comment && (is_numbers || has_wanted_number(csv, r, options))) {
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

/* 0 if the sample does not tell. */
static char likelier_decimal(const survey *found) {
    if (found->points == found->commas) {
        return 0;
    }
    return found->points > found->commas ? '.' : ',';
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
    if (!options) {
        options = &none;
    }
    *csv = (kwit_csv){
        .loader = loader, .file = file, .next_line = 1, .keep_empty_rows = options->keep_empty_rows};
    csv->cells =
        file ? kwit_loader_take(loader, &loader->scratch, KWIT_CSV_MAX_COLUMNS, sizeof *csv->cells) : NULL;
    if (!csv->cells) {
        return false;
    }
    csv->next = file->text;
    csv->separator = find_separator(csv, options);
    survey found = survey_rows(csv, options);
    row header = choose_header(&found);
    row top = header.start ? header : found.data;
    csv->header = (kwit_origin){file, top.start ? top.line : 1, 1};
    if (!top.start) {
        return kwit_fail(loader, KWIT_BAD_FILE, csv->header,
                         "the file has no table; save it as CSV, with a row of names and then the data");
    }
    if (top.cells > KWIT_CSV_MAX_COLUMNS) {
        return kwit_csv_too_many_columns(csv, top.line);
    }
    csv->decimal = likelier_decimal(&found);
    csv->columns = csv->filled = top.cells;
    csv->header_row = csv->row = top.start;
    csv->next = header.start ? top.next : top.start;
    csv->next_line = header.start ? top.next_line : top.line;
    if (header.start && top.cells == 1) {
        csv->separator = ';'; /* in one column, a comma can only be a decimal mark */
    }
    csv->end = end_of_data(csv);
    csv->most_rows = count_rows(file, options->most_rows);
    return !header.start ||
           ((csv->names = keep_row(csv, header)) && (!options->unit_rows || read_units(csv, options)));
}
