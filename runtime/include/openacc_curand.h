/* Random numbers in compute regions, with the interface of cuRAND's device library:
 *
 *   curandState_t state;
 *   curand_init(seed, i, 0, &state);      -- seed, subsequence, offset
 *   float x = curand_uniform(&state);
 *
 * The generators are Marsaglia's XORWOW, which is the default, and Philox 4x32-10 of Salmon and
 * others. Both give the integers that cuRAND gives. This is plain code, so it needs no CUDA toolkit
 * and runs on every target. */
#ifndef GANGWAY_OPENACC_CURAND_H
#define GANGWAY_OPENACC_CURAND_H

#include <math.h>

#ifdef __cplusplus
#define GANGWAY_RANDOM static inline
#else
#define GANGWAY_RANDOM static __inline__ __attribute__((__overloadable__))
#endif

/* Normal numbers are made in pairs, and the second waits here. */
struct gangway_spare_normals {
  int has_float, has_double;
  float as_float;
  double as_double;
};

/* ---- XORWOW ---- */

typedef struct curandStateXORWOW {
  unsigned d, v[5];
  struct gangway_spare_normals spare;
} curandStateXORWOW, curandStateXORWOW_t, curandState, curandState_t;

#define GANGWAY_WEYL_STEP 362437u

GANGWAY_RANDOM void gangway_xorshift(unsigned *v) {
  const unsigned oldest = v[0] ^ v[0] >> 2, newest = v[4];
  int word;
  for (word = 0; word < 4; word++)
    v[word] = v[word + 1];
  v[4] = newest ^ newest << 4 ^ oldest ^ oldest << 1;
}

/* A step is a linear map on 160 bits, so n steps are the polynomial x^n of that map, which can be
 * reduced by the map's characteristic polynomial. A polynomial's bit k is its coefficient of x^k.
 */
struct gangway_polynomial {
  unsigned words[5];
};

GANGWAY_RANDOM unsigned gangway_coefficient_mask(const struct gangway_polynomial *p, int power) {
  return 0u - (p->words[power / 32] >> power % 32 & 1);
}

GANGWAY_RANDOM struct gangway_polynomial gangway_times(struct gangway_polynomial a,
                                                       struct gangway_polynomial b) {
  const unsigned x_to_160[5] = {0x00060001, 0x08610030, 0x00062121, 0x0f3c0035, 0x00000f0e};
  struct gangway_polynomial product = {{0}};
  int power, word;
  for (power = 159; power >= 0; power--) {
    const unsigned overflows = gangway_coefficient_mask(&product, 159);
    const unsigned adds = gangway_coefficient_mask(&b, power);
    for (word = 4; word >= 0; word--)
      product.words[word] =
          (product.words[word] << 1 | (word ? product.words[word - 1] >> 31 : 0)) ^
          (x_to_160[word] & overflows) ^ (a.words[word] & adds);
  }
  return product;
}

/* Applies `stride` to v, `count` times. */
GANGWAY_RANDOM void gangway_jump(unsigned *v, struct gangway_polynomial stride,
                                 unsigned long long count) {
  for (; count != 0; count >>= 1) {
    if (count & 1) {
      unsigned sum[5] = {0};
      int power, word;
      for (power = 0; power < 160; power++) {
        for (word = 0; word < 5; word++)
          sum[word] ^= v[word] & gangway_coefficient_mask(&stride, power);
        gangway_xorshift(v);
      }
      for (word = 0; word < 5; word++)
        v[word] = sum[word];
    }
    if (count > 1)
      stride = gangway_times(stride, stride);
  }
}

GANGWAY_RANDOM void skipahead(unsigned long long count, curandStateXORWOW_t *state) {
  const struct gangway_polynomial x = {{2}};
  gangway_jump(state->v, x, count);
  state->d += GANGWAY_WEYL_STEP * (unsigned)count;
}

GANGWAY_RANDOM void skipahead_sequence(unsigned long long count, curandStateXORWOW_t *state) {
  /* A subsequence has 2^67 numbers, and this is x to that power. */
  const struct gangway_polynomial stride = {
      {0x26294934, 0x77bbc248, 0x1a87dad0, 0x930052d4, 0x947e6dd2}};
  gangway_jump(state->v, stride, count);
}

GANGWAY_RANDOM void gangway_seed(unsigned long long seed, curandStateXORWOW_t *state) {
  /* cuRAND scrambles the halves of the seed so, and mixes them into Marsaglia's first state. */
  const unsigned low = ((unsigned)seed ^ 0xaad26b49u) * 1099087573u;
  const unsigned high = ((unsigned)(seed >> 32) ^ 0xf7dcefddu) * 2591861531u;
  const curandStateXORWOW_t first = {
      6615241u + low + high,
      {123456789u + low, 362436069u ^ low, 521288629u + high, 88675123u ^ high, 5783321u + low},
      {0, 0, 0, 0}};
  *state = first;
}

GANGWAY_RANDOM unsigned curand(curandStateXORWOW_t *state) {
  gangway_xorshift(state->v);
  return state->v[4] + (state->d += GANGWAY_WEYL_STEP);
}

