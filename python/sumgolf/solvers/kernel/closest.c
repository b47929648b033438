#include "closest.h"

#include "expression.h"
#include "ratio.h"

/* Six numbers make hundreds of thousands of values, which pays only from nine numbers on. */
enum { MOST_TABULATED = 5, MANY_NUMBERS = 9, ROOM_FOR_ONE_MORE = 1 << 30 };

/* A part's values in ascending order. */
typedef struct {
    size_t count;
    Ratio values[];
} Ranking;

typedef enum { X_PLUS_A, X_MINUS_A, A_MINUS_X, X_TIMES_A, X_OVER_A, A_OVER_X, SHAPES } Shape;

/* A step on the gap, x, and a value of a part. */
typedef struct {
    Part part;
    int size;
    Shape shape;
    Ratio operand;
} Link;

/* An expression: the steps from the outside in, and last what fills the gap. */
typedef struct {
    int depth;
    Link links[MAX_NUMBERS];
} Chain;

typedef struct {
    int64_t a, b, c, d;
} Map;

/* A value less the target, times the target's denominator. A bottom of 0 is infinite. */
typedef struct {
    Wide top;
    int64_t bottom;
} Miss;

typedef struct {
    Miss miss;
    size_t job;
    Chain chain;
} Best;

typedef struct {
    Search search;
    Ratio target;
    int tabulated;
    const Ranking *_Atomic *rankings; /* by part */
    Best best;
} Shared;

typedef struct {
    Shared *shared;
    Tabulator tabulator;
    Draft draft;
    Scratch spare;
    Chain chain;
    Best best;
} Seeker;

/* A product of up to 192 bits. */
typedef struct {
    unsigned __int128 high;
    uint64_t low;
} Long;

static inline Long size_times(Wide a, int64_t b) {
    unsigned __int128 size = (unsigned __int128)(a < 0 ? -a : a);
    unsigned __int128 low = (unsigned __int128)(uint64_t)size * (uint64_t)b;
    return (Long){(size >> 64) * (uint64_t)b + (low >> 64), (uint64_t)low};
}

/* Whether a miss is smaller than another, or as small and below the target. */
static inline bool is_better(Miss a, Miss b) {
    Long x = size_times(a.top, b.bottom), y = size_times(b.top, a.bottom);
    return x.high != y.high ? x.high < y.high
           : x.low != y.low ? x.low < y.low
                            : a.top < 0 && b.top > 0;
}

static inline bool is_less(Ratio a, Ratio b) {
    return (Wide)a.top * b.bottom < (Wide)b.top * a.bottom;
}

/* Both arrays begin with the same values, and `to` ends with them in order.
 * False means that the work has ended. */
static bool sort_into(Worker *worker, Ratio *to, Ratio *from, size_t count) {
    if (count < 2)
        return true;
    size_t half = count / 2, left = 0, right = half;
    if (!sort_into(worker, from, to, half) ||
        !sort_into(worker, from + half, to + half, count - half))
        return false;
    while (left < half && right < count) {
        bool is_right = is_less(from[right], from[left]);
        *to++ = from[is_right ? right : left];
        right += is_right, left += !is_right;
    }
    memcpy(to, from + (left < half ? left : right), (count + half - left - right) * sizeof *to);
    return keep_going(worker, 4 * count);
}

/* The table behind one of the largest rankings is needed only this once. Two workers may both make
 * a ranking; their copies are alike. NULL means that the work has ended. */
static const Ranking *rank(Seeker *seeker, Part part, int size) {
    Tabulator *tabulator = &seeker->tabulator;
    const Table *table = size > 1 && size == seeker->shared->tabulated
                             ? draft_table(tabulator, part, &seeker->draft)
                             : table_of(tabulator, part);
    if (!table)
        return NULL;
    size_t count = count_of(table->all);
    Ranking *ranking = allocate(tabulator->worker, 1, sizeof *ranking + count * sizeof(Ratio));
    Ratio *spare = reserve(tabulator->worker, &seeker->spare, count + 1, sizeof *spare);
    if (!ranking || !spare)
        return NULL;
    ranking->count = count;
    for (size_t i = 0; i < count; i++) {
        Ratio value = ratio_of(&table->all.begin[i]);
        if (value.bottom > 1 && !tabulator->search->rules.fractions)
            value = (Ratio){value.top / value.bottom, 1};
        ranking->values[i] = spare[i] = value;
    }
    if (!sort_into(tabulator->worker, ranking->values, spare, count))
        return NULL;
    return seeker->shared->rankings[part] = ranking;
}

static inline const Ranking *ranking_of(Seeker *seeker, Part part, int size) {
    const Ranking *ranking = seeker->shared->rankings[part];
    return ranking ? ranking : rank(seeker, part, size);
}

