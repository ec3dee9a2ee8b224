#include "am_order.h"

/* Each shape is the 3 x 3 square around the order's cell, row by row. */
static const char *const SHAPES[AM_ORDER_KINDS][AM_PATTERNS] = {
    [AM_EXOCET] = {"x.x" ".x." "x.x", ".x." "xxx" ".x."},
    [AM_TOMAHAWK] = {"xxx" "xxx" "xxx"},
    [AM_APACHE] = {"..." "xxx" "...", ".x." ".x." ".x."},
    [AM_SHOT] = {"..." ".x." "..."},
    [AM_SONAR] = {"xxx" "xxx" "xxx"},
    [AM_FLIGHT] = {"xxx" "xxx" "xxx"}, /* a plane needs room for both of its scans */
    [AM_PLANE_SCAN] = {"x.x" "..." "x.x", ".x." "x.x" ".x."},
    [AM_GUN] = {"..." ".x." "..."},
};

static bool shape_cells(const char *shape, AmCell centre, AmCells *cells)
{
    for (int row = am_row(centre) - 1; row <= am_row(centre) + 1; row++) {
        for (int column = am_column(centre) - 1; column <= am_column(centre) + 1; column++) {
            if (*shape++ == '.')
                continue;
            if (!am_on_grid(row, column))
                return false;
            cells->at[cells->count++] = am_cell(row, column);
        }
    }
    return true;
}

/* The step that leads away from an edge, or 0 for a position that is on neither. */
static int inward(int position, int size) { return (position == 0) - (position == size - 1); }

static bool torpedo_cells(AmOrder order, AmCells *cells)
{
    int row = am_row(order.cell), column = am_column(order.cell);
    bool along_column = order.pattern == 0;
    int row_step = along_column ? inward(row, AM_ROWS) : 0;
    int column_step = along_column ? 0 : inward(column, AM_COLUMNS);
    if (!row_step && !column_step)
        return false;
    for (; am_on_grid(row, column); row += row_step, column += column_step)
        cells->at[cells->count++] = am_cell(row, column);
    return true;
}

bool am_order_cells(AmOrder order, AmCells *cells)
{
    cells->count = 0;
    if (order.kind == AM_TORPEDO)
        return torpedo_cells(order, cells);
    return shape_cells(SHAPES[order.kind][order.pattern], order.cell, cells);
}
