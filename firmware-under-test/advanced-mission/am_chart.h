/* The pegs on a target grid: what a player has learnt of the enemy from the results that were spoken. */
#ifndef AM_CHART_H
#define AM_CHART_H

#include "am_fleet.h"

typedef enum {
    AM_UNKNOWN,
    AM_WATER,
    AM_DAMAGE, /* hit, and perhaps part of a ship that still floats */
    AM_WRECK,  /* certainly part of a sunk ship */
} AmMark;

/* All zeros is an empty chart. */
typedef struct {
    uint8_t marks[AM_CELLS];
    bool sunk[AM_SHIPS];
    AmCells contact; /* where the sonar heard something, until the next hit */
} AmChart;

void am_chart_note_clear(AmChart *chart, AmCell cell);
void am_chart_note_hit(AmChart *chart, AmCell cell);
/* Follows the note of the hit that sank the ship. */
void am_chart_note_sinking(AmChart *chart, AmCell cell, AmShip ship);

unsigned am_chart_count(const AmChart *chart, const AmCells *cells, AmMark mark);

#endif
