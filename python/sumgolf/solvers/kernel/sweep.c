#include "sweep.h"

enum { MOST_HANDS_PER_JOB = 64, JOBS_PER_THREAD = 16 };

typedef struct {
    const Sweep *sweep;
    size_t hands_per_job;
    Cache cache;   /* for positive steps */
    Search search; /* for the other methods, on a lone hand */
} Shared;

static const int64_t *hand_of(const Sweep *sweep, size_t row) {
    return sweep->hands + row * (size_t)sweep->size;
}

static bool takes(const Sweep *sweep, size_t row) {
    return sweep->method != POSITIVE_STEPS || hand_of(sweep, row)[0] > 0;
}

/* The marks that the method can set. */
static Marks marks_of(const Sweep *sweep, size_t row, uint8_t *elsewhere) {
    Marks marks = {sweep->marks + row * sweep->target_count, sweep->first_target,
                   sweep->target_count, elsewhere};
    return sweep->method == POSITIVE_STEPS ? positive_marks(marks) : marks;
}

/* Positive tiles need no negative step for a positive target; nor zero, if some may be left over.
 */
static bool overlooks_nothing(const Sweep *sweep) {
    Rules rules = sweep->rules;
    bool is_enough =
        sweep->method == ANY_STEP || (!rules.fractions && !(rules.zero && rules.use_all));
    return sweep->method == EVERY_WAY || (is_enough && sweep->largest >= sweep->size - 1);
}

static bool open_row(Search *search, Worker *worker, const Sweep *sweep, size_t row) {
    return open_hand(search, worker, hand_of(sweep, row), sweep->size, sweep->rules,
                     sweep->first_target < 0);
}

static bool join_marks(Search *search, Worker *worker, const Sweep *sweep, Marks marks) {
    Join join = {.tabulator = {.search = search, .worker = worker},
                 .largest = sweep->largest,
                 .is_complete = sweep->method == EVERY_WAY,
                 .is_shared = sweep->hand_count == 1,
                 .marks = marks};
    return join_hand(&join, sweep->size);
}

/* The tables of one hand among many are in an arena of their own, which ends with the hand. */
static bool join_alone(Worker *worker, const Sweep *sweep, size_t row, Marks marks) {
    Arena lasting = worker->arena;
    worker->arena = (Arena){.budget = lasting.budget};
    Search search;
    bool done = open_row(&search, worker, sweep, row) && join_marks(&search, worker, sweep, marks);
    arena_free(&worker->arena);
    worker->arena = lasting;
    return done;
}

/* False means that the work has ended. */
static bool sweep_row(Shared *shared, Hand *hand, size_t row, Marks marks) {
    const Sweep *sweep = shared->sweep;
    bool is_lone = sweep->hand_count == 1;
    if (!narrow(&marks))
        return true;
    if (sweep->method == POSITIVE_STEPS) {
        load_hand(hand, hand_of(sweep, row), sweep->size);
        return mark_positive(hand, sweep->largest, is_lone, marks);
    }
    return is_lone ? join_marks(&shared->search, hand->worker, sweep, marks)
                   : join_alone(hand->worker, sweep, row, marks);
}

static uint64_t reach_of(const Sweep *sweep) {
    int64_t tile = 1;
    for (size_t row = 0; row < sweep->hand_count; row++)
        if (hand_of(sweep, row)[sweep->size - 1] > tile)
            tile = hand_of(sweep, row)[sweep->size - 1];
    Wide reach = ((Wide)sweep->first_target + (Wide)sweep->target_count) * tile;
    return reach < 1 || reach > INT64_MAX ? INT64_MAX : (uint64_t)reach;
}

static void sweep_rows(Worker *worker, void *context) {
    Shared *shared = context;
    const Sweep *sweep = shared->sweep;
    uint8_t elsewhere;
    Hand hand = {.worker = worker,
                 .cache = shared->cache,
                 .use_all = sweep->rules.use_all,
                 .reach = reach_of(sweep)};
    if (!(hand.tables = allocate(worker, only(sweep->size), sizeof *hand.tables)))
        return;
    if (sweep->hand_count == 1) {
        sweep_row(shared, &hand, 0, marks_of(sweep, 0, &elsewhere));
        return;
    }
    bool is_mine = false;
    for (size_t row = 0; row < sweep->hand_count; row++) {
        if (row % shared->hands_per_job == 0)
            is_mine = claim_job(worker);
        if (!is_mine || !takes(sweep, row))
            continue;
        Marks marks = marks_of(sweep, row, &elsewhere);
        set_clock(worker, sweep->seconds[row]);
        bool done = sweep_row(shared, &hand, row, marks);
        if (done && overlooks_nothing(sweep))
            close_marks(marks);
        done = done && keep_going(worker, marks.count);
        sweep->seconds[row] = seconds_left(worker);
        if (!done)
            return;
    }
}

static bool is_in_range(const Sweep *sweep) {
    int64_t bound = (int64_t)PRIME;
    if (sweep->size < 2 || sweep->size > MAX_TILES || sweep->largest < sweep->size / 2 ||
        sweep->largest >= sweep->size || sweep->first_target < -bound ||
        sweep->first_target > bound)
        return false;
    for (size_t row = 0; row < sweep->hand_count; row++)
        if (!fits_ratios(hand_of(sweep, row), sweep->size))
            return false;
    return true;
}

size_t hands_per_job(const Sweep *sweep, Limits limits) {
    size_t even = 1 + sweep->hand_count / (JOBS_PER_THREAD * limits.threads);
    return even < MOST_HANDS_PER_JOB ? even : MOST_HANDS_PER_JOB;
}

Status run_sweep(const Sweep *sweep, Limits limits) {
    bool is_lone = sweep->hand_count == 1;
    if (!is_in_range(sweep))
        return OUT_OF_RANGE;
    if (is_lone && !takes(sweep, 0))
        return FINISHED;
    if (is_lone)
        limits.seconds = sweep->seconds[0];
    ThreadPool pool;
    pool_open(&pool, limits);
    Shared shared = {.sweep = sweep, .hands_per_job = hands_per_job(sweep, limits)};
    if (sweep->method == POSITIVE_STEPS
            ? open_cache(&shared.cache, &pool.first, 2 * sweep->hand_count + only(sweep->size))
            : !is_lone || open_row(&shared.search, &pool.first, sweep, 0))
        pool_run(&pool, sweep_rows, &shared);
    Status status = pool_close(&pool);
    if (is_lone && status == FINISHED && overlooks_nothing(sweep))
        close_marks(marks_of(sweep, 0, NULL));
    if (is_lone)
        sweep->seconds[0] = seconds_left(&pool.first);
    return status;
}

void count_marks(const uint8_t *marks, size_t rows, size_t width, int64_t *by_row,
                 uint16_t *restrict by_column) {
    for (size_t row = 0; row < rows; row++, marks += width) {
        uint32_t made = 0;
        for (size_t column = 0; column < width; column++) {
            by_column[column] += marks[column] & MADE;
            made += marks[column] & MADE;
        }
        by_row[row] += made;
    }
}
