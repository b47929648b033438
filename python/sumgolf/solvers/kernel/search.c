#include "search.h"

#include "expression.h"

static void insert_in_order(int64_t *sorted, int count, int64_t number) {
    for (; count > 0 && sorted[count - 1] > number; count--)
        sorted[count] = sorted[count - 1];
    sorted[count] = number;
}

void lay_out_leaves(Search *search, const Puzzle *puzzle) {
    int64_t sorted[MAX_NUMBERS];
    int count = 0;
    for (int i = 0; i < puzzle->count; i++)
        if (admits(&search->rules, puzzle->numbers[i], 1))
            insert_in_order(sorted, count++, puzzle->numbers[i]);
    for (int place = 0; place < count; place++)
        search->leaves[place] = exact_value(sorted[place], 1);
    search->leaves[count] = exact_value(puzzle->target_top, puzzle->target_bottom);
    search->count = count;
    search->target = only(count);
    search->duplicates = find_duplicates(sorted, count);
}

/* Whether the product of some heights is below 2^VALUE_BITS. */
static bool is_small_enough(const int64_t *heights, int count) {
    Wide product = 1;
    for (int i = 0; i < count; i++)
        if (__builtin_mul_overflow(product, heights[i], &product) || product >> VALUE_BITS)
            return false;
    return true;
}

/* Whether no leaf vanishes, and both halves of the leaves are within the bound of value.h. No table
 * is higher than the upper half, and no equation than that squared, or than both halves. */
static bool fits_kernel(const Search *search) {
    int leaves = search->count + 1, lower = leaves - leaves / 2;
    int64_t heights[MAX_NUMBERS + 1], any_bits = 0;
    for (int i = 0; i < leaves; i++) {
        Value value = search->leaves[i];
        Wide height = (value.top < 0 ? -value.top : value.top) + value.bottom;
        if (height > INT64_MAX || vanishes(value))
            return false;
        any_bits |= heights[i] = (int64_t)height;
    }
    if (lower * (64 - __builtin_clzll((uint64_t)any_bits | 1)) <= VALUE_BITS)
        return true;
    for (int i = 1; i < leaves; i++)
        insert_in_order(heights, i, heights[i]);
    return is_small_enough(heights, lower) && is_small_enough(heights + lower, leaves / 2);
}

/* Each choice of the largest part is a job. Even splits come first: they need the smallest
 * tables, and hold the most solutions. False means that this worker is done. */
static bool search_hand(Searcher *searcher, Part hand, int leaves) {
    Search *search = searcher->tabulator.search;
    Worker *worker = searcher->tabulator.worker;
    for (int size = (leaves + 2) / 3; size <= leaves / 2; size++) {
        Pick pick = first_pick(hand | search->target, size, search->duplicates);
        for (; pick.part; next_pick(&pick)) {
            /* Two halves that meet can be seen from either side, so one side is enough. */
            if ((2 * size == leaves && pick.part & search->target) || !claim_job(worker))
                continue;
            Outcome outcome = find_meeting(searcher, pick, size, leaves);
            if (outcome == MET) {
                Postfix answer;
                write_expression(search, &searcher->meeting, &answer);
                submit(worker, search->answer, &answer, sizeof answer);
            }
            if (outcome != NO_MEETING || !keep_going(worker, 64))
                return false;
        }
    }
    return true;
}

/* Search every hand of two numbers or more that the rules allow, smallest first. */
static void search_hands(Worker *worker, void *shared) {
    Search *search = shared;
    Searcher searcher = {.tabulator = {.search = search, .worker = worker}};
    for (int size = search->rules.use_all ? search->count : 2; size <= search->count; size++) {
        Pick hand = first_pick(search->target - 1, size, search->duplicates);
        for (; hand.part; next_pick(&hand))
            if (!search_hand(&searcher, hand.part, size + 1))
                return;
    }
}

static bool is_a_number(const Search *search, int64_t top, int64_t bottom) {
    for (int place = 0; place < search->count; place++)
        if (search->leaves[place].top == top && bottom == 1)
            return true;
    return false;
}

static Status run_search(Search *search, Limits limits) {
    /* With no negative leaf, the absolute values of a solution's steps are a solution too. */
    search->rules.negatives = search->leaves[0].top < 0 || search->leaves[search->count].top < 0;
    ThreadPool pool;
    pool_open(&pool, limits);
    if (open_tables(search, &pool.first))
        pool_run(&pool, search_hands, search);
    Status status = pool_close(&pool);
    return status == FINISHED && search->answer->length == UNDECIDED.length ? OUT_OF_RANGE : status;
}

Status solve(const Puzzle *puzzle, Rules rules, Limits limits, Postfix *answer) {
    int64_t top = puzzle->target_top, bottom = puzzle->target_bottom;
    Search search;
    search.rules = rules;
    search.answer = answer;
    lay_out_leaves(&search, puzzle);
    answer->length = 0;
    if (!admits(&rules, top, bottom) || (rules.use_all && search.count < puzzle->count))
        return FINISHED;
    if ((!rules.use_all || search.count == 1) && is_a_number(&search, top, bottom))
        answer->tokens[answer->length++] = (Token){.number = top};
    if (answer->length || search.count < 2)
        return FINISHED;
    return fits_kernel(&search) ? run_search(&search, limits) : OUT_OF_RANGE;
}
