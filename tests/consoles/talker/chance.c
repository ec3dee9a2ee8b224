#include "chance.h"

#include "hal.h"

static uint32_t state;

void chance_init(void) { state = hal_seed(); }

/* A hashed counter, so that neighbouring seeds, and seed 0, give unrelated games. */
int chance_below(int limit)
{
    uint32_t x = state += 0x9E3779B9u;
    x = (x ^ x >> 16) * 0x85EBCA6Bu;
    x = (x ^ x >> 13) * 0xC2B2AE35u;
    return (int)((x ^ x >> 16) % (uint32_t)limit);
}
