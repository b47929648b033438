#define _POSIX_C_SOURCE 200809L

#include "threads.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const double SECONDS_BEFORE_THREADS = 0.0005;
static const double SECONDS_BETWEEN_CALLBACKS = 0.05;
static const struct timespec POLL_INTERVAL = {.tv_nsec = 50 * 1000};

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* The first reason to end stands, except that an interruption is never lost. */
static void end_work(ThreadPool *pool, Status reason) {
    Status none = FINISHED;
    if (!atomic_compare_exchange_strong(&pool->status, &none, reason) && reason == INTERRUPTED)
        pool->status = reason;
}

static Worker new_worker(ThreadPool *pool) {
    return (Worker){.pool = pool,
                    .arena.budget = &pool->budget,
                    .deadline = pool->opened + pool->limits.seconds};
}

static void *work(void *argument) {
    Worker *worker = argument;
    worker->pool->task(worker, worker->pool->shared);
    worker->pool->still_working--;
    return NULL;
}

/* Start the other threads. If the system refuses some, the rest do their share. */
static void start_threads(ThreadPool *pool) {
    size_t wanted = pool->limits.threads - 1;
    pool->limits.threads = 1;
    pool->others = calloc(wanted, sizeof(Worker));
    for (; pool->others && pool->other_count < wanted; pool->other_count++) {
        Worker *worker = &pool->others[pool->other_count];
        *worker = new_worker(pool);
        pool->still_working++;
        if (pthread_create(&worker->thread, NULL, work, worker) != 0) {
            pool->still_working--;
            return;
        }
    }
}

/* The first worker starts the others, and calls the caller back. */
static void supervise(ThreadPool *pool, double time) {
    double elapsed = time - pool->opened;
    if (pool->status != FINISHED)
        return;
    if (pool->limits.threads > 1 && elapsed > SECONDS_BEFORE_THREADS && !pool->answered_job)
        start_threads(pool);
    if (elapsed > pool->last_callback + SECONDS_BETWEEN_CALLBACKS) {
        pool->last_callback = elapsed;
        if (!pool->limits.callback(pool->limits.caller, pool->jobs_claimed))
            end_work(pool, INTERRUPTED);
    }
}

static bool is_overtaken(const Worker *worker) {
    size_t answered = worker->pool->answered_job;
    return answered && answered <= worker->job;
}

bool check_limits(Worker *worker) {
    ThreadPool *pool = worker->pool;
    double time = now();
    if (time > worker->deadline)
        end_work(pool, OUT_OF_TIME);
    if (worker == &pool->first)
        supervise(pool, time);
    bool going = pool->status == FINISHED && !is_overtaken(worker);
    worker->effort = going ? 0 : EFFORT_BETWEEN_CHECKS;
    return going;
}

void pool_open(ThreadPool *pool, Limits limits) {
    *pool = (ThreadPool){
        .limits = limits,
        .budget.limit = limits.memory,
        .opened = now(),
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    pool->first = new_worker(pool);
}

void pool_run(ThreadPool *pool, Task *task, void *shared) {
    pool->task = task;
    pool->shared = shared;
    task(&pool->first, shared);
    while (pool->still_working) {
        nanosleep(&POLL_INTERVAL, NULL);
        supervise(pool, now());
    }
    for (size_t i = 0; i < pool->other_count; i++)
        pthread_join(pool->others[i].thread, NULL);
}

Status pool_close(ThreadPool *pool) {
    for (size_t i = 0; i < pool->other_count; i++)
        arena_free(&pool->others[i].arena);
    arena_free(&pool->first.arena);
    free(pool->others);
    pthread_mutex_destroy(&pool->lock);
    return pool->answered_job && pool->status != INTERRUPTED ? FINISHED : pool->status;
}

void set_clock(Worker *worker, double seconds) { worker->deadline = now() + seconds; }

double seconds_left(const Worker *worker) { return worker->deadline - now(); }

bool claim_job(Worker *worker) {
    if (++worker->jobs_seen > worker->job)
        worker->job = ++worker->pool->jobs_claimed;
    return worker->jobs_seen == worker->job;
}

void submit(Worker *worker, void *place, const void *answer, size_t size) {
    ThreadPool *pool = worker->pool;
    pthread_mutex_lock(&pool->lock);
    if (!is_overtaken(worker)) {
        memcpy(place, answer, size);
        pool->answered_job = worker->job;
    }
    pthread_mutex_unlock(&pool->lock);
}

void *allocate(Worker *worker, size_t count, size_t size) {
    void *room = arena_take(&worker->arena, count, size);
    if (!room)
        end_work(worker->pool, OUT_OF_MEMORY);
    return room;
}

void *allocate_zeroed(Worker *worker, size_t count, size_t size) {
    void *room = allocate(worker, count, size);
    return room ? memset(room, 0, count * size) : NULL;
}

void *reserve(Worker *worker, Scratch *scratch, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > scratch->size) {
        size_t roomy = count + count / 4;
        scratch->bytes = allocate(worker, roomy, size);
        scratch->size = scratch->bytes ? roomy * size : 0;
    }
    return scratch->bytes;
}
