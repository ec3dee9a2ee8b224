/* The computer's choice of order. It is given its own side only, so it cannot see the enemy's fleet. */
#ifndef AM_COMPUTER_H
#define AM_COMPUTER_H

#include "am_chart.h"
#include "am_order.h"

typedef enum { AM_SKILL_RANDOM, AM_SKILL_HUNTER, AM_SKILL_ANALYST, AM_SKILLS } AmSkill;

typedef struct {
    AmFleet fleet;
    AmChart chart;
} AmSide;

AmOrder am_computer_order(const AmSide *side, AmSkill skill, bool advanced, AmRandom *random);

#endif
