#define _GNU_SOURCE /* for sched_getaffinity */

#include "cli/pool.h"

#include <stdatomic.h>
#include <stdlib.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef HANDLE thread;
typedef SRWLOCK mutex;
typedef CONDITION_VARIABLE condition;
#define mutex_init InitializeSRWLock
#define mutex_destroy(m) (void)(m)
#define mutex_lock AcquireSRWLockExclusive
#define mutex_unlock ReleaseSRWLockExclusive
#define condition_init InitializeConditionVariable
#define condition_destroy(c) (void)(c)
#define condition_wait(c, m) SleepConditionVariableSRW(c, m, INFINITE, 0)
#define condition_wake WakeAllConditionVariable
#define thread_start(t, function, argument)                                                                  \
    ((*(t) = CreateThread(NULL, 0, function, argument, 0, NULL)) != NULL)
#define thread_join(t) (WaitForSingleObject(t, INFINITE), CloseHandle(t))
#define thread_yield SwitchToThread
#define THREAD_RESULT DWORD WINAPI
#else
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

typedef pthread_t thread;
typedef pthread_mutex_t mutex;
typedef pthread_cond_t condition;
#define mutex_init(m) pthread_mutex_init(m, NULL)
#define mutex_destroy pthread_mutex_destroy
#define mutex_lock pthread_mutex_lock
#define mutex_unlock pthread_mutex_unlock
#define condition_init(c) pthread_cond_init(c, NULL)
#define condition_destroy pthread_cond_destroy
#define condition_wait pthread_cond_wait
#define condition_wake pthread_cond_broadcast
#define thread_start(t, function, argument) (pthread_create(t, NULL, function, argument) == 0)
#define thread_join(t) pthread_join(t, NULL)
#define thread_yield sched_yield
#define THREAD_RESULT void *
#endif

/* A thread that has run out of jobs looks this often before it sleeps, about a millisecond in all. The phases
 * of an update follow each other sooner than a sleeper wakes. */
enum {
    LOOKS_BEFORE_SLEEP = 2000
};

/* Each thread starts on the same part of the indices in every run, so the same racers stay in its cache. */
typedef struct member {
    cli_pool *pool;
    thread thread;
    uint32_t next, end; /* what is left of its share */
} member;

struct cli_pool {
    mutex lock; /* over all that follows; the atomics may be read without it */
    condition has_news;
    void (*job)(void *context, uint32_t index);
    void *context;
    uint32_t unended;
    atomic_uint runs_begun, runs_ended;
    int callers_core;
    bool closing;
    int32_t member_count;
    member members[CLI_MOST_THREADS]; /* the caller first */
};

int32_t cli_core_count(void) {
#if defined(_WIN32)
    int64_t cores = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
#elif defined(__linux__)
    cpu_set_t allowed;
    int64_t cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
#else
    int64_t cores = sysconf(_SC_NPROCESSORS_ONLN);
#endif
    return cores < 1 ? 1 : cores > CLI_MOST_THREADS ? CLI_MOST_THREADS : (int32_t)cores;
}

#ifdef __linux__
#define current_core sched_getcpu

/* Linux may wake a thread on the core of the one that woke it, and leave it there while others stand idle. */
static void leave_core(int core) {
    cpu_set_t allowed;
    if (core < 0 || current_core() != core || sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
        return;
    }
    cpu_set_t others = allowed;
    CPU_CLR(core, &others);
    if (sched_setaffinity(0, sizeof others, &others) == 0) {
        (void)sched_setaffinity(0, sizeof allowed, &allowed);
    }
}
#else
#define current_core() (-1)
#define leave_core(core) (void)(core)
#endif

/* The first of its own share, or else the last of the largest that is left. */
static bool take_job(member *self, uint32_t *index) {
    if (self->next < self->end) {
        *index = self->next++;
        return true;
    }
    member *busiest = self;
    for (member *m = self->pool->members; m < self->pool->members + self->pool->member_count; m++) {
        busiest = m->end - m->next > busiest->end - busiest->next ? m : busiest;
    }
    if (busiest == self) {
        return false;
    }
    *index = --busiest->end;
    return true;
}

