/* Threads that share a numbered sequence of jobs, within limits of time and memory.
 *
 * Every worker walks the whole sequence, and does the jobs that it claims. Of two answers the one
 * from the earlier job stands, and earlier jobs always run to their end: so the result does not
 * depend on the number of threads. The caller's thread is the first worker. It starts the others
 * only when the work turns out to be long.
 */

#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

#include "arena.h"

typedef enum { FINISHED, OUT_OF_TIME, OUT_OF_MEMORY, OUT_OF_RANGE, INTERRUPTED } Status;

typedef struct {
    double seconds;
    size_t memory;
    size_t threads;
    /* Called now and then on the caller's thread. It returns false to interrupt the work. */
    bool (*callback)(void *caller, size_t jobs_begun);
    void *caller;
} Limits;

typedef struct ThreadPool ThreadPool;

typedef struct {
    _Alignas(16) ThreadPool *pool;
    Arena arena;
    size_t jobs_seen;
    size_t job;    /* the one that it has claimed, counted from 1 */
    size_t effort; /* spent since it last checked the limits */
    double deadline;
    pthread_t thread;
    char padding[64]; /* keeps the next worker off this one's cache line */
} Worker;

/* What each worker runs. */
typedef void Task(Worker *worker, void *shared);

struct ThreadPool {
    Worker first;
    Worker *others;
    size_t other_count;
    Limits limits;
    Budget budget;
    Task *task;
    void *shared;
    double opened, last_callback;
    pthread_mutex_t lock;
    atomic_size_t jobs_claimed, answered_job, still_working;
    _Atomic Status status;
};

/* Between these two, `pool->first` can allocate what the workers will share. */
void pool_open(ThreadPool *pool, Limits limits);
Status pool_close(ThreadPool *pool);

/* Run the task on every worker, and wait for them all. */
void pool_run(ThreadPool *pool, Task *task, void *shared);

/* A worker's time runs from the opening of the pool, unless it is given other seconds from now. */
void set_clock(Worker *worker, double seconds);
double seconds_left(const Worker *worker);

/* Step to the next job of the sequence, and say whether it is this worker's. */
bool claim_job(Worker *worker);

/* Copy an answer to its place unless an earlier job has one, and cancel the later jobs. */
void submit(Worker *worker, void *place, const void *answer, size_t size);

/* A count that no memory limit covers, for a table that has outgrown the types that describe it. */
static const size_t TOO_MANY = SIZE_MAX / 4;

/* Room for an array until the pool closes. NULL means that the work has ended. */
void *allocate(Worker *worker, size_t count, size_t size);
void *allocate_zeroed(Worker *worker, size_t count, size_t size);

/* Room that is used again and again, and grows when it must without keeping its contents. */
typedef struct {
    void *bytes;
    size_t size;
} Scratch;

void *reserve(Worker *worker, Scratch *scratch, size_t count, size_t size);

enum { EFFORT_BETWEEN_CHECKS = 1 << 16 };

bool check_limits(Worker *worker);

/* Account for some effort, in simple steps, and say whether the work should go on. */
static inline bool keep_going(Worker *worker, size_t effort) {
    worker->effort += effort;
    return worker->effort < EFFORT_BETWEEN_CHECKS || check_limits(worker);
}
