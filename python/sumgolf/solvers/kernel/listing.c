#include "listing.h"

#include "idle.h"

/* Each form that solves the puzzle, with its simplest way. */
static void find_solutions(Finder *finder, Ratio target, Way **found) {
    const Search *search = finder->tabulator.search;
    for (int pass = 0; pass < 2; pass++) { /* `offer` must not be interrupted by new questions */
        for (int size = search->rules.use_all ? search->count : 1; size <= search->count; size++) {
            Pick hand = first_pick(search->target - 1, size, search->duplicates);
            for (; hand.part; next_pick(&hand)) {
                for (Way *way = ways_to(finder, hand.part, target); way && pass; way = way->next) {
                    spend(&finder->memo, 16);
                    offer(&finder->memo, found, way->form, *way);
                }
            }
        }
    }
}

/* Keep the solutions that do more than add an idle step to a shorter one. */
static void drop_padded(Memo *memo, Way **list) {
    for (const Way *way = *list; way; way = way->next)
        without_sign(memo, way->form)->is_solution = true;
    while (*list) {
        if (is_padded(memo, (*list)->form))
            *list = (*list)->next;
        else
            list = &(*list)->next;
    }
}

/* A solution in a class of like ones. The simplest is the root of a tree of them all. */
typedef struct Member Member;

struct Member {
    Member *simpler; /* or itself */
    Way *way;
};

static Member *simplest(Member *member) {
    while (member->simpler != member)
        member = member->simpler = member->simpler->simpler;
    return member;
}

static void merge_classes(void *member, void **shared) {
    if (!*shared)
        *shared = member;
    Member *a = simplest(member), *b = simplest(*shared);
    if (a != b)
        a->simpler = b->simpler = is_simpler(a->way, b->way) ? a : b;
}

static size_t length_of(const Way *list) {
    size_t length = 0;
    for (; list; list = list->next)
        length++;
    return length;
}

static void keep_simplest(Memo *memo, Way **list, Distinct distinct) {
    Member *members = room_for(memo, length_of(*list) * sizeof *members), *end = members;
    for (Way *way = *list; way; way = way->next, end++) {
        *end = (Member){end, way};
        visit_likenesses(memo, way->form, distinct != RATED, merge_classes, end);
    }
    for (Member *member = members; member < end; member++) {
        if (member->simpler == member) {
            *list = member->way;
            list = &member->way->next;
        }
    }
    *list = NULL;
}

/* Take one way or more off the front of a list, and sort them. */
static Way *sorted(Memo *memo, Way **list, size_t count) {
    Way *first = *list, **last = &first;
    if (count == 1) {
        *list = first->next;
        first->next = NULL;
        return first;
    }
    Way *a = sorted(memo, list, count / 2), *b = sorted(memo, list, count - count / 2);
    while (a && b) {
        spend(memo, 8);
        Way **least = is_simpler(a, b) ? &a : &b;
        *last = *least;
        last = &(*least)->next;
        *least = *last;
    }
    *last = a ? a : b;
    return first;
}

static Way *classes_of(Finder *finder, Ratio target, Distinct distinct, size_t reserved) {
    const Search *search = finder->tabulator.search;
    Memo *memo = &finder->memo;
    Way *found = NULL;
    finder->indexes = or_end(memo, allocate_zeroed(memo->worker, search->target, sizeof(Index *)));
    find_solutions(finder, target, &found);
    if (distinct != ALGEBRAIC && !search->rules.use_all)
        drop_padded(memo, &found);
    if (distinct != ALGEBRAIC && found && found->next)
        keep_simplest(memo, &found, distinct);
    size_t count = length_of(found);
    room_for(memo, count * reserved);
    return count ? sorted(memo, &found, count) : NULL;
}

const Way *list_solutions(ThreadPool *pool, const Puzzle *puzzle, Rules rules, Distinct distinct,
                          size_t reserved) {
    Ratio target = {puzzle->target_top, puzzle->target_bottom};
    Search search;
    search.rules = rules;
    lay_out_leaves(&search, puzzle);
    if (!fits_ratios(puzzle->numbers, puzzle->count)) {
        pool->status = OUT_OF_RANGE;
        return NULL;
    }
    if (!has_hands(&search, puzzle) || !admits(&rules, target.top, target.bottom) ||
        !could_be_made(target.top, target.bottom) || !open_tables(&search, &pool->first))
        return NULL;

    pool->limits.threads = 1;
    Finder finder = {.memo.worker = &pool->first,
                     .tabulator = {.search = &search, .worker = &pool->first},
                     .zero_absorbs = distinct != ALGEBRAIC};
    if (setjmp(finder.memo.ended))
        return NULL;
    return classes_of(&finder, target, distinct, reserved);
}

void write_way(const Way *way, Postfix *postfix) {
    if (way->token.symbol) {
        write_way(way->left, postfix);
        write_way(way->right, postfix);
    }
    postfix->tokens[postfix->length++] = way->token;
}
