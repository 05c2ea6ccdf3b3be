/* The labels on a track's drawing. Each goes beside the road, on the side that has more room. */
#include "cli/commands/track_page.h"

#include "track/source.h"

#include <string.h>

#define LETTER_WIDTH 8.0f /* px, on average */
#define TEXT_HEIGHT 13.0f /* px */
#define CLEARANCE 5.0f    /* px between the road and a label */
#define ROOM_ENOUGH 20.0f /* px to the nearest road, beyond which more makes no side better */
#define MOST_DISTANCES 24.0f

enum {
    MOST_PLACED = 256, /* labels that later ones keep clear of */
    ROAD_SAMPLES = 1000,
};

typedef struct box {
    kwit_v3 middle; /* px */
    float half_width;
} box;

typedef struct labeller {
    const cli_track_page *page;
    box placed[MOST_PLACED];
    int32_t count;
} labeller;

/* The bytes of a character that XML forbids or that is a control code; 0 for any other. */
static int forbidden_length(const unsigned char *at) {
    if (at[0] == 0xef && at[1] == 0xbf && (at[2] == 0xbe || at[2] == 0xbf)) {
        return 3;
    }
    if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0) {
        return 2;
    }
    return *at < ' ' || *at == 0x7f;
}

void cli_put_svg_text(FILE *file, const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        int forbidden = forbidden_length(at);
        if (strchr("<>&\"", *at)) {
            fprintf(file, "&#%d;", *at);
        } else {
            fputc(forbidden ? ' ' : *at, file);
        }
        at += kwit_maxi(forbidden - 1, 0);
    }
}

static float half_width_of(const char *text) {
    float letters = 0;
    for (; *text; text++) {
        letters += (*text & 0xc0) != 0x80 ? 1.0f : 0.0f;
    }
    return 0.5f * LETTER_WIDTH * letters;
}

static box box_beside(const cli_track_page *page, const kwit_strip *strip, float distance, int side,
                      float half_width) {
    const kwit_station *station = kwit_strip_station(strip, kwit_strip_cursor(strip, distance));
    float reach = kwit_side_sign(side) * (station->width[side] + station->run_off[side]);
    kwit_v3 edge = cli_page_point(page, kwit_strip_point(strip, distance, reach));
    kwit_v3 out =
        v3_scale(v3_unit(v3(station->left.x, -station->left.y, 0), v3(1, 0, 0)), kwit_side_sign(side));
    kwit_v3 middle =
        v3_move(edge, out, CLEARANCE + fabsf(out.x) * half_width + fabsf(out.y) * 0.5f * TEXT_HEIGHT);
    middle.x = kwit_clampf(middle.x, half_width, page->width - half_width);
    return (box){middle, half_width};
}

static bool overlaps_a_label(const labeller *l, box b) {
    for (const box *other = l->placed; other < l->placed + l->count; other++) {
        if (fabsf(other->middle.x - b.middle.x) < other->half_width + b.half_width &&
            fabsf(other->middle.y - b.middle.y) < TEXT_HEIGHT) {
            return true;
        }
    }
    return false;
}

/* px to the main road's centre; negative on top of another label. */
static float room_at(const labeller *l, box b) {
    const kwit_strip *lap = &l->page->track->ribbons[0].strip;
    float room = ROOM_ENOUGH + l->page->track->width * l->page->scale;
    for (int32_t i = 0; i < lap->count; i += 1 + lap->count / ROAD_SAMPLES) {
        kwit_v3 away = v3_sub(cli_page_point(l->page, lap->stations[i].centre), b.middle);
        away.x = kwit_maxf(fabsf(away.x) - b.half_width, 0.0f);
        room = kwit_minf(room, v3_length(away));
    }
    return overlaps_a_label(l, b) ? -1.0f : room;
}

