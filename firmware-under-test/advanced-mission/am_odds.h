/* Ways to guess where the enemy lies. Each weighs every cell, and gives 0 to one that is no longer unknown. */
#ifndef AM_ODDS_H
#define AM_ODDS_H

#include "am_chart.h"

typedef struct {
    uint32_t of[AM_CELLS];
} AmOdds;

/* Whether an unknown cell lies next to damage. */
bool am_odds_have_lead(const AmChart *chart);

/* All unknown cells are alike. */
void am_odds_even(const AmChart *chart, AmOdds *odds);
/* Cells next to damage are better, and those that prolong a line of it are best. */
void am_odds_near_damage(const AmChart *chart, AmOdds *odds);
/* By the number of ways in which the ships still afloat could lie on the cell. */
void am_odds_by_fit(const AmChart *chart, AmOdds *odds);

#endif
