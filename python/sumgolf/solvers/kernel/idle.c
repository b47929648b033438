#include "idle.h"

typedef struct Idle Idle;

/* One way to take an idle step out of a form. */
struct Idle {
    const Idle *next;
    Form *rest, *step;
};

/* Some of a form's parts are a bit set of their places. */
static Part all_parts(const Form *form) { return only(form->count) - 1; }

static bool is_idle(Kind kind, Ratio value) {
    return kind == SUM ? value.top == 0 : kind == PRODUCT && is_unit(value);
}

/* Whether some parts are idle, and the others can stand without them. */
static bool can_take(const Form *form, Part taken) {
    Ratio value = {form->kind == PRODUCT, 1};
    bool can_stand = false;
    for (int i = 0; i < form->count; i++) {
        if (taken & only(i))
            value = (form->kind == SUM ? ratio_plus : ratio_times)(value, form->parts[i]->value);
        else
            can_stand |= form->parts[i]->kind != RECIPROCAL;
    }
    return can_stand && is_idle((Kind)form->kind, value);
}

static Form *join(Memo *memo, const Form *like, Form *const *parts, int count) {
    if (like->kind == RECIPROCAL)
        return inverted(memo, parts[0]);
    return (like->kind == SUM ? total : product)(memo, parts, count);
}

static Form *join_some(Memo *memo, const Form *form, Part places) {
    Form *parts[MAX_NUMBERS] = {NULL};
    int count = 0;
    for (; places; places ^= lowest(places))
        parts[count++] = form->parts[place_of(places)];
    return join(memo, form, parts, count);
}

/* `rest` has the value of the form, up to its sign. */
static const Idle *with_idle(Memo *memo, const Idle *list, Form *form, Form *rest, Form *step) {
    Idle *idle = room_for(memo, sizeof *idle);
    bool is_flipped = (rest->value.top < 0) != (form->value.top < 0);
    *idle = (Idle){list, is_flipped ? negated(memo, rest) : rest, step};
    spend(memo, 64);
    return idle;
}

static const Idle *idle_steps(Memo *memo, Form *form);

static const Idle *find_idle_steps(Memo *memo, Form *form, bool either_side) {
    const Idle *list = NULL;
    for (Part taken = 1; taken < all_parts(form); taken++) {
        spend(memo, 8);
        if (!can_take(form, taken))
            continue;
        Part kept = all_parts(form) ^ taken;
        Form *step = join_some(memo, form, taken);
        /* Where either side could be the idle one, as in `1*(3-2)`, it is the longer. */
        if (either_side || 2 * step->cards >= form->cards || !can_take(form, kept))
            list = with_idle(memo, list, form, join_some(memo, form, kept), step);
    }
    for (int place = 0; place < form->count; place++) {
        for (const Idle *idle = idle_steps(memo, form->parts[place]); idle; idle = idle->next) {
            Form *parts[MAX_NUMBERS];
            memcpy(parts, form->parts, form->count * sizeof *parts);
            parts[place] = idle->rest;
            list = with_idle(memo, list, form, join(memo, form, parts, form->count), idle->step);
        }
    }
    return list;
}

static const Idle *idle_steps(Memo *memo, Form *form) {
    if (!form->knows_idle)
        form->idle = find_idle_steps(memo, form, false);
    form->knows_idle = true;
    return form->idle;
}

bool is_padded(Memo *memo, Form *form) {
    for (const Idle *idle = idle_steps(memo, form); idle; idle = idle->next)
        if (without_sign(memo, idle->rest)->is_solution)
            return true;
    return false;
}

static bool holds_zero(Memo *memo, Form *form) {
    for (const Idle *idle = idle_steps(memo, form); idle; idle = idle->next)
        if (idle->step->value.top == 0)
            return true;
    return form->value.top == 0;
}

/* A form, whatever its sign and whichever way up it is. */
static Form *bare(Memo *memo, Form *form) {
    Form *positive = without_sign(memo, form);
    return form->value.top == 0 ? positive : earlier(positive, inverted(memo, positive));
}

/* A rest by itself, with the shape of a step, or with the two equal sides of one. */
static void **likeness(Memo *memo, const Form *rest, const Form *first, const Form *second) {
    const uint64_t key[] = {LIKENESS_KEY, (uintptr_t)rest, (uintptr_t)first, (uintptr_t)second};
    spend(memo, 32);
    return recall(memo, key, 4, sizeof(void *));
}

void visit_likenesses(Memo *memo, Form *form, bool either_side, Visit *visit, void *visitor) {
    visit(visitor, likeness(memo, without_sign(memo, form), NULL, NULL));
    const Idle *idle = find_idle_steps(memo, form, either_side && form->kind == PRODUCT);
    for (; idle; idle = idle->next) {
        Form *rest = without_sign(memo, idle->rest), *step = idle->step;
        if (holds_zero(memo, idle->rest))
            visit(visitor, likeness(memo, rest, NULL, NULL));
        visit(visitor, likeness(memo, rest, bare(memo, step), NULL));
        if (!is_idle((Kind)step->kind, step->value))
            continue;
        for (Part side = 1; side < all_parts(step); side += 2) {
            Form *a = bare(memo, join_some(memo, step, side));
            Form *b = bare(memo, join_some(memo, step, all_parts(step) ^ side));
            visit(visitor,
                  earlier(a, b) == a ? likeness(memo, rest, a, b) : likeness(memo, rest, b, a));
        }
    }
}
