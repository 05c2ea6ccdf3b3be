/* A recorded lap, replayed. */
#include "line/precise.h"
#include "style/learner.h"
#include "style/log.h"
#include "text/writer.h"

/* A ghost is a lap if its ends are nearer than this share of its length. */
static const double CLOSING = 0.02;
/* s over which the end of a lap is eased onto its start. */
static const double EASING = 2.0;

struct kwit_ghost {
    kwit_arena arena;
    kwit_space space;
    double *times;        /* s from 0, rising */
    kwit_vec3 *positions; /* m, in the files' frame */
    int32_t count;
    bool repeats;
};

static kwit_ghost *make(const kwit_host *host, kwit_space space, int32_t room) {
    kwit_ghost made = {.arena = kwit_arena_make(host), .space = space};
    kwit_ghost *ghost = kwit_arena_take(&made.arena, 1, sizeof *ghost);
    made.times = kwit_arena_take(&made.arena, (size_t)room, sizeof *made.times);
    made.positions = kwit_arena_take(&made.arena, (size_t)room, sizeof *made.positions);
    if (!ghost || !made.times || !made.positions) {
        kwit_arena_free(&made.arena);
        return NULL;
    }
    *ghost = made;
    return ghost;
}

static void add(kwit_ghost *ghost, double time, kwit_vec3 position) {
    const double least_interval = 1e-3; /* s, so that times still rise once they are written */
    if (ghost->count == 0 || time >= ghost->times[ghost->count - 1] + least_interval) {
        ghost->times[ghost->count] = time;
        ghost->positions[ghost->count++] = position;
    }
}

static void find_whether_it_repeats(kwit_ghost *ghost) {
    double length = 0.0;
    for (int32_t i = 1; i < ghost->count; i++) {
        length += d3_length(d3_sub(ghost->positions[i], ghost->positions[i - 1]));
    }
    ghost->repeats =
        d3_length(d3_sub(ghost->positions[ghost->count - 1], ghost->positions[0])) < CLOSING * length;
}

void kwit_ghost_destroy(kwit_ghost *ghost) {
    if (ghost) {
        kwit_arena_free(&ghost->arena);
    }
}

static kwit_ghost *ghost_of(const kwit_learner *learner, kwit_error *error) {
    const kwit_lap *best = NULL;
    for (int32_t i = 0; i < learner->lap_count; i++) {
        const kwit_lap *lap = kwit_learner_lap(learner, i);
        best = lap->verdict == KWIT_LAP_CLEAN && (!best || lap->time < best->time) ? lap : best;
    }
    kwit_space space = learner->track->space;
    kwit_ghost *ghost = best ? make(&learner->arena.host, space, learner->intervals + 1) : NULL;
    if (!ghost) {
        kwit_error_set(error, KWIT_OUT_OF_MEMORY, "there is not enough memory for the ghost; free some");
        return NULL;
    }
    const kwit_mark *marks = kwit_lap_marks(learner, best);
    for (int32_t i = 0; i <= learner->intervals; i++) {
        add(ghost, (double)marks[i].time - marks[0].time,
            d3_move(space.origin, d3_of(marks[i].position), 1.0));
    }
    find_whether_it_repeats(ghost);
    return ghost;
}

kwit_ghost *kwit_learner_make_ghost(kwit_learner *learner, kwit_error *error) {
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_ghost *ghost = kwit_learner_need_laps(learner, error) == KWIT_OK ? ghost_of(learner, error) : NULL;
    kwit_float_mode_leave(mode);
    return ghost;
}

static bool times_rise(kwit_loader *loader, const kwit_file *file, const kwit_lap_log *log) {
    for (int32_t i = 1; i < log->count; i++) {
        if (log->rows[i].time < log->rows[i - 1].time) {
            return kwit_fail(loader, KWIT_BAD_FILE, (kwit_origin){file, log->rows[i].line, 1},
                             "the time goes back; a ghost is one run, in order of time");
        }
    }
    return true;
}

/* Ends the load. */
static kwit_ghost *read_ghost(kwit_loader *loader, const kwit_file *file) {
    kwit_lap_log log;
    kwit_ghost *ghost = NULL;
    if (kwit_log_read(&log, loader, file, -1) && times_rise(loader, file, &log)) {
        ghost = make(&loader->host, kwit_space_of(&loader->host), log.count);
        if (!ghost) {
            kwit_out_of_memory(loader);
        }
    }
    for (int32_t i = 0; ghost && i < log.count; i++) {
        add(ghost, log.rows[i].time - log.rows[0].time, log.rows[i].position);
    }
    if (ghost) {
        find_whether_it_repeats(ghost);
    }
    kwit_loader_end(loader);
    return ghost;
}

kwit_ghost *kwit_ghost_load(const char *path, const kwit_host *host, kwit_error *error) {
    kwit_loader loader = kwit_loader_begin(host, error);
    return read_ghost(&loader, kwit_loader_read(&loader, path, KWIT_NOWHERE));
}

