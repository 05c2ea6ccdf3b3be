/* Draws a track from above, with its racing lines coloured by speed. */
#include "cli/commands/track_page.h"

#include "line/line.h"

#include <stdlib.h>
#include <string.h>

#define PAGE 1200.0f         /* px, on the longer side */
#define CAPTION 56.0f        /* px below the map */
#define LEAST_PAGE 640.0f    /* px, for the caption to fit */
#define LEVEL_HEIGHT 0.3f    /* road widths of height that are drawn as one level */
#define SPOT_SCALE 0.7f      /* spots are drawn this much smaller, so that those of a row stay apart */
#define ARROW_TAIL 0.4f      /* road widths past the start line, for the arrow that shows the direction */
#define ARROW_TIP 0.7f       /* road widths past the start line */
#define ARROW_SPREAD 0.2f    /* road widths to each side */
#define STROKE 0.08f         /* road widths, within the two limits that follow */
#define THINNEST_STROKE 0.4f /* px */
#define THICKEST_STROKE 3.0f /* px */
#define THINNEST_LINE 1.6f   /* px, for the racing line's colours to show */

enum {
    PIECE = 16, /* stations that are drawn together, lowest first, so that a bridge covers what it crosses */
    LEGEND_STEPS = 32,
};

typedef cli_track_page canvas;

typedef struct piece {
    int32_t ribbon, first, last;
    float order;
} piece;

static void put_point(const canvas *page, kwit_v3 p) {
    kwit_v3 at = cli_page_point(page, p);
    fprintf(page->file, "%.2f,%.2f ", at.x, at.y);
}

static kwit_v3 edge_point(const kwit_station *station, int side, bool with_run_off) {
    float reach = station->width[side] + (with_run_off ? station->run_off[side] : 0.0f);
    return v3_move(station->centre, station->left, kwit_side_sign(side) * reach);
}

static void put_segment(const canvas *page, const char *kind, kwit_v3 a, kwit_v3 b) {
    fprintf(page->file, "<polyline class=\"%s\" points=\"", kind);
    put_point(page, a);
    put_point(page, b);
    fputs("\"/>\n", page->file);
}

static void put_band(const canvas *page, const char *kind, const kwit_station *first, int32_t count,
                     bool with_run_off) {
    fprintf(page->file, "<polygon class=\"%s\" points=\"", kind);
    for (int32_t i = 0; i <= count; i++) {
        put_point(page, edge_point(&first[i], KWIT_LEFT, with_run_off));
    }
    for (int32_t i = count; i >= 0; i--) {
        put_point(page, edge_point(&first[i], KWIT_RIGHT, with_run_off));
    }
    fputs("\"/>\n", page->file);
}

static const char *surface_kind(const kwit_station *station) {
    if (station->flags) {
        return station->flags & KWIT_STATION_GAP ? "gap" : "holds";
    }
    if (station->speed < 1) {
        return "slow";
    }
    return station->grip < 1 ? "slippery" : "road";
}

/* Blue through green and yellow to red. */
static void put_colour(const canvas *page, float fraction) {
    static const float stops[][3] = {
        {40, 70, 220}, {0, 170, 200}, {40, 180, 70}, {245, 190, 0}, {220, 30, 30}};
    const size_t spans = KWIT_COUNT(stops) - 1;
    float x = kwit_clampf(fraction, 0.0f, 0.999f) * (float)spans;
    const float *from = stops[(int)x];
    const float *to = stops[(int)x + 1];
    fputc('#', page->file);
    for (int channel = 0; channel < 3; channel++) {
        fprintf(page->file, "%02x", (unsigned)kwit_lerpf(from[channel], to[channel], x - floorf(x)));
    }
}

static const kwit_lane_point *racing_lane(const canvas *page, int32_t index) {
    const kwit_ribbon *ribbon = &page->track->ribbons[index];
    bool drawn = page->line && (index == 0 || (page->line->routes[index].passable && !ribbon->barred));
    if (!drawn) {
        return NULL;
    }
    return page->line->routes[index].lanes[KWIT_LANE_RACING] +
           (ribbon->strip.stations - ribbon->route.stations);
}

static void put_lane(const canvas *page, piece part) {
    const kwit_strip *strip = &page->track->ribbons[part.ribbon].strip;
    const kwit_lane_point *lane = racing_lane(page, part.ribbon);
    for (int32_t i = part.first; lane && i < part.last; i++) {
        fputs("<polyline class=\"line\" stroke=\"", page->file);
        put_colour(page, kwit_rampf(lane[i].speed, page->slowest, page->fastest));
        fputs("\" points=\"", page->file);
        for (int32_t k = i; k <= i + 1; k++) {
            put_point(page, v3_move(strip->stations[k].centre, strip->stations[k].left, lane[k].offset));
        }
        fputs("\"/>\n", page->file);
    }
}

