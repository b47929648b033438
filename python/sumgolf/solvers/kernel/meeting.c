#include "meeting.h"

enum { SMALLEST, MIDDLE, LARGEST };

/* Among so few numbers, the hands that share a part would spend their time indexing it again. */
enum { MOST_NUMBERS_TO_KEEP = 7 };

static Lookup *lookup_for(Searcher *searcher, Part part) {
    const Search *search = searcher->tabulator.search;
    Worker *worker = searcher->tabulator.worker;
    if (search->rules.use_all || search->count > MOST_NUMBERS_TO_KEEP) {
        searcher->latest.table = NULL;
        return &searcher->latest;
    }
    if (!searcher->kept)
        searcher->kept = allocate_zeroed(worker, 2 * search->target, sizeof *searcher->kept);
    if (searcher->kept && !searcher->kept[part])
        searcher->kept[part] = allocate_zeroed(worker, 1, sizeof(Lookup));
    return searcher->kept ? searcher->kept[part] : NULL;
}

/* Index the largest part's table. That of exactly half of all the leaves is needed only once. */
static bool index_largest(Searcher *searcher, Part part, int size) {
    Tabulator *tabulator = &searcher->tabulator;
    Lookup *lookup = lookup_for(searcher, part);
    searcher->largest = lookup;
    if (!lookup || lookup->table)
        return lookup;
    lookup->table = 2 * size == tabulator->search->count + 1
                        ? draft_table(tabulator, part, &searcher->draft)
                        : table_of(tabulator, part);
    if (!lookup->table)
        return false;
    Values all = lookup->table->all;
    lookup->sieve = make_sieve(tabulator->worker, &lookup->sieve_scratch, all);
    return lookup->sieve.words && index_values(&lookup->index, tabulator->worker, all);
}

/* Whether values of the three parts on trial meet, in exact arithmetic. */
static bool confirm(Searcher *searcher, const Value *smallest, const Value *middle,
                    const Value *largest) {
    const Search *search = searcher->tabulator.search;
    Branch *branches = searcher->branches;
    branches[SMALLEST].value = smallest;
    branches[MIDDLE].value = middle;
    branches[LARGEST].value = largest;
    int goal = 0;
    while (!(branches[goal].part & search->target))
        goal++;
    Meeting *met = &searcher->meeting;
    *met = (Meeting){branches[(goal + 1) % 3], branches[(goal + 2) % 3], branches[goal]};
    return can_give(&search->rules, met->left.value, met->right.value, met->goal.value);
}

/* Whether a and b meet any of the largest part's values that have a residue. */
__attribute__((noinline)) static bool look_up(Searcher *searcher, const Value *a, const Value *b,
                                              Residue residue) {
    const Index *index = &searcher->largest->index;
    for (Slot *slot = first_slot(index, residue); *slot; slot = next_slot(index, slot)) {
        const Value *c = &searcher->largest->table->all.begin[*slot - 1];
        if (c->residue == residue && confirm(searcher, a, b, c))
            return true;
    }
    return false;
}

/* The two loops in which a hard search spends its time. */

static bool sums_meet(Searcher *searcher, const Value *a, Values others) {
    const Sieve sieve = searcher->largest->sieve;
    const Angle x = exact_angle(a->residue);
    for (const Value *b = others.begin; b < others.end; b++) {
        Angle y = angle_times(exact_angle(1), b->residue);
        if (passes(sieve, y + x) && look_up(searcher, a, b, residue_plus(a->residue, b->residue)))
            return true;
        if (passes(sieve, y - x) &&
            (look_up(searcher, a, b, residue_minus(a->residue, b->residue)) ||
             look_up(searcher, a, b, residue_minus(b->residue, a->residue))))
            return true;
    }
    return false;
}

static bool products_meet(Searcher *searcher, const Value *a, Values others) {
    const Sieve sieve = searcher->largest->sieve;
    const Angle x = exact_angle(a->residue), over_x = exact_angle(a->inverse);
    for (const Value *b = others.begin; b < others.end; b++) {
        if (passes(sieve, angle_times(x, b->residue)) &&
            look_up(searcher, a, b, residue_times(a->residue, b->residue)))
            return true;
        if (passes(sieve, angle_times(over_x, b->residue)) &&
            look_up(searcher, a, b, residue_times(a->inverse, b->residue)))
            return true;
        if (passes(sieve, angle_times(x, b->inverse)) &&
            look_up(searcher, a, b, residue_times(a->residue, b->inverse)))
            return true;
    }
    return false;
}

