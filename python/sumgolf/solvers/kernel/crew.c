#define _POSIX_C_SOURCE 200809L

#include "crew.h"

#include <stdint.h>
#include <string.h>
#include <time.h>

static const double SECONDS_BEFORE_HIRING = 0.0005;
static const double SECONDS_BETWEEN_CHECK_INS = 0.05;
static const struct timespec NAP = {.tv_nsec = 50 * 1000};

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* The first reason to end stands, except that an interruption is never lost. */
static void end_work(Crew *crew, Ending reason) {
    Ending none = FINISHED;
    if (!atomic_compare_exchange_strong(&crew->ending, &none, reason) && reason == INTERRUPTED)
        crew->ending = reason;
}

static Worker new_worker(Crew *crew) {
    return (Worker){.crew = crew, .arena.allowance = &crew->allowance};
}

static void *work(void *hired) {
    Worker *worker = hired;
    worker->crew->task(worker, worker->crew->shared);
    worker->crew->still_working--;
    return NULL;
}

/* Start the other threads. If the system refuses some, the rest do their share. */
static void hire(Crew *crew) {
    size_t wanted = crew->limits.threads - 1;
    crew->limits.threads = 1;
    crew->hired = allocate(&crew->first, wanted, sizeof(Worker));
    for (; crew->hired && crew->hired_count < wanted; crew->hired_count++) {
        Worker *worker = &crew->hired[crew->hired_count];
        *worker = new_worker(crew);
        crew->still_working++;
        if (pthread_create(&worker->thread, NULL, work, worker) != 0) {
            crew->still_working--;
            return;
        }
    }
}

/* The first worker's duties: to watch the clock, to hire, and to check in with the caller. */
static void supervise(Crew *crew) {
    double time = now(), elapsed = time - crew->opened;
    if (time - crew->started > crew->limits.seconds)
        end_work(crew, OUT_OF_TIME);
    if (crew->ending != FINISHED)
        return;
    if (crew->limits.threads > 1 && elapsed > SECONDS_BEFORE_HIRING && !crew->answered_job)
        hire(crew);
    if (elapsed > crew->checked_in + SECONDS_BETWEEN_CHECK_INS) {
        crew->checked_in = elapsed;
        if (!crew->limits.check_in(crew->limits.caller, crew->jobs_claimed))
            end_work(crew, INTERRUPTED);
    }
}

static bool is_overtaken(const Worker *worker) {
    size_t answered = worker->crew->answered_job;
    return answered && answered <= worker->job;
}

bool look_at_limits(Worker *worker) {
    Crew *crew = worker->crew;
    if (worker == &crew->first)
        supervise(crew);
    bool going = crew->ending == FINISHED && !is_overtaken(worker);
    worker->effort = going ? 0 : EFFORT_BETWEEN_LOOKS;
    return going;
}

void crew_open(Crew *crew, Limits limits) {
    double time = now();
    *crew = (Crew){
        .first = new_worker(crew),
        .limits = limits,
        .allowance.limit = limits.memory,
        .opened = time,
        .started = time,
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
}

void crew_run(Crew *crew, Task *task, void *shared) {
    crew->task = task;
    crew->shared = shared;
    task(&crew->first, shared);
    while (crew->still_working) {
        nanosleep(&NAP, NULL);
        supervise(crew);
    }
    for (size_t i = 0; i < crew->hired_count; i++)
        pthread_join(crew->hired[i].thread, NULL);
}

Ending crew_close(Crew *crew) {
    for (size_t i = 0; i < crew->hired_count; i++)
        arena_free(&crew->hired[i].arena);
    arena_free(&crew->first.arena);
    pthread_mutex_destroy(&crew->lock);
    return crew->answered_job && crew->ending != INTERRUPTED ? FINISHED : crew->ending;
}

void restart_clock(Worker *worker) {
    if (worker == &worker->crew->first)
        worker->crew->started = now();
}

bool claim_job(Worker *worker) {
    if (++worker->jobs_seen > worker->job)
        worker->job = ++worker->crew->jobs_claimed;
    return worker->jobs_seen == worker->job;
}

void submit(Worker *worker, void *place, const void *answer, size_t size) {
    Crew *crew = worker->crew;
    pthread_mutex_lock(&crew->lock);
    if (!is_overtaken(worker)) {
        memcpy(place, answer, size);
        crew->answered_job = worker->job;
    }
    pthread_mutex_unlock(&crew->lock);
}

void *allocate(Worker *worker, size_t count, size_t size) {
    void *room = arena_take(&worker->arena, count, size);
    if (!room)
        end_work(worker->crew, OUT_OF_MEMORY);
    return room;
}

void *allocate_zeroed(Worker *worker, size_t count, size_t size) {
    void *room = allocate(worker, count, size);
    return room ? memset(room, 0, count * size) : NULL;
}

void *borrow(Worker *worker, Scratch *scratch, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > scratch->size) {
        size_t roomy = count + count / 4;
        scratch->bytes = allocate(worker, roomy, size);
        scratch->size = scratch->bytes ? roomy * size : 0;
    }
    return scratch->bytes;
}
