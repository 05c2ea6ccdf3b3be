#include "utility/kernel/abreast.h"

#include "utility/load/reader.h"

enum {
    LEAST_BATCH = 3, /* fewer are quicker one by one */
    POINT_NUMBERS = 3,
    LOGISTIC_NUMBERS = 5,
};

static int32_t number_count(const kwit_op *op) {
    return op->code == KWIT_OP_POINTS     ? POINT_NUMBERS * (int32_t)op->shape.prepared[0]
           : op->code == KWIT_OP_LOGISTIC ? LOGISTIC_NUMBERS
                                          : op->code == KWIT_OP_STEP;
}

/* A curve with fewer points than the batch's longest repeats its last. */
static float number_of(const kwit_op *op, int32_t index) {
    int32_t count = number_count(op);
    const float *numbers = op->shape.prepared + (op->code == KWIT_OP_POINTS);
    return numbers[index < count ? index : count - POINT_NUMBERS + index % POINT_NUMBERS];
}

static bool fill_batch(kwit_reader *r, kwit_batch *batch, kwit_op *const *members) {
    for (int32_t i = 0; i < batch->count; i++)
        batch->numbers = kwit_maxi(batch->numbers, number_count(members[i]));
    size_t row_count = KWIT_BATCH_CURVE + (size_t)batch->numbers;
    kwit_cell(*rows)[KWIT_BLOCK] = kwit_read_take(r, row_count, sizeof *rows);
    for (int32_t lane = 0; rows && lane < KWIT_BLOCK; lane++) {
        const kwit_op *op = members[kwit_mini(lane, batch->count - 1)];
        batch->offsets[lane] = op->offset;
        rows[KWIT_BATCH_FROM][lane].f = op->shape.from;
        rows[KWIT_BATCH_WIDTH][lane].f = op->shape.width;
        rows[KWIT_BATCH_LOW][lane].f = op->shape.low;
        rows[KWIT_BATCH_HIGH][lane].f = op->shape.high;
        rows[KWIT_BATCH_WEIGHT][lane].f = op->shape.weight;
        for (int32_t i = 0; i < batch->numbers; i++)
            rows[KWIT_BATCH_CURVE + i][lane].f = number_of(op, i);
    }
    batch->rows = (const kwit_cell *)rows;
    return rows != NULL;
}

/* Up to a block of the ops with this code, from `*next` on. */
static int32_t next_members(kwit_op **next, const kwit_op *end, kwit_op_code code, kwit_op **members) {
    int32_t count = 0;
    for (; *next < end && count < KWIT_BLOCK; ++*next) {
        if ((*next)->code == code)
            members[count++] = *next;
    }
    return count;
}

bool kwit_lay_abreast(kwit_reader *r, kwit_program *program, kwit_op *ops, int32_t count) {
    kwit_batch *batches = kwit_read_take(r, KWIT_MOST_BATCHES, sizeof *batches);
    program->batches = batches;
    for (int code = KWIT_OP_LINEAR; batches && code <= KWIT_OP_POINTS; code++) {
        kwit_op *members[KWIT_BLOCK], *next = ops;
        while (program->batch_count < KWIT_MOST_BATCHES) {
            kwit_batch batch = {.code = (kwit_op_code)code};
            batch.count = next_members(&next, ops + count, batch.code, members);
            if (batch.count < LEAST_BATCH)
                break;
            if (!fill_batch(r, &batch, members))
                return false;
            for (int32_t lane = 0; lane < batch.count; lane++)
                members[lane]->abreast = 1 + program->batch_count * KWIT_BLOCK + lane;
            batches[program->batch_count++] = batch;
        }
    }
    return batches != NULL;
}
