/* Take x from the smaller part and y from the larger. If x is itself a sum or difference, then
 * y + x and y - x can be had a piece at a time, from a split with a still smaller part, and stay
 * positive on the way: y - (a - b) is (y + b) - a. Likewise y / (a / b) is (y * b) / a.
 */

#include "tiles.h"

static inline uint64_t minus_or_zero(uint64_t a, uint64_t b) { return a > b ? a - b : 0; }

static inline uint64_t times_or_most(uint64_t a, uint64_t b) {
    uint64_t product;
    return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

uint64_t *list_sums(const Integers *small, size_t i, const Integers *large, Window window,
                    uint64_t *out) {
    uint64_t x = small->values[i];
    if (x > window.least) {
        Span ys = about(large, minus_or_zero(x, window.most), x - window.least);
        for (const uint64_t *y = ys.begin; y < ys.end; y++)
            *out++ = x - *y;
    }
    if (small->is_sum[i])
        return out;
    if (x < window.most) {
        Span ys = about(large, minus_or_zero(window.least, x), window.most - x);
        for (const uint64_t *y = ys.begin; y < ys.end; y++)
            *out++ = *y + x;
    }
    Span ys = about(large, window.least + x, window.most + x);
    for (const uint64_t *y = ys.begin; y < ys.end; y++)
        *out++ = *y - x;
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

uint64_t *list_products(const Integers *small, size_t i, const Integers *large, Window window,
                        uint64_t *out) {
    uint64_t x = small->values[i];
    if (x >= window.least) {
        Span ys = about(large, x / window.most, x / window.least);
        for (const uint64_t *y = ys.begin; y < ys.end; y++) {
            *out = x / *y;
            out += *out * *y == x;
        }
    }
    if (!small->is_sum[i] && small->count > 1) /* a lone tile cannot be taken apart */
        return out;
    Span ys = about(large, window.least / x, window.most / x);
    for (const uint64_t *y = ys.begin; y < ys.end; y++)
        *out++ = *y * x;
    ys = about(large, times_or_most(window.least, x), times_or_most(window.most, x));
    if (x > 1)
        out = list_quotients(ys, x, out);
    return out;
}