/* ---- Philox ---- */

typedef struct curandStatePhilox4_32_10 {
  unsigned long long key, block, subsequence;
  unsigned drawn, words[4]; /* How many of the block's words are used, and those words. */
  struct gangway_spare_normals spare;
} curandStatePhilox4_32_10, curandStatePhilox4_32_10_t;

/* Works out the words of the block that lies `blocks` further on. */
GANGWAY_RANDOM void gangway_advance(curandStatePhilox4_32_10_t *state, unsigned long long blocks) {
  unsigned *w = state->words, round;
  state->block += blocks;
  state->subsequence += state->block < blocks;
  w[0] = (unsigned)state->block;
  w[1] = (unsigned)(state->block >> 32);
  w[2] = (unsigned)state->subsequence;
  w[3] = (unsigned)(state->subsequence >> 32);
  for (round = 0; round < 10; round++) {
    const unsigned long long left = 0xd2511f53ull * w[0], right = 0xcd9e8d57ull * w[2];
    w[0] = (unsigned)(right >> 32) ^ w[1] ^ ((unsigned)state->key + round * 0x9e3779b9u);
    w[1] = (unsigned)right;
    w[2] = (unsigned)(left >> 32) ^ w[3] ^ ((unsigned)(state->key >> 32) + round * 0xbb67ae85u);
    w[3] = (unsigned)left;
  }
}

GANGWAY_RANDOM void skipahead(unsigned long long count, curandStatePhilox4_32_10_t *state) {
  const unsigned rest = state->drawn + (unsigned)(count % 4);
  state->drawn = rest % 4;
  gangway_advance(state, count / 4 + rest / 4);
}

GANGWAY_RANDOM void skipahead_sequence(unsigned long long count,
                                       curandStatePhilox4_32_10_t *state) {
  state->subsequence += count;
  gangway_advance(state, 0);
}

GANGWAY_RANDOM void gangway_seed(unsigned long long seed, curandStatePhilox4_32_10_t *state) {
  const curandStatePhilox4_32_10_t first = {seed, 0, 0, 0, {0}, {0, 0, 0, 0}};
  *state = first;
}

GANGWAY_RANDOM unsigned curand(curandStatePhilox4_32_10_t *state) {
  const unsigned word = state->words[state->drawn];
  state->drawn = (state->drawn + 1) % 4;
  if (state->drawn == 0)
    gangway_advance(state, 1);
  return word;
}

/* ---- Distributions. Uniform numbers lie in (0, 1], and normal ones come by Box and Muller. ----
 */

#define GANGWAY_DISTRIBUTIONS(generator)                                                           \
  GANGWAY_RANDOM void curand_init(unsigned long long seed, unsigned long long subsequence,         \
                                  unsigned long long offset, generator *state) {                   \
    gangway_seed(seed, state);                                                                     \
    skipahead_sequence(subsequence, state);                                                        \
    skipahead(offset, state);                                                                      \
  }                                                                                                \
  GANGWAY_RANDOM float curand_uniform(generator *state) {                                          \
    return (float)curand(state) * 0x1p-32f + 0x1p-33f;                                             \
  }                                                                                                \
  GANGWAY_RANDOM double gangway_uniform_53(generator *state) {                                     \
    const unsigned long long low = curand(state), high = curand(state);                            \
    return (double)(low ^ high << 21) * 0x1p-53 + 0x1p-54;                                         \
  }                                                                                                \
  GANGWAY_NORMAL(generator, float, , f, curand_uniform)                                            \
  GANGWAY_NORMAL(generator, double, _double, , gangway_uniform_53)

#define GANGWAY_NORMAL(generator, real, suffix, f, uniform)                                        \
  GANGWAY_RANDOM real curand_normal##suffix(generator *state) {                                    \
    real radius, angle;                                                                            \
    state->spare.has_##real = !state->spare.has_##real;                                            \
    if (!state->spare.has_##real)                                                                  \
      return state->spare.as_##real;                                                               \
    radius = sqrt##f(-2 * log##f(uniform(state)));                                                 \
    angle = (real)6.283185307179586 * uniform(state);                                              \
    state->spare.as_##real = radius * cos##f(angle);                                               \
    return radius * sin##f(angle);                                                                 \
  }                                                                                                \
  GANGWAY_RANDOM real curand_log_normal##suffix(generator *state, real mean, real deviation) {     \
    return exp##f(mean + deviation * curand_normal##suffix(state));                                \
  }

GANGWAY_DISTRIBUTIONS(curandStateXORWOW_t)
GANGWAY_DISTRIBUTIONS(curandStatePhilox4_32_10_t)

GANGWAY_RANDOM double curand_uniform_double(curandStateXORWOW_t *state) {
  return gangway_uniform_53(state);
}

GANGWAY_RANDOM double curand_uniform_double(curandStatePhilox4_32_10_t *state) {
  return (curand(state) + 1.0) * 0x1p-32;
}

#undef GANGWAY_NORMAL
#undef GANGWAY_DISTRIBUTIONS
#undef GANGWAY_WEYL_STEP
#undef GANGWAY_RANDOM

#endif