/* Take a step on x, and say whether it is legal. */
static bool take_step(const Rules *rules, const Link *link, Ratio *x) {
    Ratio left = *x, right = link->operand;
    if (link->shape == A_MINUS_X || link->shape == A_OVER_X)
        left = right, right = *x;
    if (link->shape < X_TIMES_A) {
        *x = ratio_plus(left, link->shape == X_PLUS_A ? right : ratio_negative(right));
    } else if (link->shape == X_TIMES_A) {
        *x = ratio_times(left, right);
        return x->top || rules->zero_factor;
    } else {
        if (!right.top || !(left.top || rules->zero_numerator))
            return false;
        *x = ratio_times(left, ratio_reciprocal(right));
        return rules->fractions || x->top % x->bottom == 0;
    }
    return admits(rules, x->top, 1);
}

static bool is_legal(const Rules *rules, const Chain *chain, Ratio x) {
    for (int i = chain->depth - 1; i >= 0; i--)
        if (!take_step(rules, &chain->links[i], &x))
            return false;
    return true;
}

/* How many of the values are less than top/bottom, whose bottom is positive. */
static inline size_t count_below(const Ranking *ranking, Wide top, Wide bottom) {
    const Ratio *first = ranking->values;
    size_t count = ranking->count;
    for (; count > 1; count -= count / 2) {
        const Ratio *middle = first + count / 2;
        first = middle->top * bottom < top * middle->bottom ? middle : first;
    }
    return (size_t)(first - ranking->values) + (first->top * bottom < top * first->bottom);
}

/* The usual fraction is narrow, and then a product is one instruction. */
static inline size_t place_for(const Ranking *ranking, Wide top, Wide bottom) {
    if (bottom < 0)
        top = -top, bottom = -bottom;
    if (top == (int64_t)top && bottom == (int64_t)bottom)
        return count_below(ranking, (int64_t)top, (int64_t)bottom);
    return count_below(ranking, top, bottom);
}

/* Walk both ways from the ideal x, past illegal fillings, while values beat the best.
 * False means that this worker is done. */
static inline bool try_neighbours(Seeker *seeker, Map map, Part part, const Ranking *ranking) {
    const Shared *shared = seeker->shared;
    Worker *worker = seeker->tabulator.worker;
    Ratio target = shared->target;
    size_t count = ranking->count;
    /* The miss of x = p/q is (slope * p + offset * q) / (c * p + d * q). */
    Wide slope = (Wide)map.a * target.bottom - (Wide)map.c * target.top;
    Wide offset = (Wide)map.b * target.bottom - (Wide)map.d * target.top;
    size_t ideal = slope ? place_for(ranking, -offset, slope) : 0, steps = 0;
    for (int down = 0; down < 2; down++) {
        for (size_t walked = 0; walked < count; walked++, steps++) {
            size_t place = down ? ideal + count - 1 - walked : ideal + walked;
            Ratio x = ranking->values[place < count ? place : place - count];
            Miss miss = {slope * x.top + offset * x.bottom, map.c * x.top + map.d * x.bottom};
            if (miss.bottom == 0)
                continue;
            if (miss.bottom < 0)
                miss = (Miss){-miss.top, -miss.bottom};
            if (!is_better(miss, seeker->best.miss))
                break;
            if (!is_legal(&shared->search.rules, &seeker->chain, x))
                continue;
            seeker->chain.links[seeker->chain.depth] = (Link){.part = part, .operand = x};
            seeker->best = (Best){miss, worker->job, seeker->chain};
            if (miss.top != 0)
                break;
            submit(worker, &seeker->best.miss, &miss, sizeof miss); /* cancels the later jobs */
            return false;
        }
    }
    return keep_going(worker, 16 + 8 * steps);
}

/* The map of a gap that is filled with a step on a new x. */
static inline Map inside(Map map, Shape shape, Ratio operand) {
    int64_t p = operand.top, q = operand.bottom;
    const Map steps[SHAPES] = {{q, p, 0, q}, {q, -p, 0, q}, {-q, p, 0, q},
                               {p, 0, 0, q}, {q, 0, 0, p},  {0, p, q, 0}};
    Map step = steps[shape];
    return (Map){map.a * step.a + map.b * step.c, map.a * step.b + map.b * step.d,
                 map.c * step.a + map.d * step.c, map.c * step.b + map.d * step.d};
}

/* Whether a step on a zero operand is legal for any x at all. */
static bool allows_zero(const Rules *rules, Shape shape) {
    return shape < X_TIMES_A || (shape == X_TIMES_A && rules->zero_factor) ||
           (shape == A_OVER_X && rules->zero_numerator);
}

/* Whether two steps in a row are also tried as one, as A+(B-x) is as (A+B)-x. That needs a legal
 * value of both parts together, and they must be the smaller side, or a tabulated half. */
static bool regroups(const Shared *shared, const Link *outer, const Link *inner, int large) {
    const Rules *rules = &shared->search.rules;
    Ratio a = outer->operand, b = inner->operand;
    int both = outer->size + inner->size;
    if ((outer->shape < X_TIMES_A) != (inner->shape < X_TIMES_A) || both > large ||
        (both == large && large > shared->tabulated))
        return false;
    return outer->shape < X_TIMES_A ? rules->zero || a.top != b.top
                                    : rules->fractions && a.top && b.top;
}

static bool fill(Seeker *seeker, Map map, Part part, int size);

