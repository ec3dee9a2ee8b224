#include "am_fleet.h"

const uint8_t AM_SHIP_LENGTHS[AM_SHIPS] = {5, 4, 3, 3, 2};

static const uint8_t ROUNDS[AM_ARMED_SHIPS] = {
    [AM_CARRIER] = 2,
    [AM_BATTLESHIP] = 1,
    [AM_DESTROYER] = 2,
    [AM_SUBMARINE] = 2,
};

static bool place(AmFleet *fleet, AmShip ship, const AmCells *berth)
{
    for (unsigned i = 0; i < berth->count; i++)
        if (fleet->live[berth->at[i]])
            return false;
    for (unsigned i = 0; i < berth->count; i++) {
        fleet->live[berth->at[i]] = true;
        fleet->ship_at[berth->at[i]] = (uint8_t)ship;
    }
    fleet->live_count[ship] = AM_SHIP_LENGTHS[ship];
    return true;
}

bool am_fleet_place_between(AmFleet *fleet, AmShip ship, AmCell one_end, AmCell other_end)
{
    if (other_end < one_end)
        return am_fleet_place_between(fleet, ship, other_end, one_end);
    AmDirection direction = am_row(one_end) == am_row(other_end) ? AM_ACROSS : AM_DOWN;
    AmCells berth;
    if (!am_berth(one_end, direction, AM_SHIP_LENGTHS[ship], &berth))
        return false;
    return berth.at[berth.count - 1] == other_end && place(fleet, ship, &berth);
}

AmCells am_fleet_place_at_random(AmFleet *fleet, AmShip ship, AmRandom *random)
{
    for (;;) {
        AmCell first = (AmCell)am_random_below(random, AM_CELLS);
        AmDirection direction = am_random_below(random, AM_DIRECTIONS);
        AmCells berth;
        if (am_berth(first, direction, AM_SHIP_LENGTHS[ship], &berth) && place(fleet, ship, &berth))
            return berth;
    }
}

static bool stands_on(const AmPlane *plane, AmCell cell) { return plane->status == AM_ON_DECK && plane->cell == cell; }

bool am_fleet_place_plane(AmFleet *fleet, unsigned plane, AmCell cell)
{
    if (!fleet->live[cell] || fleet->ship_at[cell] != AM_CARRIER)
        return false;
    if (stands_on(&fleet->planes[0], cell))
        return false;
    fleet->planes[plane] = (AmPlane){AM_ON_DECK, cell};
    return true;
}

AmCell am_fleet_place_plane_at_random(AmFleet *fleet, unsigned plane, AmRandom *random)
{
    for (;;) {
        AmCell cell = (AmCell)am_random_below(random, AM_CELLS);
        if (am_fleet_place_plane(fleet, plane, cell))
            return cell;
    }
}

AmShip am_fleet_hit(AmFleet *fleet, AmCell cell)
{
    AmShip ship = fleet->ship_at[cell];
    fleet->live[cell] = false;
    fleet->live_count[ship]--;
    for (unsigned plane = 0; plane < AM_PLANES; plane++)
        if (stands_on(&fleet->planes[plane], cell))
            fleet->planes[plane].status = AM_LOST_ON_DECK;
    return ship;
}

bool am_fleet_take_flak(AmFleet *fleet, AmCell cell)
{
    bool downed = false;
    for (AmPlane *plane = fleet->planes; plane < fleet->planes + AM_PLANES; plane++) {
        if (plane->status == AM_FLYING && plane->cell == cell) {
            plane->status = AM_SHOT_DOWN;
            downed = true;
        }
    }
    return downed;
}

unsigned am_fleet_ships_afloat(const AmFleet *fleet)
{
    unsigned afloat = 0;
    for (AmShip ship = AM_CARRIER; ship < AM_SHIPS; ship++)
        afloat += am_fleet_floats(fleet, ship);
    return afloat;
}

bool am_fleet_has_ammunition(const AmFleet *fleet, AmShip ship) { return fleet->rounds_spent[ship] < ROUNDS[ship]; }

bool am_fleet_plane_is_lost(const AmFleet *fleet, unsigned plane)
{
    return fleet->planes[plane].status == AM_LOST_ON_DECK || fleet->planes[plane].status == AM_SHOT_DOWN;
}

bool am_fleet_planes_shot_down(const AmFleet *fleet)
{
    return fleet->planes[0].status == AM_SHOT_DOWN && fleet->planes[1].status == AM_SHOT_DOWN;
}
