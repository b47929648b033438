/* A hand's own values are never listed: each step between two of its parts marks its target. */

#include "positive.h"

static Window window_of(Marks marks) {
    return (Window){(uint64_t)marks.first, (uint64_t)marks.first + marks.count - 1};
}

static void mark_all(Marks marks, Span results) {
#pragma GCC unroll 4
    for (const uint64_t *result = results.begin; result < results.end; result++)
        mark(marks, *result);
}

static bool mark_table(Hand *hand, Part part, Marks marks) {
    const Integers *table = integers_of(hand, part);
    Window open = window_of(marks);
    if (table)
        mark_all(marks, about(table, open.least, open.most));
    return table;
}

static bool mark_split(Hand *hand, Pick split, Marks *marks) {
    const Integers *small = integers_of(hand, split.part);
    const Integers *large = small ? integers_of(hand, split.rest) : NULL;
    if (!large)
        return false;
    for (Pairs pairs = {.small = small, .large = large}; next_pairs(&pairs) && narrow(marks);) {
        size_t room = 2 * most_results(pairs);
        uint64_t *begin = reserve(hand->worker, &hand->results, room, sizeof *begin);
        if (!begin || !keep_going(hand->worker, room / 4))
            return false;
        Window open = window_of(*marks);
        mark_all(*marks, (Span){begin, list_products(pairs, open, list_sums(pairs, open, begin))});
    }
    return true;
}

bool mark_positive(Hand *hand, int largest, bool is_shared, Marks marks) {
    Part whole = only(hand->size) - 1;
    for (int size = hand->use_all ? hand->size : 1; size <= hand->size && narrow(&marks); size++) {
        Pick used = first_pick(whole, size, hand->duplicates);
        for (; used.part && marks.count; next_pick(&used)) {
            if (size <= largest) {
                if ((!is_shared || claim_job(hand->worker)) && !mark_table(hand, used.part, marks))
                    return false;
                continue;
            }
            Split split = first_split(used.part, size, hand->duplicates);
            for (; split.small && marks.count; next_split(&split))
                if (size - split.small <= largest && (!is_shared || claim_job(hand->worker)) &&
                    !mark_split(hand, split.pick, &marks))
                    return false;
        }
    }
    return true;
}
