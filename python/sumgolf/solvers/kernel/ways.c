#include "ways.h"

/* The digits of a hand that `fits_ratios`, and for each number an operator, a sign and brackets. */
enum { MAX_WIDTH = 20 + 7 * MAX_NUMBERS };

enum { NEGATIVE_EFFORT = 4, FRACTION_EFFORT = 8, SHORT_BITS = 5 };

static int level_of(char symbol) { return !symbol ? 3 : symbol == '*' || symbol == '/' ? 2 : 1; }

static bool commutes(char symbol) { return symbol == '+' || symbol == '*'; }

static int effort_of(char symbol, Ratio result) {
    int bits = 64 - __builtin_clzll((uint64_t)magnitude(result.top) | 1);
    return (symbol == '/' ? 3 : level_of(symbol)) + NEGATIVE_EFFORT * (result.top < 0) +
           FRACTION_EFFORT * (result.bottom > 1) + (bits > SHORT_BITS ? bits - SHORT_BITS : 0) +
           (symbol == '*' && result.top == result.bottom);
}

static bool brackets_left(char symbol, const Way *left) {
    return level_of(left->token.symbol) < level_of(symbol);
}

static bool brackets_right(char symbol, const Way *right) {
    return level_of(right->token.symbol) <= level_of(symbol);
}

/* A step on two ways, as yet without its form and its text. */
static inline Way step_on(const Way *left, char symbol, const Way *right, int effort) {
    int brackets = brackets_left(symbol, left) + brackets_right(symbol, right);
    return (Way){.left = left,
                 .right = right,
                 .token.symbol = symbol,
                 .cards = (uint16_t)(left->cards + right->cards),
                 .effort = (uint16_t)(left->effort + right->effort + effort),
                 .width = (uint16_t)(left->width + right->width + 1 + 2 * brackets)};
}

static char *write_operand(char *out, const Way *way, bool in_brackets) {
    if (in_brackets)
        *out++ = '(';
    out = (char *)memcpy(out, way->text, way->width) + way->width;
    if (in_brackets)
        *out++ = ')';
    return out;
}

/* A way's text. If it has none yet, it is written to the room given. */
static const char *text_of(const Way *way, char *room) {
    if (way->text)
        return way->text;
    char symbol = way->token.symbol;
    char *out = write_operand(room, way->left, brackets_left(symbol, way->left));
    *out++ = symbol;
    write_operand(out, way->right, brackets_right(symbol, way->right));
    return room;
}

bool is_simpler(const Way *a, const Way *b) {
    char first[MAX_WIDTH], second[MAX_WIDTH];
    return a->cards != b->cards     ? a->cards < b->cards
           : a->effort != b->effort ? a->effort < b->effort
           : a->width != b->width   ? a->width < b->width
                                    : memcmp(text_of(a, first), text_of(b, second), a->width) < 0;
}

void offer(Memo *memo, Way **list, Form *form, Way way) {
    Way *next = *list;
    if (form->owner != list) {
        form->owner = list;
        *list = form->way = room_for(memo, sizeof way);
    } else if (is_simpler(&way, form->way)) {
        next = form->way->next;
    } else {
        return;
    }
    way.next = next;
    way.form = form;
    *form->way = way;
}

static Way *way_of_card(Memo *memo, int64_t number) {
    char room[MAX_WIDTH], *end = room + sizeof room, *text = end;
    if (number < 0)
        *--text = ')';
    int64_t digits = magnitude(number);
    do
        *--text = (char)('0' + digits % 10);
    while (digits /= 10);
    if (number < 0)
        text = memcpy(text - 2, "(-", 2);
    size_t width = (size_t)(end - text);
    Way *way = room_for(memo, sizeof *way + width);
    *way = (Way){.form = card(memo, number),
                 .text = memcpy(way + 1, text, width),
                 .token.number = number,
                 .cards = 1,
                 .width = (uint16_t)width};
    return way;
}

/* A last step, on every way in one list and every way in another, in either order if it commutes.
 */
typedef struct Step Step;

struct Step {
    Step *next;
    const Way *lefts, *rights;
    char symbol;
    bool absorbs; /* the result has the form of the left side, a zero */
};

/* What a part is asked to make, and the last steps that have been found to do it. */
typedef struct {
    Finder *finder;
    Value value;
    Step *steps;
} Question;

static Step *add_step(Question *question, const Way *lefts, char symbol, const Way *rights) {
    Step *step = room_for(&question->finder->memo, sizeof *step);
    *step = (Step){question->steps, lefts, rights, symbol, false};
    return question->steps = step;
}

