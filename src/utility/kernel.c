/* The kernel: advances the clocks, runs the program and selects, for KWIT_WIDTH agents at a time. It is built
 * once for each instruction set, under the name KWIT_KERNEL. */
#include "utility/lane_ops.h"
#include "utility/lane_select.h"

#ifndef KWIT_KERNEL
#define KWIT_KERNEL kwit_kernel_plain
#endif

/* The fraction of a second is summed with its rounding error carried over (Knuth's two-sum). */
KWIT_INLINE void advance_clock(kwit_cell *cells, mask due, floats dt, float dt_error) {
    floats rest = load(cells, KWIT_ROW_CLOCK + 1);
    floats sum = rest + dt;
    floats added = sum - rest;
    floats error = load(cells, KWIT_ROW_CLOCK_ERROR) + (((rest - (sum - added)) + (dt - added)) + dt_error);
    ints carry = to_ints(sum);
    sum = sum - to_floats(carry);
    rest = sum + error;
    store(cells, KWIT_ROW_CLOCK + 1, due, rest);
    store(cells, KWIT_ROW_CLOCK_ERROR, due, error - (rest - sum));
    /* It stops after 34 years, before a difference of two times could overflow. */
    ints whole = load_ints(cells, KWIT_ROW_CLOCK);
    store_ints(cells, KWIT_ROW_CLOCK, due & same(whole >> 30, all_ints(0)), whole + carry);
}

KWIT_INLINE void copy_columns(const kwit_pass *pass, const tile *t, int n) {
    const kwit_column *column = pass->columns, *end = column + pass->column_count;
    /* The last vector may reach past the columns' end. */
    int32_t lanes_left = pass->end - t->slots[n - 1];
    for (; lanes_left >= KWIT_WIDTH && column < end; column++) {
        const char *values = column->values;
        ptrdiff_t offset = (ptrdiff_t)column->row * KWIT_BLOCK;
        EACH (v) {
            floats x;
            memcpy(&x, values + (size_t)t->slots[v] * sizeof(float), sizeof x);
            store(t->cells[v] + offset, 0, t->due[v], x);
        }
    }
    for (int v = 0; column < end && v < n; v++) {
        for (uint32_t left = lanes_in(t->due[v]); left; left &= left - 1) {
            int32_t lane = first_lane(left);
            for (const kwit_column *c = column; c < end; c++)
                memcpy(t->cells[v] + (ptrdiff_t)c->row * KWIT_BLOCK + lane,
                       c->values + (size_t)(t->slots[v] + lane) * sizeof(float), sizeof(float));
        }
    }
}

KWIT_OUTLINE void select_winners(const kwit_group *group, const tile *t, int n) {
    const kwit_behaviour *behaviour = group->behaviour;
    for (int32_t i = 0; i < behaviour->channel_count; i++) {
        const kwit_channel *channel = &behaviour->channels[i];
        for (int v = 0; !channel->plans && v < n; v++) {
            mask rest = channel->plain ? select_plain(behaviour, channel, t->cells[v], t->due[v]) : t->due[v];
            for (uint32_t left = lanes_in(rest); left; left &= left - 1)
                kwit_mind_select(group, (kwit_mind){behaviour, t->cells[v] + first_lane(left)}, i);
        }
    }
}

KWIT_INLINE void decide(const kwit_group *group, const kwit_pass *pass, const tile *t, int n,
                        floats *registers) {
    const kwit_program *program = group->behaviour->program;
    copy_columns(pass, t, n);
    for (int v = 0; program->prepares && v < n; v++) {
        for (uint32_t left = lanes_in(t->due[v]); left; left &= left - 1)
            kwit_mind_prepare((kwit_mind){group->behaviour, t->cells[v] + first_lane(left)});
    }
    run_program(program, t, n, registers);
    select_winners(group, t, n);
}

KWIT_OUTLINE void decide_tile(const kwit_group *group, const kwit_pass *pass, const tile *t,
                              floats *registers) {
    decide(group, pass, t, TILE, registers);
}

KWIT_OUTLINE void decide_vector(const kwit_group *group, const kwit_pass *pass, const tile *t, int v,
                                floats *registers) {
    tile one;
    one.cells[0] = t->cells[v];
    one.slots[0] = t->slots[v];
    one.due[0] = t->due[v];
    decide(group, pass, &one, 1, registers);
}

/* The lanes of the vector at `slot` that the pass takes in. */
KWIT_INLINE mask lanes_of_pass(const kwit_pass *pass, int32_t slot) {
    static const kwit_cell counting[KWIT_BLOCK] = {{0}, {1}, {2},  {3},  {4},  {5},  {6},  {7},
                                                   {8}, {9}, {10}, {11}, {12}, {13}, {14}, {15}};
    floats lane = load(counting, 0);
    return at_most(all((float)(pass->first - slot)), lane) & less(lane, all((float)(pass->end - slot)));
}

void KWIT_KERNEL(const kwit_group *group, const kwit_pass *pass) {
    floats registers[KWIT_REGISTER_FLOATS / KWIT_WIDTH];
    const bool tiles = group->behaviour->program->register_count * TILE * KWIT_WIDTH <= KWIT_REGISTER_FLOATS;
    const float step = (float)pass->dt, step_error = (float)(pass->dt - (double)step);
    tile t;
    int waiting = 0;
    for (int32_t slot = pass->first & -KWIT_WIDTH; slot < pass->end; slot += KWIT_WIDTH) {
        kwit_cell *cells = kwit_group_mind(group, slot).cells;
        floats steps =
            step > 0 ? all(step) : clamp(load(cells, KWIT_ROW_DUE), 0.0f, (float)KWIT_LONGEST_TIME);
        mask due = less(all(0.0f), steps) & same(load_ints(cells, KWIT_ROW_LIVE), all_ints(1));
        if (slot < pass->first || slot + KWIT_WIDTH > pass->end)
            due &= lanes_of_pass(pass, slot);
        if (!lanes_in(due))
            continue;
        store(cells, KWIT_ROW_DUE, due, -steps);
        advance_clock(cells, due, steps, step_error);
        t.cells[waiting] = cells;
        t.slots[waiting] = slot;
        t.due[waiting++] = due;
        if (!tiles)
            decide_vector(group, pass, &t, --waiting, registers);
        if (waiting == TILE) {
            decide_tile(group, pass, &t, registers);
            waiting = 0;
        }
    }
    for (int v = 0; v < waiting; v++)
        decide_vector(group, pass, &t, v, registers);
}
