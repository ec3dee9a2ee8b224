/* The grid, A1 to J14. Cells are numbered in reading order. */
#ifndef AM_GRID_H
#define AM_GRID_H

#include <stdbool.h>
#include <stdint.h>

enum { AM_ROWS = 10, AM_COLUMNS = 14, AM_CELLS = AM_ROWS * AM_COLUMNS };

typedef uint8_t AmCell;
typedef enum { AM_ACROSS, AM_DOWN, AM_DIRECTIONS } AmDirection;

/* Nothing covers more cells than a torpedo that runs along a row. */
typedef struct {
    unsigned count;
    AmCell at[AM_COLUMNS];
} AmCells;

static inline AmCell am_cell(int row, int column) { return (AmCell)(row * AM_COLUMNS + column); }
static inline int am_row(AmCell cell) { return cell / AM_COLUMNS; }
static inline int am_column(AmCell cell) { return cell % AM_COLUMNS; }

static inline bool am_on_grid(int row, int column)
{
    return row >= 0 && row < AM_ROWS && column >= 0 && column < AM_COLUMNS;
}

/* The cells that a ship would lie on, from its top or left end. False if it would leave the grid. */
bool am_berth(AmCell first, AmDirection direction, unsigned length, AmCells *berth);

#endif
