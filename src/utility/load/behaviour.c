/* Loads a behaviour, by running the parts of the reader in order. */
#include "utility/kernel/program.h"
#include "utility/load/reader.h"

static bool keep_files(kwit_reader *r, const kwit_layer *layers, int32_t count) {
    kwit_behaviour *b = r->behaviour;
    b->files = kwit_read_take(r, (size_t)r->stack.count, sizeof *b->files);
    b->layers = kwit_read_take(r, (size_t)count, sizeof *b->layers);
    kwit_layer *sources = kwit_read_take(r, (size_t)count, sizeof *sources);
    b->sources = sources;
    b->builtins = r->loader->builtins;
    if (!b->files || !b->layers || !sources)
        return false;
    for (; b->file_count < r->stack.count; b->file_count++) {
        const kwit_file *file = r->stack.files[b->file_count];
        b->path = kwit_read_copy(r, file->path);
        b->files[b->file_count] =
            (kwit_file){.path = b->path, .text = kwit_read_copy(r, file->text), .length = file->length};
    }
    for (int32_t i = 0; i < count; i++) {
        void *data = layers[i].data ? kwit_read_take(r, layers[i].length, 1) : NULL;
        b->layers[b->layer_count++] = layers[i].path ? kwit_read_copy(r, layers[i].path) : b->path;
        sources[i] = (kwit_layer){b->layers[i], data ? memcpy(data, layers[i].data, layers[i].length) : NULL,
                                  layers[i].length};
    }
    return true;
}

/* Games, like files, may go on using a name that has moved. */
static bool keep_old_names(kwit_reader *r) {
    kwit_behaviour *b = r->behaviour;
    const kwit_moves *moves = &r->stack.moves;
    b->old_names = kwit_read_take(r, (size_t)moves->count, sizeof *b->old_names);
    for (int32_t i = 0; b->old_names && i < moves->count; i++) {
        const kwit_move *move = &moves->items[i];
        if (move->kind != KWIT_MOVE_PARAM && move->kind != KWIT_MOVE_ACTION)
            continue;
        kwit_part part = move->kind == KWIT_MOVE_PARAM ? KWIT_PART_PARAM : KWIT_PART_ACTION;
        int32_t index = kwit_behaviour_find(b, part, move->name);
        bool is_deleted = move->name && index < 0;
        if (is_deleted || kwit_behaviour_find(b, part, move->old->text) >= 0)
            continue;
        const char *name = kwit_read_copy(r, move->old->text);
        b->old_names[b->old_name_count++] = (kwit_old_name){name, part, index};
        if (index >= 0 && !kwit_names_set(&b->names[part], &b->arena, name, index))
            return kwit_out_of_memory(r->loader) != NULL;
    }
    return b->old_names != NULL;
}

static bool index_names(kwit_reader *r) {
    kwit_behaviour *b = r->behaviour;
    for (size_t part = 0; part < KWIT_COUNT(b->names); part++) {
        if (!kwit_read_index(r, kwit_behaviour_table(b, (kwit_part)part), &b->arena, &b->names[part]))
            return false;
    }
    return keep_old_names(r);
}

kwit_behaviour *kwit_behaviour_build(kwit_loader *loader, const kwit_vocabulary *vocabulary,
                                     const kwit_layer *layers, int32_t count) {
    kwit_reader r = {.loader = loader, .errors_before = loader->errors, .action = -1, .list = -1};
    if (!kwit_stack_layers(loader, layers, count, &r.stack))
        return NULL;
    kwit_arena arena = kwit_arena_make(&loader->host);
    r.behaviour = kwit_loader_take(loader, &arena, 1, sizeof *r.behaviour);
    if (!r.behaviour)
        return NULL;
    r.behaviour->arena = arena;
    if (vocabulary)
        r.behaviour->vocabulary = *vocabulary;
    bool built = keep_files(&r, layers, count) &&
                 kwit_check_keys(loader, r.stack.root, "a behaviour", kwit_file_keys) &&
                 kwit_read_declarations(&r) && kwit_read_variables(&r) && kwit_read_curves(&r) &&
                 kwit_read_actions(&r) && kwit_read_changes(&r) && kwit_read_goals(&r) &&
                 kwit_check_same_targets(&r) && kwit_read_unused_nodes(&r) && index_names(&r) &&
                 kwit_lay_out_rows(&r) && kwit_compile(loader, r.behaviour, r.stack.root->at) &&
                 kwit_read_expectations(&r) && kwit_read_sources(&r);
    if (built && !kwit_read_failed(&r) && loader->host.report)
        kwit_lint(&r);
    if (built && !kwit_read_failed(&r))
        return r.behaviour;
    kwit_behaviour_destroy(r.behaviour);
    return NULL;
}

kwit_behaviour *kwit_behaviour_load_layers(const kwit_layer *layers, int32_t count, const kwit_host *host,
                                           kwit_error *error) {
    kwit_loader loader = kwit_loader_begin(host, error);
    kwit_behaviour *behaviour = kwit_behaviour_build(&loader, NULL, layers, count);
    (void)kwit_loader_end(&loader);
    return behaviour;
}

kwit_behaviour *kwit_behaviour_load(const char *path, const kwit_host *host, kwit_error *error) {
    return kwit_behaviour_load_layers(&(kwit_layer){.path = path}, 1, host, error);
}

kwit_behaviour *kwit_behaviour_parse(const char *name, const void *data, size_t length, const kwit_host *host,
                                     kwit_error *error) {
    if (!data) {
        (void)kwit_error_set(error, KWIT_BAD_ARGUMENT, "the data is NULL; pass the file's bytes");
        return NULL;
    }
    return kwit_behaviour_load_layers(&(kwit_layer){name, data, length}, 1, host, error);
}

kwit_behaviour *kwit_behaviour_reload(const kwit_behaviour *old, kwit_error *error) {
    if (!old) {
        (void)kwit_error_set(error, KWIT_BAD_ARGUMENT, "the behaviour is NULL; load one first");
        return NULL;
    }
    kwit_loader loader = kwit_loader_begin(&old->arena.host, error);
    loader.builtins = old->builtins;
    kwit_behaviour *behaviour =
        kwit_behaviour_build(&loader, &old->vocabulary, old->sources, old->layer_count);
    (void)kwit_loader_end(&loader);
    return behaviour;
}

void kwit_behaviour_destroy(kwit_behaviour *behaviour) {
    if (behaviour)
        kwit_arena_free(&behaviour->arena);
}
