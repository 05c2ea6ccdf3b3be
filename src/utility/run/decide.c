/* Makes the decisions of a batch of agents, KWIT_WIDTH at a time: it advances their clocks, runs the program
 * and selects. This file is compiled once for each instruction set, with KWIT_KERNEL as its function's name.
 */
#include "utility/kernel/simd_ops.h"
#include "utility/run/simd_select.h"

#ifndef KWIT_KERNEL
#define KWIT_KERNEL kwit_kernel_plain
#endif

enum {
    PREFETCH_SLOTS = 4 * KWIT_BLOCK, /* how far ahead to prefetch; about as long as memory takes to answer */
    CLOCK_BITS =
        29, /* the clock stops at 2^29 s, which is 17 years, so that no difference of two times overflows */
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
    ints whole = load_ints(cells, KWIT_ROW_CLOCK);
    store_ints(cells, KWIT_ROW_CLOCK, due & equal_ints(whole >> CLOCK_BITS, splat_ints(0)), whole + carry);
}

/* The last vector may reach past the columns' end, so it is filled one agent at a time. */
KWIT_INLINE void copy_one_by_one(const kwit_batch *batch, kwit_cell *cells, int32_t slot, mask due) {
    for (uint32_t left = mask_bits(due); left; left &= left - 1) {
        mask agent = equal(element_indices(), splat((float)first_element(left)));
        size_t offset = (size_t)(slot + first_element(left)) * sizeof(float);
        for (const kwit_column *column = batch->columns, *end = column + batch->column_count; column < end;
             column++) {
            float x;
            memcpy(&x, column->values + offset, sizeof x);
            store(cells, column->row, agent, splat(x));
        }
    }
}

