/* The threads take jobs from one shared counter, in order, and sleep when there are none. */
#define _GNU_SOURCE /* for sched_getaffinity, which counts the cores that a container allows */

#include "cli/pool.h"

#include "base/assert.h"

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
#define THREAD_RESULT void *
#endif

struct cli_pool {
    mutex lock; /* guards all that follows */
    condition has_jobs, has_ended;
    void (*job)(void *context, uint32_t index);
    void *context;
    uint32_t count, started, ended; /* jobs of the current run */
    bool closing;
    int32_t worker_count;
    thread workers[CLI_MOST_THREADS - 1]; /* the caller is not among them */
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
    if (cores < 1) {
        return 1;
    }
    return cores < CLI_MOST_THREADS ? (int32_t)cores : CLI_MOST_THREADS;
}

/* Called with the lock held, and releases it during each job. */
static void do_jobs(cli_pool *pool) {
    while (pool->started < pool->count) {
        void (*job)(void *, uint32_t) = pool->job;
        void *context = pool->context;
        uint32_t index = pool->started++;
        mutex_unlock(&pool->lock);
        job(context, index);
        mutex_lock(&pool->lock);
        if (++pool->ended == pool->count) {
            condition_wake(&pool->has_ended);
        }
    }
}

static THREAD_RESULT work(void *argument) {
    cli_pool *pool = argument;
    mutex_lock(&pool->lock);
    while (!pool->closing) {
        if (pool->started < pool->count) {
            do_jobs(pool);
        } else {
            condition_wait(&pool->has_jobs, &pool->lock);
        }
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
    condition_init(&pool->has_jobs);
    condition_init(&pool->has_ended);
    int32_t wanted = (threads < CLI_MOST_THREADS ? threads : CLI_MOST_THREADS) - 1;
    while (pool->worker_count < wanted && thread_start(&pool->workers[pool->worker_count], work, pool)) {
        pool->worker_count++;
    }
    return pool;
}

void cli_pool_destroy(cli_pool *pool) {
    if (!pool) {
        return;
    }
    mutex_lock(&pool->lock);
    pool->closing = true;
    condition_wake(&pool->has_jobs);
    mutex_unlock(&pool->lock);
    for (int32_t i = 0; i < pool->worker_count; i++) {
        thread_join(pool->workers[i]);
    }
    condition_destroy(&pool->has_jobs);
    condition_destroy(&pool->has_ended);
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
    KWIT_ASSERT(pool->ended == pool->count); /* a job must not start another run */
    pool->job = job;
    pool->context = context;
    pool->count = count;
    pool->started = pool->ended = 0;
    condition_wake(&pool->has_jobs);
    do_jobs(pool);
    while (pool->ended < count) {
        condition_wait(&pool->has_ended, &pool->lock);
    }
    mutex_unlock(&pool->lock);
}

static void run_tasks(void *user, void (*job)(void *context, uint32_t index), void *context, uint32_t count) {
    cli_pool_run(user, job, context, count);
}

kwit_tasks cli_pool_tasks(cli_pool *pool) {
    return (kwit_tasks){pool ? run_tasks : NULL, pool};
}