static void put_piece(const canvas *page, piece part) {
    const kwit_station *stations = page->track->ribbons[part.ribbon].strip.stations;
    for (int32_t i = part.first, from = i; i < part.last; i++) {
        if (i + 1 == part.last ||
            strcmp(surface_kind(&stations[i + 1]), surface_kind(&stations[from])) != 0) {
            put_band(page, surface_kind(&stations[from]), &stations[from], i + 1 - from, false);
            from = i + 1;
        }
    }
    for (int side = 0; side < 2; side++) {
        for (int32_t i = part.first; i < part.last; i++) {
            uint8_t edge = stations[i].edge[side];
            if (edge != KWIT_EDGE_OPEN && stations[i + 1].edge[side] != KWIT_EDGE_OPEN) {
                put_segment(page, kwit_edge_names[edge], edge_point(&stations[i], side, true),
                            edge_point(&stations[i + 1], side, true));
            }
        }
    }
}

static int compare_pieces(const void *first, const void *second) {
    const piece *a = first;
    const piece *b = second;
    if (a->order != b->order) {
        return a->order < b->order ? -1 : 1;
    }
    return a->ribbon != b->ribbon ? b->ribbon - a->ribbon : a->first - b->first;
}

/* Level by level: the roads, then the lines on them. */
static bool put_roads(const canvas *page) {
    const kwit_track *track = page->track;
    size_t count = 0;
    for (int32_t r = 0; r < track->ribbon_count; r++) {
        count += (size_t)track->ribbons[r].strip.count / PIECE + 1;
        put_band(page, "run-off", track->ribbons[r].strip.stations, track->ribbons[r].strip.count, true);
    }
    piece *pieces = calloc(count + 1, sizeof *pieces);
    if (!pieces) {
        return false;
    }
    count = 0;
    for (int32_t r = 0; r < track->ribbon_count; r++) {
        const kwit_strip *strip = &track->ribbons[r].strip;
        for (int32_t i = 0; i < strip->count; i += PIECE) {
            float level = floorf(strip->stations[i].centre.z / (LEVEL_HEIGHT * track->width));
            pieces[count++] = (piece){r, i, kwit_mini(i + PIECE, strip->count), level};
        }
    }
    qsort(pieces, count, sizeof *pieces, compare_pieces);
    for (size_t i = 0, from = 0; i < count; i++) {
        put_piece(page, pieces[i]);
        for (; from <= i && (i + 1 == count || pieces[i + 1].order != pieces[i].order); from++) {
            put_lane(page, pieces[from]);
        }
    }
    free(pieces);
    return true;
}

static void put_across(const canvas *page, const char *kind, int32_t ribbon, float distance) {
    const kwit_strip *strip = &page->track->ribbons[ribbon].strip;
    kwit_cursor at = kwit_strip_cursor(strip, distance);
    put_segment(page, kind, kwit_strip_point(strip, distance, kwit_strip_width(strip, at, KWIT_LEFT)),
                kwit_strip_point(strip, distance, -kwit_strip_width(strip, at, KWIT_RIGHT)));
}

static void put_marks(const canvas *page) {
    const kwit_track *track = page->track;
    const kwit_strip *lap = &track->ribbons[0].strip;
    for (int32_t i = 0; i < track->gate_count; i++) {
        put_across(page, "gate", track->gates[i].ribbon, track->gates[i].from);
        put_across(page, "gate", track->gates[i].ribbon, track->gates[i].to);
    }
    for (int32_t i = 0; i < track->spot_count; i++) {
        const kwit_spot *spot = &track->spots[i];
        bool known = strcmp(spot->tag, "item_box") == 0 || strcmp(spot->tag, "boost_pad") == 0;
        fprintf(page->file, "<circle class=\"%s\" cx=\"%.2f\" cy=\"%.2f\" r=\"%.2f\"><title>",
                known ? spot->tag : "spot", CLI_PAGE_BORDER + (spot->position.x - page->west) * page->scale,
                CLI_PAGE_BORDER + (page->north - spot->position.y) * page->scale,
                SPOT_SCALE * spot->radius * page->scale);
        cli_put_svg_text(page->file, spot->tag);
        fputs("</title></circle>\n", page->file);
    }
    put_across(page, "start", 0, 0);
    put_across(page, "start", 0, lap->length);
    for (int side = 0; side < 2; side++) {
        put_segment(page, "start",
                    kwit_strip_point(lap, ARROW_TAIL * track->width,
                                     ARROW_SPREAD * kwit_side_sign(side) * track->width),
                    kwit_strip_point(lap, ARROW_TIP * track->width, 0));
    }
}

