/* One player's ships, planes and ammunition. */
#ifndef AM_FLEET_H
#define AM_FLEET_H

#include "am_grid.h"
#include "am_random.h"

typedef enum { AM_CARRIER, AM_BATTLESHIP, AM_DESTROYER, AM_SUBMARINE, AM_PATROL_BOAT, AM_SHIPS } AmShip;
enum { AM_ARMED_SHIPS = AM_PATROL_BOAT, AM_PLANES = 2 };

extern const uint8_t AM_SHIP_LENGTHS[AM_SHIPS];

typedef struct {
    enum { AM_UNPLACED, AM_ON_DECK, AM_FLYING, AM_LOST_ON_DECK, AM_SHOT_DOWN } status;
    AmCell cell; /* of its own grid while on deck, and of the enemy's while flying */
} AmPlane;

/* All zeros is a fleet with nothing placed. */
typedef struct {
    bool live[AM_CELLS];       /* a ship lies here, and the cell has not been hit */
    uint8_t ship_at[AM_CELLS]; /* holds for live cells only */
    uint8_t live_count[AM_SHIPS];
    uint8_t rounds_spent[AM_ARMED_SHIPS];
    AmPlane planes[AM_PLANES];
} AmFleet;

/* These change nothing and return false if the place is not allowed. */
bool am_fleet_place_between(AmFleet *fleet, AmShip ship, AmCell one_end, AmCell other_end);
bool am_fleet_place_plane(AmFleet *fleet, unsigned plane, AmCell cell);

/* These return the place that they chose. */
AmCells am_fleet_place_at_random(AmFleet *fleet, AmShip ship, AmRandom *random);
AmCell am_fleet_place_plane_at_random(AmFleet *fleet, unsigned plane, AmRandom *random);

/* Hits a live cell, and returns the ship on it. */
AmShip am_fleet_hit(AmFleet *fleet, AmCell cell);

/* Shoots down every plane that flies over the cell, and tells whether there was one. */
bool am_fleet_take_flak(AmFleet *fleet, AmCell cell);

static inline bool am_fleet_floats(const AmFleet *fleet, AmShip ship) { return fleet->live_count[ship] != 0; }
unsigned am_fleet_ships_afloat(const AmFleet *fleet);
bool am_fleet_has_ammunition(const AmFleet *fleet, AmShip ship);
bool am_fleet_plane_is_lost(const AmFleet *fleet, unsigned plane);
bool am_fleet_planes_shot_down(const AmFleet *fleet);

#endif
