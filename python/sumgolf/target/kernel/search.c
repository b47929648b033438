#include "search.h"

#include "expression.h"

/* Keep the numbers that the rules admit, in ascending order, and put the target after them. */
static void lay_out_leaves(Search *search, const Puzzle *puzzle) {
    int64_t sorted[MAX_NUMBERS];
    int count = 0;
    for (int i = 0; i < puzzle->count; i++) {
        int64_t number = puzzle->numbers[i];
        if (!admits(&search->rules, (Fraction){number, 1}))
            continue;
        int place = count++;
        for (; place > 0 && sorted[place - 1] > number; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = number;
    }
    for (int place = 0; place < count; place++)
        search->leaves[place] = (Fraction){sorted[place], 1};
    search->leaves[count] = puzzle->target;
    search->count = count;
    search->target = only(count);
    search->twins = find_twins(sorted, count);
}

/* Whether the height of every value of a table stays below PRIME, and that of the whole below
 * 2^127. Then nothing overflows, and only zero has the residue 0. */
static bool fits_kernel(const Search *search) {
    int leaves = search->count + 1;
    uint64_t descending[MAX_NUMBERS + 1];
    for (int i = 0; i < leaves; i++) {
        int place = i;
        for (; place > 0 && descending[place - 1] < height(search->leaves[i]); place--)
            descending[place] = descending[place - 1];
        descending[place] = height(search->leaves[i]);
    }
    __int128 product = 1;
    for (int i = 0; i < leaves; i++)
        if (__builtin_mul_overflow(product, descending[i], &product) ||
            (i < leaves / 2 && product >= PRIME))
            return false;
    return true;
}

/* Each choice of the largest part is a job. Even splits come first: they need the smallest
 * tables, and hold the most solutions. False means that this worker is done. */
static bool search_hand(Seeker *seeker, Part hand, int leaves) {
    Search *search = seeker->tabulator.search;
    Worker *worker = seeker->tabulator.worker;
    for (int size = (leaves + 2) / 3; size <= leaves / 2; size++) {
        Pick pick = first_pick(hand | search->target, size, search->twins);
        for (; pick.part; next_pick(&pick)) {
            /* Two halves that meet can be seen from either side, so one side is enough. */
            if ((2 * size == leaves && pick.part & search->target) || !claim_job(worker))
                continue;
            Finding finding = seek_meeting(seeker, pick, size, leaves);
            if (finding == MET) {
                Postfix answer;
                write_expression(search, &seeker->meeting, &answer);
                submit(worker, search->answer, &answer, sizeof answer);
            }
            if (finding != NO_MEETING || !keep_going(worker, 64))
                return false;
        }
    }
    return true;
}

/* Search every hand of two numbers or more that the rules allow, smallest first. */
static void search_hands(Worker *worker, void *shared) {
    Search *search = shared;
    Seeker seeker = {.tabulator = {.search = search, .worker = worker}};
    for (int size = search->rules.use_all ? search->count : 2; size <= search->count; size++) {
        Pick hand = first_pick(search->target - 1, size, search->twins);
        for (; hand.part; next_pick(&hand))
            if (!search_hand(&seeker, hand.part, size + 1))
                return;
    }
}

static bool is_a_number(const Search *search, Fraction target) {
    for (int place = 0; place < search->count; place++)
        if (equal(search->leaves[place], target))
            return true;
    return false;
}

static bool has_negative_leaf(const Search *search) {
    return search->leaves[0].top < 0 || search->leaves[search->count].top < 0;
}

Ending solve(const Puzzle *puzzle, Rules rules, Limits limits, Postfix *answer) {
    Search search = {.rules = rules, .answer = answer};
    lay_out_leaves(&search, puzzle);
    answer->length = 0;
    if (!admits(&rules, puzzle->target) || (rules.use_all && search.count < puzzle->count))
        return FINISHED;
    if ((!rules.use_all || search.count == 1) && is_a_number(&search, puzzle->target))
        answer->tokens[answer->length++] = (Token){.number = puzzle->target.top};
    if (answer->length || search.count < 2)
        return FINISHED;
    if (!fits_kernel(&search))
        return OUT_OF_RANGE;
    /* With no negative leaf, the absolute values of a solution's steps are a solution too. */
    search.rules.negatives = has_negative_leaf(&search);

    Crew crew;
    crew_open(&crew, limits);
    search.tables = allocate_zeroed(&crew.first, 2 * search.target, sizeof *search.tables);
    if (search.tables)
        crew_run(&crew, search_hands, &search);
    return crew_close(&crew);
}
