/* Threads that share a numbered sequence of jobs, within limits of time and memory.
 *
 * Every worker walks the whole sequence, and does the jobs that it claims. Of two answers the one
 * from the earlier job stands, and earlier jobs always run to their end: so the result does not
 * depend on the number of threads. The caller's thread is the first worker. It hires the others
 * only when the work turns out to be long.
 */

#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

#include "arena.h"

typedef enum { FINISHED, OUT_OF_TIME, OUT_OF_MEMORY, OUT_OF_RANGE, INTERRUPTED } Ending;

typedef struct {
    double seconds;
    size_t memory;
    size_t threads;
    /* Called now and then on the caller's thread. It returns false to interrupt the work. */
    bool (*check_in)(void *caller, size_t jobs_begun);
    void *caller;
} Limits;

typedef struct Crew Crew;

typedef struct {
    _Alignas(16) Crew *crew;
    Arena arena;
    size_t jobs_seen;
    size_t job;    /* the one that it has claimed, counted from 1 */
    size_t effort; /* spent since it last looked at the limits */
    pthread_t thread;
    char padding[64]; /* keeps the next worker off this one's cache line */
} Worker;

/* What each worker runs. */
typedef void Task(Worker *worker, void *shared);

struct Crew {
    Worker first;
    Worker *hired;
    size_t hired_count;
    Limits limits;
    Allowance allowance;
    Task *task;
    void *shared;
    double opened, started, checked_in;
    pthread_mutex_t lock;
    atomic_size_t jobs_claimed, answered_job, still_working;
    _Atomic Ending ending;
};

/* Between these two, `crew->first` can allocate what the workers will share. */
void crew_open(Crew *crew, Limits limits);
Ending crew_close(Crew *crew);

/* Run the task on every worker, and wait for them all. */
void crew_run(Crew *crew, Task *task, void *shared);

/* Count the time limit from now. Only the first worker keeps time; for others it does nothing. */
void restart_clock(Worker *worker);

/* Step to the next job of the sequence, and say whether it is this worker's. */
bool claim_job(Worker *worker);

/* Copy an answer to its place unless an earlier job has one, and call off the later jobs. */
void submit(Worker *worker, void *place, const void *answer, size_t size);

/* A count that no allowance covers, for a table that has outgrown the types that describe it. */
static const size_t TOO_MANY = SIZE_MAX / 4;

/* Room for an array until the crew closes. NULL means that the work has ended. */
void *allocate(Worker *worker, size_t count, size_t size);
void *allocate_zeroed(Worker *worker, size_t count, size_t size);

/* Room that is used again and again, and grows when it must without keeping its contents. */
typedef struct {
    void *bytes;
    size_t size;
} Scratch;

void *borrow(Worker *worker, Scratch *scratch, size_t count, size_t size);

enum { EFFORT_BETWEEN_LOOKS = 1 << 16 };

bool look_at_limits(Worker *worker);

/* Account for some effort, in simple steps, and say whether the work should go on. */
static inline bool keep_going(Worker *worker, size_t effort) {
    worker->effort += effort;
    return worker->effort < EFFORT_BETWEEN_LOOKS || look_at_limits(worker);
}