/* Move the gap into the larger side of a step. False means that this worker is done. */
static bool try_split(Seeker *seeker, Map map, Split split) {
    Pick pick = split.pick;
    int small = split.small, large = split.size - small;
    const Shared *shared = seeker->shared;
    const Ranking *operands = ranking_of(seeker, pick.part, small), *fillings = NULL;
    if (!operands ||
        (large <= shared->tabulated && !(fillings = ranking_of(seeker, pick.rest, large))))
        return false;
    Link *link = &seeker->chain.links[seeker->chain.depth++];
    for (const Ratio *a = operands->values; a < operands->values + operands->count; a++) {
        for (Shape shape = X_PLUS_A; shape < SHAPES; shape++) {
            *link = (Link){pick.part, small, shape, *a};
            if ((!a->top && !allows_zero(&shared->search.rules, shape)) ||
                (seeker->chain.depth > 1 && regroups(shared, link - 1, link, large)))
                continue;
            Map inner = inside(map, shape, *a);
            if (!(fillings ? try_neighbours(seeker, inner, pick.rest, fillings)
                           : fill(seeker, inner, pick.rest, large)))
                return false;
        }
    }
    seeker->chain.depth--;
    return true;
}

/* Try the best ways to fill a gap with a whole part. At the top, each split is a job. */
static bool fill(Seeker *seeker, Map map, Part part, int size) {
    Worker *worker = seeker->tabulator.worker;
    if (size <= seeker->shared->tabulated) {
        if (!claim_job(worker))
            return true;
        const Ranking *ranking = ranking_of(seeker, part, size);
        return ranking && try_neighbours(seeker, map, part, ranking);
    }
    Part duplicates = seeker->shared->search.duplicates;
    for (Split split = first_split(part, size, duplicates); split.small; next_split(&split))
        if ((seeker->chain.depth || claim_job(worker)) && !try_split(seeker, map, split))
            return false;
    return true;
}

/* Small hands go first and only a better value displaces theirs, so the fewest numbers win. */
static void seek(Seeker *seeker) {
    const Search *search = &seeker->shared->search;
    for (int size = search->rules.use_all ? search->count : 1; size <= search->count; size++) {
        Pick hand = first_pick(search->target - 1, size, search->duplicates);
        for (; hand.part; next_pick(&hand))
            if (!fill(seeker, (Map){1, 0, 0, 1}, hand.part, size))
                return;
    }
}

static const Miss INFINITE = {1, 0};

static void seek_and_report(Worker *worker, void *context) {
    Shared *shared = context;
    Seeker seeker = {shared, {.search = &shared->search, .worker = worker}, .best.miss = INFINITE};
    seek(&seeker);
    pthread_mutex_lock(&worker->pool->lock);
    if (is_better(seeker.best.miss, shared->best.miss) ||
        (!is_better(shared->best.miss, seeker.best.miss) && seeker.best.job < shared->best.job))
        shared->best = seeker.best;
    pthread_mutex_unlock(&worker->pool->lock);
}

static void write_best(const Search *search, const Chain *chain, Postfix *answer) {
    Value operands[MAX_NUMBERS], results[MAX_NUMBERS];
    Branch branches[MAX_NUMBERS];
    Ratio x = chain->links[chain->depth].operand;
    for (int i = 0; i <= chain->depth; i++) {
        const Link *link = &chain->links[chain->depth - i];
        if (i)
            take_step(&search->rules, link, &x);
        operands[i] = exact_value(link->operand.top, link->operand.bottom);
        results[i] = exact_value(x.top, x.bottom);
        branches[i] = (Branch){link->part, &operands[i]};
    }
    write_chain(search, branches, results, chain->depth + 1, answer);
}

Status find_closest(const Puzzle *puzzle, Rules rules, Limits limits, Postfix *answer) {
    Shared shared = {.search.rules = rules,
                     .target = {puzzle->target_top, puzzle->target_bottom},
                     .best.miss = INFINITE};
    Search *search = &shared.search;
    lay_out_leaves(search, puzzle);
    answer->length = 0;
    if (!fits_ratios(puzzle->numbers, puzzle->count) ||
        !could_be_made(shared.target.top, shared.target.bottom))
        return OUT_OF_RANGE;
    if (!has_hands(search, puzzle))
        return FINISHED;
    int most =
        MOST_TABULATED + (search->count >= MANY_NUMBERS && limits.memory >= ROOM_FOR_ONE_MORE);
    shared.tabulated = search->count < 3 ? 1 : search->count - 2 < most ? search->count - 2 : most;

    ThreadPool pool;
    pool_open(&pool, limits);
    shared.rankings = allocate_zeroed(&pool.first, search->target, sizeof *shared.rankings);
    if (shared.rankings && open_tables(search, &pool.first))
        pool_run(&pool, seek_and_report, &shared);
    if (shared.best.miss.bottom)
        write_best(search, &shared.best.chain, answer);
    Status status = pool.status; /* an earlier job that a limit ended may have had fewer numbers */
    pool_close(&pool);
    return status;
}