/* A label that is not `needed` is left out where it would cover another. */
static void put_label(labeller *l, const char *kind, const char *text, int32_t ribbon, float distance,
                      bool needed) {
    const kwit_strip *strip = &l->page->track->ribbons[ribbon].strip;
    box left = box_beside(l->page, strip, distance, KWIT_LEFT, half_width_of(text));
    box right = box_beside(l->page, strip, distance, KWIT_RIGHT, left.half_width);
    box chosen = room_at(l, right) > room_at(l, left) ? right : left;
    if (!needed && overlaps_a_label(l, chosen)) {
        return;
    }
    if (l->count < MOST_PLACED) {
        l->placed[l->count++] = chosen;
    }
    fprintf(l->page->file, "<text class=\"%s\" x=\"%.1f\" y=\"%.1f\">", kind, chosen.middle.x,
            chosen.middle.y + 0.35f * TEXT_HEIGHT);
    cli_put_svg_text(l->page->file, text);
    fputs("</text>\n", l->page->file);
}

static void put_dot(const cli_track_page *page, const char *kind, kwit_v3 point) {
    kwit_v3 at = cli_page_point(page, point);
    fprintf(page->file, "<circle class=\"%s\" cx=\"%.1f\" cy=\"%.1f\" r=\"2.5\"/>\n", kind, at.x, at.y);
}

static float distance_nearest(const kwit_strip *strip, kwit_v3 point) {
    int32_t nearest = 0;
    float least = INFINITY;
    for (int32_t i = 0; i <= strip->count; i++) {
        kwit_v3 away = v3_sub(strip->stations[i].centre, point);
        if (v3_dot(away, away) < least) {
            least = v3_dot(away, away);
            nearest = i;
        }
    }
    return (float)nearest * strip->spacing;
}

static void put_point_names(labeller *l, int32_t ribbon) {
    const kwit_track *track = l->page->track;
    const kwit_source_ribbon *given = &track->source->ribbons[ribbon];
    kwit_vec3 origin = track->space.origin;
    for (const kwit_source_point *point = given->points; point < given->points + given->count; point++) {
        if (point->name) {
            kwit_v3 at = v3((float)(point->at.x - origin.x), (float)(point->at.y - origin.y),
                            (float)(point->at.z - origin.z));
            put_dot(l->page, "named", at);
            put_label(l, "name", point->name, ribbon, distance_nearest(&track->ribbons[ribbon].strip, at),
                      true);
        }
    }
}

/* 1, 2 or 5 times a power of ten. */
static float round_step(float least) {
    float power = powf(10.0f, floorf(log10f(least)));
    for (const float *times = (const float[]){1, 2, 5, 0}; *times > 0; times++) {
        if (*times * power >= least) {
            return *times * power;
        }
    }
    return 10.0f * power;
}

static void put_distances(labeller *l) {
    const kwit_strip *lap = &l->page->track->ribbons[0].strip;
    float step = round_step(lap->length / MOST_DISTANCES);
    for (int i = 0; (float)i * step < lap->length; i++) {
        char text[32];
        float distance = (float)i * step;
        (void)kwit_format(text, sizeof text, "%g m", (double)distance);
        put_dot(l->page, "measured", kwit_strip_point(lap, distance, 0));
        put_label(l, "distance", text, 0, distance, false);
    }
}

void cli_put_track_labels(const cli_track_page *page) {
    const kwit_track *track = page->track;
    labeller l = {.page = page};
    for (int32_t i = 0; i < track->ribbon_count; i++) {
        put_point_names(&l, i);
    }
    for (const kwit_gate *gate = track->gates; gate < track->gates + track->gate_count; gate++) {
        if (*gate->name) {
            put_label(&l, "name gate-name", gate->name, gate->ribbon, gate->from, true);
        }
    }
    for (int32_t i = 1; i < track->ribbon_count; i++) {
        put_label(&l, "name branch-name", track->ribbons[i].name, i, 0.5f * track->ribbons[i].strip.length,
                  true);
    }
    put_distances(&l);
}
