#include "forms.h"

/* The parts of a form that is being put together, kept in order. */
typedef struct {
    int count;
    Form *forms[MAX_NUMBERS];
} Parts;

static inline void add_part(Parts *parts, Form *form) {
    int place = parts->count++;
    for (; place > 0 && (uintptr_t)parts->forms[place - 1] > (uintptr_t)form; place--)
        parts->forms[place] = parts->forms[place - 1];
    parts->forms[place] = form;
}

static uint64_t first_word(Kind kind, int sign) {
    return FORM_KEY + KEY_KINDS * (uint64_t)(3 * (int)kind + sign + 1);
}

static Form *signed_card(Memo *memo, int64_t value, int sign) {
    const uint64_t key[] = {first_word(CARD, sign), (uint64_t)value};
    Form *form = recall(memo, key, 2, sizeof *form);
    if (!form->cards)
        *form = (Form){.value = {value, 1}, .kind = CARD, .sign = (int8_t)sign, .cards = 1};
    return form;
}

static Ratio value_of_parts(Kind kind, int sign, const Parts *parts) {
    Ratio value = parts->forms[0]->value;
    for (int i = 1; i < parts->count; i++)
        value = (kind == SUM ? ratio_plus : ratio_times)(value, parts->forms[i]->value);
    return kind == RECIPROCAL ? ratio_reciprocal(value) : sign < 0 ? ratio_negative(value) : value;
}

static Form *compound(Memo *memo, Kind kind, int sign, const Parts *parts) {
    uint64_t key[1 + MAX_NUMBERS];
    key[0] = first_word(kind, sign);
    for (int i = 0; i < parts->count; i++)
        key[1 + i] = (uintptr_t)parts->forms[i];
    Form *form =
        recall(memo, key, 1 + parts->count, sizeof *form + (size_t)parts->count * sizeof form);
    if (form->cards)
        return form;
    form->value = value_of_parts(kind, sign, parts);
    form->kind = (uint8_t)kind;
    form->sign = (int8_t)sign;
    for (int i = 0; i < parts->count; i++) {
        form->parts[form->count++] = parts->forms[i];
        form->cards += parts->forms[i]->cards;
    }
    return form;
}

Form *card(Memo *memo, int64_t number) { return signed_card(memo, number, 1); }

Form *total(Memo *memo, Form *const *terms, int count) {
    Parts parts;
    parts.count = 0;
    for (Form *const *term = terms; term < terms + count; term++) {
        if ((*term)->kind != SUM)
            add_part(&parts, *term);
        else
            for (int i = 0; i < (*term)->count; i++)
                add_part(&parts, (*term)->parts[i]);
    }
    return count == 1 ? terms[0] : compound(memo, SUM, 1, &parts);
}

Form *product(Memo *memo, Form *const *factors, int count) {
    Parts parts;
    parts.count = 0;
    int sign = 1;
    for (Form *const *factor = factors; factor < factors + count; factor++) {
        if ((*factor)->kind == PRODUCT) {
            for (int i = 0; i < (*factor)->count; i++)
                add_part(&parts, (*factor)->parts[i]);
            sign *= (*factor)->sign;
        } else {
            Form *plain = without_sign(memo, *factor);
            add_part(&parts, plain);
            sign *= plain != *factor ? -1 : plain->negated != plain;
        }
    }
    return count == 1 ? factors[0] : compound(memo, PRODUCT, sign, &parts);
}

/* A form of the same kind, with each of its parts changed. */
static Form *remade(Memo *memo, const Form *form, int sign, Form *change(Memo *, Form *)) {
    Parts parts;
    parts.count = 0;
    for (int i = 0; i < form->count; i++)
        add_part(&parts, change ? change(memo, form->parts[i]) : form->parts[i]);
    return compound(memo, (Kind)form->kind, sign, &parts);
}

Form *negated(Memo *memo, Form *form) {
    if (!form->negated) {
        form->negated = form->kind == CARD      ? signed_card(memo, -form->value.top, -form->sign)
                        : form->kind == PRODUCT ? remade(memo, form, -form->sign, NULL)
                                                : remade(memo, form, 1, negated);
        form->negated->negated = form;
    }
    return form->negated;
}

Form *inverted(Memo *memo, Form *form) {
    if (!form->inverted) {
        form->inverted = form->kind == RECIPROCAL ? form->parts[0]
                         : form->kind == PRODUCT
                             ? remade(memo, form, form->sign, inverted)
                             : compound(memo, RECIPROCAL, 1, &(Parts){1, {form}});
        form->inverted->inverted = form;
    }
    return form->inverted;
}