/* Called with the lock held, which it lets go of for each job. */
static void do_jobs(member *self) {
    cli_pool *pool = self->pool;
    for (uint32_t index; take_job(self, &index);) {
        void (*job)(void *, uint32_t) = pool->job;
        void *context = pool->context;
        mutex_unlock(&pool->lock);
        job(context, index);
        mutex_lock(&pool->lock);
        if (--pool->unended == 0) {
            pool->runs_ended++;
            condition_wake(&pool->has_news);
        }
    }
}

/* Called with the lock held, which it lets go of meanwhile. */
static void wait_for_change(cli_pool *pool, const atomic_uint *counter, unsigned seen) {
    mutex_unlock(&pool->lock);
    for (int32_t look = 0; look < LOOKS_BEFORE_SLEEP && *counter == seen; look++) {
        thread_yield();
    }
    mutex_lock(&pool->lock);
    while (*counter == seen) {
        condition_wait(&pool->has_news, &pool->lock);
    }
}

static THREAD_RESULT work(void *argument) {
    member *self = argument;
    cli_pool *pool = self->pool;
    mutex_lock(&pool->lock);
    while (!pool->closing) {
        unsigned seen = pool->runs_begun;
        int callers_core = pool->callers_core;
        mutex_unlock(&pool->lock);
        leave_core(callers_core);
        mutex_lock(&pool->lock);
        do_jobs(self);
        wait_for_change(pool, &pool->runs_begun, seen);
    }
    mutex_unlock(&pool->lock);
    return 0;
}

cli_pool *cli_pool_create(int32_t threads) {
    cli_pool *pool = threads > 1 ? calloc(1, sizeof *pool) : NULL;
    if (!pool) {
        return NULL;
    }
    mutex_init(&pool->lock);
    condition_init(&pool->has_news);
    mutex_lock(&pool->lock);
    for (; pool->member_count < threads && pool->member_count < CLI_MOST_THREADS; pool->member_count++) {
        member *joining = &pool->members[pool->member_count];
        joining->pool = pool;
        if (pool->member_count > 0 && !thread_start(&joining->thread, work, joining)) {
            break;
        }
    }
    mutex_unlock(&pool->lock);
    return pool;
}

void cli_pool_destroy(cli_pool *pool) {
    if (!pool) {
        return;
    }
    mutex_lock(&pool->lock);
    pool->closing = true;
    pool->runs_begun++;
    condition_wake(&pool->has_news);
    mutex_unlock(&pool->lock);
    for (int32_t i = 1; i < pool->member_count; i++) {
        thread_join(pool->members[i].thread);
    }
    condition_destroy(&pool->has_news);
    mutex_destroy(&pool->lock);
    free(pool);
}

void cli_pool_run(cli_pool *pool, void (*job)(void *context, uint32_t index), void *context, uint32_t count) {
    if (!pool || count < 2) {
        for (uint32_t i = 0; i < count; i++) {
            job(context, i);
        }
        return;
    }
    mutex_lock(&pool->lock);
    pool->job = job;
    pool->context = context;
    pool->unended = count;
    pool->callers_core = current_core();
    uint64_t shares = (uint64_t)pool->member_count;
    for (uint64_t i = 0; i < shares; i++) {
        pool->members[i].next = (uint32_t)(count * i / shares);
        pool->members[i].end = (uint32_t)(count * (i + 1) / shares);
    }
    unsigned ended = pool->runs_ended;
    pool->runs_begun++;
    condition_wake(&pool->has_news);
    do_jobs(&pool->members[0]);
    wait_for_change(pool, &pool->runs_ended, ended);
    mutex_unlock(&pool->lock);
}

static void run_tasks(void *user, void (*job)(void *context, uint32_t index), void *context, uint32_t count) {
    cli_pool_run(user, job, context, count);
}

kwit_tasks cli_pool_tasks(cli_pool *pool) {
    return (kwit_tasks){pool ? run_tasks : NULL, pool};
}
