/* The computer's aim. It is handed the marks alone, so it cannot see a ship. */
#ifndef GUNNER_H
#define GUNNER_H

#include "sea.h"

unsigned gunner_choose(const uint8_t mark[CELLS], const bool called[CELLS]);

#endif
