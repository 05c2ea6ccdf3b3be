/* A small kart game: a person against seven bots, on the reference game's rules. This file is the window, the
 * keys and the main loop. */
#define SDL_MAIN_HANDLED
#include "view.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#define STICK_DEAD_ZONE 0.12f
#define LONGEST_FRAME 0.1 /* s; after a longer one the game slows rather than leaps */

enum {
    WATCH_MS = 250,
    SHOT_STEPS = 30, /* to a frame when nobody is watching */
};

static const char USAGE[] =
    "Usage: kartwit-play [TRACK] [options]\n\n"
    "  --difficulty NAME   easy, normal, hard or expert; skips the menu\n"
    "  --behaviour FILE    laid over the difficulty, such as behaviours/bully.yaml\n"
    "  --vehicle FILE      what everyone drives, such as examples/vehicles/hover.yaml (the kart)\n"
    "  --folder DIR        where the difficulties' files are (this checkout's behaviours)\n"
    "  --laps N            (3)\n"
    "  --seed N            (from the clock)\n"
    "  --record FILE.csv   where your laps go (laps-DATE-TIME.csv)\n"
    "  --autopilot         the AI drives your kart too\n"
    "  --seconds N         quit after this much of the game, run as fast as it goes\n"
    "  --screenshot F.bmp  save the last frame\n";

typedef struct app {
    session session;
    view view;
    SDL_GameController *controller;
    pad pad;
    bool quit;
    int32_t steps_left; /* 0 for no limit */
    const char *screenshot;
} app;

static bool read_number(const char *text, int32_t least, int32_t *value) {
    char *end;
    int64_t number = strtoll(text, &end, 10);
    *value = (int32_t)number;
    return *text && !*end && number >= least && number <= 1000000;
}

static bool read_option(app *a, const char *name, const char *value) {
    session *s = &a->session;
    const struct {
        const char *name, **text;
    } paths[] = {{"--behaviour", &s->patch_path},
                 {"--vehicle", &s->vehicle_path},
                 {"--folder", &s->folder},
                 {"--record", &s->record_path},
                 {"--screenshot", &a->screenshot}};
    for (size_t i = 0; i < KWIT_COUNT(paths); i++) {
        if (strcmp(name, paths[i].name) == 0) {
            *paths[i].text = value;
            return true;
        }
    }
    for (int32_t i = 0; i < DIFFICULTY_COUNT && strcmp(name, "--difficulty") == 0; i++) {
        if (strcmp(value, DIFFICULTIES[i]) == 0) {
            s->difficulty = i;
            a->view.menu = false;
            return true;
        }
    }
    int32_t number = 0;
    if (strcmp(name, "--seed") == 0 && read_number(value, 0, &number)) {
        s->seed = (uint64_t)number;
    } else if (strcmp(name, "--seconds") == 0 && read_number(value, 1, &number)) {
        a->steps_left = 60 * number;
    } else {
        return strcmp(name, "--laps") == 0 && read_number(value, 1, &s->laps);
    }
    return true;
}

static bool read_arguments(app *a, char **arguments) {
    for (char **next = arguments; *next; next++) {
        if (strcmp(*next, "--autopilot") == 0) {
            a->session.autopilot = true;
        } else if (**next != '-' && !a->session.track_path) {
            a->session.track_path = *next;
        } else if (next[1] && read_option(a, next[0], next[1])) {
            next++;
        } else {
            fprintf(stderr, "kartwit-play: cannot use '%s%s%s'\n\n", *next, next[1] ? " " : "",
                    next[1] ? next[1] : "");
            return false;
        }
    }
    return true;
}

static bool restart(app *a) {
    if (!session_start_race(&a->session)) {
        return false;
    }
    if (!scenery_build(&a->view, a->session.game)) {
        fputs("kartwit-play: out of memory\n", stderr);
        a->quit = true;
        return false;
    }
    a->view.paused = false;
    view_follow(&a->view, a->session.game, true);
    return true;
}

static void press_in_menu(app *a, SDL_Keycode key) {
    session *s = &a->session;
    if (key == SDLK_LEFT || key == SDLK_RIGHT) {
        s->difficulty = SDL_clamp(s->difficulty + (key == SDLK_LEFT ? -1 : 1), 0, DIFFICULTY_COUNT - 1);
        session_load_behaviour(s);
    } else if (key == SDLK_UP || key == SDLK_DOWN) {
        s->track_number += key == SDLK_UP ? -1 : 1;
        restart(a);
    } else if (key == SDLK_RETURN || key == SDLK_SPACE) {
        a->view.menu = !restart(a);
    } else if (key == SDLK_ESCAPE) {
        a->quit = true;
    }
}

