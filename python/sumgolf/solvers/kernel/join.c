/* As in tiles.c, a value of the smaller side that is itself a sum is not added, and a product is
 * not multiplied: a cut with a still smaller side gives the same result. */

#include "join.h"

#include <stdlib.h>

/* A step that awaits the value of its larger side. */
typedef struct Step Step;

struct Step {
    const Table *small;
    const Step *next; /* towards the whole hand; NULL after the last */
    size_t effort;    /* of one value, from here on */
};

static uint64_t gcd(uint64_t a, uint64_t b) {
    if (a == 0)
        return b;
    int twos = __builtin_ctzll(a | b);
    for (a >>= __builtin_ctzll(a); b;) {
        b >>= __builtin_ctzll(b);
        uint64_t less = a < b ? a : b;
        b = a + b - 2 * less;
        a = less;
    }
    return a << twos;
}

static void insert(RatioSet *set, Ratio value) {
    size_t place = scatter((uint64_t)value.top + (uint64_t)value.bottom * PRIME / 3, set->shift);
    for (; set->slots[place].bottom; place = (place + 1) & (places_for(set->shift) - 1))
        if (set->slots[place].top == value.top && set->slots[place].bottom == value.bottom)
            return;
    set->slots[place] = value;
    set->count++;
}

/* False means that the work has ended. */
static bool grow(RatioSet *set, Worker *worker) {
    RatioSet larger = {.shift = shift_for(set->slots ? places_for(set->shift) : 255)};
    if (!(larger.slots = allocate_zeroed(worker, places_for(larger.shift), sizeof(Ratio))))
        return false;
    for (size_t place = 0; set->slots && place < places_for(set->shift); place++) {
        if (set->slots[place].bottom)
            insert(&larger, set->slots[place]);
        if (!keep_going(worker, 4))
            return false;
    }
    *set = larger;
    return true;
}

__attribute__((noinline)) static void list(Join *join, Ratio value) {
    Worker *worker = join->tabulator.worker;
    if (join->wanted.fractions) {
        int64_t common = (int64_t)gcd((uint64_t)magnitude(value.top), (uint64_t)value.bottom);
        value = (Ratio){value.top / common, value.bottom / common};
    } else if (value.top < join->wanted.least || value.top > join->wanted.most) {
        return;
    }
    if (2 * join->set.count < places_for(join->set.shift) ||
        (worker->pool->status == FINISHED && grow(&join->set, worker)))
        insert(&join->set, value);
}

static void carry(Join *join, const Step *step, Ratio y);

/* Pass a result on to the next step, or keep it, if the rules admit it. */
static inline void offer(Join *join, const Step *next, int64_t top, int64_t bottom) {
    const Rules *rules = &join->tabulator.search->rules;
    if (!(next ? rules->fractions : join->wanted.fractions) && bottom != 1) {
        if (top % bottom)
            return;
        top /= bottom, bottom = 1;
    }
    if (top == 0 && !rules->zero)
        return;
    if (next)
        carry(join, next, (Ratio){top, bottom});
    else if (join->marks.bytes)
        mark(join->marks, (uint64_t)top);
    else
        list(join, (Ratio){top, bottom});
}

static inline void offer_quotient(Join *join, const Step *next, int64_t top, int64_t bottom) {
    if (bottom != 0 && (top != 0 || join->tabulator.search->rules.zero_numerator))
        offer(join, next, bottom < 0 ? -top : top, magnitude(bottom));
}

/* Take every step between y and a value x of the smaller side. */
static void carry(Join *join, const Step *step, Ratio y) {
    const Rules *rules = &join->tabulator.search->rules;
    const Step *next = step->next;
    bool must_be_whole = !next && !join->wanted.fractions;
    for (const Value *x = step->small->terms.begin; x < step->small->terms.end; x++) {
        int64_t xs = (int64_t)x->top * y.bottom, ys = y.top * (int64_t)x->bottom;
        int64_t bottom = (int64_t)x->bottom * y.bottom;
        if (must_be_whole && ys % y.bottom)
            continue;
        offer(join, next, xs + ys, bottom);
        offer(join, next, magnitude(xs - ys), bottom);
        if (rules->negatives)
            offer(join, next, -magnitude(xs - ys), bottom);
    }
    for (const Value *x = step->small->factors.begin; x < step->small->factors.end; x++) {
        int64_t xs = (int64_t)x->top * y.bottom, ys = y.top * (int64_t)x->bottom;
        if ((xs && ys) || rules->zero_factor)
            offer(join, next, (int64_t)x->top * y.top, (int64_t)x->bottom * y.bottom);
        offer_quotient(join, next, xs, ys);
        offer_quotient(join, next, ys, xs);
    }
}