static void put_caption(const canvas *page) {
    const float bar = 200; /* px */
    float y = page->height - 0.5f * CAPTION;
    float x = page->width - CLI_PAGE_BORDER - bar - 60;
    fprintf(page->file, "<text x=\"%.0f\" y=\"%.0f\">", CLI_PAGE_BORDER, y);
    cli_put_svg_text(page->file, page->track->name);
    fprintf(page->file, ", %.0f m%s</text>\n", page->track->source_length,
            page->track->reversed ? ", reversed" : "");
    if (!page->line) {
        return;
    }
    for (int i = 0; i < LEGEND_STEPS; i++) {
        fprintf(page->file, "<rect x=\"%.2f\" y=\"%.0f\" width=\"%.2f\" height=\"12\" fill=\"",
                x + bar * (float)i / LEGEND_STEPS, y - 12, bar / LEGEND_STEPS + 0.5f);
        put_colour(page, (float)i / (LEGEND_STEPS - 1));
        fputs("\"/>\n", page->file);
    }
    fprintf(page->file, "<text x=\"%.0f\" y=\"%.0f\" text-anchor=\"end\">%.3g</text>\n", x - 6, y,
            page->slowest);
    fprintf(page->file, "<text x=\"%.0f\" y=\"%.0f\">%.3g m/s</text>\n", x + bar + 6, y, page->fastest);
}

static void frame(canvas *page) {
    float east = -INFINITY;
    float south = INFINITY;
    page->west = page->slowest = INFINITY;
    page->north = page->fastest = -INFINITY;
    for (int32_t r = 0; r < page->track->ribbon_count; r++) {
        const kwit_strip *strip = &page->track->ribbons[r].strip;
        const kwit_lane_point *lane = racing_lane(page, r);
        for (int32_t i = 0; i <= strip->count; i++) {
            for (int side = 0; side < 2; side++) {
                kwit_v3 p = edge_point(&strip->stations[i], side, true);
                page->west = kwit_minf(p.x, page->west);
                page->north = kwit_maxf(p.y, page->north);
                east = kwit_maxf(p.x, east);
                south = kwit_minf(p.y, south);
            }
            if (lane) {
                page->slowest = kwit_minf(lane[i].speed, page->slowest);
                page->fastest = kwit_maxf(lane[i].speed, page->fastest);
            }
        }
    }
    page->scale = (PAGE - 2 * CLI_PAGE_BORDER) / kwit_maxf(east - page->west, page->north - south);
    page->width = kwit_maxf((east - page->west) * page->scale + 2 * CLI_PAGE_BORDER, LEAST_PAGE);
    page->height = (page->north - south) * page->scale + 2 * CLI_PAGE_BORDER + CAPTION;
}

bool cli_write_track_svg(FILE *file, const kwit_track *track, const kwit_line *line) {
    canvas page = {.file = file, .track = track, .line = line};
    frame(&page);
    float stroke = kwit_clampf(STROKE * track->width * page.scale, THINNEST_STROKE, THICKEST_STROKE); /* px */
    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" viewBox=\"0 0 %.0f "
            "%.0f\">\n<style>\n"
            "text{font:16px sans-serif;fill:#222}\n"
            "polygon{stroke-width:.5}polyline{fill:none;stroke-linecap:round;stroke-width:%.2f}\n"
            ".run-off{fill:#d5e5c3}.road{fill:#cbcbd0;stroke:#cbcbd0}.slow{fill:#d8bc8f;stroke:#d8bc8f}\n"
            ".slippery{fill:#b9d4e6;stroke:#b9d4e6}.holds{fill:#d3c1ea;stroke:#d3c1ea}.gap{fill:#fff}\n"
            ".wall{stroke:#444;stroke-width:%.2f}.drop{stroke:#a0522d;stroke-dasharray:1 "
            "5}.gate{stroke:#c0187a}.start{stroke:#000}\n"
            ".line{stroke-width:%.2f}.item_box{fill:#8e44ad}.boost_pad{fill:#ff7f0e}.spot{fill:#777}\n"
            ".name,.distance{font-size:13px;text-anchor:middle}.name{font-weight:bold}.distance{fill:#666}\n"
            ".gate-name{fill:#c0187a}.branch-name{font-style:italic}.measured{fill:#fff;stroke:#666}\n"
            "</style>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
            page.width, page.height, page.width, page.height, stroke, 0.5f * stroke,
            kwit_maxf(stroke, THINNEST_LINE));
    bool drawn = put_roads(&page);
    put_marks(&page);
    cli_put_track_labels(&page);
    put_caption(&page);
    fputs("</svg>\n", file);
    return drawn;
}
