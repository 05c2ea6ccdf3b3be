/* Flat shapes and stroked text, batched into triangles for SDL. */
#ifndef PLAY_PAINT_H
#define PLAY_PAINT_H

#include <SDL.h>
#include <stdbool.h>

enum {
    PAINT_HEIGHT = 720, /* of the canvas, in its own units, whatever the window's size */
    PAINT_BATCH = 3 * 2048,
};

typedef SDL_FPoint point;
typedef Uint32 colour; /* 0xRRGGBBAA */

typedef enum alignment {
    ALIGN_LEFT,
    ALIGN_CENTRE,
    ALIGN_RIGHT,
} alignment;

typedef struct painter {
    SDL_Renderer *renderer;
    SDL_Texture *target; /* larger than the window, which smooths the edges; NULL where that cannot be had */
    int pixels_wide, pixels_high;
    float width; /* in the canvas's units */
    float scale; /* the target's pixels for each of those */
    int used;
    SDL_Vertex vertices[PAINT_BATCH];
} painter;

void paint_begin(painter *c, colour background);
/* Leaves the picture in the window's back buffer. */
void paint_end(painter *c);
bool paint_save(painter *c, const char *bmp_path);

static inline colour faded(colour solid, float alpha) {
    return (solid & 0xffffff00U) | (Uint32)(255.0f * SDL_clamp(alpha, 0.0f, 1.0f));
}

void paint_triangle(painter *c, point p, point q, point r, colour fill);
void paint_quad(painter *c, point p, point q, point r, point s, colour fill);
void paint_line(painter *c, point from, point to, float width, colour fill);
void paint_disc(painter *c, point centre, float radius, colour fill);
void paint_ring(painter *c, point centre, float radius, float width, colour fill);
void paint_panel(painter *c, float x, float y, float width, float height, float corner, colour fill);
/* In capitals `size` high, with `at` on their top line. */
void paint_text(painter *c, point at, float size, alignment align, colour fill, const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(6);
/* Of one character and the space after it. */
float paint_pitch(float size);

#endif
