/* Reads curves: a name, or a map from a kind to its arguments or points. */
#include "utility/kernel/curve.h"
#include "utility/load/reader.h"

static const kwit_table curve_table = KWIT_TABLE(kwit_curves);
static const float nothing_prepared[1] = {0};

static void read_arguments(kwit_reader *r, const kwit_curve_row *row, const kwit_yaml *given,
                           kwit_number *numbers) {
    const char *names[KWIT_CURVE_ARGUMENTS + 1] = {0};
    for (int32_t i = 0; i < row->argument_count; i++)
        names[i] = row->arguments[i].name;
    /* A curve with one argument may leave out its name, as in {power: 2}. */
    bool is_shorthand = given && given->kind == KWIT_YAML_SCALAR && row->argument_count == 1;
    if (!is_shorthand)
        (void)kwit_yaml_keys(r->loader, given, row->name, names);
    for (int32_t i = 0; i < row->argument_count; i++) {
        const kwit_argument_row *argument = &row->arguments[i];
        bool bounded = argument->low != argument->high;
        numbers[i] = kwit_constant(argument->preset);
        (void)kwit_read_number(r, is_shorthand ? given : kwit_yaml_get(given, argument->name), argument->name,
                               bounded ? argument->low : -KWIT_LARGEST,
                               bounded ? argument->high : KWIT_LARGEST, &numbers[i]);
    }
}

static bool read_point(kwit_reader *r, const kwit_curve_row *row, const kwit_yaml *point,
                       kwit_number *numbers) {
    double unused[4];
    bool ok = true;
    for (int32_t i = 0; i < row->point_size; i++)
        numbers[i] = kwit_constant(0);
    if (point->kind != KWIT_YAML_LIST || point->count < 2 || point->count > row->point_size)
        return kwit_yaml_numbers(r->loader, point, "a point", 2, row->point_size, unused);
    for (int32_t i = 0; i < point->count; i++)
        ok &= kwit_read_number(r, point->items[i], "a point", -KWIT_LARGEST, KWIT_LARGEST, &numbers[i]);
    return ok;
}

/* Two points may share an x only if a parameter can move them apart. */
static bool is_in_order(kwit_number last, kwit_number next) {
    bool are_constant = last.row < 0 && next.row < 0;
    return next.value >= last.value && !(are_constant && (float)next.value == (float)last.value);
}

static void read_points(kwit_reader *r, const kwit_curve_row *row, const kwit_yaml *points,
                        kwit_number *numbers) {
    bool last_ok = false;
    for (int32_t i = 0; i < points->count; i++, numbers += row->point_size) {
        bool ok = read_point(r, row, points->items[i], numbers);
        const kwit_number *last = ok && last_ok ? numbers - row->point_size : NULL;
        if (last && !is_in_order(*last, *numbers))
            kwit_fail(r->loader, KWIT_BAD_FILE, points->items[i]->at,
                      "the points are out of order: x is %g after %g; make each x greater than the last",
                      numbers->value, last->value);
        last_ok = ok;
    }
}

static bool has_points(kwit_reader *r, const kwit_yaml *name, const kwit_yaml *points) {
    if (!points || points->kind != KWIT_YAML_LIST || points->count < 1)
        return kwit_fail(r->loader, KWIT_BAD_FILE, name->at,
                         "this curve has no points; write {%s: [[0, 0], [1, 1]]}", name->text);
    if (points->count > KWIT_MOST_POINTS)
        return kwit_fail(r->loader, KWIT_OVER_LIMIT, points->at, "a curve has at most %d points; use fewer",
                         KWIT_MOST_POINTS);
    return true;
}

static const float *prepare(kwit_reader *r, const kwit_curve *curve) {
    double values[4 * KWIT_MOST_POINTS];
    float prepared[KWIT_CURVE_PREPARED];
    for (int32_t i = 0; i < curve->count; i++) {
        if (curve->numbers[i].row >= 0)
            return NULL;
        values[i] = curve->numbers[i].value;
    }
    size_t count = (size_t)kwit_curves[curve->kind].prepare(values, curve->count, prepared);
    float *kept = kwit_read_take(r, count, sizeof *kept);
    return kept ? memcpy(kept, prepared, count * sizeof *kept) : NULL;
}

static void read_unnamed_curve(kwit_reader *r, const kwit_yaml *node, kwit_curve *curve) {
    const size_t most_numbers = 1 << 20;
    *curve = (kwit_curve){.prepared = nothing_prepared};
    if (!node)
        return;
    if (node->kind != KWIT_YAML_SCALAR && (node->kind != KWIT_YAML_MAP || node->count != 1)) {
        kwit_fail(r->loader, KWIT_BAD_FILE, node->at,
                  "a curve is one name or one key; write 'smoothstep' or '{power: 2}'");
        return;
    }
    const kwit_yaml *name = node->kind == KWIT_YAML_MAP ? node->keys[0] : node;
    const kwit_yaml *given = kwit_read_key(node, name->text);
    int32_t kind = kwit_table_find(curve_table, name->text);
    if (kind < 0) {
        const char *advice =
            "use linear, smoothstep, power, step, logistic, points, bezier or another in the reference";
        (void)kwit_read_name(r, name, "curve", curve_table,
                             kwit_advice_from_keys(r->loader, name->text, r->curves.map, advice));
    }
    if (kind < 0 || (kwit_curves[kind].point_size > 0 && !has_points(r, name, given)))
        return;
    const kwit_curve_row *row = &kwit_curves[kind];
    int32_t count = row->point_size > 0 && given ? row->point_size * given->count : row->argument_count;
    r->numbers_read += (size_t)count;
    if (r->numbers_read > most_numbers) {
        kwit_fail(r->loader, KWIT_OVER_LIMIT, node->at,
                  "the curves hold over %zu numbers; name the repeated ones under 'curves'", most_numbers);
        return;
    }
    kwit_number *numbers = kwit_read_take(r, (size_t)count, sizeof *numbers);
    if (!numbers)
        return;
    if (row->point_size > 0 && given)
        read_points(r, row, given, numbers);
    else
        read_arguments(r, row, given, numbers);
    *curve = (kwit_curve){(kwit_curve_kind)kind, count, numbers, NULL};
    curve->prepared = prepare(r, curve);
}

void kwit_read_curve(kwit_reader *r, const kwit_yaml *node, kwit_curve *curve) {
    int32_t named = kwit_read_find_scalar(&r->curves, node);
    if (named < 0) {
        read_unnamed_curve(r, node, curve);
        return;
    }
    r->curves.used[named] = true;
    *curve = r->named_curves[named];
}

bool kwit_read_curves(kwit_reader *r) {
    if (!kwit_read_section(r, "curves", KWIT_MOST_NAMES, &r->curves))
        return false;
    r->named_curves =
        kwit_loader_take(r->loader, &r->loader->scratch, (size_t)r->curves.count, sizeof *r->named_curves);
    for (int32_t i = 0; r->named_curves && i < r->curves.count; i++)
        read_unnamed_curve(r, r->curves.map->items[i], &r->named_curves[i]);
    return r->named_curves != NULL;
}