kwit_ghost *kwit_ghost_parse(const char *name, const void *data, size_t length, const kwit_host *host,
                             kwit_error *error) {
    kwit_loader loader = kwit_loader_begin(host, error);
    return read_ghost(&loader, kwit_loader_adopt(&loader, name, data, length));
}

kwit_status kwit_ghost_write(const kwit_ghost *ghost, kwit_sink sink, kwit_error *error) {
    if (!ghost) {
        return kwit_error_set(error, KWIT_BAD_ARGUMENT, "the ghost is NULL; load or learn one first");
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_writer writer = {sink, false};
    kwit_put(&writer, "time,x,y,z");
    for (int32_t i = 0; i < ghost->count; i++) {
        kwit_put_fixed(&writer, "\n", ghost->times[i], 4);
        kwit_put_fixed(&writer, ",", ghost->positions[i].x, 3);
        kwit_put_fixed(&writer, ",", ghost->positions[i].y, 3);
        kwit_put_fixed(&writer, ",", ghost->positions[i].z, 3);
    }
    kwit_put(&writer, "\n");
    kwit_float_mode_leave(mode);
    return kwit_writer_end(&writer, error);
}

double kwit_ghost_duration(const kwit_ghost *ghost) {
    return ghost ? ghost->times[ghost->count - 1] : 0.0;
}

static kwit_vec3 velocity_at(const kwit_ghost *ghost, int32_t index) {
    int32_t before = kwit_maxi(index - 1, 0);
    int32_t after = kwit_mini(index + 1, ghost->count - 1);
    double seconds = ghost->times[after] - ghost->times[before];
    return d3_scale(d3_sub(ghost->positions[after], ghost->positions[before]),
                    seconds > 0.0 ? 1.0 / seconds : 0.0);
}

/* A Hermite cubic, in metres and the files' frame. */
static kwit_ghost_pose pose_at(const kwit_ghost *ghost, double time) {
    int32_t low = 0;
    int32_t high = ghost->count - 1;
    while (high - low > 1) {
        int32_t middle = low + (high - low) / 2;
        *(ghost->times[middle] <= time ? &low : &high) = middle;
    }
    double seconds = kwit_max(ghost->times[high] - ghost->times[low], 1e-9);
    double t = (time - ghost->times[low]) / seconds;
    kwit_vec3 mean = d3_scale(d3_sub(ghost->positions[high], ghost->positions[low]), 1.0 / seconds);
    kwit_vec3 leaving = d3_sub(velocity_at(ghost, low), mean);
    kwit_vec3 arriving = d3_sub(velocity_at(ghost, high), mean);
    kwit_vec3 way = d3_move(d3_move(mean, leaving, (1.0 - t) * (1.0 - t)), arriving, t * (t - 1.0));
    kwit_ghost_pose pose = {.position = d3_move(ghost->positions[low], way, t * seconds)};
    pose.velocity =
        d3_move(d3_move(mean, leaving, (1.0 - t) * (1.0 - 3.0 * t)), arriving, t * (3.0 * t - 2.0));
    double speed = d3_length(pose.velocity);
    pose.forward = speed > 1e-9 ? d3_scale(pose.velocity, 1.0 / speed) : (kwit_vec3){1.0, 0.0, 0.0};
    return pose;
}

kwit_status kwit_ghost_get_pose(const kwit_ghost *ghost, double time, kwit_ghost_pose *pose) {
    if (!ghost || !isfinite(time)) {
        return KWIT_BAD_ARGUMENT;
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    double duration = kwit_ghost_duration(ghost);
    double own = kwit_clamp(ghost->repeats ? time - duration * floor(time / duration) : time, 0.0, duration);
    kwit_ghost_pose full = pose_at(ghost, own);
    if (ghost->repeats) {
        double t = kwit_max(1.0 - (duration - own) / kwit_min(EASING, duration), 0.0);
        full.position =
            d3_move(full.position, d3_sub(ghost->positions[0], ghost->positions[ghost->count - 1]),
                    t * t * (3.0 - 2.0 * t));
    }
    const kwit_space *space = &ghost->space;
    bool moving = ghost->repeats || own == time;
    full.position = kwit_axes_out(space->axes, d3_scale(full.position, space->units_per_metre));
    full.velocity =
        kwit_axes_out(space->axes, d3_scale(full.velocity, moving ? space->units_per_metre : 0.0));
    full.forward = kwit_axes_out(space->axes, full.forward);
    kwit_float_mode_leave(mode);
    return kwit_sized_write(pose, &full, sizeof full) ? KWIT_OK : KWIT_BAD_ARGUMENT;
}

void kwit_ghost_pose_init(kwit_ghost_pose *pose, uint32_t size) {
    kwit_sized_init(pose, size, &(kwit_ghost_pose){0}, sizeof *pose);
}
