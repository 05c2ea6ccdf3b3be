#include "utility/kernel/duplicates.h"

#include "base/random.h"

#include <string.h>

enum {
    SIGNATURE_NUMBERS = 7,
    SIGNATURE_FACTS = 9,
};

/* Whatever affects a node's score, apart from its children, its curve's numbers and its categories. It has no
 * padding, so that it can be hashed whole. */
typedef struct signature {
    double values[SIGNATURE_NUMBERS];
    int32_t rows[SIGNATURE_NUMBERS];
    int32_t facts[SIGNATURE_FACTS];
} signature;

_Static_assert(sizeof(signature) ==
                   SIGNATURE_NUMBERS * (sizeof(double) + sizeof(int32_t)) + SIGNATURE_FACTS * sizeof(int32_t),
               "a signature has no padding");

static signature signature_of(const kwit_node *node) {
    const kwit_number numbers[SIGNATURE_NUMBERS] = {
        node->value, node->threshold, node->range[0], node->range[1], node->to[0], node->to[1], node->weight};
    signature s = {.facts = {(int32_t)node->kind, node->row, node->child_count, node->is_count,
                             (int32_t)node->compensation, node->has_threshold, node->has_range,
                             (int32_t)node->curve.kind, node->curve.count}};
    for (int32_t i = 0; i < SIGNATURE_NUMBERS; i++) {
        s.values[i] = numbers[i].value;
        s.rows[i] = numbers[i].row;
    }
    return s;
}

/* Here and below, `original` is filled in for the nodes' children already. */
static uint64_t hash_node(const kwit_node *nodes, const int32_t *original, int32_t index) {
    const kwit_node *node = &nodes[index];
    signature s = signature_of(node);
    uint64_t hash = kwit_hash_bytes(0, &s, sizeof s);
    for (int32_t i = 0; i < node->curve.count; i++) {
        const kwit_number *number = &node->curve.numbers[i];
        hash = kwit_hash_bytes(hash + (uint32_t)number->row, &number->value, sizeof number->value);
    }
    for (int32_t i = 0; i < node->is_count; i++)
        hash = kwit_hash_join(hash, (uint64_t)node->is[i]);
    for (int32_t child = 1; child < node->size; child += node[child].size)
        hash = kwit_hash_join(hash, (uint64_t)original[index + child]);
    return kwit_mix(hash);
}

static bool are_equal(const kwit_node *nodes, const int32_t *original, int32_t first, int32_t second) {
    const kwit_node *a = &nodes[first], *b = &nodes[second];
    signature of_a = signature_of(a), of_b = signature_of(b);
    bool equal = memcmp(of_a.facts, of_b.facts, sizeof of_a.facts) == 0;
    for (int32_t i = 0; equal && i < SIGNATURE_NUMBERS; i++)
        equal = of_a.rows[i] == of_b.rows[i] && of_a.values[i] == of_b.values[i];
    for (int32_t i = 0; equal && i < a->curve.count; i++)
        equal = kwit_numbers_equal(a->curve.numbers[i], b->curve.numbers[i]);
    for (int32_t i = 0; equal && i < a->is_count; i++)
        equal = a->is[i] == b->is[i];
    for (int32_t i = 1, j = 1; equal && i < a->size; i += a[i].size, j += b[j].size)
        equal = original[first + i] == original[second + j];
    return equal;
}

bool kwit_find_duplicates(kwit_loader *loader, const kwit_behaviour *b, const kwit_shape *shapes,
                          kwit_duplicates *duplicates) {
    /* An open-addressed hash table of the originals. An entry is a node's index plus 1, or 0 while it is
     * empty. */
    uint32_t mask = kwit_hash_table_mask(b->node_count);
    int32_t *table = kwit_loader_take(loader, &loader->scratch, (size_t)mask + 1, sizeof *table);
    int32_t *original = kwit_loader_take(loader, &loader->scratch, (size_t)b->node_count, sizeof *original);
    int32_t *uses = kwit_loader_take(loader, &loader->scratch, (size_t)b->node_count, sizeof *uses);
    if (!table || !original || !uses)
        return false;
    /* Going backwards reaches children before their parents. */
    for (int32_t i = b->node_count - 1; i >= 0; i--) {
        if (b->nodes[i].kind == KWIT_NODE_USE && kwit_shape_is_identity(&shapes[i])) {
            KWIT_ASSERT(b->nodes[i].child_count == 1);
            original[i] = original[i + 1];
            continue;
        }
        uint32_t at = (uint32_t)hash_node(b->nodes, original, i) & mask;
        while (table[at] != 0 && !are_equal(b->nodes, original, table[at] - 1, i))
            at = (at + 1) & mask;
        if (table[at] == 0)
            table[at] = i + 1;
        original[i] = table[at] - 1;
        uses[original[i]]++;
    }
    *duplicates = (kwit_duplicates){original, uses};
    return true;
}
