/* The kernel: advances the clocks, runs the program and selects, for KWIT_WIDTH agents at a time. It is built
 * once for each instruction set, under the name KWIT_KERNEL. */
#include "utility/kernel/simd_ops.h"
#include "utility/run/simd_select.h"

#ifndef KWIT_KERNEL
#define KWIT_KERNEL kwit_kernel_plain
#endif

enum {
    FETCH_AHEAD = 4 * KWIT_BLOCK /* slots */
};

/* The fraction of a second is summed with its rounding error carried over (Knuth's two-sum). */
KWIT_INLINE void advance_clock(kwit_cell *cells, mask due, floats dt, float dt_error) {
    store(cells, KWIT_ROW_DUE, due, -dt);
    floats rest = load(cells, KWIT_ROW_CLOCK + 1);
    floats sum = rest + dt;
    floats added = sum - rest;
    floats error = load(cells, KWIT_ROW_CLOCK_ERROR) + (((rest - (sum - added)) + (dt - added)) + dt_error);
    ints carry = to_ints(sum);
    sum = sum - to_floats(carry);
    rest = sum + error;
    store(cells, KWIT_ROW_CLOCK + 1, due, rest);
    store(cells, KWIT_ROW_CLOCK_ERROR, due, error - (rest - sum));
    /* It stops after 17 years, so that not even the longest step can overflow a difference of two times. */
    ints whole = load_ints(cells, KWIT_ROW_CLOCK);
    store_ints(cells, KWIT_ROW_CLOCK, due & same(whole >> 29, all_ints(0)), whole + carry);
}

/* The last vector may reach past the columns' end, so it is filled a lane at a time. */
KWIT_INLINE void copy_one_by_one(const kwit_pass *pass, kwit_cell *cells, int32_t slot, mask due) {
    for (uint32_t left = mask_bits(due); left; left &= left - 1) {
        mask lane = equal(element_indices(), all((float)first_element(left)));
        size_t offset = (size_t)(slot + first_element(left)) * sizeof(float);
        for (const kwit_column *column = pass->columns, *end = column + pass->column_count; column < end;
             column++) {
            float x;
            memcpy(&x, column->values + offset, sizeof x);
            store(cells, column->row, lane, all(x));
        }
    }
}

KWIT_INLINE void copy_columns(const kwit_pass *pass, const tile *given, int n, bool whole) {
    if (pass->column_count == 0)
        return;
    if (given->slots[n - 1] + KWIT_WIDTH > pass->end) {
        for (int v = 0; v < n; v++)
            copy_one_by_one(pass, given->cells[v], given->slots[v], given->due[v]);
        return;
    }
    tile t;
    EACH (v) {
        t.due[v] = whole ? everybody() : given->due[v];
        t.cells[v] = given->cells[v];
        t.slots[v] = given->slots[v];
    }
    for (const kwit_column *column = pass->columns, *end = column + pass->column_count; column < end;
         column++) {
        const char *values = column->values;
        ptrdiff_t offset = (ptrdiff_t)column->row * KWIT_BLOCK;
        EACH (v) {
            floats x;
            memcpy(&x, values + (size_t)t.slots[v] * sizeof(float), sizeof x);
            store(t.cells[v] + offset, 0, t.due[v], x);
        }
    }
}

/* A dozen columns are more streams than a processor follows by itself. */
KWIT_INLINE void fetch_ahead(const kwit_group *group, const kwit_pass *pass, int32_t slot) {
    const kwit_cell *cells = kwit_group_blackboard(group, slot).cells;
    for (int32_t i = 0; i < pass->column_count; i++)
        PREFETCH(pass->columns[i].values + (size_t)slot * sizeof(float));
    for (int32_t row = 0; row < KWIT_ROW_PARAMS; row++)
        PREFETCH(cells + (ptrdiff_t)row * KWIT_BLOCK);
}