typedef bool Row(Searcher *searcher, const Value *a, Values others);

static Outcome try_pairs(Searcher *searcher, Row *row, Values smallest, Values middle) {
    for (const Value *a = smallest.begin; a < smallest.end; a++) {
        if (row(searcher, a, middle))
            return MET;
        if (!keep_going(searcher->tabulator.worker, 2 * count_of(middle)))
            return CANCELLED;
    }
    return NO_MEETING;
}

static const Value *zero_or_first(const Table *table) {
    return table->has_zero ? &ZERO : table->all.begin;
}

/* Whether two zeros meet by absorbing the third part, a step that residues cannot find. */
static bool zeros_meet(Searcher *searcher, const Table *a, const Table *b, const Table *c) {
    return a->has_zero + b->has_zero + c->has_zero >= 2 &&
           confirm(searcher, zero_or_first(a), zero_or_first(b), zero_or_first(c));
}

/* Whether moving a piece of a part to another part makes the split less even, and still legal. */
static bool can_move(int piece, int size, int other, int leaves) {
    return other + piece > size && 2 * (other + piece) <= leaves;
}

/* Whether a less even split finds every meeting in which this part's last step is of the same
 * kind as the meeting itself, however that step cuts the part. */
static bool regroups(int size, int other, int largest, int leaves) {
    for (int piece = 1; piece <= size / 2; piece++)
        if (!can_move(piece, size, other, leaves) && !can_move(size - piece, size, other, leaves) &&
            !can_move(piece, size, largest, leaves))
            return false;
    return 2 * largest != leaves;
}

static Table to_try(const Table *table, bool regrouped) {
    return regrouped ? *table : (Table){table->all, table->all, table->all, table->has_zero};
}

static Outcome try_split(Searcher *searcher, const int sizes[3], int leaves) {
    const Table *smallest = table_of(&searcher->tabulator, searcher->branches[SMALLEST].part);
    const Table *middle = table_of(&searcher->tabulator, searcher->branches[MIDDLE].part);
    if (!smallest || !middle)
        return CANCELLED;
    Table a = to_try(smallest, regroups(sizes[SMALLEST], sizes[MIDDLE], sizes[LARGEST], leaves));
    Table b = to_try(middle, regroups(sizes[MIDDLE], sizes[SMALLEST], sizes[LARGEST], leaves));
    Outcome outcome = try_pairs(searcher, sums_meet, a.terms, b.terms);
    if (outcome == NO_MEETING)
        outcome = try_pairs(searcher, products_meet, a.factors, b.factors);
    return outcome == NO_MEETING && zeros_meet(searcher, &a, &b, searcher->largest->table)
               ? MET
               : outcome;
}

/* Parts of equal size can swap places, so one order is enough. */
static bool in_order(const Branch branches[3], const int sizes[3]) {
    return (sizes[SMALLEST] < sizes[MIDDLE] || branches[SMALLEST].part >= branches[MIDDLE].part) &&
           (sizes[MIDDLE] < sizes[LARGEST] || branches[MIDDLE].part >= branches[LARGEST].part);
}

Outcome find_meeting(Searcher *searcher, Pick largest, int size, int leaves) {
    int left = leaves - size;
    searcher->largest = NULL;
    searcher->branches[LARGEST].part = largest.part;
    for (int small = left / 2; small > 0 && left - small <= size; small--) {
        const int sizes[] = {small, left - small, size};
        for (Pick pick = first_pick(largest.rest, small, largest.duplicates); pick.part;
             next_pick(&pick)) {
            searcher->branches[SMALLEST].part = pick.part;
            searcher->branches[MIDDLE].part = pick.rest;
            if (!in_order(searcher->branches, sizes))
                continue;
            if (!searcher->largest && !index_largest(searcher, largest.part, size))
                return CANCELLED;
            Outcome outcome = try_split(searcher, sizes, leaves);
            if (outcome != NO_MEETING)
                return outcome;
        }
    }
    return NO_MEETING;
}
