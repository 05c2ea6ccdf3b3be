/* Reads a race file's own items, its changes to the stock ones, and what each racer starts with. */
#include "sim/race_reader.h"
#include "sim/rules.h"

#define USUAL_ODDS 0.2f /* of a new item; the stock ones add up to 1 */
#define MOST_ODDS 1e6
#define LONGEST_SECONDS 600.0
#define USUAL_SLOW 0.6f /* when only one of `slow` and `slow_seconds` is given */
#define USUAL_SLOW_SECONDS 3.0f

enum {
    SHOT = 1 << SIM_KIND_SHOT,
    TRAP = 1 << SIM_KIND_TRAP,
    SHIELD = 1 << SIM_KIND_SHIELD,
    BOOST = 1 << SIM_KIND_BOOST,
    STRIKE = 1 << SIM_KIND_STRIKE,
    WEAPONS = SHOT | TRAP | STRIKE,
    MOST_CHARGES = 255,
};

/* The keys that only some kinds of item have. */
static const struct {
    const char *key;
    int kinds;
} KEY_KINDS[] = {
    {"hits", SHOT | STRIKE},   {"seconds", SHOT | TRAP | SHIELD | BOOST},
    {"speed", SHOT},           {"homing", SHOT},
    {"radius", WEAPONS},       {"boost", BOOST},
    {"backwards", SHOT},       {"backwards_as", SHOT | SHIELD | BOOST | STRIKE},
    {"hold", SHOT | TRAP},     {"speed_kept", WEAPONS},
    {"spin", WEAPONS},         {"slow", WEAPONS},
    {"slow_seconds", WEAPONS},
};

static sim_item_rule usual_rule(sim_item_kind kind) {
    static const sim_item MODELS[] = {[SIM_KIND_SHOT] = SIM_SHELL,
                                      [SIM_KIND_TRAP] = SIM_TRAP,
                                      [SIM_KIND_SHIELD] = SIM_SHIELD,
                                      [SIM_KIND_BOOST] = SIM_BOOST};
    if (kind != SIM_KIND_STRIKE) {
        return sim_stock_items[MODELS[kind]];
    }
    return (sim_item_rule){.role = "strike",
                           .kind = kind,
                           .charges = 1,
                           .radius = STRIKE_LENGTHS,
                           .boost = 1.0f,
                           .harm = sim_stock_items[SIM_SHELL].harm};
}

/* An item that changes its kind keeps only its name and its odds. */
static bool read_kind(reader *r, const kwit_yaml *node, sim_item_rule *rule) {
    int32_t kind = (int32_t)rule->kind;
    if (!kwit_yaml_choice(&r->loader, node, "kind", sim_item_kind_names, &kind)) {
        return false;
    }
    if (!rule->role || kind != (int32_t)rule->kind) {
        sim_item_rule usual = usual_rule((sim_item_kind)kind);
        usual.name = rule->name;
        usual.odds_count = rule->odds_count;
        memcpy(usual.odds, rule->odds, sizeof usual.odds);
        *rule = usual;
    }
    return true;
}

static bool keys_suit_kind(reader *r, const kwit_yaml *node, sim_item_kind kind) {
    for (size_t i = 0; i < KWIT_COUNT(KEY_KINDS); i++) {
        const kwit_yaml *value = kwit_yaml_get(node, KEY_KINDS[i].key);
        if (value && !(KEY_KINDS[i].kinds & 1 << kind)) {
            return kwit_fail(&r->loader, KWIT_BAD_FILE, value->at,
                             "a %s has no '%s'; remove it, or change the item's kind",
                             sim_item_kind_names[kind], KEY_KINDS[i].key);
        }
    }
    return true;
}

static bool read_odds(reader *r, const kwit_yaml *node, sim_item_rule *rule) {
    if (!node) {
        return true;
    }
    bool is_list = node->kind == KWIT_YAML_LIST;
    if (is_list && (node->count < 1 || node->count > SIM_MOST_ODDS)) {
        return kwit_fail(&r->loader, KWIT_BAD_FILE, node->at,
                         "odds has %d numbers; give 1 to %d, from the leader's to the last racer's",
                         node->count, SIM_MOST_ODDS);
    }
    rule->odds_count = is_list ? node->count : 1;
    for (int32_t i = 0; i < rule->odds_count; i++) {
        if (!kwit_yaml_float(&r->loader, is_list ? node->items[i] : node, "odds", 0, MOST_ODDS,
                             &rule->odds[i])) {
            return false;
        }
    }
    return true;
}