static Form *combine(Memo *memo, Form *left, char symbol, Form *right) {
    right = symbol == '-' ? negated(memo, right) : symbol == '/' ? inverted(memo, right) : right;
    return (level_of(symbol) == 1 ? total : product)(memo, (Form *[]){left, right}, 2);
}

/* `a+(b-c)` prints as `a+b-c`, which is found under that grouping too. */
static bool reads_on(char symbol, const Way *right) {
    return commutes(symbol) && level_of(right->token.symbol) == level_of(symbol);
}

static void take_step(Memo *memo, const Step *step, Ratio value, Way **list) {
    char symbol = step->symbol;
    int effort = effort_of(symbol, value);
    for (const Way *b = step->rights; b; b = b->next) {
        for (const Way *a = step->lefts; a; a = a->next) {
            spend(memo, 32);
            bool as_given = !reads_on(symbol, b);
            bool swapped = commutes(symbol) && !step->absorbs && !reads_on(symbol, a);
            if (!as_given && !swapped)
                continue;
            Form *form = step->absorbs ? a->form : combine(memo, a->form, symbol, b->form);
            if (as_given)
                offer(memo, list, form, step_on(a, symbol, b, effort));
            if (swapped)
                offer(memo, list, form, step_on(b, symbol, a, effort));
        }
    }
}

static Values values_of(Finder *finder, Part part) {
    const Table *table = or_end(&finder->memo, table_of(&finder->tabulator, part));
    return table->all;
}

static const Index *index_of(Finder *finder, Part part) {
    if (!finder->indexes[part]) {
        Index *index = room_for(&finder->memo, sizeof *index);
        *index = (Index){0};
        bool is_made = index_values(index, finder->memo.worker, values_of(finder, part));
        finder->indexes[part] = or_end(&finder->memo, is_made ? index : NULL);
    }
    return finder->indexes[part];
}

static Wide common_divisor(Wide a, Wide b) {
    for (Wide rest; (a | b) >> 63; a = b, b = rest) {
        if (b == 0)
            return a;
        rest = a % b;
    }
    uint64_t x = (uint64_t)a, y = (uint64_t)b;
    for (uint64_t rest; y; x = y, y = rest)
        rest = x % y;
    return x;
}

/* The ways to a value that is not reduced, and may be illegal or too high for any part to make. */
static const Way *ways_if_any(Finder *finder, Part part, const Value *value) {
    Wide top = value->top, bottom = value->bottom;
    Wide common = bottom == 1 ? 1 : common_divisor(top < 0 ? -top : top, bottom);
    if (common > 1)
        top /= common, bottom /= common;
    Ratio ratio = {(int64_t)top, (int64_t)bottom};
    if (!could_be_made(top, bottom) ||
        !admits(&finder->tabulator.search->rules, ratio.top, ratio.bottom))
        return NULL;
    return ways_to(finder, part, ratio);
}

/* The six last steps on a, from the smaller part, and b. The last three cannot involve a zero. */
typedef enum { A_PLUS_B, A_MINUS_B, B_MINUS_A, A_TIMES_B, A_OVER_B, B_OVER_A, SHAPES } Shape;

/* The b with which a step gives the value. It has no inverse yet. */
static inline Value needed(Shape shape, Value value, Value a) {
    switch (shape) {
    case A_PLUS_B:
        return plus(value, negative(a));
    case A_MINUS_B:
        return plus(a, negative(value));
    case B_MINUS_A:
        return plus(value, a);
    case A_TIMES_B:
        return times(value, reciprocal(a));
    case A_OVER_B:
        return times(a, reciprocal(value));
    default:
        return times(value, a);
    }
}

static void try_step(Question *question, Shape shape, Part small, const Value *a, Part large) {
    Value b = needed(shape, question->value, *a);
    const Way *bs = ways_if_any(question->finder, large, &b);
    if (!bs)
        return;
    const Way *as = ways_if_any(question->finder, small, a);
    bool b_is_first = shape == B_MINUS_A || shape == B_OVER_A;
    add_step(question, b_is_first ? bs : as, "+--*//"[shape], b_is_first ? as : bs);
}

static inline bool has_residue(const Index *index, const Value *values, Residue residue) {
    for (Slot *slot = first_slot(index, residue); *slot; slot = next_slot(index, slot))
        if (values[*slot - 1].residue == residue)
            return true;
    return false;
}

