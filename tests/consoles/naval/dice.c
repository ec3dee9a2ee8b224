#include "dice.h"

static uint32_t state;

void dice_seed(uint32_t seed) { state = seed; }
void dice_stir(uint32_t value) { state ^= value; }

/* A counter and a mixer, so that zero and neighbouring seeds are as good as any. */
unsigned dice_roll(unsigned sides)
{
    uint32_t x = state += 0x9E3779B9u;
    x = (x ^ x >> 16) * 0x85EBCA6Bu;
    x = (x ^ x >> 13) * 0xC2B2AE35u;
    return (x ^ x >> 16) % sides;
}