static bool is_wanted(Join *join) { return !join->marks.bytes || narrow(&join->marks); }

static bool is_mine(Join *join) { return !join->is_shared || claim_job(join->tabulator.worker); }

/* Offer every value of a part to the steps that await it. False means that the work has ended. */
static bool join_part(Join *join, Part part, int size, const Step *next) {
    Tabulator *tabulator = &join->tabulator;
    if (size <= join->largest) {
        if (!next && !is_mine(join))
            return true;
        const Table *table = table_of(tabulator, part);
        if (!table)
            return false;
        for (const Value *y = table->all.begin; y < table->all.end; y++) {
            offer(join, next, (int64_t)y->top, (int64_t)y->bottom);
            if (!keep_going(tabulator->worker, next ? next->effort : 1))
                return false;
        }
        return true;
    }
    Split split = first_split(part, size, tabulator->search->duplicates);
    for (; split.small && is_wanted(join); next_split(&split)) {
        int large = size - split.small;
        if ((large > join->largest && !join->is_complete) || (!next && !is_mine(join)))
            continue;
        const Table *small = table_of(tabulator, split.pick.part);
        if (!small)
            return false;
        Step step = {small, next, 6 * count_of(small->all) * (next ? next->effort : 2)};
        if (!join_part(join, split.pick.rest, large, &step))
            return false;
    }
    return true;
}

bool open_hand(Search *search, Worker *worker, const int64_t *numbers, int size, Rules rules,
               bool is_signed) {
    Puzzle puzzle = {.count = size, .target_top = 1, .target_bottom = 1};
    memcpy(puzzle.numbers, numbers, (size_t)size * sizeof *numbers);
    search->rules = rules;
    search->answer = NULL;
    lay_out_leaves(search, &puzzle);
    search->rules.negatives &= is_signed || search->leaves[0].top < 0;
    return open_tables(search, worker);
}

bool join_hand(Join *join, int size) {
    const Search *search = join->tabulator.search;
    for (int used = search->rules.use_all ? size : 1; used <= search->count; used++) {
        Pick pick = first_pick(search->target - 1, used, search->duplicates);
        for (; pick.part && is_wanted(join); next_pick(&pick))
            if (!join_part(join, pick.part, used, NULL))
                return false;
    }
    return true;
}

Status list_values(const Puzzle *hand, Rules rules, int largest, Wanted wanted, Limits limits,
                   Ratio **values, size_t *count) {
    *values = NULL, *count = 0;
    if (hand->count < 1 || largest < 1 || largest < hand->count / 2 ||
        !fits_ratios(hand->numbers, hand->count))
        return OUT_OF_RANGE;
    bool is_signed = wanted.fractions || wanted.least < 0;
    if (wanted.fractions && !rules.fractions)
        wanted = (Wanted){false, INT64_MIN, INT64_MAX};
    limits.threads = 1;
    ThreadPool pool;
    pool_open(&pool, limits);
    Search search;
    Join join = {.tabulator = {.search = &search, .worker = &pool.first},
                 .largest = largest,
                 .is_complete = true,
                 .wanted = wanted};
    if (open_hand(&search, &pool.first, hand->numbers, hand->count, rules, is_signed) &&
        grow(&join.set, &pool.first) && join_hand(&join, hand->count) &&
        (*values = malloc((join.set.count + 1) * sizeof **values)))
        for (size_t place = 0; place < places_for(join.set.shift); place++)
            if (join.set.slots[place].bottom)
                (*values)[(*count)++] = join.set.slots[place];
    Status status = pool_close(&pool);
    return status == FINISHED && !*values ? OUT_OF_MEMORY : status;
}
