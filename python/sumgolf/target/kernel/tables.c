#include "tables.h"

/* A table as it grows. */
typedef struct {
    Rules rules;
    Index index;
    Entries made;
    bool has_zero;
} Builder;

/* Two values are merged only if they are equal as fractions. */
static inline void record(Builder *builder, Entry entry) {
    Slot *slot = first_slot(&builder->index, entry.residue);
    for (; *slot; slot = next_slot(&builder->index, slot)) {
        const Entry *known = &builder->made.begin[*slot - 1];
        if (known->residue == entry.residue && equal(known->value, entry.value))
            return;
    }
    *builder->made.end++ = entry;
    *slot = (Slot)count_of(builder->made);
    builder->has_zero |= entry.value.top == 0;
}

static inline Entry opposite(Entry a) {
    return (Entry){residue_minus(0, a.residue), residue_minus(0, a.inverse), negative(a.value)};
}

static inline Entry inverted(Entry a) { return (Entry){a.inverse, a.residue, reciprocal(a.value)}; }

/* Its inverse is left for `fill_inverses`. */
static inline Entry sum(Entry a, Entry b) {
    return (Entry){.residue = residue_plus(a.residue, b.residue), .value = plus(a.value, b.value)};
}

static inline Entry product(Entry a, Entry b) {
    return (Entry){residue_times(a.residue, b.residue), residue_times(a.inverse, b.inverse),
                   times(a.value, b.value)};
}

static inline void record_sums(Builder *builder, Entry a, Entry b) {
    record(builder, sum(a, b));
    Entry difference = sum(a, opposite(b));
    if (builder->rules.negatives) {
        record(builder, difference);
        record(builder, opposite(difference));
    } else if (difference.value.top != 0 || builder->rules.zero) {
        record(builder, difference.value.top < 0 ? opposite(difference) : difference);
    }
}

static inline void record_if_allowed(Builder *builder, Entry quotient) {
    if (builder->rules.fractions || quotient.value.top % quotient.value.bottom == 0)
        record(builder, quotient);
}

/* A step with a zero cannot be run backwards, so those are left to `absorbs_a_number`. */
static inline void record_products(Builder *builder, Entry a, Entry b) {
    if (a.value.top == 0 || b.value.top == 0)
        return;
    Entry quotient = product(a, inverted(b));
    record(builder, product(a, b));
    record_if_allowed(builder, quotient);
    record_if_allowed(builder, inverted(quotient));
}

/* Invert many residues for the price of one: invert the product of the tops, then peel it. */
static void fill_inverses(Entries entries) {
    Residue running = 1;
    for (Entry *entry = entries.begin; entry < entries.end; entry++) {
        if (entry->value.top != 0) {
            entry->inverse = residue_times(running, residue_of(entry->value.bottom));
            running = residue_times(running, residue_of(entry->value.top));
        }
    }
    running = residue_inverse(running);
    for (Entry *entry = entries.end; entry > entries.begin;) {
        if ((--entry)->value.top != 0) {
            entry->inverse = residue_times(entry->inverse, running);
            running = residue_times(running, residue_of(entry->value.top));
        }
    }
}

/* A part cut in two. The left side has its lowest leaf, so a chain of like steps can be regrouped
 * until that side is a single term, or a single factor. */
typedef struct {
    Part left, whole;
} Cut;

static Cut first_cut(Part whole) { return (Cut){lowest(whole), whole}; }

static bool is_proper(Cut cut) { return cut.left != cut.whole; }

static void next_cut(Cut *cut, Part twins) {
    do
        cut->left = (((cut->left | ~cut->whole) + 1) & cut->whole) | lowest(cut->whole);
    while (out_of_turn(cut->left, twins));
}

static Part right_of(Cut cut, Part twins) { return canonical(cut.whole ^ cut.left, twins); }

/* Make the smaller tables, and bound the size of this one. 0 means that the work has ended. */
static size_t prepare(Tabulator *tabulator, Part part) {
    Part twins = tabulator->search->twins;
    size_t per_sum = tabulator->search->rules.negatives ? 3 : 2, bound = 1;
    for (Cut cut = first_cut(part); is_proper(cut) && bound < UINT32_MAX; next_cut(&cut, twins)) {
        const Table *left = table_of(tabulator, cut.left);
        const Table *right = left ? table_of(tabulator, right_of(cut, twins)) : NULL;
        if (!right)
            return 0;
        size_t steps = per_sum * count_of(left->terms) + 3 * count_of(left->factors);
        bound += (steps < INT32_MAX ? steps : INT32_MAX) * count_of(right->all);
    }
    return bound < UINT32_MAX ? bound : TOO_MANY;
}

