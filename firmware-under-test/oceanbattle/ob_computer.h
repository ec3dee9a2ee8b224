/* The solo opponent. It is handed its own chart and the cells that it may call, and so cannot see a fleet. */
#ifndef OB_COMPUTER_H
#define OB_COMPUTER_H

#include "ob_battle.h"

typedef struct {
    ObRandom random;
    ObSelection accounted_for; /* hits known to belong to ships that have sunk */
} ObComputer;

/* Forgets the last game, and lays out a fleet. */
void ob_computer_begin(ObComputer *computer, const ObRules *rules, ObFleet *fleet);

unsigned ob_computer_choose(ObComputer *computer, const ObRules *rules, const ObChart *chart, const ObSelection *allowed);

#endif
