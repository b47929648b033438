#include "tables.h"

/* A table as it grows. */
typedef struct {
    Rules rules;
    Index index;
    Values made;
} Builder;

static inline void record(Builder *builder, Value value) {
    Slot *slot = first_slot(&builder->index, value.residue);
    for (; *slot; slot = next_slot(&builder->index, slot))
        if (equal(&builder->made.begin[*slot - 1], &value))
            return;
    *builder->made.end++ = value;
    *slot = (Slot)count_of(builder->made);
}

static inline void record_sums(Builder *builder, Value a, Value b) {
    record(builder, plus(a, b));
    Value difference = plus(a, negative(b));
    if (builder->rules.negatives) {
        record(builder, difference);
        record(builder, negative(difference));
    } else if (difference.top != 0 || builder->rules.zero) {
        record(builder, difference.top < 0 ? negative(difference) : difference);
    }
}

/* Neither is zero. A division of 128 bits is slow, and seldom needed. */
static inline bool divides(Wide divisor, Wide number) {
    if (divisor <= 0 || number <= 0 || (divisor | number) >> 32)
        return number % divisor == 0;
    return divisor <= number && (uint32_t)number % (uint32_t)divisor == 0;
}

static inline void record_if_whole(Builder *builder, Value a, Value b) {
    if (divides(a.bottom * b.top, a.top * b.bottom))
        record(builder, times(a, reciprocal(b)));
}

/* A step with a zero cannot be run backwards, so those are left to `absorbs_a_number`. */
static inline void record_products(Builder *builder, Value a, Value b) {
    if (a.residue == 0 || b.residue == 0)
        return;
    record(builder, times(a, b));
    if (builder->rules.fractions) {
        Value quotient = times(a, reciprocal(b));
        record(builder, quotient);
        record(builder, reciprocal(quotient));
    } else {
        record_if_whole(builder, a, b);
        record_if_whole(builder, b, a);
    }
}

/* Invert many values for the price of one: invert the product of the tops, then peel it.
 * False means that one of them vanishes. */
static bool fill_inverses(Values values, bool *has_zero) {
    Residue running = 1;
    for (Value *value = values.begin; value < values.end; value++) {
        if (vanishes(*value))
            return false;
        if (value->residue == 0) {
            *has_zero = true;
            continue;
        }
        value->inverse = residue_times(running, residue_of_wide(value->bottom));
        running = residue_times(running, residue_of_wide(value->top));
    }
    running = residue_inverse(running);
    for (Value *value = values.end; value > values.begin;) {
        if ((--value)->residue != 0) {
            value->inverse = residue_times(value->inverse, running);
            running = residue_times(running, residue_of_wide(value->top));
        }
    }
    return true;
}

/* A part cut in two. The left side has its lowest leaf, so a chain of like steps can be regrouped
 * until that side is a single term, or a single factor. */
typedef struct {
    Part left, whole;
} Cut;

static Cut first_cut(Part whole) { return (Cut){lowest(whole), whole}; }

static bool is_proper(Cut cut) { return cut.left != cut.whole; }

static void next_cut(Cut *cut, Part duplicates) {
    do
        cut->left = (((cut->left | ~cut->whole) + 1) & cut->whole) | lowest(cut->whole);
    while (!is_canonical(cut->left, duplicates));
}

static Part right_of(Cut cut, Part duplicates) {
    return canonical(cut.whole ^ cut.left, duplicates);
}

/* Make the smaller tables, and bound the size of this one. 0 means that the work has ended. */
static size_t prepare(Tabulator *tabulator, Part part) {
    Part duplicates = tabulator->search->duplicates;
    size_t per_sum = tabulator->search->rules.negatives ? 3 : 2, bound = 1;
    for (Cut cut = first_cut(part); is_proper(cut) && bound < UINT32_MAX;
         next_cut(&cut, duplicates)) {
        const Table *left = table_of(tabulator, cut.left);
        const Table *right = left ? table_of(tabulator, right_of(cut, duplicates)) : NULL;
        if (!right)
            return 0;
        size_t steps = per_sum * count_of(left->terms) + 3 * count_of(left->factors);
        bound += (steps < INT32_MAX ? steps : INT32_MAX) * count_of(right->all);
    }
    return bound < UINT32_MAX ? bound : TOO_MANY;
}