typedef enum { SUMS, PRODUCTS } Family;

static inline bool record_steps(Tabulator *tabulator, Builder *builder, Part part, Family family) {
    const Search *search = tabulator->search;
    for (Cut cut = first_cut(part); is_proper(cut); next_cut(&cut, search->twins)) {
        const Table *left = search->tables[cut.left];
        Entries lefts = family == SUMS ? left->terms : left->factors;
        Entries rights = search->tables[right_of(cut, search->twins)]->all;
        for (const Entry *a = lefts.begin; a < lefts.end; a++) {
            if (!keep_going(tabulator->worker, 16 * count_of(rights)))
                return false;
            for (const Entry *b = rights.begin; b < rights.end; b++)
                (family == SUMS ? record_sums : record_products)(builder, *a, *b);
        }
    }
    return true;
}

/* Whether the part has zero by way of `0 * number` or `0 / number`. */
static bool absorbs_a_number(const Search *search, Part part) {
    if (!search->rules.zero_factor && !search->rules.zero_numerator)
        return false;
    for (Part numbers = part & ~search->target; numbers; numbers ^= lowest(numbers))
        if (search->tables[canonical(part ^ lowest(numbers), search->twins)]->has_zero)
            return true;
    return false;
}

static const Table *draft_leaf(Tabulator *tabulator, Fraction value, Draft *draft) {
    Entry *entry = borrow(tabulator->worker, &draft->entries, 1, sizeof(Entry));
    if (!entry)
        return NULL;
    Residue top = residue_of(value.top), bottom = residue_of(value.bottom);
    *entry = (Entry){residue_times(top, residue_inverse(bottom)),
                     residue_times(bottom, residue_inverse(top)), value};
    Entries all = {entry, entry + 1};
    draft->table = (Table){all, all, all, value.top == 0};
    return &draft->table;
}

const Table *draft_table(Tabulator *tabulator, Part part, Draft *draft) {
    const Search *search = tabulator->search;
    if (is_single(part))
        return draft_leaf(tabulator, search->leaves[place_of(part)], draft);
    size_t bound = prepare(tabulator, part);
    Entry *room = bound ? borrow(tabulator->worker, &draft->entries, bound, sizeof(Entry)) : NULL;
    if (!room || !index_reset(&draft->index, tabulator->worker, bound))
        return NULL;

    Builder builder = {search->rules, draft->index, {room, room}, false};
    if (!record_steps(tabulator, &builder, part, SUMS))
        return NULL;
    Entries sums = builder.made;
    fill_inverses(sums);
    if (!record_steps(tabulator, &builder, part, PRODUCTS))
        return NULL;
    if (absorbs_a_number(search, part))
        record(&builder, (Entry){.value = {0, 1}});

    /* Regrouping may need a fraction on the way, so under integer rules nothing is left out. */
    Entries all = builder.made, products = {sums.end, all.end};
    draft->table = search->rules.fractions ? (Table){all, products, sums, builder.has_zero}
                                           : (Table){all, all, all, builder.has_zero};
    return &draft->table;
}

static Entries moved(Entries entries, const Entry *from, Entry *to) {
    return (Entries){to + (entries.begin - from), to + (entries.end - from)};
}

/* Two workers may both make a table. Their copies are alike, so it matters not whose stays. */
const Table *keep_table(Tabulator *tabulator, Part part) {
    const Table *draft = draft_table(tabulator, part, &tabulator->draft);
    if (!draft)
        return NULL;
    Table *table = allocate(tabulator->worker, 1, sizeof(Table));
    Entry *from = draft->all.begin;
    Entry *to = allocate(tabulator->worker, count_of(draft->all), sizeof(Entry));
    if (!table || !to)
        return NULL;
    memcpy(to, from, count_of(draft->all) * sizeof(Entry));
    *table = (Table){moved(draft->all, from, to), moved(draft->terms, from, to),
                     moved(draft->factors, from, to), draft->has_zero};
    atomic_store_explicit(&tabulator->search->tables[part], table, memory_order_release);
    return table;
}
