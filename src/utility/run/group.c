/* A group's slots, and the choice of kernel. */
#include "utility/kernel/program.h"
#include "utility/run/goals.h"
#include "utility/run/select.h"

#include <string.h>

const char *const kwit_simd_names[] = {"plain", "sse2", "neon", "avx2", "avx512", NULL};

/* The build defines a macro for each kernel that it makes. */
static const struct {
    kwit_kernel *run;
    int32_t width;
} kernels[KWIT_SIMD_KINDS] = {
    [KWIT_SIMD_PLAIN] = {kwit_kernel_plain, 1},
#ifdef KWIT_HAS_SSE2
    [KWIT_SIMD_SSE2] = {kwit_kernel_sse2, 4},
#endif
#ifdef KWIT_HAS_NEON
    [KWIT_SIMD_NEON] = {kwit_kernel_neon, 4},
#endif
#ifdef KWIT_HAS_AVX2
    [KWIT_SIMD_AVX2] = {kwit_kernel_avx2, 8},
#endif
#ifdef KWIT_HAS_AVX512
    [KWIT_SIMD_AVX512] = {kwit_kernel_avx512, 16},
#endif
};

bool kwit_simd_available(kwit_simd simd) {
    if ((size_t)simd >= KWIT_SIMD_KINDS || !kernels[simd].run)
        return false;
#if defined(KWIT_HAS_AVX2) || defined(KWIT_HAS_AVX512)
    __builtin_cpu_init(); /* a game's static constructor may get here before the C library's has run */
    if (simd == KWIT_SIMD_AVX2)
        return __builtin_cpu_supports("avx2");
    if (simd == KWIT_SIMD_AVX512)
        return __builtin_cpu_supports("avx512f");
#endif
    return true;
}

kwit_group kwit_group_make(const kwit_behaviour *behaviour, uint64_t seed, const kwit_host *host) {
    kwit_group group = {.behaviour = behaviour, .host = kwit_host_resolve(host), .seed = seed};
    for (int32_t simd = 0; simd < KWIT_SIMD_KINDS; simd++) {
        if (kwit_simd_available((kwit_simd)simd))
            group.simd = (kwit_simd)simd;
    }
    return group;
}

void kwit_group_free(kwit_group *group) {
    kwit_planning_destroy(group);
    kwit_release(&group->host, group->cells);
    *group = (kwit_group){
        .behaviour = group->behaviour, .host = group->host, .seed = group->seed, .simd = group->simd};
}

static size_t block_bytes(const kwit_group *group) {
    return (size_t)group->behaviour->row_count * KWIT_BLOCK * sizeof(kwit_cell);
}

/* A free slot holds a fresh agent, so that saved blocks never depend on who has been and gone. */
static void clear_slot(const kwit_group *group, int32_t slot) {
    kwit_blackboard blackboard = kwit_group_blackboard(group, slot);
    for (int32_t row = 0; row < group->behaviour->row_count; row++)
        kwit_blackboard_unset(blackboard, row);
}

bool kwit_group_reserve(kwit_group *group, int32_t capacity) {
    if (capacity <= group->capacity)
        return true;
    if (capacity > INT32_MAX / 2 || !kwit_planning_create(group))
        return false;
    int32_t blocks = (capacity + KWIT_BLOCK - 1) / KWIT_BLOCK;
    kwit_cell *cells =
        kwit_allocate(&group->host, (size_t)blocks * KWIT_BLOCK + 1, block_bytes(group) / KWIT_BLOCK);
    if (!cells)
        return false;
    if (group->cells)
        memcpy(cells, group->cells, (size_t)group->capacity / KWIT_BLOCK * block_bytes(group));
    kwit_release(&group->host, group->cells);
    group->cells = cells;
    int32_t first_new = group->capacity;
    group->capacity = blocks * KWIT_BLOCK;
    for (int32_t slot = first_new; slot < group->capacity; slot++)
        clear_slot(group, slot);
    return true;
}

static bool is_live(const kwit_group *group, int32_t slot) {
    return kwit_blackboard_cell(kwit_group_blackboard(group, slot), KWIT_ROW_LIVE)->i != 0;
}

int32_t kwit_group_add(kwit_group *group, uint32_t id) {
    int32_t slot = group->free_from;
    while (slot < group->end && is_live(group, slot))
        slot++;
    if (slot == group->capacity && !kwit_group_reserve(group, slot + kwit_maxi(1, slot / 8)))
        return -1;
    kwit_blackboard blackboard = kwit_group_blackboard(group, slot);
    kwit_blackboard_cell(blackboard, KWIT_ROW_ID)->u = id;
    kwit_blackboard_cell(blackboard, KWIT_ROW_LIVE)->i = 1;
    group->free_from = slot + 1;
    group->end = kwit_maxi(group->end, slot + 1);
    group->count++;
    return slot;
}

void kwit_group_remove(kwit_group *group, int32_t slot) {
    KWIT_ASSERT(slot < group->end && is_live(group, slot));
    clear_slot(group, slot);
    group->count--;
    group->free_from = kwit_mini(group->free_from, slot);
    while (group->end > 0 && !is_live(group, group->end - 1))
        group->end--;
}

static bool can_run(kwit_simd simd, const kwit_program *program) {
    return kernels[simd].run && program->register_count * kernels[simd].width <= KWIT_REGISTER_FLOATS;
}

void kwit_group_run(const kwit_group *group, const kwit_batch *batch) {
    KWIT_ASSERT(batch->first >= 0 && batch->end <= group->capacity);
    /* The compiler has refused any program that the plain kernel cannot run. */
    kwit_simd simd = group->simd;
    while (!can_run(simd, group->behaviour->program))
        simd--;
    kernels[simd].run(group, batch);
}

void kwit_group_decide(const kwit_group *group, int32_t first, int32_t end) {
    kwit_group_run(
        group, &(kwit_batch){.first = first * KWIT_BLOCK, .end = kwit_mini(end * KWIT_BLOCK, group->end)});
}

void kwit_group_commit(kwit_group *group, int32_t slot) {
    for (int32_t i = 0; group->behaviour->goals && i < group->behaviour->channel_count; i++) {
        if (group->behaviour->channels[i].plans)
            kwit_blackboard_select(group, kwit_group_blackboard(group, slot), i);
    }
}
