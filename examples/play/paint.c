#include "paint.h"

#include <math.h>

#define TURN 6.2831853f
#define SMOOTH_BELOW 1200 /* window height in pixels; finer screens need no smoothing */

/* Strokes on a grid 4 wide and 6 high, y down: pairs of digits, with a space where the emitter lifts. */
static const char *const GLYPHS[128] = {
    ['A'] = "060110304146 0444",
    ['B'] = "06003041423303 3344453606",
    ['C'] = "4130100105163645",
    ['D'] = "00304145360600",
    ['E'] = "40000646 0333",
    ['F'] = "400006 0333",
    ['G'] = "41301001051636454323",
    ['H'] = "0006 4046 0343",
    ['I'] = "1030 2026 1636",
    ['J'] = "4045361605",
    ['K'] = "0006 401303 1346",
    ['L'] = "000646",
    ['M'] = "0600234046",
    ['N'] = "06004640",
    ['O'] = "103041453616050110",
    ['P'] = "06003041423303",
    ['Q'] = "103041453616050110 2446",
    ['R'] = "06003041423303 2346",
    ['S'] = "413010010213334445361605",
    ['T'] = "0040 2026",
    ['U'] = "000516364540",
    ['V'] = "002640",
    ['W'] = "0006234640",
    ['X'] = "0046 4006",
    ['Y'] = "002340 2326",
    ['Z'] = "00400646",
    ['0'] = "103041453616050110",
    ['1'] = "112026 1636",
    ['2'] = "01103041423313040646",
    ['3'] = "01103041423323 334445361605",
    ['4'] = "100444 3236",
    ['5'] = "400002324345361605",
    ['6'] = "30100105163645443303",
    ['7'] = "004016",
    ['8'] = "13020110304142331304051636454433",
    ['9'] = "163645413010010213 1343",
    ['.'] = "2626",
    [','] = "2517",
    [':'] = "2222 2525",
    [';'] = "2222 2517",
    ['!'] = "2024 2626",
    ['?'] = "0110304142 422324 2626",
    ['-'] = "1333",
    ['+'] = "0343 2125",
    ['='] = "0242 0444",
    ['_'] = "0747",
    ['/'] = "1630",
    ['\\'] = "1036",
    ['\''] = "2022",
    ['"'] = "1012 3032",
    ['('] = "30212536",
    [')'] = "10212516",
    ['['] = "30202636",
    [']'] = "10202616",
    ['{'] = "30202213242636",
    ['}'] = "10202233242616",
    ['<'] = "311335",
    ['>'] = "113315",
    ['%'] = "0640 0101 4545",
    ['$'] = "4111021333443505 2026",
};

static void flush(painter *c) {
    SDL_RenderGeometry(c->renderer, NULL, c->vertices, c->used, NULL, 0);
    c->used = 0;
}

static SDL_Color to_sdl(colour fill) {
    return (SDL_Color){(Uint8)(fill >> 24), (Uint8)(fill >> 16), (Uint8)(fill >> 8), (Uint8)fill};
}

void paint_begin(painter *c, colour background) {
    int wide = 1;
    int high = 1;
    SDL_GetRendererOutputSize(c->renderer, &wide, &high);
    high = SDL_max(high, 1);
    if (wide != c->pixels_wide || high != c->pixels_high) {
        if (c->target) {
            SDL_DestroyTexture(c->target);
        }
        c->target = high < SMOOTH_BELOW ? SDL_CreateTexture(c->renderer, SDL_PIXELFORMAT_RGB888,
                                                            SDL_TEXTUREACCESS_TARGET, 2 * wide, 2 * high)
                                        : NULL;
        SDL_SetTextureScaleMode(c->target, SDL_ScaleModeLinear);
        c->pixels_wide = wide;
        c->pixels_high = high;
    }
    c->width = (float)wide * PAINT_HEIGHT / (float)high;
    c->scale = (c->target ? 2.0f : 1.0f) * (float)high / PAINT_HEIGHT;
    SDL_Color clear = to_sdl(background);
    SDL_SetRenderTarget(c->renderer, c->target);
    SDL_SetRenderDrawColor(c->renderer, clear.r, clear.g, clear.b, clear.a);
    SDL_RenderClear(c->renderer);
    SDL_SetRenderDrawBlendMode(c->renderer, SDL_BLENDMODE_BLEND);
}

void paint_end(painter *c) {
    flush(c);
    if (c->target) {
        SDL_SetRenderTarget(c->renderer, NULL);
        SDL_RenderCopy(c->renderer, c->target, NULL, NULL);
    }
}

