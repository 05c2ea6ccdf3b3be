/* Loading a behaviour with the racing vocabulary, and with the shipped files at hand. */
#include "race/vocabulary.h"

#include "drive/manoeuvres/manoeuvres.h"
#include "perceive/targets.h"
#include "sense/events.h"
#include "sense/sense.h"

#include <kartwit/race.h>

extern const kwit_builtin kwit_shipped_behaviours[];

kwit_vocabulary kwit_racing_vocabulary(void) {
    return (kwit_vocabulary){.inputs = kwit_inputs_table(),
                             .lists = kwit_target_lists(),
                             .manoeuvres = kwit_manoeuvres_table(),
                             .settings = kwit_settings_table(),
                             .events = kwit_events_table()};
}

kwit_behaviour *kwit_racing_load_layers(const kwit_layer *layers, int32_t count, const kwit_host *host,
                                        kwit_error *error) {
    kwit_loader loader = kwit_loader_begin(host, error);
    loader.builtins = kwit_shipped_behaviours;
    kwit_vocabulary vocabulary = kwit_racing_vocabulary();
    kwit_behaviour *behaviour = kwit_behaviour_build(&loader, &vocabulary, layers, count);
    kwit_loader_end(&loader);
    return behaviour;
}

kwit_behaviour *kwit_racing_load(const char *path, const kwit_host *host, kwit_error *error) {
    return kwit_racing_load_layers(&(kwit_layer){.path = path}, 1, host, error);
}

kwit_behaviour *kwit_racing_parse(const char *name, const void *data, size_t length, const kwit_host *host,
                                  kwit_error *error) {
    /* A layer without data would be read from its path. */
    kwit_layer layer = {name ? name : "behaviour", data ? data : "", data ? length : 0};
    return kwit_racing_load_layers(&layer, 1, host, error);
}