/* It comes before the figures, since it changes their defaults. */
static bool read_hits(reader *r, const kwit_yaml *node, sim_item_rule *rule) {
    int32_t hits = (int32_t)rule->hits;
    if (!kwit_yaml_choice(&r->loader, node, "hits", sim_item_hits_names, &hits)) {
        return false;
    }
    rule->hits = (kwit_item_hits)hits;
    if (!node || rule->kind != SIM_KIND_SHOT || hits == KWIT_HITS_NEARBY) {
        return true;
    }
    rule->homing = true;
    rule->backwards = rule->can_hold = false;
    rule->seconds = LEADER_SHOT_SECONDS;
    return hits == KWIT_HITS_LEADER ||
           kwit_fail(&r->loader, KWIT_BAD_FILE, node->at,
                     "a shot hits one racer; to hit all those ahead, make the item's kind 'strike'");
}

static bool read_figures(reader *r, const kwit_yaml *node, sim_item_rule *rule) {
    if (kwit_yaml_get(node, "slow") || kwit_yaml_get(node, "slow_seconds")) {
        rule->harm.slow = USUAL_SLOW;
        rule->harm.slow_seconds = USUAL_SLOW_SECONDS;
    }
    const figure figures[] = {
        {"seconds", 0.01, LONGEST_SECONDS, &rule->seconds},
        {"speed", 0.1, 10, &rule->speed},
        {"radius", 0.01, 100, &rule->radius},
        {"boost", 1, 3, &rule->boost},
        {"speed_kept", 0, 1, &rule->harm.speed_kept},
        {"spin", 0, 30, &rule->harm.spin},
        {"slow", 0.1, 1, &rule->harm.slow},
        {"slow_seconds", 0, LONGEST_SECONDS, &rule->harm.slow_seconds},
    };
    kwit_loader *loader = &r->loader;
    return read_figure_table(r, node, figures, KWIT_COUNT(figures)) &&
           kwit_yaml_integer(loader, kwit_yaml_get(node, "charges"), "charges", 1, MOST_CHARGES,
                             &rule->charges) &&
           kwit_yaml_flag(loader, kwit_yaml_get(node, "homing"), "homing", &rule->homing) &&
           kwit_yaml_flag(loader, kwit_yaml_get(node, "backwards"), "backwards", &rule->backwards) &&
           kwit_yaml_flag(loader, kwit_yaml_get(node, "hold"), "hold", &rule->can_hold);
}

static bool check_reach(reader *r, const kwit_yaml *node, const sim_item_rule *rule) {
    const kwit_yaml *radius = kwit_yaml_get(node, "radius");
    if (rule->kind == SIM_KIND_STRIKE && rule->hits != KWIT_HITS_NEARBY && radius) {
        return kwit_fail(&r->loader, KWIT_BAD_FILE, radius->at,
                         "a strike that hits '%s' reaches any distance; remove its radius",
                         sim_item_hits_names[rule->hits]);
    }
    bool arrives = rule->speed > 1.0f && rule->homing;
    if (rule->kind == SIM_KIND_SHOT && rule->hits == KWIT_HITS_LEADER && !arrives) {
        return kwit_fail(&r->loader, KWIT_BAD_FILE, node->at,
                         "this shot would never reach the leader; leave it homing, with a speed above 1");
    }
    return true;
}

/* One of the first `count` items of the race. */
static bool read_item_name(reader *r, const kwit_yaml *node, const char *what, int32_t count,
                           sim_item *item) {
    const char *names[SIM_MOST_ITEMS] = {0};
    for (int32_t i = 1; i < count; i++) {
        names[i - 1] = r->desc->items[i].name;
    }
    int32_t index = (int32_t)*item - 1;
    bool good = kwit_yaml_choice(&r->loader, node, what, names, &index);
    *item = (sim_item)(index + 1);
    return good;
}

static bool read_backwards_as(reader *r, const kwit_yaml *items, const kwit_yaml *node, int32_t number,
                              sim_item_rule *rule) {
    if (!node) {
        return true;
    }
    bool is_earlier = false;
    for (int32_t i = 1; i < number; i++) {
        is_earlier = is_earlier || strcmp(r->desc->items[i].name, node->text) == 0;
    }
    if (!is_earlier && kwit_yaml_get(items, node->text)) {
        return kwit_fail(
            &r->loader, KWIT_BAD_FILE, node->at,
            "'%.80s' does not come before '%.80s'; list it first, and note that the stock items come "
            "before all others",
            node->text, rule->name);
    }
    return read_item_name(r, node, "backwards_as", number, &rule->backwards_as);
}