KWIT_INLINE void select_winners(const kwit_group *group, const tile *t, int n, bool whole) {
    const kwit_behaviour *behaviour = group->behaviour;
    for (int32_t i = 0; i < behaviour->channel_count; i++) {
        const kwit_channel *channel = &behaviour->channels[i];
        for (int v = 0; !channel->plans && v < n; v++) {
            mask due = whole ? everybody() : t->due[v];
            mask rest = channel->plain ? select_plain(behaviour, channel, t->cells[v], due) : due;
            for (uint32_t left = mask_bits(rest); left; left &= left - 1)
                kwit_blackboard_select(group, (kwit_blackboard){behaviour, t->cells[v] + first_element(left)},
                                       i);
        }
    }
}

/* `whole` is a constant that says that every lane is due, so that stores need no masks. */
KWIT_INLINE void decide(const kwit_group *group, const kwit_pass *pass, const tile *t, int n, bool whole,
                        floats *registers) {
    const kwit_program *program = group->behaviour->program;
    const float dt_error = (float)(pass->dt - (double)(float)pass->dt);
    EACH (v)
        advance_clock(t->cells[v], whole ? everybody() : t->due[v], t->dt[v], dt_error);
    copy_columns(pass, t, n, whole);
    for (int v = 0; program->prepares && v < n; v++) {
        for (uint32_t left = mask_bits(t->due[v]); left; left &= left - 1)
            kwit_blackboard_prepare((kwit_blackboard){group->behaviour, t->cells[v] + first_element(left)});
    }
    run_program(program, t, n, whole, registers);
    select_winners(group, t, n, whole);
}

KWIT_OUTLINE void decide_tile(const kwit_group *group, const kwit_pass *pass, const tile *t,
                              floats *registers) {
    decide(group, pass, t, TILE, false, registers);
}

KWIT_OUTLINE void decide_whole_tile(const kwit_group *group, const kwit_pass *pass, const tile *t,
                                    floats *registers) {
    decide(group, pass, t, TILE, true, registers);
}

KWIT_OUTLINE void decide_vector(const kwit_group *group, const kwit_pass *pass, const tile *t, int v,
                                floats *registers) {
    tile one;
    one.cells[0] = t->cells[v];
    one.slots[0] = t->slots[v];
    one.due[0] = t->due[v];
    one.dt[0] = t->dt[v];
    decide(group, pass, &one, 1, false, registers);
}

/* The lanes of the vector at `slot` that the pass takes in. */
KWIT_INLINE mask agents_in_pass(const kwit_pass *pass, int32_t slot) {
    floats lane = element_indices();
    return at_most(all((float)(pass->first - slot)), lane) & less(lane, all((float)(pass->end - slot)));
}

void KWIT_KERNEL(const kwit_group *group, const kwit_pass *pass) {
    floats registers[KWIT_REGISTER_FLOATS / KWIT_WIDTH];
    const bool tiles = group->behaviour->program->register_count * TILE * KWIT_WIDTH <= KWIT_REGISTER_FLOATS;
    const float step = (float)pass->dt;
    tile t;
    int waiting = 0;
    for (int32_t slot = pass->first & -KWIT_WIDTH; slot < pass->end; slot += KWIT_WIDTH) {
        kwit_cell *cells = kwit_group_blackboard(group, slot).cells;
        floats steps =
            step > 0 ? all(step) : clamp(load(cells, KWIT_ROW_DUE), 0.0f, (float)KWIT_LONGEST_TIME);
        mask due = less(all(0.0f), steps) & same(load_ints(cells, KWIT_ROW_LIVE), all_ints(1));
        if (slot < pass->first || slot + KWIT_WIDTH > pass->end)
            due &= agents_in_pass(pass, slot);
        if (!mask_bits(due))
            continue;
        if (slot % KWIT_BLOCK == 0 && slot + FETCH_AHEAD < pass->end)
            fetch_ahead(group, pass, slot + FETCH_AHEAD);
        t.dt[waiting] = steps;
        t.cells[waiting] = cells;
        t.slots[waiting] = slot;
        t.due[waiting++] = due;
        if (!tiles)
            decide_vector(group, pass, &t, --waiting, registers);
        if (waiting == TILE) {
            mask absent = nobody();
            for (int v = 0; v < TILE; v++)
                absent |= other_than(t.due[v]);
            (mask_bits(absent) ? decide_tile : decide_whole_tile)(group, pass, &t, registers);
            waiting = 0;
        }
    }
    for (int v = 0; v < waiting; v++)
        decide_vector(group, pass, &t, v, registers);
}
