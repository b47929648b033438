/* Take x from the smaller part and y from the larger. If x is itself a sum or difference, then
 * y + x and y - x can be had a piece at a time, from a split with a still smaller part, and stay
 * positive on the way: y - (a - b) is (y + b) - a. Likewise y / (a / b) is (y * b) / a.
 * So can x - y, unless a piece equals y; and then fewer tiles make the result.
 */

#include "tiles.h"

static inline uint64_t minus_or_zero(uint64_t a, uint64_t b) { return a > b ? a - b : 0; }

static inline uint64_t times_or_most(uint64_t a, uint64_t b) {
    uint64_t product;
    return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

/* List factor * y + addend. Most spans are short, and whole blocks spare them a mispredicted end.
 */
static inline uint64_t *list_multiples(Span ys, uint64_t factor, uint64_t addend,
                                       uint64_t *restrict out) {
    ptrdiff_t count = ys.end - ys.begin, done = 0;
    do {
        for (int i = 0; i < BLOCK; i++)
            out[done + i] = factor * ys.begin[done + i] + addend;
    } while ((done += BLOCK) < count);
    return out + (count > 0 ? count : 0);
}

uint64_t *list_sums(Pairs pairs, Window window, uint64_t *out) {
    const Integers *small = pairs.small, *large = pairs.large;
    for (size_t i = pairs.from; i < pairs.to; i++) {
        uint64_t x = small->values[i], least = window.least, most = window.most;
        if (small->is_sum[i] && small->may_be_spared)
            continue;
        if (x > least)
            out =
                list_multiples(about(large, minus_or_zero(x, most), x - least), UINT64_MAX, x, out);
        if (small->is_sum[i])
            continue;
        if (x < most)
            out = list_multiples(about(large, minus_or_zero(least, x), most - x), 1, x, out);
        out = list_multiples(about(large, least + x, most + x), 1, -x, out);
    }
    return out;
}

/* Division without dividing. For x = odd * 2^twos, multiply by the inverse of `odd` modulo 2^64
 * and rotate: a multiple of x gives its quotient, and any other number at least 2^64 / x. */
static inline uint64_t *list_quotients(Span ys, uint64_t x, uint64_t *out) {
    int twos = __builtin_ctzll(x);
    uint64_t odd = x >> twos, inverse = (3 * odd) ^ 2;
    for (int right_bits = 5; right_bits < 64; right_bits *= 2)
        inverse *= 2 - odd * inverse;
    for (const uint64_t *y = ys.begin; y < ys.end; y++) {
        uint64_t value = *y, turned = value * inverse;
        *out = turned = turned >> twos | turned << (-twos & 63);
        out += turned <= value;
    }
    return out;
}

uint64_t *list_products(Pairs pairs, Window window, uint64_t *out) {
    const Integers *small = pairs.small, *large = pairs.large;
    for (size_t i = pairs.from; i < pairs.to; i++) {
        uint64_t x = small->values[i], least = window.least, most = window.most;
        if (x >= least) {
            Span ys = about(large, x / most, x / least);
            for (const uint64_t *y = ys.begin; y < ys.end; y++) {
                *out = x / *y;
                out += *out * *y == x;
            }
        }
        if (!small->is_sum[i] && small->count > 1) /* a lone tile cannot be taken apart */
            continue;
        if (x > 1 || !small->may_be_spared)
            out = list_multiples(about(large, least / x, most / x), x, 0, out);
        if (x > 1)
            out = list_quotients(about(large, times_or_most(least, x), times_or_most(most, x)), x,
                                 out);
    }
    return out;
}
