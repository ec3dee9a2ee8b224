/* Random numbers that depend only on the seed and on how many were drawn. Each use has a stream of its own, so that
 * shuffling a layout does not change the computer's game. */
#ifndef OB_RANDOM_H
#define OB_RANDOM_H

#include <stdint.h>

typedef enum { OB_STREAM_LAYOUT = 1, OB_STREAM_COMPUTER, OB_STREAM_LINK } ObStream;

typedef struct {
    uint32_t counter;
} ObRandom;

/* A counter that steps by the golden ratio, through the finaliser of MurmurHash3. */
static inline uint32_t ob_random_next(ObRandom *random)
{
    uint32_t bits = random->counter += 0x9E3779B9u;
    bits = (bits ^ bits >> 16) * 0x85EBCA6Bu;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35u;
    return bits ^ bits >> 16;
}

static inline ObRandom ob_random_stream(uint32_t seed, ObStream stream)
{
    ObRandom mixer = {seed};
    mixer.counter = ob_random_next(&mixer) + stream;
    return (ObRandom){ob_random_next(&mixer)};
}

static inline unsigned ob_random_below(ObRandom *random, unsigned bound)
{
    return (unsigned)((uint64_t)ob_random_next(random) * bound >> 32);
}

#endif
