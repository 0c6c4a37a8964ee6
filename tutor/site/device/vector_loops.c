// Inner loops for NumPy's ufuncs, on WebAssembly's 128-bit vectors. vector_loops.py installs them.
// After a change, run `python -m scripts.compile_loops`.
//
// Each loop NAME leaves what it has no quick way to do to NAME_plain, the loop that it replaced.

#include <wasm_simd128.h>

#define EACH(i, count) for (long i = 0; i < (count); i++)
#define INLINE static inline __attribute__((always_inline))
#define EXPORT __attribute__((visibility("default")))
#define ARGS char **at, const long *size, const long *step, void *data
#define PLAIN(name) name##_plain(at, size, step, data)
#define LOOP(name) EXPORT Loop *name##_plain; EXPORT void name(ARGS)
#define LOAD wasm_v128_load
#define STORE wasm_v128_store

typedef void Loop(ARGS);
typedef float float32;
typedef double float64;
typedef signed char int8;
typedef float float32s __attribute__((vector_size(16)));
typedef int int32s __attribute__((vector_size(16)));

// Arithmetic and comparisons, which give the same bits as NumPy's.

// Whether an input is one number or a run, and is not what the loop has only just written, as it
// is in a running total.
INLINE int is_simple(const char *in, long step, long width, const char *out) {
    return in == out ? step == width : (step == width || !step) && (unsigned long)(out - in) >= 64;
}

#define RUN(type, expression, first, second)                                                      \
    _Pragma("clang loop vectorize(assume_safety)") EACH(i, count) {                               \
        type a = first, b = second;                                                               \
        out[i] = expression;                                                                      \
    }

