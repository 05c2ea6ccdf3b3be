#include "session.h"

#include "base/random.h"

#include <SDL.h>

#define COUNTDOWN_SECONDS 3.0f
#define GRIP_ASKED 1.03f   /* at full lock, so that a key turns as hard as the tyres can and hardly scrubs */
#define STOPPED_SPEED 0.5f /* m/s, below which the brake becomes reverse gear */

enum {
    RECORD_STEPS = 3 /* 20 rows a second */
};

const char *const DIFFICULTIES[DIFFICULTY_COUNT] = {"easy", "normal", "hard", "expert"};
const char *const RACER_NAMES[FIELD] = {"Amber", "Sky", "Mint", "Lemon", "Plum", "Cobalt", "Chalk", "You"};

static uint64_t hash_of(const void *data, size_t length) {
    return data ? kwit_hash_bytes(1, data, length) : 0;
}

/* The library shows us each file that a behaviour is made of, so there is no list to keep by hand. */
static bool read_and_watch(void *user, const char *path, kwit_bytes *content) {
    session *s = user;
    content->data = SDL_LoadFile(path, &content->length);
    char *copy = s->watched_count < MOST_WATCHED ? SDL_strdup(path) : NULL;
    if (copy) {
        s->watched[s->watched_count++] = (watched_file){copy, hash_of(content->data, content->length)};
    }
    return content->data != NULL;
}

static void release(void *user, const kwit_bytes *content) {
    (void)user;
    SDL_free((void *)content->data);
}

static void forget_files(session *s) {
    while (s->watched_count > 0) {
        SDL_free(s->watched[--s->watched_count].path);
    }
}

static void hand_out(session *s, const kwit_behaviour *behaviour) {
    for (int32_t i = 0; s->game && i < FIELD; i++) {
        if (!s->game->karts[i].player) {
            sim_set_behaviour(s->game, i, behaviour);
        }
    }
}

bool session_load_behaviour(session *s) {
    char path[KWIT_MAX_PATH_BYTES];
    kwit_format(path, sizeof path, "%s%s%s.yaml", s->folder, *s->folder ? "/" : "",
                DIFFICULTIES[s->difficulty]);
    kwit_host host = kwit_host_default();
    host.user = s;
    host.read_file = read_and_watch;
    host.release_file = release;
    forget_files(s);
    const kwit_layer layers[] = {{.path = path}, {.path = s->patch_path}};
    kwit_behaviour *fresh = kwit_racing_load_layers(layers, s->patch_path ? 2 : 1, &host, &s->error);
    if (!fresh) {
        fprintf(stderr, "%s\n", s->error.text);
        return false;
    }
    hand_out(s, fresh);
    kwit_behaviour_destroy(s->behaviour);
    s->behaviour = fresh;
    s->error.status = KWIT_OK;
    return true;
}

bool session_watch(session *s) {
    for (int32_t i = 0; i < s->watched_count; i++) {
        size_t length = 0;
        void *data = SDL_LoadFile(s->watched[i].path, &length);
        bool changed = hash_of(data, length) != s->watched[i].hash;
        SDL_free(data);
        if (changed) {
            if (session_load_behaviour(s)) {
                s->reloads++;
                fputs("Reloaded the behaviour.\n", stderr);
            }
            return true;
        }
    }
    return false;
}

static const kwit_track *load_track(session *s) {
    if (s->track_path) {
        bool named = sim_means_named_track(s->track_path, &s->assets.host);
        return named ? sim_load_named_track(&s->assets, s->track_path, false)
                     : sim_load_track(&s->assets, s->track_path, false);
    }
    int32_t count = 1;
    while (sim_shipped_tracks[count].name) {
        count++;
    }
    s->track_number = (s->track_number + count) % count;
    return sim_load_track_text(&s->assets, &sim_shipped_tracks[s->track_number], false);
}

