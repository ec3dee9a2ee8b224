/* The console's one stream of chance. Any seed will do, zero too. */
#ifndef AM_RANDOM_H
#define AM_RANDOM_H

#include <stdint.h>

typedef uint32_t AmRandom;

/* A counter with an odd stride, stirred by two multiplications. */
static inline unsigned am_random_below(AmRandom *random, unsigned limit)
{
    uint32_t bits = *random += 0x9E3779B9u;
    bits = (bits ^ bits >> 16) * 0x21F0AAADu;
    bits = (bits ^ bits >> 15) * 0x735A2D97u;
    return (bits >> 8) % limit;
}

#endif
