/* Boards, fleets and what a shot does to them. */
#include "sea.h"

const ShipKind KINDS[SHIPS] = {
    {"Mega Carrier", "MEGA CARRIER", 6, 0x8},
    {"AntiSub Cruiser", "ANTISUB CRUISER", 5, 0xC},
    {"Battleship", "BATTLESHIP", 4, 0xE},
    {"Frigate", "FRIGATE", 4, 0x8},
    {"Submarine", "SUBMARINE", 3, 0xF},
    {"Destroyer", "DESTROYER", 3, 0xE},
    {"Patrol Boat", "PATROL BOAT", 2, 0xF},
    {"Torpedo Boat", "TORPEDO BOAT", 2, 0x9},
};

Options options;
static uint32_t dice;

void dice_stir(uint32_t salt) { dice = hal_seed() + salt * 0x632BE5ABu; }

uint32_t dice_roll(uint32_t sides)
{
    uint32_t x = dice += 0x9E3779B9u;
    x = (x ^ x >> 16) * 0x85EBCA6Bu;
    x = (x ^ x >> 13) * 0xC2B2AE35u;
    return (x ^ x >> 16) % sides;
}

int cell_beside(int cell, int rows, int columns)
{
    int row = cell / GRID + rows, column = cell % GRID + columns;
    return row < 0 || column < 0 || row >= board_side() || column >= board_side() ? NOWHERE : row * GRID + column;
}

void fleet_clear(Fleet *fleet)
{
    for (int ship = 0; ship < SHIPS; ship++) {
        fleet->bow[ship] = NOWHERE;
        fleet->stride[ship] = 1;
    }
}

int fleet_ship_at(const Fleet *fleet, int cell)
{
    for (int ship = 0; ship < SHIPS; ship++)
        for (int i = 0; fleet->bow[ship] != NOWHERE && i < KINDS[ship].length; i++)
            if (fleet->bow[ship] + i * fleet->stride[ship] == cell)
                return ship;
    return NOWHERE;
}

/* Would a new ship on this cell be too near an old one? */
bool fleet_crowds(const Fleet *fleet, int cell)
{
    int reach = rule(RULE_TOUCH) ? 0 : 1;
    for (int rows = -reach; rows <= reach; rows++)
        for (int columns = -reach; columns <= reach; columns++)
            if (fleet_ship_at(fleet, cell_beside(cell, rows, columns)) != NOWHERE)
                return true;
    return false;
}

static bool drop_somewhere(Fleet *fleet, int ship)
{
    for (int tries = 0; tries < 100; tries++) {
        int down = dice_roll(2), row = dice_roll(board_side()), column = dice_roll(board_side());
        int bow = row * GRID + column;
        bool fits = true;
        for (int i = 0; fits && i < KINDS[ship].length; i++) {
            int cell = cell_beside(bow, down * i, !down * i);
            fits = cell != NOWHERE && !fleet_crowds(fleet, cell);
        }
        if (fits) {
            fleet->bow[ship] = bow;
            fleet->stride[ship] = down ? GRID : 1;
            return true;
        }
    }
    return false;
}

/* Starts afresh if it runs out of room, or lands on the picture that the child already had. */
void fleet_shuffle(Fleet *fleet)
{
    const Fleet before = *fleet;
    for (;;) {
        bool whole = true;
        fleet_clear(fleet);
        for (int ship = 0; whole && ship < SHIPS; ship++)
            whole = !in_play(ship) || drop_somewhere(fleet, ship);
        for (int cell = 0; whole && cell < CELLS; cell++)
            if (fleet_ship_at(fleet, cell) != NOWHERE && fleet_ship_at(&before, cell) == NOWHERE)
                return;
    }
}

int sea_afloat(const Sea *sea)
{
    int count = 0;
    for (int ship = 0; ship < SHIPS; ship++)
        count += in_play(ship) && !sea->sunk[ship];
    return count;
}

int sea_untried(const Sea *sea)
{
    int count = 0;
    for (int cell = 0; cell < CELLS; cell++)
        count += on_board(cell) && sea->marks[cell] == UNTRIED;
    return count;
}

int sea_strike(Sea *sea, int cell)
{
    int ship = fleet_ship_at(&sea->fleet, cell);
    sea->marks[cell] = ship == NOWHERE ? MISSED : STRUCK;
    if (ship == NOWHERE || sea->sunk[ship])
        return NOWHERE;
    for (int part = 0; part < CELLS; part++) {
        if (fleet_ship_at(&sea->fleet, part) != ship || sea->marks[part] == STRUCK)
            continue;
        if (!rule(RULE_ONE_HIT))
            return NOWHERE;
        /* Painting the whole wreck would give a secret sinking away. */
        if (rule(RULE_ANNOUNCE))
            sea->marks[part] = STRUCK;
    }
    sea->sunk[ship] = true;
    return ship;
}