static void press(app *a, SDL_Keycode key) {
    view *v = &a->view;
    if (v->menu) {
        press_in_menu(a, key);
    } else if (key == SDLK_ESCAPE || (key == SDLK_RETURN && a->session.game->karts[PLAYER].result.finished)) {
        v->menu = true;
    } else if (key == SDLK_p || key == SDLK_RETURN) {
        v->paused = !v->paused;
    } else if (key == SDLK_o) {
        v->overlay = !v->overlay;
    } else if (key == SDLK_c) {
        v->north_up = !v->north_up;
    } else if (key == SDLK_b) {
        session_set_autopilot(&a->session, !a->session.autopilot);
    } else if (key == SDLK_TAB) {
        v->studied = v->studied + 1 < (a->session.autopilot ? FIELD : PLAYER) ? v->studied + 1 : -1;
        v->overlay = true;
    }
}

/* The pad's buttons stand for keys, outside the driving itself. */
static SDL_Keycode key_of(const app *a, Uint8 button) {
    static const SDL_Keycode KEYS[SDL_CONTROLLER_BUTTON_MAX] = {
        [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = SDLK_LEFT, [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = SDLK_RIGHT,
        [SDL_CONTROLLER_BUTTON_DPAD_UP] = SDLK_UP,     [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = SDLK_DOWN,
        [SDL_CONTROLLER_BUTTON_START] = SDLK_RETURN,   [SDL_CONTROLLER_BUTTON_BACK] = SDLK_ESCAPE,
        [SDL_CONTROLLER_BUTTON_RIGHTSTICK] = SDLK_TAB,
    };
    if (a->view.menu && button == SDL_CONTROLLER_BUTTON_A) {
        return SDLK_RETURN;
    }
    return button < SDL_CONTROLLER_BUTTON_MAX ? KEYS[button] : SDLK_UNKNOWN;
}

static void read_events(app *a) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT) {
            a->quit = true;
        } else if (event.type == SDL_KEYDOWN && !event.key.repeat) {
            press(a, event.key.keysym.sym);
        } else if (event.type == SDL_CONTROLLERBUTTONDOWN) {
            press(a, key_of(a, event.cbutton.button));
        } else if (event.type == SDL_CONTROLLERDEVICEADDED && !SDL_GameControllerGetAttached(a->controller)) {
            SDL_GameControllerClose(a->controller);
            a->controller = SDL_GameControllerOpen(event.cdevice.which);
        }
    }
}

static float axis(const app *a, SDL_GameControllerAxis which) {
    float value = a->controller ? (float)SDL_GameControllerGetAxis(a->controller, which) / 32767.0f : 0.0f;
    return kwit_signf(value) * kwit_rampf(fabsf(value), STICK_DEAD_ZONE, 1.0f);
}

static bool held(const app *a, SDL_Scancode key, SDL_Scancode other_key, SDL_GameControllerButton button) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    return keys[key] || keys[other_key] ||
           (a->controller && SDL_GameControllerGetButton(a->controller, button));
}

