/* Reading the rows and cells of a table that is open. */
#include "text/csv.h"

#include "base/assert.h"
#include "text/csv_cells.h"

#include <string.h>

enum {
    SHOWN = 40, /* bytes of a cell in a message */
};

typedef kwit_csv_row row;

bool kwit_csv_is_number(const kwit_csv *csv, int32_t column, double *value) {
    KWIT_ASSERT(column >= 0 && column < csv->columns);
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

static bool repeats_header(const kwit_csv *csv, row r) {
    size_t length = (size_t)(r.next - r.start);
    return csv->names && csv->columns > 1 && r.next[-1] == '\n' &&
           strncmp(r.start, csv->header_row, length) == 0;
}

bool kwit_csv_next(kwit_csv *csv) {
    while (csv->next < csv->end && !csv->failed) {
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
            return kwit_csv_too_many_columns(csv, r.line);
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
