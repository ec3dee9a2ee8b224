/* The grid, and one side's ships, planes and ammunition. */
#ifndef FLEET_H
#define FLEET_H

#include <stdbool.h>

enum { ROWS = 10, COLUMNS = 14, CELLS = ROWS * COLUMNS, NONE = -1, PLANES = 2, MAX_AREA = 9 };
enum { CARRIER, BATTLESHIP, DESTROYER, SUBMARINE, PATROL_BOAT, SHIPS };

typedef enum { SHAPE_X, SHAPE_CROSS, SHAPE_SQUARE, SHAPE_ACROSS, SHAPE_DOWN } Shape;

typedef struct {
    enum { PLANE_ABSENT, PLANE_ABOARD, PLANE_FLYING, PLANE_WRECKED, PLANE_SHOT_DOWN } state;
    int cell; /* on the own grid while aboard, on the enemy's while flying */
} Plane;

typedef struct {
    signed char ship_at[CELLS];
    bool damaged[CELLS];
    int bow[SHIPS], stern[SHIPS], intact[SHIPS], ammo[SHIPS];
    Plane planes[PLANES];
} Fleet;

extern const char *const ship_names[SHIPS];
extern const int ship_lengths[SHIPS];

static inline int row_of(int cell) { return cell / COLUMNS; }
static inline int column_of(int cell) { return cell % COLUMNS; }

/* The cell so far from this one, or NONE if that is off the grid. */
int grid_step(int cell, int down, int right);
/* Lists those cells of the shape that are on the grid, and returns how many they are. */
int grid_area(Shape shape, int centre, int cells[MAX_AREA]);
bool grid_fits(Shape shape, int centre);

void fleet_init(Fleet *fleet);
bool fleet_place_ship(Fleet *fleet, int ship, int end, int other_end);
bool fleet_place_plane(Fleet *fleet, int plane, int cell);
void fleet_scatter(Fleet *fleet, bool with_planes);
int fleet_afloat(const Fleet *fleet);
/* Whether a shot here would be a hit. */
bool fleet_exposed(const Fleet *fleet, int cell);
/* Whether a scan would find something here. */
bool fleet_shows(const Fleet *fleet, int cell);
int fleet_plane_at(const Fleet *fleet, unsigned state, int cell);
bool fleet_has_gun(const Fleet *fleet);

#endif