#define BINARY(name, type, result, expression)                                                    \
    LOOP(name##_##type) {                                                                         \
        type *x = (type *)at[0], *y = (type *)at[1];                                              \
        result *out = (result *)at[2];                                                            \
        long count = size[0];                                                                     \
        if (!count || step[2] != sizeof *out || !is_simple(at[0], step[0], sizeof *x, at[2])      \
            || !is_simple(at[1], step[1], sizeof *y, at[2]) || !(step[0] | step[1]))              \
            return PLAIN(name##_##type);                                                          \
        type one = step[0] ? *y : *x;                                                             \
        if (!step[0]) RUN(type, expression, one, y[i])                                            \
        else if (!step[1]) RUN(type, expression, x[i], one)                                       \
        else RUN(type, expression, x[i], y[i])                                                    \
    }

#define ARITHMETIC(type)                                                                          \
    BINARY(add, type, type, a + b)                                                                \
    BINARY(subtract, type, type, a - b)                                                           \
    BINARY(multiply, type, type, a * b)

ARITHMETIC(float32)
BINARY(divide, float32, float32, a / b)
BINARY(maximum, float32, float32, ((a >= b) | (a != a)) ? a : b)
ARITHMETIC(float64)
BINARY(divide, float64, float64, a / b)
ARITHMETIC(int8)
BINARY(maximum, int8, int8, a > b ? a : b)
BINARY(minimum, int8, int8, a < b ? a : b)
BINARY(bitwise_and, int8, int8, a & b)
BINARY(equal, int8, bool, a == b)
BINARY(not_equal, int8, bool, a != b)
BINARY(greater, int8, bool, a > b)
BINARY(greater_equal, int8, bool, a >= b)
BINARY(bitwise_and, bool, bool, a & b)
BINARY(bitwise_or, bool, bool, a | b)

INLINE float32s all(float value) { return (float32s)wasm_f32x4_splat(value); }

// Both keep a NaN in `x`.
INLINE float32s at_least(float32s x, float32s least) {
    return (float32s)wasm_f32x4_pmax((v128_t)x, (v128_t)least);
}

INLINE float32s at_most(float32s x, float32s most) {
    return (float32s)wasm_f32x4_pmin((v128_t)x, (v128_t)most);
}

LOOP(clip_float32) {
    if (size[0] < 4 || step[0] != 4 || step[1] || step[2] || step[3] != 4)
        return PLAIN(clip_float32);
    float *in = (float *)at[0], *out = (float *)at[3];
    float least = *(float *)at[1], most = *(float *)at[2];
    if (!(least <= most)) return PLAIN(clip_float32);
    for (long next = 0, last = size[0] - 4; next < last + 4; next += 4) {
        long i = next < last ? next : last;  // clipping a number twice does no harm
        STORE(out + i, (v128_t)at_most(at_least((float32s)LOAD(in + i), all(least)), all(most)));
    }
}

// exp, log and tanh, to within three units in the last place.

// ln 2 in two parts. The first is so short that its multiples are exact.
static const float LN2_HEAD = 0x1.62ep-1f, LN2_TAIL = 0.6931471805599453 - 0x1.62ep-1;

// Splits e^x into 2^n (1 + rest), and returns the rest, by Taylor's series.
INLINE float32s split_exp(float32s x, float32s *power) {
    const float rounder = 0x1.8p23f;  // adding it leaves a whole number, in the low bits
    float32s shifted = x * 1.44269504f + rounder, n = shifted - rounder;
    float32s r = x - n * LN2_HEAD - n * LN2_TAIL, r2 = r * r;
    *power = (float32s)(((int32s)shifted + 127) << 23);
    float32s high = (1 / 24.f + r * (1 / 120.f)) + r2 * (1 / 720.f + r * (1 / 5040.f));
    return r + r2 * ((0.5f + r * (1 / 6.f)) + r2 * high);
}

INLINE float32s exp_of(float32s x) {
    float32s power, rest = split_exp(x, &power);
    return (1 + rest) * power;
}

INLINE float32s tanh_of(float32s x) {
    int32s sign = (int32s)x & (int32s)all(-0.f);
    float32s size = at_most((float32s)((int32s)x ^ sign), all(10));  // from there it rounds to 1
    float32s power, rest = split_exp(size + size, &power), grown = power * rest + (power - 1);
    return (float32s)((int32s)(grown / (grown + 2)) | sign);
}

// With x = 2^n (1 + f), and 1 + f between √½ and √2: ln (1 + f) = 2 artanh (f / (2 + f)).
INLINE float32s log_of(float32s x) {
    int32s twos = ((int32s)x - (int32s)all(0.70710678f)) >> 23;
    float32s n = __builtin_convertvector(twos, float32s);
    float32s f = (float32s)((int32s)x - (twos << 23)) - 1, s = f / (2 + f), s2 = s * s;
    float32s series = s2 * (2 / 3.f + s2 * (2 / 5.f + s2 * (2 / 7.f + s2 * (2 / 9.f))));
    return n * LN2_HEAD + (f - (s * (f - series) - n * LN2_TAIL));
}

// A number gives the same result wherever it stands, so that equal moves stay exactly equal.
#define UNARY(name, usual)                                                                        \
    LOOP(name##_float32) {                                                                        \
        char *in = at[0], *out = at[1];                                                           \
        long left = size[0], one = 1;                                                             \
        if (step[0] == 4 && step[1] == 4)                                                         \
            for (; left >= 4; left -= 4, in += 16, out += 16) {                                   \
                float32s x = (float32s)LOAD(in);                                                  \
                if (!wasm_i32x4_all_true(usual)) break;                                           \
                STORE(out, (v128_t)name##_of(x));                                                 \
            }                                                                                     \
        for (; left; left--, in += step[0], out += step[1]) {                                     \
            float32s x = all(*(float *)in);                                                       \
            if ((usual)[0]) *(float *)out = name##_of(x)[0];                                      \
            else name##_float32_plain((char *[]){in, out}, &one, step, data);                     \
        }                                                                                         \
    }

UNARY(exp, (x > -87) & (x < 88))
UNARY(log, (x > 1e-37f) & (x < 1e38f))
UNARY(tanh, x == x)

// Products of matrices. Each sum is taken in NumPy's order, and so has the same bits.

enum { MOST_ROWS = 64, MOST_TERMS = 640 };  // at a time, and at all

typedef struct {
    char *start;
    long down, across;
} Matrix;

INLINE float *cell(Matrix m, long row, long column) {
    return (float *)(m.start + row * m.down + column * m.across);
}

// Four rows by eight columns, from numbers that lie in the order in which they are needed.
INLINE void tile_product(const float *band, const float32s *strip, long terms, float32s sums[4][2]) {
#pragma nounroll  // unrolled, it takes a third longer in Chromium
    EACH(k, terms) EACH(i, 4) EACH(half, 2) sums[i][half] += band[4 * k + i] * strip[2 * k + half];
}

static void dense_product(Matrix a, Matrix b, Matrix out, long rows, long terms, long columns) {
    float bands[MOST_ROWS * MOST_TERMS];
    float32s strip[2 * MOST_TERMS];
    EACH(row, (rows + 3) & -4) EACH(k, terms)
        bands[(row & -4) * terms + 4 * k + (row & 3)] = row < rows ? *cell(a, row, k) : 0;
    for (long left = 0; left < columns; left += 8) {
        long wide = columns - left < 8 ? columns - left : 8;
        if (wide == 8 && b.across == 4)
            EACH(k, terms) EACH(j, 2) strip[2 * k + j] = (float32s)LOAD(cell(b, k, left) + 4 * j);
        else
            EACH(j, 8) EACH(k, terms)
                ((float *)strip)[8 * k + j] = j < wide ? *cell(b, k, left + j) : 0;
        for (long top = 0; top < rows; top += 4) {
            float32s sums[4][2] = {0};
            tile_product(bands + top * terms, strip, terms, sums);
#pragma unroll
            EACH(i, 4) if (top + i < rows) {
                float *to = cell(out, top + i, left);
                if (wide == 8) EACH(half, 2) STORE(to + 4 * half, (v128_t)sums[i][half]);
                else {
                    float32s some[] = {sums[i][0], sums[i][1]};
                    EACH(j, 8) if (j < wide) to[j] = ((float *)some)[j];
                }
            }
        }
    }
}

// The solver adds up rows with matrices that are nearly all 0. Here 0 times infinity is 0.
static void sparse_product(Matrix a, Matrix b, Matrix out, long rows, long terms, long columns) {
    float factors[MOST_TERMS], *from[MOST_TERMS];
    EACH(row, rows) {
        long used = 0;
        EACH(k, terms) if ((factors[used] = *cell(a, row, k))) from[used++] = cell(b, k, 0);
        for (long next = 0, last = columns - 16; next < columns; next += 16) {
            long left = next < last ? next : last;
            float32s sums[4] = {0};
            EACH(k, used) EACH(j, 4) sums[j] += factors[k] * (float32s)LOAD(from[k] + left + 4 * j);
            EACH(j, 4) STORE(cell(out, row, left + 4 * j), (v128_t)sums[j]);
        }
    }
}

static int is_sparse(Matrix a, long rows, long terms) {
    long used = 0;
    EACH(row, rows) {
        EACH(k, terms) used += *cell(a, row, k) != 0;
        if (row >= 3 && 2 * used > (row + 1) * terms) return 0;
    }
    return 1;
}

LOOP(matmul_float32) {
    long rows = size[1], terms = size[2], columns = size[3];
    if (terms > MOST_TERMS || (step[8] != 4 && columns > 1)) return PLAIN(matmul_float32);
    EACH(n, size[0]) {
        Matrix a = {at[0] + n * step[0], step[3], step[4]};
        Matrix b = {at[1] + n * step[1], step[5], step[6]};
        Matrix out = {at[2] + n * step[2], step[7], step[8]};
        for (long left = rows; left > 0; left -= MOST_ROWS) {
            long some = left < MOST_ROWS ? left : MOST_ROWS;
            int sparse = columns >= 16 && b.across == 4 && is_sparse(a, some, terms);
            (sparse ? sparse_product : dense_product)(a, b, out, some, terms, columns);
            a.start += some * a.down, out.start += some * out.down;
        }
    }
}

// The loops of a ufunc of our own, (n),(m)->(m). NumPy's `take` calls memcpy for every number.

#define TAKE(name, type)                                                                          \
    EXPORT void name(ARGS) {                                                                      \
        long last = size[1] - 1, count = size[2], from = step[3], by = step[4], to = step[5];     \
        if (last >= 0) EACH(n, size[0]) {                                                         \
            char *in = at[0] + n * step[0], *places = at[1] + n * step[1];                        \
            char *out = at[2] + n * step[2];                                                      \
            _Pragma("unroll 4") EACH(i, count) {                                                  \
                long place = *(long *)(places + i * by);                                          \
                if ((unsigned long)place > last) place = place < 0 ? 0 : last;                    \
                *(type *)(out + i * to) = *(type *)(in + place * from);                           \
            }                                                                                     \
        }                                                                                         \
    }

TAKE(take_bool, bool)
TAKE(take_int8, int8)
TAKE(take_float32, float32)
TAKE(take_float64, float64)
