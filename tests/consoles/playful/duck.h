/* Captain Quack, the computer player. He is shown only the marks of his own shots, never a fleet. */
#ifndef DUCK_H
#define DUCK_H

#include "sea.h"

void duck_reset(void);
int duck_choose(const uint8_t *marks, const bool *called);
/* `sunk_length` is 0 unless a sinking was announced. */
void duck_hear_hit(int cell, int sunk_length);

#endif
