/* Turns raw contacts into presses.
 *
 * A contact that closes is a press at once, provided that it has been open for DEBOUNCE_MS. So the bounce
 * of closing and of opening is ignored, a press has no delay, and no timer is needed. */
#ifndef DEBOUNCE_H
#define DEBOUNCE_H

#include "hal.h"

enum { DEBOUNCE_MS = 8, DEBOUNCE_NO_KEY = -1 };

/* All zeros is the state at power-on. */
typedef struct {
    HalKeys closed;
    HalKeys pressed;
    HalTime settled_at[HAL_MAX_KEYS];
} Debounce;

/* Call once in each step. */
void debounce_scan(Debounce *debounce, const HalKeys *contacts, HalTime now);

/* Takes the lowest key pressed and not yet taken, or returns DEBOUNCE_NO_KEY. */
int debounce_take_press(Debounce *debounce);

#endif
