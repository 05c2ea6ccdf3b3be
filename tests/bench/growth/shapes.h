/* Inputs that a stranger could send, each of which grows along one axis. */
#ifndef KWIT_BENCH_GROWTH_SHAPES_H
#define KWIT_BENCH_GROWTH_SHAPES_H

enum {
    MOST_PARTS = 10
};

/* The parts are written in order: the first once, the second `count` times, the third once, and so on. A form
 * feed and a name on a line start a file. Some signs stand for text:
 *
 *     #   which time this is, from 1        @   the next of `count` points round a circle, 5 m apart
 *     %   that number plus 1                ?   the next point of laps of 100 points, 80 m from the origin
 *     `   `count`                           ~   as @, in degrees, and about a tenth of the size
 *     |   as ?, in degrees                  ^   as |, in the attributes of a GPX point                     */
typedef struct shape {
    const char *name;
    int count;
    const char *command; /* the tool's arguments; any before a ';' only prepare, and are not measured */
    const char *refusal; /* a part of the error; NULL if the input is good */
    const char *parts[MOST_PARTS];
} shape;

/* Each ends with a NULL name. The first are within the limits, and the second past them. */
extern const shape GROWING[];
extern const shape TOO_LARGE[];

#endif
