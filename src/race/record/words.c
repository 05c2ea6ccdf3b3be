#include "race/record/words.h"

#include "utility/vocabulary.h"

#include <string.h>

static void write_pair(const kwit_emitter *emitter, const char *text) {
    if (!text || !*text)
        return;
    emit_array(emitter, NULL);
    emit_exact(emitter, NULL, kwit_category(text));
    emit_text(emitter, NULL, text);
    emit_array_end(emitter);
}

void kwit_write_word(const kwit_emitter *emitter, const char *text) {
    emit_array(emitter, "words");
    write_pair(emitter, text);
    emit_array_end(emitter);
}

void kwit_write_track_words(const kwit_emitter *emitter, const kwit_track *track) {
    emit_array(emitter, "words");
    for (int32_t i = 0; i < track->ribbon_count; i++)
        write_pair(emitter, track->ribbons[i].name);
    /* Spots come in rows of one tag, so this leaves out most repeats. */
    for (int32_t i = 0; i < track->spot_count; i++) {
        if (i == 0 || strcmp(track->spots[i].tag, track->spots[i - 1].tag) != 0)
            write_pair(emitter, track->spots[i].tag);
    }
    emit_array_end(emitter);
}

void kwit_write_inventory_words(const kwit_emitter *emitter, const kwit_world *world) {
    emit_array(emitter, "words");
    for (int32_t i = 1; i < world->item_count; i++) {
        write_pair(emitter, world->items[i].name);
        write_pair(emitter, world->items[i].role);
    }
    for (int32_t i = 0; i < world->meter_count; i++) {
        write_pair(emitter, world->meters[i].name);
        write_pair(emitter, world->meters[i].role);
    }
    emit_array_end(emitter);
}
