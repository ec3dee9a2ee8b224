#include "fleet.h"

#include "chance.h"

const char *const ship_names[SHIPS] = {"AIRCRAFT CARRIER", "BATTLESHIP", "DESTROYER", "SUBMARINE", "PATROL BOAT"};
const int ship_lengths[SHIPS] = {5, 4, 3, 3, 2};

/* Three rows of three bits, an octal digit to a row. */
static const unsigned shapes[] = {
    [SHAPE_X] = 0525, [SHAPE_CROSS] = 0272, [SHAPE_SQUARE] = 0777, [SHAPE_ACROSS] = 0070, [SHAPE_DOWN] = 0222,
};

int grid_step(int cell, int down, int right)
{
    int row = row_of(cell) + down, column = column_of(cell) + right;
    return row < 0 || row >= ROWS || column < 0 || column >= COLUMNS ? NONE : row * COLUMNS + column;
}

int grid_area(Shape shape, int centre, int cells[MAX_AREA])
{
    int count = 0;
    for (int i = 0; i < MAX_AREA; i++) {
        int cell = grid_step(centre, i / 3 - 1, i % 3 - 1);
        if ((shapes[shape] >> i & 1) && cell != NONE)
            cells[count++] = cell;
    }
    return count;
}

bool grid_fits(Shape shape, int centre)
{
    int cells[MAX_AREA];
    return grid_area(shape, centre, cells) == grid_area(shape, COLUMNS + 1, cells); /* B2 has room for any */
}

void fleet_init(Fleet *fleet)
{
    *fleet = (Fleet){.ammo = {[CARRIER] = 2, [BATTLESHIP] = 1, [DESTROYER] = 2, [SUBMARINE] = 2}};
    for (int cell = 0; cell < CELLS; cell++)
        fleet->ship_at[cell] = NONE;
}

bool fleet_place_ship(Fleet *fleet, int ship, int end, int other_end)
{
    int bow = end < other_end ? end : other_end, stern = end + other_end - bow, span = ship_lengths[ship] - 1;
    if (bow == NONE || (stern != grid_step(bow, 0, span) && stern != grid_step(bow, span, 0)))
        return false;
    int stride = (stern - bow) / span;
    for (int cell = bow; cell <= stern; cell += stride)
        if (fleet->ship_at[cell] != NONE)
            return false;
    for (int cell = bow; cell <= stern; cell += stride)
        fleet->ship_at[cell] = (signed char)ship;
    fleet->bow[ship] = bow;
    fleet->stern[ship] = stern;
    fleet->intact[ship] = ship_lengths[ship];
    return true;
}

bool fleet_place_plane(Fleet *fleet, int plane, int cell)
{
    if (fleet->ship_at[cell] != CARRIER || fleet_plane_at(fleet, PLANE_ABOARD, cell) != NONE)
        return false;
    fleet->planes[plane] = (Plane){PLANE_ABOARD, cell};
    return true;
}

void fleet_scatter(Fleet *fleet, bool with_planes)
{
    for (int ship = 0; ship < SHIPS;) {
        int bow = chance_below(CELLS), span = ship_lengths[ship] - 1, down = chance_below(2) * span;
        ship += fleet_place_ship(fleet, ship, bow, grid_step(bow, down, span - down));
    }
    for (int plane = 0; with_planes && plane < PLANES;)
        plane += fleet_place_plane(fleet, plane, chance_below(CELLS));
}

int fleet_afloat(const Fleet *fleet)
{
    int count = 0;
    for (int ship = 0; ship < SHIPS; ship++)
        count += fleet->intact[ship] > 0;
    return count;
}

bool fleet_exposed(const Fleet *fleet, int cell) { return fleet->ship_at[cell] != NONE && !fleet->damaged[cell]; }

bool fleet_shows(const Fleet *fleet, int cell)
{
    return fleet->ship_at[cell] != NONE && fleet->intact[fleet->ship_at[cell]] > 0;
}

int fleet_plane_at(const Fleet *fleet, unsigned state, int cell)
{
    for (int plane = 0; plane < PLANES; plane++)
        if (fleet->planes[plane].state == state && fleet->planes[plane].cell == cell)
            return plane;
    return NONE;
}

bool fleet_has_gun(const Fleet *fleet)
{
    return fleet->planes[0].state != PLANE_SHOT_DOWN || fleet->planes[1].state != PLANE_SHOT_DOWN;
}
