/* The one source of randomness. */
#ifndef DICE_H
#define DICE_H

#include <stdint.h>

void dice_stir(uint32_t value);
void dice_seed(uint32_t seed);
unsigned dice_roll(unsigned sides);

#endif