/* A residue only says which steps are not worth asking about. */
static void find_steps(Question *question, Part small, Part large) {
    Finder *finder = question->finder;
    bool is_tabulated = 2 * __builtin_popcount(large) <= finder->tabulator.search->count + 1;
    const Index *index = is_tabulated ? index_of(finder, large) : NULL;
    const Value *made = is_tabulated ? values_of(finder, large).begin : NULL;
    const Value value = question->value;
    Values operands = values_of(finder, small);
    for (const Value *a = operands.begin; a < operands.end; a++) {
        spend(&finder->memo, is_tabulated ? 16 : 256);
#pragma GCC unroll 6
        for (Shape shape = A_PLUS_B; shape < SHAPES; shape++)
            if ((shape < A_TIMES_B || (a->residue && value.residue)) &&
                (!index || has_residue(index, made, needed(shape, value, *a).residue)))
                try_step(question, shape, small, a, large);
    }
}

/* A sum of a whole part, with signs chosen so that only a part of zeros gives zero. */
static const Way *plain_sum(Finder *finder, Part part, int64_t *sum) {
    const Way *way = NULL;
    for (*sum = 0; part; part ^= lowest(part)) {
        int64_t number = (int64_t)finder->tabulator.search->leaves[place_of(part)].top;
        bool subtracts = number && *sum == -number;
        Way *next = way_of_card(&finder->memo, number);
        if (way) {
            Way step = step_on(way, subtracts ? '-' : '+', next, 1);
            next = room_for(&finder->memo, sizeof step + step.width);
            step.text = text_of(&step, (char *)(next + 1));
            *next = step;
        }
        *sum += subtracts ? -number : number;
        way = next;
    }
    return way;
}

static bool has_only_zeros(const Search *search, Part part) {
    for (; part; part ^= lowest(part))
        if (search->leaves[place_of(part)].top)
            return false;
    return true;
}

/* `0*x` and `0/x`, which cannot be run backwards because any x will do. */
static void find_zero_products(Question *question, Part part, Part rest) {
    Finder *finder = question->finder;
    const Search *search = finder->tabulator.search;
    const Rules *rules = &search->rules;
    const Way *zeros = ways_to(finder, part, (Ratio){0, 1});
    if (!zeros)
        return;
    if (finder->zero_absorbs) {
        int64_t sum;
        const Way *plain = plain_sum(finder, rest, &sum);
        if (rules->zero_factor && (sum || has_only_zeros(search, part)))
            add_step(question, zeros, '*', plain)->absorbs = true;
        if (rules->zero_numerator && sum)
            add_step(question, zeros, '/', plain)->absorbs = true;
        return;
    }
    Values others = values_of(finder, rest);
    for (const Value *b = others.begin; b < others.end; b++) {
        const Way *ways = ways_if_any(finder, rest, b);
        if (rules->zero_factor)
            add_step(question, zeros, '*', ways);
        if (rules->zero_numerator && b->top)
            add_step(question, zeros, '/', ways);
    }
}

static void answer(Finder *finder, Part part, Ratio value, Way **list) {
    const Search *search = finder->tabulator.search;
    Memo *memo = &finder->memo;
    int size = __builtin_popcount(part);
    if (size == 1) {
        if (value.bottom == 1 && value.top == search->leaves[place_of(part)].top)
            *list = way_of_card(memo, value.top);
        return;
    }
    Question question = {finder, exact_value(value.top, value.bottom), NULL};
    for (Split split = first_split(part, size, search->duplicates); split.small;
         next_split(&split)) {
        find_steps(&question, split.pick.part, split.pick.rest);
        if (value.top == 0) {
            find_zero_products(&question, split.pick.part, split.pick.rest);
            find_zero_products(&question, split.pick.rest, split.pick.part);
        }
    }
    for (const Step *step = question.steps; step; step = step->next)
        take_step(memo, step, value, list);
    for (Way *way = *list; way; way = way->next) {
        spend(memo, 8);
        way->text = text_of(way, room_for(memo, way->width));
    }
}

typedef struct {
    Way *ways;
    bool is_known;
} Answer;

Way *ways_to(Finder *finder, Part part, Ratio value) {
    const uint64_t key[] = {QUESTION_KEY + KEY_KINDS * (uint64_t)part, (uint64_t)value.top,
                            (uint64_t)value.bottom};
    Answer *known = recall(&finder->memo, key, 3, sizeof *known);
    if (!known->is_known)
        answer(finder, part, value, &known->ways);
    known->is_known = true;
    return known->ways;
}