KWIT_INLINE void copy_columns(const kwit_batch *batch, const tile *given, int n, bool all_due) {
    if (batch->column_count == 0)
        return;
    if (given->slots[n - 1] + KWIT_WIDTH > batch->end) {
        for (int v = 0; v < n; v++)
            copy_one_by_one(batch, given->cells[v], given->slots[v], given->due[v]);
        return;
    }
    tile t;
    EACH (v) {
        t.due[v] = all_due ? everybody() : given->due[v];
        t.cells[v] = given->cells[v];
        t.slots[v] = given->slots[v];
    }
    for (const kwit_column *column = batch->columns, *end = column + batch->column_count; column < end;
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

/* A processor prefetches only a few streams by itself, and a game may bind a dozen columns. */
KWIT_INLINE void prefetch(const kwit_group *group, const kwit_batch *batch, int32_t slot) {
    const kwit_cell *cells = kwit_group_blackboard(group, slot).cells;
    for (int32_t i = 0; i < batch->column_count; i++)
        PREFETCH(batch->columns[i].values + (size_t)slot * sizeof(float));
    for (int32_t row = 0; row < KWIT_ROW_PARAMS; row++)
        PREFETCH(cells + (ptrdiff_t)row * KWIT_BLOCK);
}

KWIT_INLINE void select_winners(const kwit_group *group, const tile *t, int n, bool all_due) {
    const kwit_behaviour *behaviour = group->behaviour;
    for (int32_t i = 0; i < behaviour->channel_count; i++) {
        const kwit_channel *channel = &behaviour->channels[i];
        for (int v = 0; !channel->plans && v < n; v++) {
            mask due = all_due ? everybody() : t->due[v];
            mask rest = due;
            if (channel->selector != KWIT_SELECTOR_GENERAL)
                rest = select_with_simd(behaviour, channel, t->cells[v], due);
            for (uint32_t left = mask_bits(rest); left; left &= left - 1)
                kwit_blackboard_select(group, (kwit_blackboard){behaviour, t->cells[v] + first_element(left)},
                                       i);
        }
    }
}

/* `all_due` is a constant that says that every agent is due, so that stores need no masks. */
KWIT_INLINE void decide(const kwit_group *group, const kwit_batch *batch, const tile *t, int n, bool all_due,
                        floats *registers) {
    const kwit_program *program = group->behaviour->program;
    const float dt_error = (float)(batch->dt - (double)(float)batch->dt);
    EACH (v)
        advance_clock(t->cells[v], all_due ? everybody() : t->due[v], t->dt[v], dt_error);
    copy_columns(batch, t, n, all_due);
    for (int v = 0; program->prepares && v < n; v++) {
        for (uint32_t left = mask_bits(t->due[v]); left; left &= left - 1)
            kwit_blackboard_prepare((kwit_blackboard){group->behaviour, t->cells[v] + first_element(left)});
    }
    run_program(program, t, n, all_due, registers);
    select_winners(group, t, n, all_due);
}

KWIT_OUTLINE void decide_tile(const kwit_group *group, const kwit_batch *batch, const tile *t,
                              floats *registers) {
    decide(group, batch, t, TILE, false, registers);
}

KWIT_OUTLINE void decide_full_tile(const kwit_group *group, const kwit_batch *batch, const tile *t,
                                   floats *registers) {
    decide(group, batch, t, TILE, true, registers);
}

KWIT_OUTLINE void decide_vector(const kwit_group *group, const kwit_batch *batch, const tile *t, int v,
                                floats *registers) {
    tile one;
    one.cells[0] = t->cells[v];
    one.slots[0] = t->slots[v];
    one.due[0] = t->due[v];
    one.dt[0] = t->dt[v];
    decide(group, batch, &one, 1, false, registers);
}

/* The agents of the vector at `slot` that the batch takes in. */
KWIT_INLINE mask agents_in_batch(const kwit_batch *batch, int32_t slot) {
    floats index = element_indices();
    return at_most(splat((float)(batch->first - slot)), index) &
           less(index, splat((float)(batch->end - slot)));
}

/* The seconds since each agent of a vector last decided. They are not above 0 for one that is not due. */
KWIT_INLINE floats elapsed(const kwit_cell *cells, float batch_dt) {
    if (batch_dt > 0)
        return splat(batch_dt);
    return clamp(load(cells, KWIT_ROW_DUE), 0.0f, (float)KWIT_LONGEST_TIME);
}

KWIT_INLINE bool is_everybody_due(const tile *t) {
    mask absent = nobody();
    for (int v = 0; v < TILE; v++)
        absent |= invert(t->due[v]);
    return mask_bits(absent) == 0;
}

void KWIT_KERNEL(const kwit_group *group, const kwit_batch *batch) {
    floats registers[KWIT_REGISTER_FLOATS / KWIT_WIDTH];
    const int32_t register_count = group->behaviour->program->register_count;
    KWIT_ASSERT(register_count * KWIT_WIDTH <= KWIT_REGISTER_FLOATS);
    const bool tile_fits = register_count * TILE * KWIT_WIDTH <= KWIT_REGISTER_FLOATS;
    const float batch_dt = (float)batch->dt;
    tile t;
    int waiting = 0; /* vectors in the tile */
    for (int32_t slot = batch->first & -KWIT_WIDTH; slot < batch->end; slot += KWIT_WIDTH) {
        kwit_cell *cells = kwit_group_blackboard(group, slot).cells;
        floats dt = elapsed(cells, batch_dt);
        mask due = less(splat(0.0f), dt) & equal_ints(load_ints(cells, KWIT_ROW_LIVE), splat_ints(1));
        if (slot < batch->first || slot + KWIT_WIDTH > batch->end)
            due &= agents_in_batch(batch, slot);
        if (!mask_bits(due))
            continue;
        if (slot % KWIT_BLOCK == 0 && slot + PREFETCH_SLOTS < batch->end)
            prefetch(group, batch, slot + PREFETCH_SLOTS);
        t.dt[waiting] = dt;
        t.cells[waiting] = cells;
        t.slots[waiting] = slot;
        t.due[waiting] = due;
        if (!tile_fits) {
            decide_vector(group, batch, &t, 0, registers);
        } else if (++waiting == TILE) {
            if (is_everybody_due(&t))
                decide_full_tile(group, batch, &t, registers);
            else
                decide_tile(group, batch, &t, registers);
            waiting = 0;
        }
    }
    for (int v = 0; v < waiting; v++)
        decide_vector(group, batch, &t, v, registers);
}