bool session_start_race(session *s) {
    const kwit_track *track = load_track(s);
    const kwit_vehicle *vehicle = track ? sim_load_vehicle(&s->assets, s->vehicle_path) : NULL;
    const kwit_line *line = vehicle ? sim_make_line(&s->assets, track, vehicle, NULL) : NULL;
    sim_racer racers[FIELD];
    for (int32_t i = 0; i < FIELD; i++) {
        racers[i] = (sim_racer){.name = RACER_NAMES[i], .vehicle = vehicle, .line = line};
        racers[i].behaviour = i != PLAYER || s->autopilot ? s->behaviour : NULL;
    }
    sim_desc desc = sim_desc_default(track, racers, FIELD);
    desc.countdown = COUNTDOWN_SECONDS;
    desc.race.laps = s->laps;
    desc.race.seed = s->seed++;
    sim_game *game = line ? sim_create(&desc, &s->error) : NULL;
    if (!game) {
        s->error = line ? s->error : s->assets.error;
        fprintf(stderr, "%s\n", s->error.text);
        return false;
    }
    sim_destroy(s->game);
    s->game = game;
    return true;
}

void session_set_autopilot(session *s, bool on) {
    s->autopilot = on;
    sim_set_behaviour(s->game, PLAYER, on ? s->behaviour : NULL);
}

/* The stick's range is spread over the turns that the tyres can make at this speed. In a drift it runs from
 * the widest to the tightest in the locked direction. A vehicle that turns by sliding, or by its handbrake,
 * gets the stick as it is. */
static float assisted(const sim_kart *kart, float steer) {
    const kwit_vehicle *vehicle = &kart->vehicle;
    if (sim_slides(vehicle) || kart->controls.handbrake) {
        return steer;
    }
    float speed = kwit_maxf(sim_speed(kart), STOPPED_SPEED);
    float useful = GRIP_ASKED * sim_at_speed(&vehicle->grip, speed) *
                   sim_at_speed(&vehicle->turn_radius, speed) / (speed * speed);
    if (kart->drift != 0) {
        useful *= vehicle->drift.grip * vehicle->drift.turn_radius;
        steer = 0.65f * (float)kart->drift + 0.35f * steer;
    }
    return steer * kwit_minf(useful, 1.0f);
}

/* Holding the item button trails the item behind, and letting go uses it. */
static void read_pad(sim_kart *kart, pad now, pad before) {
    kwit_controls *controls = &kart->controls;
    int32_t slot = kart->items[0] != SIM_NO_ITEM ? 0 : 1;
    controls->steer = assisted(kart, now.steer);
    controls->reverse = now.brake > now.throttle && v3_dot(kart->velocity, kart->forward) < STOPPED_SPEED;
    controls->throttle = controls->reverse ? now.brake : now.throttle;
    controls->brake = controls->reverse ? 0.0f : now.brake;
    controls->drift = now.drift;
    controls->handbrake = now.drift && !kart->vehicle.drift.enabled;
    controls->backwards = now.backwards;
    controls->hold_slot = now.item ? slot : -1;
    controls->use_slot = before.item && !now.item ? slot : -1;
    controls->warp = now.rescue && !before.rescue;
}

/* The file is made when the person first moves, in the columns that `kartwit learn` reads. */
static void record_row(session *s, const sim_kart *kart) {
    if (!s->record && s->record_path && sim_speed(kart) > 0.0f) {
        s->record = fopen(s->record_path, "w");
        if (s->record) {
            fputs("time,x,y,z,speed,lap\n", s->record);
        } else {
            perror(s->record_path);
            s->record_path = NULL;
        }
    }
    if (s->record) {
        s->recorded += RECORD_STEPS * s->game->desc.dt;
        fprintf(s->record, "%.3f,%.3f,%.3f,%.3f,%.3f,%d\n", s->recorded, kart->position.x, kart->position.y,
                kart->position.z, sim_speed(kart), kart->result.laps + 1);
    }
}

void session_step(session *s, pad now, pad before) {
    sim_kart *kart = &s->game->karts[PLAYER];
    if (kart->player) {
        read_pad(kart, now, before);
    }
    sim_step(s->game);
    if (kart->player && s->game->clock->time > 0.0 && s->game->clock->steps % RECORD_STEPS == 0) {
        record_row(s, kart);
    }
    if (kart->player && kart->result.finished) {
        sim_set_behaviour(s->game, PLAYER, s->behaviour); /* for the lap of honour */
    }
}

bool session_end(session *s) {
    bool written = !s->record || !ferror(s->record);
    if (s->record) {
        written = fclose(s->record) == 0 && written;
        fprintf(stderr, written ? "Your laps are in %s.\n" : "Could not write your laps to %s.\n",
                s->record_path);
    }
    sim_destroy(s->game);
    kwit_behaviour_destroy(s->behaviour);
    sim_assets_free(&s->assets);
    forget_files(s);
    return written;
}