bool paint_save(painter *c, const char *bmp_path) {
    SDL_Surface *picture =
        SDL_CreateRGBSurfaceWithFormat(0, c->pixels_wide, c->pixels_high, 24, SDL_PIXELFORMAT_BGR24);
    bool saved = picture &&
                 SDL_RenderReadPixels(c->renderer, NULL, SDL_PIXELFORMAT_BGR24, picture->pixels,
                                      picture->pitch) == 0 &&
                 SDL_SaveBMP(picture, bmp_path) == 0;
    SDL_FreeSurface(picture);
    return saved;
}

void paint_triangle(painter *c, point p, point q, point r, colour fill) {
    if (c->used == PAINT_BATCH) {
        flush(c);
    }
    const point corners[] = {p, q, r};
    for (int i = 0; i < 3; i++) {
        c->vertices[c->used++] = (SDL_Vertex){.position = {corners[i].x * c->scale, corners[i].y * c->scale},
                                              .color = to_sdl(fill)};
    }
}

void paint_quad(painter *c, point p, point q, point r, point s, colour fill) {
    paint_triangle(c, p, q, r, fill);
    paint_triangle(c, p, r, s, fill);
}

void paint_line(painter *c, point from, point to, float width, colour fill) {
    float length = hypotf(to.x - from.x, to.y - from.y);
    if (length > 0.0f) {
        float x = 0.5f * width * (from.y - to.y) / length;
        float y = 0.5f * width * (to.x - from.x) / length;
        paint_quad(c, (point){from.x + x, from.y + y}, (point){to.x + x, to.y + y},
                   (point){to.x - x, to.y - y}, (point){from.x - x, from.y - y}, fill);
    }
}

static point on_circle(point centre, float radius, float turns) {
    return (point){centre.x + radius * cosf(turns * TURN), centre.y + radius * sinf(turns * TURN)};
}

static int sides_for(float radius) {
    return SDL_clamp(4 * (int)(1.5f + 0.4f * radius), 4, 48);
}

void paint_disc(painter *c, point centre, float radius, colour fill) {
    int sides = sides_for(radius);
    point last = on_circle(centre, radius, 0.0f);
    for (int i = 1; i <= sides; i++) {
        point next = on_circle(centre, radius, (float)i / (float)sides);
        paint_triangle(c, centre, last, next, fill);
        last = next;
    }
}

void paint_ring(painter *c, point centre, float radius, float width, colour fill) {
    int sides = sides_for(radius);
    for (int i = 0; i < sides; i++) {
        float from = (float)i / (float)sides;
        float to = (float)(i + 1) / (float)sides;
        paint_quad(c, on_circle(centre, radius, from), on_circle(centre, radius, to),
                   on_circle(centre, radius - width, to), on_circle(centre, radius - width, from), fill);
    }
}

void paint_panel(painter *c, float x, float y, float width, float height, float corner, colour fill) {
    enum {
        ARC = 5
    };
    corner = fminf(corner, 0.5f * fminf(width, height));
    const point hubs[] = {{x + width - corner, y + height - corner},
                          {x + corner, y + height - corner},
                          {x + corner, y + corner},
                          {x + width - corner, y + corner}};
    point centre = {x + 0.5f * width, y + 0.5f * height};
    point last = on_circle(hubs[3], corner, 0.0f);
    for (int hub = 0; hub < 4; hub++) {
        for (int i = 0; i <= ARC; i++) {
            point next = on_circle(hubs[hub], corner, (float)(hub * ARC + i) / (4 * ARC));
            paint_triangle(c, centre, last, next, fill);
            last = next;
        }
    }
}

float paint_pitch(float size) {
    return 0.86f * size;
}

static void paint_glyph(painter *c, point at, float size, colour fill, const char *strokes) {
    float emitter = 0.17f * size;
    point last = at;
    bool down = false;
    while (*strokes) {
        if (*strokes == ' ') {
            down = false;
            strokes++;
            continue;
        }
        point next = {at.x + (float)(strokes[0] - '0') * size * 0.135f,
                      at.y + (float)(strokes[1] - '0') * size / 6.0f};
        if (down) {
            paint_line(c, last, next, emitter, fill);
        }
        paint_disc(c, next, (down && last.x == next.x && last.y == next.y ? 0.8f : 0.5f) * emitter, fill);
        last = next;
        down = true;
        strokes += 2;
    }
}

void paint_text(painter *c, point at, float size, alignment align, colour fill, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    at.x -= 0.5f * (float)align * ((float)SDL_strlen(text) * paint_pitch(size) - 0.32f * size);
    for (const char *next = text; *next; next++) {
        unsigned char letter = (unsigned char)SDL_toupper((unsigned char)*next);
        const char *strokes = letter < 128 ? GLYPHS[letter] : GLYPHS['?'];
        if (strokes) {
            paint_glyph(c, at, size, fill, strokes);
        }
        at.x += paint_pitch(size);
    }
}