static bool read_item(reader *r, const kwit_yaml *items, const kwit_yaml *node, int32_t number,
                      sim_item_rule *rule) {
    return read_kind(r, kwit_yaml_get(node, "kind"), rule) && keys_suit_kind(r, node, rule->kind) &&
           read_kept_text(r, kwit_yaml_get(node, "role"), "role", &rule->role) &&
           read_odds(r, kwit_yaml_get(node, "odds"), rule) &&
           read_hits(r, kwit_yaml_get(node, "hits"), rule) && read_figures(r, node, rule) &&
           check_reach(r, node, rule) &&
           read_backwards_as(r, items, kwit_yaml_get(node, "backwards_as"), number, rule);
}

/* The number of the stock item with this name, or else of a new one. 0 after reporting a fault. */
static int32_t find_or_add_item(reader *r, const kwit_yaml *key, const kwit_yaml *node,
                                sim_item_rule *rules) {
    for (int32_t item = 1; item < SIM_ITEM_END; item++) {
        if (strcmp(rules[item].name, key->text) == 0) {
            return item;
        }
    }
    if (!kwit_yaml_get(node, "kind")) {
        const char *nearest = kwit_suggest(key->text, &rules[1].name, SIM_ITEM_END - 1, sizeof *rules);
        return nearest
                   ? kwit_fail(&r->loader, KWIT_BAD_FILE, key->at,
                               "there is no stock item '%.80s'; did you mean '%s'? A new item needs a 'kind'",
                               key->text, nearest)
                   : kwit_fail(
                         &r->loader, KWIT_BAD_FILE, key->at,
                         "the new item '%.80s' has no 'kind'; give it shot, trap, shield, boost or strike",
                         key->text);
    }
    if (r->desc->item_count == SIM_MOST_ITEMS) {
        return kwit_fail(&r->loader, KWIT_OVER_LIMIT, key->at, "there are more than %d new items; use fewer",
                         SIM_MOST_ITEMS - SIM_ITEM_END);
    }
    sim_item_rule *rule = &rules[r->desc->item_count];
    *rule = (sim_item_rule){.name = keep(r, key->text), .odds = {USUAL_ODDS}, .odds_count = 1};
    return rule->name ? r->desc->item_count++ : 0;
}

bool sim_read_items(reader *r, const kwit_yaml *root) {
    const kwit_yaml *items = kwit_yaml_get(root, "items");
    if (!kwit_yaml_integer(&r->loader, kwit_yaml_get(root, "item_slots"), "item_slots", 1, KWIT_ITEM_SLOTS,
                           &r->desc->race.item_slots)) {
        return false;
    }
    if (!items || items->kind == KWIT_YAML_SCALAR) {
        return kwit_yaml_flag(&r->loader, items, "items", &r->desc->boxes);
    }
    sim_item_rule *rules =
        check_names(r, items, "items", SIM_MOST_ITEMS - 1) ? take(r, SIM_MOST_ITEMS, sizeof *rules) : NULL;
    if (!rules) {
        return false;
    }
    r->desc->items = memcpy(rules, sim_stock_items, sizeof sim_stock_items);
    for (int32_t i = 0; i < items->count; i++) {
        const kwit_yaml *node = items->items[i];
        int32_t number = check_keys(r, node, "an item", sim_item_keys)
                             ? find_or_add_item(r, items->keys[i], node, rules)
                             : 0;
        if (number == 0 || !read_item(r, items, node, number, &rules[number])) {
            return false;
        }
    }
    return true;
}

bool sim_read_starting_items(reader *r, const kwit_yaml *list, sim_racer *racer) {
    if (!list || !kwit_yaml_expect(&r->loader, list, "a racer's items", KWIT_YAML_LIST)) {
        return !list;
    }
    if (list->count > r->desc->race.item_slots) {
        return kwit_fail(&r->loader, KWIT_BAD_FILE, list->at,
                         "there are %d items, and item_slots is %d; list fewer, or raise it", list->count,
                         r->desc->race.item_slots);
    }
    for (int32_t i = 0; i < list->count; i++) {
        if (!read_item_name(r, list->items[i], "an item", r->desc->item_count, &racer->items[i])) {
            return false;
        }
    }
    return true;
}
