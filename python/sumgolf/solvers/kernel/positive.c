/* A hand's own values are never listed: each step between two of its parts marks its target. */

#include "positive.h"

static Window window_of(Marks marks) {
    return (Window){(uint64_t)marks.first, (uint64_t)marks.first + marks.count - 1};
}

static void mark_all(Marks *marks, Span results) {
    const Marks these = *marks;
    for (const uint64_t *result = results.begin; result < results.end; result++)
        mark(these, *result);
    narrow(marks);
}

static bool mark_table(Hand *hand, Part part, Marks *marks) {
    const Integers *table = integers_of(hand, part);
    Window open = window_of(*marks);
    if (table)
        mark_all(marks, about(table, open.least, open.most));
    return table;
}

static bool mark_split(Hand *hand, Pick split, Marks *marks) {
    const Integers *small = integers_of(hand, split.part);
    const Integers *large = small ? integers_of(hand, split.rest) : NULL;
    if (!large)
        return false;
    size_t room = RESULTS_AT_ONCE + 2 * most_results(large);
    uint64_t *begin = reserve(hand->worker, &hand->results, room, sizeof *begin);
    for (size_t i = 0; begin && i < small->count && marks->count;) {
        Window open = window_of(*marks);
        uint64_t *end = begin;
        size_t from = i;
        for (; i < small->count && end - begin < RESULTS_AT_ONCE; i++)
            end = list_products(small, i, large, open, list_sums(small, i, large, open, end));
        mark_all(marks, (Span){begin, end});
        if (!keep_going(hand->worker, (i - from) * large->count))
            return false;
    }
    return begin;
}

bool mark_positive(Hand *hand, int largest, bool is_shared, Marks marks) {
    Part whole = only(hand->size) - 1;
    for (int size = hand->use_all ? hand->size : 1; size <= hand->size; size++) {
        Pick used = first_pick(whole, size, hand->duplicates);
        for (; used.part && marks.count; next_pick(&used)) {
            if (size <= largest) {
                if ((!is_shared || claim_job(hand->worker)) && !mark_table(hand, used.part, &marks))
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
