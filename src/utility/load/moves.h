/* `moved`: the names that a file used to have. Files that extend it may still use them. A name that has moved
 * stands for its new one, and a patch of a retired one is left out with a warning. */
#ifndef KWIT_UTILITY_LOAD_MOVES_H
#define KWIT_UTILITY_LOAD_MOVES_H

#include "base/names.h"
#include "text/yaml.h"

typedef enum kwit_move_kind {
    KWIT_MOVE_PARAM,
    KWIT_MOVE_TREE,
    KWIT_MOVE_ACTION,
    KWIT_MOVE_NODE,
    KWIT_MOVE_KINDS,
} kwit_move_kind;

/* A node that has gone to several places has one of these for each. */
typedef struct kwit_move {
    kwit_move_kind kind;
    const kwit_yaml *old; /* the key that gives the old name */
    const char *name;     /* the present name; NULL if it is retired */
    const kwit_yaml *was; /* the last definition; may be NULL */
    /* Only a node has these: the action that held it, and the action or else the tree that holds it now. */
    const char *old_action, *action, *tree;
} kwit_move;

/* Starts zeroed, and lives in the loader's scratch memory. */
typedef struct kwit_moves {
    kwit_move *items;
    int32_t count;
    kwit_names by_old_name[KWIT_MOVE_NODE];
} kwit_moves;

/* Adds a document's moves. `root` is a copy of the document as merged with its bases, with room for
 * KWIT_MOVE_KINDS more keys. It gains the last definitions of retired parameters and trees. False if the load
 * cannot go on. */
bool kwit_moves_read(kwit_loader *loader, kwit_moves *moves, const kwit_yaml *document, kwit_yaml *root);

/* The move of a parameter, a tree or an action; NULL if the name has not moved. */
const kwit_move *kwit_moves_find(const kwit_moves *moves, kwit_move_kind kind, const char *name);
/* What one of those is called now. A name that is retired, or has not moved, stays as it is. */
const char *kwit_moves_present_name(const kwit_moves *moves, kwit_move_kind kind, const char *name);

/* A copy of a document that is ready to merge: its parameters, trees and actions have their present names,
 * and it has no `moved` and no patch of a retired action. NULL when memory runs out. */
const kwit_yaml *kwit_moves_rename(kwit_loader *loader, const kwit_moves *moves, const kwit_yaml *document);

#define KWIT_NO_EFFECT "this no longer has an effect"

/* `outcome` says what becomes of the text at `at`. */
void kwit_warn_retired(kwit_loader *loader, const kwit_move *move, kwit_origin at, const char *outcome);

#endif