static pad read_controls(const app *a) {
    float keys = (float)held(a, SDL_SCANCODE_RIGHT, SDL_SCANCODE_D, SDL_CONTROLLER_BUTTON_DPAD_RIGHT) -
                 (float)held(a, SDL_SCANCODE_LEFT, SDL_SCANCODE_A, SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    bool go = held(a, SDL_SCANCODE_UP, SDL_SCANCODE_W, SDL_CONTROLLER_BUTTON_A);
    bool stop = held(a, SDL_SCANCODE_DOWN, SDL_SCANCODE_S, SDL_CONTROLLER_BUTTON_B);
    return (pad){
        .steer = kwit_clampf(keys + axis(a, SDL_CONTROLLER_AXIS_LEFTX), -1.0f, 1.0f),
        .throttle = go ? 1.0f : axis(a, SDL_CONTROLLER_AXIS_TRIGGERRIGHT),
        .brake = stop ? 1.0f : axis(a, SDL_CONTROLLER_AXIS_TRIGGERLEFT),
        .drift = held(a, SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER),
        .item = held(a, SDL_SCANCODE_SPACE, SDL_SCANCODE_SPACE, SDL_CONTROLLER_BUTTON_X),
        .backwards = stop || axis(a, SDL_CONTROLLER_AXIS_LEFTY) > 0.5f,
        .rescue = held(a, SDL_SCANCODE_R, SDL_SCANCODE_R, SDL_CONTROLLER_BUTTON_Y),
    };
}

static void advance(app *a, int32_t steps) {
    for (; steps > 0 && !a->quit; steps--) {
        if (!a->view.menu && !a->view.paused) {
            pad now = read_controls(a);
            session_step(&a->session, now, a->pad);
            a->pad = now;
            view_follow(&a->view, a->session.game, false);
        }
        a->quit = a->steps_left > 0 && --a->steps_left == 0;
    }
}

static bool play(app *a) {
    double dt = a->session.game->desc.dt;
    double owed = 0.5 * dt; /* half a step in hand, so that a 60 Hz display's jitter skips none */
    Uint64 last = SDL_GetPerformanceCounter();
    Uint64 watched_at = 0;
    bool saved = true;
    while (!a->quit) {
        read_events(a);
        if (SDL_GetTicks64() - watched_at > WATCH_MS) {
            watched_at = SDL_GetTicks64();
            a->view.reloaded_at = session_watch(&a->session) ? watched_at : a->view.reloaded_at;
        }
        Uint64 now = SDL_GetPerformanceCounter();
        owed += fmin((double)(now - last) / (double)SDL_GetPerformanceFrequency(), LONGEST_FRAME);
        last = now;
        int32_t steps = (int32_t)(owed / dt);
        owed -= steps * dt;
        if (steps == 0 && a->steps_left == 0 && !a->quit) {
            SDL_Delay(1);
            continue;
        }
        advance(a, a->steps_left > 0 ? SHOT_STEPS : steps);
        if (!a->view.slabs) {
            return false;
        }
        paint_begin(&a->view.canvas, GRASS);
        draw_world(&a->view, a->session.game);
        draw_panels(&a->view, &a->session);
        paint_end(&a->view.canvas);
        saved = !a->quit || !a->screenshot || paint_save(&a->view.canvas, a->screenshot);
        SDL_RenderPresent(a->view.canvas.renderer);
    }
    return saved;
}

static bool open_window_and_play(app *a) {
    SDL_SetMainReady();
    SDL_Window *window = SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) == 0
                             ? SDL_CreateWindow("kartwit", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                                1280, 720, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI)
                             : NULL;
    const char *driver = window ? SDL_GetCurrentVideoDriver() : "";
    bool unseen = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
    if (unseen && a->steps_left == 0) {
        SDL_SetError("there is no display to play on; run it on a desktop, or with --seconds");
    } else if (window) {
        SDL_SetWindowMinimumSize(window, 640, 360);
        a->view.canvas.renderer =
            SDL_CreateRenderer(window, -1, a->steps_left > 0 ? 0 : SDL_RENDERER_PRESENTVSYNC);
    }
    bool played = a->view.canvas.renderer && play(a);
    if (!played) {
        fprintf(stderr, "kartwit-play: %s\n", SDL_GetError());
    }
    if (a->view.canvas.renderer) {
        SDL_DestroyRenderer(a->view.canvas.renderer);
    }
    SDL_Quit();
    return played;
}

/* The checkout's files, so that saving one shows at once; the built-in ones if the checkout has gone. */
static const char *default_folder(void) {
    SDL_RWops *file = SDL_RWFromFile(BEHAVIOURS_DIR "/racer.yaml", "r");
    return file && SDL_RWclose(file) == 0 ? BEHAVIOURS_DIR : "";
}

int main(int argc, char **argv) {
    static app a = {.view = {.menu = true, .overlay = true, .studied = -1}};
    char record_path[64];
    time_t now = time(NULL);
    strftime(record_path, sizeof record_path, "laps-%Y%m%d-%H%M%S.csv", localtime(&now));
    a.session = (session){.folder = default_folder(),
                          .record_path = record_path,
                          .difficulty = 1,
                          .laps = 3,
                          .seed = (uint64_t)now,
                          .assets = sim_assets_make(NULL, NULL)};
    if (argc == 2 && (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0)) {
        return fputs(USAGE, stdout) < 0;
    }
    if (argc < 1 || !read_arguments(&a, argv + 1)) {
        fputs(USAGE, stderr);
        return 2;
    }
    bool played = session_load_behaviour(&a.session) && restart(&a) && open_window_and_play(&a);
    free(a.view.slabs);
    return session_end(&a.session) && played ? 0 : 1;
}