typedef enum { SUMS, PRODUCTS } StepKind;

static inline bool record_steps(Tabulator *tabulator, Builder *builder, Part part, StepKind kind) {
    const Search *search = tabulator->search;
    for (Cut cut = first_cut(part); is_proper(cut); next_cut(&cut, search->duplicates)) {
        const Table *left = search->tables[cut.left];
        Values lefts = kind == SUMS ? left->terms : left->factors;
        Values rights = search->tables[right_of(cut, search->duplicates)]->all;
        for (const Value *a = lefts.begin; a < lefts.end; a++) {
            if (!keep_going(tabulator->worker, 16 * count_of(rights)))
                return false;
            for (const Value *b = rights.begin; b < rights.end; b++)
                (kind == SUMS ? record_sums : record_products)(builder, *a, *b);
        }
    }
    return true;
}

/* Whether the part has zero by way of `0 * number` or `0 / number`. */
static bool absorbs_a_number(const Search *search, Part part) {
    if (!search->rules.zero_factor && !search->rules.zero_numerator)
        return false;
    for (Part numbers = part & ~search->target; numbers; numbers ^= lowest(numbers))
        if (search->tables[canonical(part ^ lowest(numbers), search->duplicates)]->has_zero)
            return true;
    return false;
}

bool open_tables(Search *search, Worker *worker) {
    search->tables = allocate_zeroed(worker, 2 * search->target, sizeof *search->tables);
    for (int place = 0; search->tables && place <= search->count; place++) {
        Values leaf = {&search->leaves[place], &search->leaves[place + 1]};
        search->leaf_tables[place] = (Table){leaf, leaf, leaf, leaf.begin->top == 0};
        atomic_init(&search->tables[only(place)], &search->leaf_tables[place]);
    }
    return search->tables;
}

const Table *draft_table(Tabulator *tabulator, Part part, Draft *draft) {
    const Search *search = tabulator->search;
    size_t bound = prepare(tabulator, part);
    Value *room = bound ? reserve(tabulator->worker, &draft->values, bound, sizeof(Value)) : NULL;
    if (!room || !index_reset(&draft->index, tabulator->worker, bound))
        return NULL;

    Builder builder = {search->rules, draft->index, {room, room}};
    if (!record_steps(tabulator, &builder, part, SUMS))
        return NULL;
    Values sums = builder.made;
    bool has_zero = false;
    if (!fill_inverses(sums, &has_zero)) {
        submit(tabulator->worker, search->answer, &UNDECIDED, sizeof UNDECIDED);
        return NULL;
    }
    if (!record_steps(tabulator, &builder, part, PRODUCTS))
        return NULL;
    if (absorbs_a_number(search, part)) {
        record(&builder, ZERO);
        has_zero = true;
    }

    /* Regrouping may need a fraction on the way, so under integer rules nothing is left out. */
    Values all = builder.made, products = {sums.end, all.end};
    draft->table = search->rules.fractions ? (Table){all, products, sums, has_zero}
                                           : (Table){all, all, all, has_zero};
    return &draft->table;
}

static Values moved(Values values, const Value *from, Value *to) {
    return (Values){to + (values.begin - from), to + (values.end - from)};
}

/* Two workers may both make a table. Their copies are alike, so it matters not whose stays. */
const Table *keep_table(Tabulator *tabulator, Part part) {
    const Table *draft = draft_table(tabulator, part, &tabulator->draft);
    if (!draft)
        return NULL;
    Table *table = allocate(tabulator->worker, 1, sizeof(Table));
    Value *from = draft->all.begin;
    Value *to = allocate(tabulator->worker, count_of(draft->all), sizeof(Value));
    if (!table || !to)
        return NULL;
    memcpy(to, from, count_of(draft->all) * sizeof(Value));
    *table = (Table){moved(draft->all, from, to), moved(draft->terms, from, to),
                     moved(draft->factors, from, to), draft->has_zero};
    atomic_store_explicit(&tabulator->search->tables[part], table, memory_order_release);
    return table;
}
