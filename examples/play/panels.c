/* Everything over the track: the standings, the map, the score overlay, the menu and messages. */
#include "view.h"

#include <kartwit/dump.h>

#define PANEL 0x10141be8U
#define DIM 0x9aa5b4ffU
#define FAINT 0x7d8898ffU
#define TROUGH 0xffffff1cU
#define ALARM 0xb3261ef0U
#define MARGIN 16.0f
#define NOTICE_MS 2000
#define NEARER_METRES 8.0 /* by which another bot must be nearer for the overlay to turn to it */

enum {
    MOST_ACTIONS = 48
};

typedef struct score_line {
    float score;
    bool won, vetoed;
    const char *why; /* the verdict, or the node that vetoes it */
} score_line;

typedef struct score_sheet {
    score_line lines[MOST_ACTIONS];
    bool keeping; /* the rows now coming belong to the line that is kept */
} score_sheet;

static const char *const KEYS[][2] = {
    {"arrows / wasd / stick", "drive"},
    {"shift / shoulder", "drift; let go to boost"},
    {"space / x", "hold to guard, let go to use"},
    {"with down", "send it backwards"},
    {"r / y", "back to the road"},
    {"o, tab", "scores, and whose"},
    {"b, c, p", "autopilot, camera, pause"},
};

static void clock_text(char *out, size_t size, double seconds) {
    int hundredths = (int)(fmax(seconds, 0.0) * 100.0);
    kwit_format(out, size, "%d:%02d.%02d", hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
}

static void draw_standings(painter *c, const sim_game *game) {
    const sim_kart *you = &game->karts[PLAYER];
    int32_t laps = game->track.closed ? game->desc.race.laps : 1;
    char time[24];
    paint_panel(c, MARGIN, MARGIN, 200, 296, 10, PANEL);
    paint_text(c, (point){34, 34}, 44, ALIGN_LEFT, GOLD, "%d", sim_place(game, PLAYER));
    paint_text(c, (point){68, 62}, 16, ALIGN_LEFT, DIM, "/%d", FIELD);
    paint_text(c, (point){200, 34}, 14, ALIGN_RIGHT, WHITE, "lap %d/%d",
               kwit_mini(you->result.laps + 1, laps), laps);
    clock_text(time, sizeof time, you->result.finished ? you->result.time : game->clock->time);
    paint_text(c, (point){200, 64}, 14, ALIGN_RIGHT, WHITE, "%s", time);
    for (int32_t i = 0; i < FIELD; i++) {
        const sim_kart *kart = &game->karts[i];
        int32_t place = sim_place(game, i);
        float y = 78.0f + 25.0f * (float)place;
        if (i == PLAYER) {
            paint_panel(c, 24, y - 6, 184, 23, 5, TROUGH);
        }
        paint_text(c, (point){34, y}, 11, ALIGN_LEFT, DIM, "%d", place);
        paint_disc(c, (point){58, y + 5.5f}, 5.5f, KART_COLOURS[i]);
        paint_text(c, (point){72, y}, 11, ALIGN_LEFT, WHITE, "%s", RACER_NAMES[i]);
        if (kart->result.finished) {
            clock_text(time, sizeof time, kart->result.time);
            paint_text(c, (point){200, y + 1}, 10, ALIGN_RIGHT, GOLD, "%s", time);
        } else if (i != PLAYER) {
            paint_text(c, (point){200, y + 1}, 10, ALIGN_RIGHT, DIM, "%+.0f m",
                       kart->progress - you->progress);
        }
    }
}

static point on_map(const view *v, kwit_vec3 at) {
    double scale = 164.0 / fmax(fmax(v->high.x - v->low.x, v->high.y - v->low.y), 1.0);
    return (point){(float)(MARGIN + 100 + (at.x - 0.5 * (v->low.x + v->high.x)) * scale),
                   (float)(PAINT_HEIGHT - MARGIN - 100 - (at.y - 0.5 * (v->low.y + v->high.y)) * scale)};
}

static void draw_map(view *v, const sim_game *game) {
    painter *c = &v->canvas;
    paint_panel(c, MARGIN, PAINT_HEIGHT - MARGIN - 200, 200, 200, 10, PANEL);
    int32_t stride = v->slab_count / 1000 + 1;
    for (const slab *s = v->slabs; s < v->slabs + v->slab_count; s++) {
        if (s->number % stride == 0 && !s->road.gap) {
            paint_disc(c, on_map(v, s->road.centre), s->ribbon > 0 ? 1.5f : 2.8f,
                       s->ribbon > 0 ? 0xb08d57ffU : 0x788494ffU);
        }
    }
    for (int32_t i = 0; i < FIELD; i++) {
        point at = on_map(v, game->karts[i].position);
        paint_disc(c, at, i == PLAYER ? 7.0f : 5.0f, i == PLAYER ? WHITE : INK);
        paint_disc(c, at, i == PLAYER ? 5.5f : 4.0f, KART_COLOURS[i]);
    }
}

static void draw_dashboard(painter *c, const sim_kart *you) {
    float x = c->width - MARGIN - 280;
    float y = PAINT_HEIGHT - MARGIN - 84;
    paint_panel(c, x, y, 280, 84, 10, PANEL);
    for (int slot = 0; slot < SIM_SLOTS; slot++) {
        float left = x + 12 + 68 * (float)slot;
        paint_panel(c, left, y + 12, 60, 60, 8, TROUGH);
        draw_item(c, you->items[slot], (point){left + 30, y + 42}, 19);
    }
    paint_text(c, (point){x + 262, y + 16}, 32, ALIGN_RIGHT, you->boost > 0.0f ? GOLD : WHITE, "%.0f",
               3.6f * sim_speed(you));
    paint_text(c, (point){x + 262, y + 60}, 10, ALIGN_RIGHT, DIM, "km/h");
}

static int32_t pick_studied(view *v, const sim_game *game) {
    double progress = game->karts[PLAYER].progress;
    for (int32_t i = 0; i < FIELD; i++) {
        double gap = fabs(game->karts[i].progress - progress);
        if (i != PLAYER && gap + NEARER_METRES < fabs(game->karts[v->nearest].progress - progress)) {
            v->nearest = i;
        }
    }
    return v->studied >= 0 ? v->studied : v->nearest;
}

static bool is_free(const SDL_FRect *taken, int32_t count, SDL_FRect box) {
    for (const SDL_FRect *other = taken; other < taken + count; other++) {
        if (box.x < other->x + other->w && other->x < box.x + box.w && box.y < other->y + other->h &&
            other->y < box.y + box.h) {
            return false;
        }
    }
    return true;
}

/* A bot that is doing more than its first action wears a tag, on a side where that hides nothing. */
static void draw_tags(view *v, const sim_game *game, int32_t studied) {
    SDL_FRect taken[2 * FIELD + 1] = {{v->canvas.width - MARGIN - 280, 0, 280, PAINT_HEIGHT}};
    int32_t count = 1;
    for (int32_t i = 0; i < FIELD; i++) {
        point at = project(v, game->karts[i].position);
        taken[count++] = (SDL_FRect){at.x - 14, at.y - 14, 28, 28};
    }
    paint_ring(&v->canvas, project(v, game->karts[studied].position), 1.1f * game->length * v->zoom, 2, GOLD);
    for (int32_t k = 0; k < FIELD; k++) {
        int32_t i = (studied + k) % FIELD;
        const sim_kart *kart = &game->karts[i];
        if (kart->winner <= 0) {
            continue;
        }
        const char *action = kwit_behaviour_name(game->behaviours[i], KWIT_PART_ACTION, kart->winner);
        point at = project(v, kart->position);
        SDL_FRect box = {at.x + 26, at.y - 9, (float)SDL_strlen(action) * paint_pitch(8) + 10, 18};
        box.x = is_free(taken, count, box) ? box.x : at.x - 26 - box.w;
        if (is_free(taken, count, box)) {
            taken[count++] = box;
            paint_panel(&v->canvas, box.x, box.y, box.w, box.h, 5, PANEL);
            paint_text(&v->canvas, (point){box.x + 6, box.y + 5}, 8, ALIGN_LEFT, i == studied ? GOLD : WHITE,
                       "%s", action);
        }
    }
}

/* An action with targets is heard once for each: the winning one, or else the best, is kept. */
static void hear_row(void *user, const kwit_explanation *row) {
    score_sheet *sheet = user;
    if (row->action >= MOST_ACTIONS) {
        return;
    }
    score_line *line = &sheet->lines[row->action];
    if (row->depth == 0) {
        sheet->keeping = !line->why || row->won || (!line->won && row->score > line->score);
        if (sheet->keeping) {
            *line = (score_line){row->score, row->won, false, row->verdict};
        }
    } else if (sheet->keeping && SDL_strcmp(row->verdict, "veto") == 0 && (*row->name || *row->input)) {
        line->why = *row->name ? row->name : row->input;
        line->vetoed = true;
    }
}

static void draw_scores(painter *c, const session *s, int32_t studied) {
    const sim_game *game = s->game;
    const kwit_behaviour *behaviour = game->behaviours[studied];
    score_sheet sheet = {0};
    kwit_race_explain(game->race, game->karts[studied].racer, hear_row, &sheet);
    int32_t count = kwit_mini(kwit_behaviour_count(behaviour, KWIT_PART_ACTION), MOST_ACTIONS);
    float row = kwit_minf(22.0f, 530.0f / (float)count);
    float x = c->width - MARGIN - 280;
    paint_panel(c, x, MARGIN, 280, 54 + row * (float)count, 10, PANEL);
    paint_disc(c, (point){x + 22, 39}, 6, KART_COLOURS[studied]);
    paint_text(c, (point){x + 36, 33}, 12, ALIGN_LEFT, WHITE, "%s", RACER_NAMES[studied]);
    paint_text(c, (point){x + 264, 34}, 10, ALIGN_RIGHT, DIM, "%s", DIFFICULTIES[s->difficulty]);
    for (int32_t action = 0; action < count; action++) {
        const score_line *line = &sheet.lines[action];
        float y = 64 + row * (float)action;
        colour ink = line->won ? GOLD : line->score > 0.0f ? WHITE : DIM;
        paint_text(c, (point){x + 16, y}, 9, ALIGN_LEFT, ink, "%.17s",
                   kwit_behaviour_name(behaviour, KWIT_PART_ACTION, action));
        if (line->score > 0.0f || line->won) {
            paint_panel(c, x + 152, y + 1, 74, 7, 3, TROUGH);
            paint_panel(c, x + 152, y + 1, 74 * kwit_clampf(line->score, 0.0f, 1.0f), 7, 3,
                        line->won ? GOLD : 0x6ea8e8ffU);
            paint_text(c, (point){x + 264, y}, 9, ALIGN_RIGHT, ink, "%.2f", line->score);
        } else if (line->why) {
            paint_text(c, (point){x + 152, y + 1}, 7, ALIGN_LEFT, FAINT, "%s%.17s", line->vetoed ? "if " : "",
                       line->why);
        }
    }
}

static void draw_debug_line(void *user, const kwit_vec3 *from, const kwit_vec3 *to, uint32_t fill) {
    view *v = user;
    paint_line(&v->canvas, project(v, *from), project(v, *to), 2, fill);
}

static void draw_debug_point(void *user, const kwit_vec3 *at, float radius, uint32_t fill) {
    view *v = user;
    paint_ring(&v->canvas, project(v, *at), kwit_maxf(radius * v->zoom, 4), 2, fill);
}

static void draw_intent(view *v, const sim_game *game, int32_t studied) {
    kwit_canvas debug = kwit_canvas_default();
    debug.layers = KWIT_DRAW_PATH | KWIT_DRAW_ACTIONS;
    debug.user = v;
    debug.line = draw_debug_line;
    debug.point = draw_debug_point;
    kwit_race_draw(game->race, game->karts[studied].racer, &debug);
}

static void draw_banner(painter *c, float y, float size, colour fill, const char *text) {
    float width = (float)SDL_strlen(text) * paint_pitch(size) + size;
    paint_panel(c, 0.5f * (c->width - width), y - 0.6f * size, width, 2.2f * size, 0.4f * size, PANEL);
    paint_text(c, (point){0.5f * c->width, y}, size, ALIGN_CENTRE, fill, "%s", text);
}

static void draw_calls(view *v, const session *s) {
    static const char *const COUNT[] = {"go!", " 1 ", " 2 ", " 3 "};
    const sim_kart *you = &s->game->karts[PLAYER];
    double time = s->game->clock->time;
    kwit_standing standing = kwit_standing_default();
    kwit_race_get_standing(s->game->race, you->racer, &standing);
    if (v->paused) {
        draw_banner(&v->canvas, 120, 30, WHITE, "paused");
    } else if (time < 0.8) {
        draw_banner(&v->canvas, 100, 56, time < 0.0 ? WHITE : GOLD,
                    COUNT[kwit_mini((int32_t)ceil(-time), 3)]);
    } else if (you->result.finished) {
        draw_banner(&v->canvas, 110, 34, GOLD, sim_place(s->game, PLAYER) == 1 ? "you win!" : "finished");
        draw_banner(&v->canvas, 185, 13, WHITE, "enter for the menu");
    } else if (standing.wrong_way) {
        draw_banner(&v->canvas, 120, 26, GOLD, "wrong way");
    } else if (s->autopilot) {
        draw_banner(&v->canvas, 28, 10, DIM, "autopilot");
    }
}

static void draw_menu(painter *c, const session *s) {
    float middle = 0.5f * c->width;
    paint_panel(c, 0, 0, c->width, PAINT_HEIGHT, 0, 0x10141b70U);
    paint_panel(c, middle - 290, 90, 580, 540, 16, 0x10141bffU);
    paint_text(c, (point){middle, 126}, 52, ALIGN_CENTRE, GOLD, "kartwit");
    paint_text(c, (point){middle, 200}, 11, ALIGN_CENTRE, DIM, "save the bots' yaml while you race");
    for (int32_t i = 0; i < DIFFICULTY_COUNT; i++) {
        float x = middle - 254 + 129 * (float)i;
        paint_panel(c, x, 244, 121, 44, 8, i == s->difficulty ? GOLD : TROUGH);
        paint_text(c, (point){x + 60, 259}, 14, ALIGN_CENTRE, i == s->difficulty ? INK : WHITE, "%s",
                   DIFFICULTIES[i]);
    }
    paint_text(c, (point){middle, 314}, 16, ALIGN_CENTRE, WHITE, "%.36s", s->game->track.name);
    paint_text(c, (point){middle, 344}, 9, ALIGN_CENTRE, DIM,
               s->track_path ? "left, right: difficulty" : "left, right: difficulty    up, down: track");
    for (size_t i = 0; i < KWIT_COUNT(KEYS); i++) {
        float y = 390 + 24 * (float)i;
        paint_text(c, (point){middle - 40, y}, 10, ALIGN_RIGHT, WHITE, "%s", KEYS[i][0]);
        paint_text(c, (point){middle - 16, y}, 10, ALIGN_LEFT, DIM, "%s", KEYS[i][1]);
    }
    paint_text(c, (point){middle, 582}, 16, ALIGN_CENTRE, GOLD, "enter to race");
}

static void draw_error(painter *c, const kwit_error *error) {
    enum {
        COLUMNS = 72
    };
    const char *slash = SDL_strrchr(error->file, '/');
    int rows = ((int)SDL_strlen(error->message) + COLUMNS - 1) / COLUMNS;
    float x = 0.5f * c->width - 326;
    float y = PAINT_HEIGHT - MARGIN - 46 - 18 * (float)rows;
    paint_panel(c, x, y, 652, 46 + 18 * (float)rows, 10, ALARM);
    paint_text(c, (point){x + 16, y + 14}, 10, ALIGN_LEFT, GOLD,
               "%.24s:%d:%d  the last good one is still driving", slash ? slash + 1 : error->file,
               error->line, error->column);
    for (int row = 0; row < rows; row++) {
        paint_text(c, (point){x + 16, y + 38 + 18 * (float)row}, 10, ALIGN_LEFT, WHITE, "%.*s", COLUMNS,
                   error->message + row * COLUMNS);
    }
}

void draw_panels(view *v, const session *s) {
    painter *c = &v->canvas;
    if (v->menu) {
        draw_menu(c, s);
    } else {
        int32_t studied = pick_studied(v, s->game);
        if (v->overlay && s->game->behaviours[studied]) {
            draw_intent(v, s->game, studied);
            draw_tags(v, s->game, studied);
            draw_scores(c, s, studied);
        }
        draw_standings(c, s->game);
        draw_map(v, s->game);
        draw_dashboard(c, &s->game->karts[PLAYER]);
        draw_calls(v, s);
    }
    if (s->error.status != KWIT_OK) {
        draw_error(c, &s->error);
    } else if (s->reloads > 0 && SDL_GetTicks64() - v->reloaded_at < NOTICE_MS) {
        draw_banner(c, PAINT_HEIGHT - 48, 13, 0x5fe09affU, "behaviour reloaded");
    }
}
